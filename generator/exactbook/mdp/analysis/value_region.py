"""The values of all policies of a two-state model, stochastic ones included, as a polygon.

V is some policy's value exactly when, in each state, it lies between the least and the greatest
Q-value that it gives rise to, for then a mixture of two actions reproduces it.
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations

from ..bellman import q_values
from ..errors import ModelError
from ..model import Action, Model
from .plane import Point, constraints


def value_region(model: Model) -> tuple[Point, ...]:
    """The corners in order, anticlockwise. The polygon need not be convex, and may be pinched."""
    if len(model.states) != 2:
        raise ModelError(f"a region needs exactly two states, and this has {len(model.states):,}")
    first, second = model.states
    # A corner lies on two of the lines Q(s, a) = V(s), and within the region.
    spare: dict[Point, tuple[Point, Point]] = {}
    lines = [(it.a, it.b, it.c) for it in constraints(model, first, second).values()]
    for (a, b, r), (c, d, t) in combinations(lines, 2):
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


def _room(q: Mapping[Action, Fraction], value: Fraction) -> Point:
    """How far a value is above the least Q-value, and below the greatest."""
    return value - min(q.values()), max(q.values()) - value
