from fractions import Fraction
from functools import reduce
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exactbook.mdp import (
    ModelError,
    average_reward,
    evaluate,
    gain_and_bias,
    load,
    policy_iteration,
    uniform_policy,
)
from exactbook.mdp.parametric.discount_map import discount_map
from exactbook.mdp.parametric.polynomials import multiply
from exactbook.mdp.parametric.roots import Root, enclosure
from exactbook.mdp.parametric.values import value_functions
from tests.mdp.examples import model, models

MODELS = Path(__file__).parents[3] / "lessons" / "models"
HALF = Fraction(1, 2)
TINY = Fraction(1, 10**40)


def offers(**advantages):
    """In each named state, taking a stream of payments beats refusing it by the given product."""
    table = {}
    for name, parts in advantages.items():
        payments = reduce(multiply, parts)
        stops = [name, *(f"{name}{k}" for k in range(1, len(payments))), "end"]
        for (here, ahead), paid in zip(pairwise(stops), payments, strict=True):
            table[here] = {"take": (paid, ahead)}
        table[name]["refuse"] = (0, "end")
    return model(table, terminal=["end"])


def actions(found, state):
    return [interval.policy[state] for interval in found.intervals]


def check_against_direct_solves(mdp):
    found = discount_map(mdp)
    assert (found.intervals[0].low, found.intervals[-1].high) == (0, 1)
    for interval in found.intervals:
        low, high = (
            enclosure(end.narrowed(TINY) if isinstance(end, Root) else end)
            for end in (interval.low, interval.high)
        )
        for discount in low[1], low[1] + TINY, interval.inside, high[0] - TINY:
            best = policy_iteration(mdp.with_discount(discount)).values
            assert evaluate(mdp.with_discount(discount), interval.policy) == best
            assert {s: value(discount) for s, value in interval.values.items()} == best
            assert found.at(discount) == interval
        for discount in low[0] - TINY, high[1] + TINY:
            if 0 < discount < 1:
                beyond = mdp.with_discount(discount)
                assert evaluate(beyond, interval.policy) != policy_iteration(beyond).values
    assert all(a.high == b.low for a, b in pairwise(found.intervals))
    return found


@given(models())
def test_the_map_agrees_with_direct_solves_on_both_sides_of_each_breakpoint(mdp):
    found = check_against_direct_solves(mdp)
    assert gain_and_bias(mdp, found.blackwell)[0] == average_reward(mdp).gain


FACTORS = st.sampled_from([(-1, 2), (1, -3), (-1, 0, 2), (2, -1, -2), (0, 1), (1, -1), (1, -5, 5)])


@settings(max_examples=30)
@given(st.lists(FACTORS, min_size=1, max_size=3), st.lists(FACTORS, min_size=1, max_size=3))
def test_shared_and_repeated_roots_agree_with_direct_solves(first, second):
    check_against_direct_solves(offers(a=first, b=second))


@given(models(), st.fractions(0, "99/100"))
def test_a_stochastic_policy_has_the_value_and_gain_of_a_direct_solve(mdp, discount):
    policy = uniform_policy(mdp)
    functions = value_functions(mdp, policy)
    direct = evaluate(mdp.with_discount(discount), policy)
    assert {s: f(discount) for s, f in functions.items()} == direct
    assert {s: f.per_step()(1) for s, f in functions.items()} == gain_and_bias(mdp, policy)[0]


def test_the_trader_changes_her_mind_at_an_irrational_discount():
    found = discount_map(load(MODELS / "loop.toml"))
    (root,) = found.breakpoints
    assert root.polynomial == (-2, 1, 2)
    assert (4 * root.low + 1) ** 2 < 17 < (4 * root.high + 1) ** 2
    assert [str(it.values["port"]) for it in found.intervals] == ["5 + 10γ", "5 / (1 − γ²)"]


def test_the_mine_is_worked_above_ten_elevenths():
    found = discount_map(load(MODELS / "mine.toml"))
    assert found.breakpoints == (Fraction(10, 11),)
    assert actions(found, "open") == ["strip", "work"]


@pytest.mark.parametrize("factor", [(-1, 2), (-1, 0, 2)])
def test_a_double_root_is_no_breakpoint_and_a_triple_root_is_one(factor):
    assert actions(discount_map(offers(a=[factor] * 2)), "a") == ["take"]
    assert actions(discount_map(offers(a=[(-1,), factor, factor])), "a") == ["refuse"]
    assert actions(discount_map(offers(a=[factor] * 3)), "a") == ["refuse", "take"]


def test_two_states_switch_at_one_irrational_breakpoint():
    found = discount_map(offers(a=[(-1, 0, 2), (3, 1)], b=[(1, 0, -2), (1, 1, 1)]))
    assert [root.polynomial for root in found.breakpoints] == [(-1, 0, 2)]
    assert (actions(found, "a"), actions(found, "b")) == (["refuse", "take"], ["take", "refuse"])


def test_a_tie_at_zero_alone_makes_no_interval():
    assert actions(discount_map(offers(a=[(0, -1)])), "a") == ["refuse"]


def test_a_tie_that_lasts_is_reported():
    (whole,) = discount_map(load(MODELS / "busker.toml")).intervals
    assert whole.ties == {"park": ("stay", "move")}


def test_a_policy_that_is_best_only_for_a_sliver_is_found():
    step = Fraction(1, 10**30)
    found = check_against_direct_solves(offers(a=[(-1, 2), (-(10**30 // 2) - 1, 10**30)]))
    assert found.breakpoints == (HALF, HALF + step)
    assert actions(found, "a") == ["take", "refuse", "take"]


def test_irrational_breakpoints_a_sliver_apart_are_kept_apart():
    found = check_against_direct_solves(offers(a=[(-1, 0, 2)], b=[(-(10**30) - 1, 0, 2 * 10**30)]))
    assert actions(found, "a") == ["refuse", "take", "take"]
    assert actions(found, "b") == ["refuse", "refuse", "take"]


@pytest.mark.parametrize(
    ("table", "what"),
    [
        ({str(s): {"a": (0, "0")} for s in range(31)}, "31 states"),
        ({"0": {str(a): (a, "0") for a in range(201)}}, "201 state-action pairs"),
        ({"0": {"a": ("1e-600", "0")}}, "602 digits"),
    ],
)
def test_a_model_past_a_limit_is_refused(table, what):
    with pytest.raises(ModelError, match=f"{what} .* too many: the limit is"):
        discount_map(model(table))


def test_a_discount_of_one_is_off_the_map():
    found = discount_map(load(MODELS / "mine.toml"))
    with pytest.raises(ModelError, match="just below 1"):
        found.at(1)
    with pytest.raises(ModelError, match="not finite"):
        found.at(0).values["open"](1)
