from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given

from exactbook.mdp import ModelError, distance, evaluate, load, policy_iteration
from exactbook.mdp.flawed.floating import float_policy_iteration
from tests.mdp.examples import DISCOUNTS, model, models

BUSKER = load(Path(__file__).parents[3] / "lessons" / "models" / "busker.toml")


def test_argmax_cycles_between_two_policies_that_are_exactly_as_good():
    run = float_policy_iteration(BUSKER)
    cycle = run.rounds[run.returns_to :]
    assert [it.policy["park"] for it in cycle] == ["stay", "move"]
    assert all(evaluate(BUSKER, it.policy) == {"square": 20, "park": 20} for it in cycle)
    assert len(policy_iteration(BUSKER).rounds) == 2


def test_the_rounding_is_that_of_the_same_sums_written_out():
    park = 2 / (1 - 0.9 * 1.0)
    square = (2 + 0.9 * 0.6 * park) / (1 - 0.9 * 0.4)
    assert float_policy_iteration(BUSKER).rounds[1].values == {"square": square, "park": park}
    assert square > park


@given(models(), DISCOUNTS)
def test_a_tolerance_stops_it_and_costs_no_more_than_the_bound(mdp, discount):
    mdp = mdp.with_discount(discount)
    for tolerance in Fraction(1, 10**8), Fraction(1, 2):
        run = float_policy_iteration(mdp, tolerance=tolerance)
        assert run.returns_to is None
        earned = evaluate(mdp, run.rounds[-1].policy)
        assert distance(earned, policy_iteration(mdp).values) <= tolerance / (1 - discount)
        assert run.rounds[-1].values == pytest.approx(earned, abs=1e-9)


def test_what_floats_cannot_hold_is_refused():
    with pytest.raises(ModelError, match="from 1"):
        float_policy_iteration(BUSKER.with_discount(1 - Fraction(1, 10**20)))
    with pytest.raises(ModelError, match="too large"):
        float_policy_iteration(model({"s": {"a": ("1e400", "s")}}, "1/2"))
