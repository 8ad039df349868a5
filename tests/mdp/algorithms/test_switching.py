from fractions import Fraction

import pytest
from hypothesis import given

from exactbook.mdp import is_optimal, policy_iteration, solve
from exactbook.mdp.algorithms.simple_policy_iteration import improvable, simple_policy_iteration
from exactbook.mdp.examples.classics import ladder
from tests.mdp.examples import DISCOUNTS, models


@pytest.mark.parametrize("discount", ["1/10", "9/10"])
@pytest.mark.parametrize("n", range(1, 7))
def test_single_switches_count_down_in_binary_where_howard_takes_n_steps(n, discount):
    run = simple_policy_iteration(ladder(n, discount))
    counts = [sum(2 ** (int(s.split()[1]) - 1) for s in improvable(it)) for it in run.rounds]
    assert counts == list(reversed(range(2**n)))
    assert len(policy_iteration(ladder(n, discount)).rounds) - 1 == n


def test_with_no_discount_each_coin_halves_the_chance_of_missing_the_prize():
    values = solve(ladder(4, 1)).values
    assert [values[f"coin {k}"] for k in (4, 3, 2, 1)] == [
        1 - Fraction(1, 2**k) for k in (1, 2, 3, 4)
    ]


@given(models(), DISCOUNTS)
def test_single_switches_reach_the_optimum(mdp, discount):
    mdp = mdp.with_discount(discount)
    run = simple_policy_iteration(mdp)
    assert is_optimal(mdp, run.values, run.policy)
    assert all(len(it.switched) == 1 for it in run.rounds[:-1])
