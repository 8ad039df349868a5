"""Policy iteration, the iterative methods and backward induction, against brute force."""

from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactbook import mdp
from tests.mdp.examples import MACHINE, TOYMAKER, brute_force, model, models, textbook_values

LOOP = model(
    {
        "s1": {"a": (5, "s2"), "b": (1, "s3")},
        "s2": {"a": (0, "s1"), "b": (10, "s3")},
    },
    "9/10",
    terminal=["s3"],
)
PATIENCE = model(
    {"start": {"wait": (0, "rich"), "grab": (900, "end")}, "rich": {"earn": (1, "rich")}},
    "999/1000",
    terminal=["end"],
)
METHODS = [mdp.value_iteration, mdp.in_place_value_iteration, mdp.modified_policy_iteration]


def test_the_machine_round_by_round():
    first, second = mdp.policy_iteration(MACHINE).rounds
    assert first.q["good"] == {"idle": Fraction(670, 31), "tend": Fraction(683, 31)}
    assert (first.switched, second.switched) == (("good",), ())
    assert second.values == {"good": Fraction(265, 11), "worn": Fraction(285, 11)}


@given(models(), st.data())
def test_policy_iteration_climbs_to_the_optimum_from_any_start(m, data):
    run = mdp.policy_iteration(m, data.draw(st.sampled_from(list(mdp.all_policies(m)))))
    assert run.values == brute_force(m) == textbook_values(m, run.policy)
    for before, after in pairwise(run.rounds):
        assert after.policy == before.improved == mdp.improve(m, before.policy, before.values)
        assert all(after.values[s] >= before.values[s] for s in m.states)
        assert all(after.values[s] > before.values[s] for s in before.switched)


def test_a_tie_keeps_the_current_action_and_is_reported():
    m = model({"s": {"a": (1, "s"), "b": (1, "s")}}, "9/10")
    (only,) = mdp.policy_iteration(m, {"s": "b"}).rounds
    assert (only.improved, only.ties) == ({"s": "b"}, {"s": ("a", "b")})


@given(models())
def test_the_check_accepts_exactly_the_optimal_policies(m):
    best = brute_force(m)
    for policy in mdp.all_policies(m):
        values = mdp.evaluate(m, policy)
        assert mdp.is_optimal(m, values, policy) == (values == best)
        assert mdp.is_optimal(m, best, policy) == (values == best)


@given(models())
def test_elimination_steps_say_what_they_do(m):
    round_ = mdp.policy_iteration(m).rounds[0]
    rows = list(round_.elimination.system)
    for step in round_.elimination.steps:
        pairs = zip(rows[step.row], rows[step.pivot], strict=True)
        divide = step.row == step.pivot
        rows[step.row] = tuple(x / step.factor if divide else x - step.factor * y for x, y in pairs)
        assert tuple(rows) == step.rows
    assert rows == [(*(s == t for t in m.states), round_.values[s]) for s in m.states]


@given(models())
def test_a_stochastic_policy_is_worth_the_average_of_its_q_values(m):
    values = mdp.evaluate(m, mdp.uniform_policy(m))
    assert values == {s: sum(q.values()) / len(q) for s, q in mdp.q_values(m, values).items()}
    for sweep in mdp.iterative_evaluation(m, mdp.uniform_policy(m), sweeps=6).sweeps[1:]:
        assert mdp.distance(sweep.values, values) <= sweep.bound


@pytest.mark.parametrize("method", METHODS)
@given(m=models(), places=st.sampled_from([None, 1]), start=st.integers(-50, 50))
def test_every_bound_holds_with_and_without_rounding(method, m, places, start):
    best = mdp.solve(m).values
    run = method(m, sweeps=6, start={"s0": start}, places=places)
    assert len(run.sweeps) == 7
    assert all(mdp.distance(sweep.values, best) <= sweep.bound for sweep in run.sweeps[1:])


@given(models())
def test_q_iteration_and_one_backup_sweeps_are_value_iteration(m):
    values = [sweep.values for sweep in mdp.value_iteration(m, 5).sweeps]
    assert [sweep.values for sweep in mdp.modified_policy_iteration(m, 1, 5).sweeps] == values
    run, best = mdp.q_value_iteration(m, 5), mdp.q_values(m, mdp.solve(m).values)
    assert [sweep.values for sweep in run.sweeps] == values
    assert all(mdp.distance(run.sweeps[-1].q[s], best[s]) <= run.bound for s in m.states)


