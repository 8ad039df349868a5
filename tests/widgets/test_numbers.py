from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from exactbook.widgets.numbers import approximate, both, brief, decimal, number, tex


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "0"),
        ("47/2", "23.5"),
        ("265/11", "24.09"),
        ("-1/3", "−0.3333"),
        ("1/700", "0.001429"),
        ("123456789/1000", "123456.79"),
        ("1/3000000", "3.33×10⁻⁷"),
        ("9999/10000000000", "1.00×10⁻⁶"),
        ("-12e30", "−1.20×10³¹"),
    ],
)
def test_a_short_decimal(value, text):
    assert approximate(Fraction(value)) == text


@pytest.mark.parametrize("show", [number, both, decimal])
@pytest.mark.parametrize("value", ["-265/11", "5", "1/" + "3" * 40])
def test_every_display_holds_the_exact_value(show, value):
    page = BeautifulSoup(show(Fraction(value)).__html__(), "html.parser")
    assert [it["value"] for it in page("data")] == [value]


def test_a_decimal_beside_a_fraction_says_whether_it_is_exact():
    assert " = 23.5<" in both(Fraction(47, 2))
    assert " ≈ 24.09<" in both(Fraction(265, 11))


def test_numbers_past_pythons_own_limit_on_digits():
    third = Fraction(10**5000 + 1, 3 * 10**5000)
    assert brief(third) == "≈0.3333"
    assert len(number(third)) > 10_000


def test_tex():
    assert tex(Fraction(-265, 11)) == r"-\frac{265}{11}"
    assert tex(decimal(Fraction(-1, 8), 2)) == "-0.13"
    assert tex(decimal(Fraction(1, 3 * 10**6))) == r"3.33\times 10^{-7}"
    assert tex(decimal(Fraction(9999, 10**10))) == r"1.00\times 10^{-6}"
