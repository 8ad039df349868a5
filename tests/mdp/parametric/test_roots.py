from fractions import Fraction
from functools import reduce
from math import isqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactbook.mdp.parametric.factors import factors
from exactbook.mdp.parametric.polynomials import common_factor, multiply, polynomial_text, primitive
from exactbook.mdp.parametric.roots import between, roots, sign_after


def product(*polynomials):
    return reduce(multiply, polynomials, (1,))


@st.composite
def irreducibles(draw):
    """By Eisenstein's criterion: the prime divides all but the last, and the first only once."""
    prime = draw(st.sampled_from([2, 3, 5, 7]))
    whole = st.integers(-20, 20) | st.integers(-(10**20), 10**20)
    middle = [prime * a for a in draw(st.lists(whole, max_size=4))]
    return primitive((prime * (prime * draw(whole) + 1), *middle, prime * draw(whole) + 1))


@given(st.lists(irreducibles(), min_size=1, max_size=4), st.sampled_from([1, -6]))
def test_a_product_falls_into_its_factors(parts, scale):
    assert sorted(factors(product((scale,), *parts, parts[0]))) == sorted(set(parts))


@pytest.mark.parametrize(
    "whole", [(1, 0, 0, 0, 1), (1, 0, -10, 0, 1), (576, 0, -960, 0, 352, 0, -40, 0, 1)]
)
def test_a_polynomial_that_splits_modulo_every_prime_stays_whole(whole):
    assert factors(whole) == [whole]


def test_the_thirtieth_roots_of_unity_have_a_factor_for_each_divisor():
    found = factors((-1, *[0] * 29, 1))
    assert sorted(len(it) - 1 for it in found) == [1, 1, 2, 2, 4, 4, 8, 8]


@given(st.lists(irreducibles(), min_size=3, max_size=3, unique=True))
def test_the_common_factor_is_the_one_put_in(parts):
    shared, left, right = parts
    assert common_factor(product((4,), shared, left), product((-6,), shared, right)) == shared


@given(
    st.lists(st.fractions(-1, 2, max_denominator=12), max_size=3),
    st.lists(st.fractions(0, 2, max_denominator=12), max_size=3),
)
def test_roots_are_found_once_each_and_in_order(rational, squares):
    p = product(
        *((-x.numerator, x.denominator) for x in rational),
        *((-x.numerator, 0, x.denominator) for x in squares),
    )
    expected = sorted({x * x for x in rational if 0 < x < 1} | {x for x in squares if 0 < x < 1})
    for root, square in zip(roots(p), expected, strict=True):
        if all(isqrt(n) ** 2 == n for n in square.as_integer_ratio()):
            assert root * root == square
        else:
            assert root.polynomial == (-square.numerator, 0, square.denominator)
            assert root.low**2 < square < root.high**2


def test_a_root_gives_as_many_correct_decimals_as_are_wanted():
    (root,) = roots((-1, 0, 2))
    assert root.rounded(60) == Fraction((isqrt(10**122 // 2) + 5) // 10, 10**60)
    assert root.narrowed(Fraction(1, 10**40)) == root
    assert str(root) == "0.707107, a root of 2γ² − 1"


def test_close_roots_of_one_polynomial_are_told_apart():
    lower, upper = roots((10**60 - 2, -4 * 10**60, 4 * 10**60))  # (1 ± √2 × 10⁻³⁰) / 2
    assert lower != upper
    assert lower < Fraction(1, 2) < upper
    assert lower < between(lower, upper) < upper


@pytest.mark.parametrize("factor", [(-1, 0, 2), (-1, 3)])
@pytest.mark.parametrize("times", [1, 2, 3])
@pytest.mark.parametrize("sign", [1, -1])
def test_the_sign_just_past_a_repeated_root(factor, times, sign):
    assert sign_after(product((sign,), *[factor] * times), roots(factor)[0]) == sign


def test_polynomials_as_text():
    assert polynomial_text((-2, 1, 2)) == "2γ² + γ − 2"
    assert polynomial_text((-1, 0, -1), rising=True) == "−1 − γ²"
    assert polynomial_text(()) == "0"
