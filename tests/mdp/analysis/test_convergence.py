"""Errors and counts of sweeps, against closed forms."""

from fractions import Fraction
from math import log

import pytest

from exactbook.mdp import Choice, Model, policy_iteration, solve, value_iteration
from exactbook.mdp.analysis.convergence import (
    after_round,
    after_sweep,
    errors,
    half_life,
    promised_errors,
    sweeps_needed,
)
from exactbook.mdp.examples.gridworld import gridworld

# V* is 2, and the error after k sweeps is 2^(1−k).
ANNUITY = Model({"s": {"wait": Choice(1, {"s": 1})}}, "1/2")


@pytest.mark.parametrize("begun", [0, 5, 11, 30])
def test_the_count_is_the_same_wherever_the_run_ended(begun):
    run = value_iteration(ANNUITY, begun)
    assert errors(run, {"s": 2})[-1] == Fraction(2, 2**begun)
    assert sweeps_needed(run, {"s": 2}, Fraction(1, 1024), most=100) == 11


def test_the_count_gives_up_at_its_limit():
    run = value_iteration(ANNUITY, 2)
    counts = [sweeps_needed(run, {"s": 2}, Fraction(1, 1024), most) for most in (10, 11)]
    assert counts == [None, 11]


def test_half_lives():
    assert (half_life(Fraction(0)), half_life(Fraction(1, 2))) == (0, 1)
    assert half_life(Fraction(99, 100)) == pytest.approx(log(0.5) / log(0.99))
    assert half_life(1 - Fraction(1, 10**30)) / 10**30 == pytest.approx(log(2))


def test_news_of_a_goal_travels_one_cell_a_sweep():
    corridor = gridworld("G...", "1/2")
    run, optimum = value_iteration(corridor, 3), solve(corridor).values
    progress = [after_sweep(run, optimum, k) for k in range(4)]
    assert [it.switched for it in progress] == [(), ("r1c2",), ("r1c3",), ("r1c4",)]
    assert [it.optimal for it in progress] == [False, False, False, True]
    assert [it.error * 4 for it in progress] == [7, 3, 1, 0]


def test_a_round_has_a_true_bound():
    # Walking into the edge for ever is worth −2, and the cell by the goal is worth −1.
    run = policy_iteration(gridworld("G...", "1/2"))
    first, *_, last = rounds = [after_round(run, k) for k in range(len(run.rounds))]
    assert (first.change, first.error, first.bound) == (None, 1, 2)
    assert all(it.error <= it.bound for it in rounds)
    assert (last.error, last.bound, last.switched) == (0, 0, ())


@pytest.mark.parametrize("discount", ["1/3", "9/10"])
def test_a_run_carried_on_agrees_with_exact_sweeps(discount):
    grid = gridworld(["G . -3", ". # ."], discount, slip="1/3")
    optimum = solve(grid).values
    exact = errors(value_iteration(grid, 25), optimum)
    for k in 3, 10, 25:
        assert sweeps_needed(value_iteration(grid, 1), optimum, exact[k], most=99) == k


def test_the_promise_is_kept_exactly_by_an_annuity():
    assert promised_errors(Fraction(1, 2), 2, 9) == errors(value_iteration(ANNUITY, 9), {"s": 2})
