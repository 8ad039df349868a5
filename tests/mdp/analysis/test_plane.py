"""The geometry of two values, against the solver's own backups on random models."""

from fractions import Fraction
from random import Random

import pytest

from exactbook.mdp import Choice, Model, all_policies, backup, policy_backup, solve
from exactbook.mdp.analysis.plane import HalfPlane, Plane, window_around


def two_states(seed):
    chance = Random(seed)

    def choice():
        weights = {"a": chance.randint(0, 3), "b": chance.randint(1, 3), "end": seed % 2}
        total = sum(weights.values())
        return Choice(chance.randint(-5, 5), {s: Fraction(w, total) for s, w in weights.items()})

    actions = {state: {action: choice() for action in "xyz"} for state in "ab"}
    return Model(actions, Fraction(chance.randrange(10), 10), terminal=["end"])


def table(point):
    return {"a": point[0], "b": point[1], "end": Fraction(0)}


def area(polygon):
    sides = zip(polygon, (*polygon[1:], *polygon[:1]), strict=True)
    return sum(p[0] * q[1] - p[1] * q[0] for p, q in sides) / Fraction(2)


def test_a_line_cuts_the_corner_off_a_square():
    square = ((0, 0), (2, 0), (2, 2), (0, 2))
    side = HalfPlane(Fraction(1), Fraction(1), Fraction(1))
    assert area(side.cut(square)) == Fraction(7, 2)
    assert set(side.edge(square)) == {(1, 0), (0, 1)}
    assert HalfPlane(Fraction(1), Fraction(1), Fraction(5)).cut(square) == ()


@pytest.mark.parametrize("seed", range(30))
def test_the_simplex_method_stays_feasible_and_ends_at_the_lowest_corner(seed):
    model = two_states(seed)
    plane, best = Plane(model), solve(model).values
    path = plane.descent((Fraction(1, 4), Fraction(3, 4)))
    region = plane.feasible(window_around(path))
    assert path[-1] == plane.point(best) == min(region, key=sum)
    for values in map(table, (*path, *region)):
        assert all(values[s] >= x for s, x in backup(model, values).items())


@pytest.mark.parametrize("seed", range(10))
def test_the_policies_share_out_the_plane(seed):
    model = two_states(seed)
    window = window_around([(Fraction(-40), Fraction(-40)), (Fraction(40), Fraction(40))])
    regions = {it: Plane(model).greedy_region(it, window) for it in all_policies(model)}
    assert sum(map(area, regions.values())) >= area(window)
    for policy, region in regions.items():
        for values in map(table, region):
            assert policy_backup(model, policy, values) == backup(model, values)
