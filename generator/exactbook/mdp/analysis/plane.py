"""With two states that are not terminal, a value function is a point in the plane."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..errors import ModelError
from ..linear.simplex import Tableau, simplex
from ..model import Action, Model, Policy, State, Values, discount_below_one

Point = tuple[Fraction, Fraction]
Polygon = tuple[Point, ...]


@dataclass(frozen=True)
class HalfPlane:
    """The points with a·x + b·y ≥ c."""

    a: Fraction
    b: Fraction
    c: Fraction

    def slack(self, point: Point) -> Fraction:
        return self.a * point[0] + self.b * point[1] - self.c

    def cut(self, polygon: Polygon) -> Polygon:
        """The part of a convex polygon that lies inside."""
        corners = []
        for p, q in zip(polygon, (*polygon[1:], *polygon[:1]), strict=True):
            here, there = self.slack(p), self.slack(q)
            if here >= 0:
                corners.append(p)
            if here * there < 0:
                t = here / (here - there)
                corners.append((p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1])))
        return tuple(corners)

    def edge(self, polygon: Polygon) -> Polygon:
        """Where the boundary line crosses a convex polygon."""
        return tuple(point for point in self.cut(polygon) if self.slack(point) == 0)


def constraints(
    model: Model, first: State, second: State
) -> Mapping[tuple[State, Action], HalfPlane]:
    """V(s) ≥ r + γ Σ P(s′) V(s′), for each action of two states, with any others worth 0."""
    discount = discount_below_one(model, "a picture of the values")
    return {
        (state, action): HalfPlane(
            (state == first) - discount * choice.next.get(first, 0),
            (state == second) - discount * choice.next.get(second, 0),
            choice.reward,
        )
        for state in (first, second)
        for action, choice in model.actions[state].items()
    }


class Plane:
    """A terminal state is worth 0, so it needs no axis."""

    def __init__(self, model: Model) -> None:
        self.states = model.active
        if len(self.states) != 2:
            raise ModelError(
                "values can be drawn in a plane only if exactly two states are not terminal, "
                f"and this model has {len(self.states):,}"
            )
        self.constraints = constraints(model, *self.states)

    def point(self, values: Values) -> Point:
        return values[self.states[0]], values[self.states[1]]

    def feasible(self, window: Polygon) -> Polygon:
        """Where V ≥ TV."""
        return _inside(self.constraints.values(), window)

    def greedy_region(self, policy: Policy, window: Polygon) -> Polygon:
        """Where the policy is greedy: in each state, no constraint has less slack than its own."""
        pairs = ((it, self.constraints[s, policy[s]]) for (s, _), it in self.constraints.items())
        sides = (HalfPlane(it.a - own.a, it.b - own.b, it.c - own.c) for it, own in pairs)
        return _inside(sides, window)

    def descent(self, mu: Point) -> tuple[Point, ...]:
        """The simplex method's path on the primal program, from a feasible point high up.

        `primal_lp` moves the terminal states' values as well, so its path leaves this plane.
        """
        sides = self.constraints.values()
        ceiling = Fraction(max(it.c // (it.a + it.b) for it in sides) + 1)
        room = [it.slack((ceiling, ceiling)) for it in sides]
        corners = simplex(Tableau([(it.a, it.b) for it in sides], room, mu))
        return tuple((ceiling - it.x[0], ceiling - it.x[1]) for it in corners)


def window_around(points: Sequence[Point]) -> Polygon:
    """A square with room to spare, anticlockwise from its lower left corner."""
    xs, ys = zip(*points, strict=True)
    reach = Fraction(3, 5) * (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    left, right, low, high = x - reach, x + reach, y - reach, y + reach
    return (left, low), (right, low), (right, high), (left, high)


def _inside(sides: Iterable[HalfPlane], polygon: Polygon) -> Polygon:
    for side in sides:
        polygon = side.cut(polygon)
    return polygon
