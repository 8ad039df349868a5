from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactbook.mdp import ModelError, all_policies, evaluate, q_values
from exactbook.mdp.analysis.value_region import value_region
from exactbook.mdp.policies import mixed_policy
from tests.mdp.examples import DISCOUNTS, TAXICAB, model

FIELD = model(
    {
        "rich": {"crop": (7, {"rich": "1/5", "poor": "4/5"}), "rest": (0, "rich")},
        "poor": {"crop": (1, "poor"), "rest": (0, {"rich": "1/2", "poor": "1/2"})},
    },
    "4/5",
)
CHANCES = st.fractions(0, 1, max_denominator=5)
CHOICES = st.tuples(st.integers(-3, 3), CHANCES.map(lambda p: {"x": p, "y": 1 - p}))
ROWS = st.dictionaries(st.sampled_from("abc"), CHOICES, min_size=1)


def holds(corners, x, y):
    """Whether a point is on the polygon's edge, or a ray from it crosses the edge an odd time."""
    crossings = 0
    for (a, b), (c, d) in pairwise([*corners, corners[0]]):
        in_line = (c - a) * (y - b) == (d - b) * (x - a)
        if in_line and min(a, c) <= x <= max(a, c) and min(b, d) <= y <= max(b, d):
            return True
        crossings += (b > y) != (d > y) and x < a + (y - b) * (c - a) / (d - b)
    return crossings % 2 == 1


@given(ROWS, ROWS, DISCOUNTS, CHANCES, CHANCES)
def test_the_polygon_holds_every_policy_and_nothing_else(first, second, discount, p, q):
    mdp = model({"x": first, "y": second}, discount)
    corners = value_region(mdp)
    for policy in *all_policies(mdp), mixed_policy(mdp, {"x": p, "y": q}):
        assert holds(corners, *evaluate(mdp, policy).values())
    for (a, b), (c, d) in combinations(corners, 2):
        point = {"x": (a + 2 * c) / 3, "y": (b + 2 * d) / 3}
        rows = q_values(mdp, point).items()
        is_a_value = all(min(it.values()) <= point[s] <= max(it.values()) for s, it in rows)
        assert holds(corners, *point.values()) == is_a_value


def test_the_field_is_pinched_where_a_poor_field_is_worth_the_same_either_way():
    # Cropping poor soil for ever gives 5, and resting it gives 2/5 × (15/2 + 5), which is 5 too.
    assert value_region(FIELD).count((Fraction(15, 2), 5)) == 2


def test_three_states_are_refused():
    with pytest.raises(ModelError, match="exactly two states"):
        value_region(TAXICAB.with_discount("1/2"))