def test_in_place_sweeps_use_new_values_at_once():
    m = model({"near": {"go": (1, "end")}, "far": {"go": (0, "near")}}, "1/2", terminal=["end"])
    assert mdp.in_place_value_iteration(m, 1).values["far"] == Fraction(1, 2)
    assert mdp.value_iteration(m, 1).values["far"] == 0


def test_shortfalls_and_denominators_of_the_machine():
    run = mdp.value_iteration(MACHINE, 40)
    gaps = mdp.shortfalls(run, mdp.solve(MACHINE).values)
    assert [mdp.decimal_text(gaps[k]["good"], 5) for k in (12, 40)] == ["7.06068", "0.36952"]
    assert [s.values["good"].denominator for s in run.sweeps[1:5]] == [1, 40, 800, 16000]


@pytest.mark.parametrize("method", [*METHODS, mdp.q_value_iteration])
def test_a_run_stops_at_the_first_sweep_within_the_tolerance(method):
    *_, before, last = method(MACHINE, tolerance="1e-3").sweeps
    assert last.bound <= Fraction(1, 1000) < before.bound


@pytest.mark.parametrize(("discount", "promised"), [("0.5", 14), ("0.9", 97), ("0.99", 1238)])
def test_promised_sweeps_for_the_loop(discount, promised):
    error = max(mdp.solve(LOOP.with_discount(discount)).values.values())
    assert mdp.promised_sweeps(discount, error, "1e-3") == promised


def test_promised_sweeps_at_the_edges():
    assert mdp.promised_sweeps("1/10", 1000, 1) == 3
    assert mdp.promised_sweeps("1/10", 1000 + Fraction(1, 10**80), 1) == 4
    assert (mdp.promised_sweeps(0, 5, 1), mdp.promised_sweeps("1/2", 1, 1)) == (1, 0)
    assert mdp.promised_sweeps(1 - Fraction(1, 10**30), 2, 1) // 10**25 == 69314  # ln 2


@pytest.mark.parametrize(
    ("run", "why"),
    [
        (lambda: mdp.value_iteration(PATIENCE), "digits in a denominator are too many"),
        (lambda: mdp.value_iteration(PATIENCE.with_discount("0.999999"), places=30), "sweeps are"),
        (lambda: mdp.value_iteration(MACHINE, 10**9), "the limit is 100,000"),
        (lambda: mdp.value_iteration(MACHINE, -1), "whole number"),
        (lambda: mdp.value_iteration(MACHINE, tolerance=0), "above 0"),
        (lambda: mdp.value_iteration(MACHINE.with_discount(1)), "below 1"),
        (lambda: mdp.policy_iteration(MACHINE.with_discount(1)), "total or average"),
        (lambda: mdp.solve(TOYMAKER), "no discount"),
        (lambda: mdp.backward_induction(MACHINE, 90_000), "digits in a denominator are too many"),
    ],
)
def test_hopeless_runs_are_refused(run, why):
    with pytest.raises(mdp.ModelError, match=why):
        run()


def test_a_run_that_ends_early_is_not_refused_for_its_discount():
    m = model({"s": {"go": (1, {"s": "1/2", "end": "1/2"})}}, "0.9999999", terminal=["end"])
    assert mdp.value_iteration(m).bound <= Fraction(1, 10**6)


def test_the_toymaker_over_four_weeks():
    run = mdp.backward_induction(TOYMAKER, 4)
    assert run.values == {"1": Fraction("12.222"), "2": Fraction("2.223")}
    assert [stage.policy["1"] for stage in run.stages] == ["1", "2", "2", "2"]


@given(models(st.sampled_from([1, Fraction(1, 2)]), most_states=2))
def test_backward_induction_beats_every_sequence_of_policies(m):
    def worth(policies):
        values = {state: Fraction(7 * (state == "s0")) for state in m.states}
        for policy in policies:
            values = mdp.policy_backup(m, policy, values)
        return values

    every = list(map(worth, product(mdp.all_policies(m), repeat=3)))
    run = mdp.backward_induction(m, 3, final={"s0": 7})
    assert run.values == {state: max(values[state] for values in every) for state in m.states}
    assert run.values == worth(stage.policy for stage in run.stages)
