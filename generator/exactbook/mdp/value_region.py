"""The values of all policies of a two-state model, stochastic ones included, as a polygon.

V is some policy's value exactly when, in each state, it lies between the least and the greatest
Q-value that it gives rise to, for then a mixture of two actions reproduces it.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from .bellman import q_values
from .errors import ModelError
from .model import Action, Model, State, discount_below_one

Corner = tuple[Fraction, Fraction]


def value_region(model: Model) -> tuple[Corner, ...]:
    """The corners in order, anticlockwise. The polygon need not be convex, and may be pinched."""
    if len(model.states) != 2:
        raise ModelError(f"a region needs exactly two states, and this has {len(model.states):,}")
    first, second = model.states
    # A corner lies on two of the lines Q(s, a) = V(s), and within the region.
    spare: dict[Corner, tuple[Corner, Corner]] = {}
    for (a, b, r), (c, d, t) in combinations(_lines(model), 2):
        if determinant := a * d - b * c:
            x, y = (r * d - b * t) / determinant, (a * t - r * c) / determinant
            q = q_values(model, {first: x, second: y})
            room = _room(q[first], x), _room(q[second], y)
            if min(*room[0], *room[1]) >= 0:
                spare[x, y] = room
    right = sorted((it for it, room in spare.items() if not room[0][1]), key=lambda it: it[1])
    top = sorted((it for it, room in spare.items() if not room[1][1]), reverse=True)
    left = sorted((it for it, room in spare.items() if not room[0][0]), key=lambda it: -it[1])
    bottom = sorted(it for it, room in spare.items() if not room[1][0])
    # Each side ends where the next begins.
    return (*right[:-1], *top[:-1], *left[:-1], *bottom[:-1]) or (right[0],)


def mixed_policy(
    model: Model, chances: Mapping[State, Fraction]
) -> dict[State, dict[Action, Fraction]]:
    """Each state's first action with the given chance, and its others equally often."""
    policy = {}
    for state, (first, *others) in model.actions.items():
        chance = chances[state] if others else Fraction(1)
        policy[state] = {first: chance} | {a: (1 - chance) / len(others) for a in others}
    return policy


def _lines(model: Model) -> list[tuple[Fraction, ...]]:
    """For each action, the (a, b, r) of its line ax + by = r."""
    discount = discount_below_one(model, "the region of values")
    return [
        (*((s == state) - discount * choice.next.get(s, 0) for s in model.states), choice.reward)
        for state, row in model.actions.items()
        for choice in row.values()
    ]


def _room(q: Mapping[Action, Fraction], value: Fraction) -> Corner:
    """How far a value is above the least Q-value, and below the greatest."""
    return value - min(q.values()), max(q.values()) - value
