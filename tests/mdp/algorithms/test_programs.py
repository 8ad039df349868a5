from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactbook.mdp import ModelError, dual_lp, primal_lp, q_values
from exactbook.mdp.linear.simplex import Tableau, simplex
from tests.mdp.examples import MACHINE, brute_force, models, textbook_values


@pytest.mark.parametrize("method", [primal_lp, dual_lp])
@given(m=models(), data=st.data())
def test_each_program_finds_the_optimum_and_its_occupancies(method, m, data):
    weights = {state: data.draw(st.integers(1, 5)) for state in m.states}
    mu = {state: Fraction(weight, sum(weights.values())) for state, weight in weights.items()}
    run = method(m, mu)
    assert run.values == brute_force(m) == textbook_values(m, run.policy)
    assert run.gap == 0
    visits = [(s, a, x) for s, row in run.occupancy.items() for a, x in row.items()]
    assert sum(x for _, _, x in visits) == 1 / (1 - m.discount)
    for state in m.states:
        inflow = sum(x * m.actions[s][a].next.get(state, 0) for s, a, x in visits)
        assert sum(run.occupancy[state].values()) == mu[state] + m.discount * inflow
    for s, a, x in visits:
        assert min(x, run.slacks[s][a]) == 0
        assert ((s, a) in run.tight) == (run.slacks[s][a] == 0)


@given(models())
def test_the_primal_goes_down_through_feasible_points(m):
    path = primal_lp(m).vertices
    assert all(a.objective >= b.objective for a, b in pairwise(path))
    for vertex in path:
        assert all(
            vertex.values[s] >= max(q.values()) for s, q in q_values(m, vertex.values).items()
        )


@given(models())
def test_the_dual_goes_up_through_policies_one_switch_at_a_time(m):
    path = dual_lp(m).vertices
    for vertex in path:
        policy = {state: max(row, key=row.get) for state, row in vertex.occupancy.items()}
        assert vertex.values == textbook_values(m, policy)
    for before, after in pairwise(path):
        assert after.objective > before.objective
        assert after.entering[0] == after.leaving[0]


def test_the_simplex_method_stops_on_beales_cycling_example():
    a = [["1/4", -60, "-1/25", 9], ["1/2", -90, "-1/50", 3], [0, 0, 1, 0]]
    b, c = [0, 0, 1], ["3/4", -150, "1/50", -6]
    *a, b, c = ([Fraction(x) for x in row] for row in (*a, b, c))
    *_, last = simplex(Tableau(a, b, c))
    assert (last.objective, last.x) == (Fraction(1, 20), (Fraction(1, 25), 0, 1, 0))


def test_a_state_with_no_weight_is_refused():
    with pytest.raises(ModelError, match="mu must be above 0 in state 'worn'"):
        primal_lp(MACHINE, {"good": 1})
