"""The values of all policies of a two-state model, and the algorithms' paths across them."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from htpy import Node

from exactbook.mdp import (
    Model,
    Policy,
    Values,
    all_policies,
    evaluate,
    greedy,
    policy_iteration,
    q_values,
    value_iteration,
)
from exactbook.mdp.analysis.plane import Point
from exactbook.mdp.analysis.value_region import value_region
from exactbook.mdp.policies import mixed_policy
from exactbook.widgets import (
    Axis,
    Dots,
    Line,
    Note,
    Number,
    Region,
    Widget,
    both,
    counted,
    facts,
    plot,
)
from exactbook.widgets.decisions.discounts import EditableWidget

SWEEPS = 30
MOST_LABELS = 4


class Chance(Number):
    """The chance of one state's first action, labelled with their names."""

    def __init__(self, index: int, default: str) -> None:
        self.index = index
        super().__init__(f"Chance of the first action in state {index + 1}", default, 0, 1)

    def field(self, widget: Widget[Any], invalid: bool) -> Node:
        return Number.field(self._named(widget), widget, invalid)

    def describe(self, widget: Widget[Any]) -> str:
        return Number.describe(self._named(widget), widget)

    def _named(self, widget: Widget[Any]) -> "Chance":
        named = copy(self)
        choices = list(ValueRegion.model.choices(widget).items())[self.index :]
        if choices and (actions := choices[0][1]):
            named.label = f"Chance of {actions[0]} in {choices[0][0]}"
        return named


@dataclass(frozen=True)
class Crossing:
    corners: tuple[Point, ...]
    policies: tuple[tuple[Policy, Point], ...]
    rounds: tuple[Point, ...]  # the reader's policy, and then those of policy iteration
    sweeps: tuple[Point, ...]


class ValueRegion(EditableWidget[Crossing]):
    title = "Where do the values of all the policies lie?"

    first = Chance(0, "1/2")
    second = Chance(1, "1/2")

    def __init__(self, model: Model, **settings: Any) -> None:
        super().__init__(model, **settings)
        value_region(self.discounted)

    def solve(self) -> Crossing:
        model = self.discounted
        corners = value_region(model)
        chances = dict(zip(model.states, (self.first, self.second), strict=True))
        start = evaluate(model, mixed_policy(model, chances))
        run = policy_iteration(model, greedy(q_values(model, start)))
        sweeps = value_iteration(model, SWEEPS, start=start, places=6).sweeps
        return Crossing(
            corners,
            tuple((policy, _point(evaluate(model, policy))) for policy in all_policies(model)),
            tuple(dict.fromkeys([_point(start), *(_point(it.values) for it in run.rounds)])),
            tuple(_point(it.values) for it in sweeps),
        )

    def summary(self, trace: Crossing, step: int) -> str:
        steps = counted(len(trace.rounds) - 1, "step")
        return f"From your policy, policy iteration reaches the top right corner in {steps}."

    def view(self, trace: Crossing, step: int) -> Node:
        across, up = self.model.states
        mine, best = trace.rounds[0], trace.rounds[-1]
        outline = [*trace.corners, trace.corners[0]]
        x, y = (
            _axis(f"Value of {s}", [it[k] for it in outline]) for k, s in enumerate((across, up))
        )
        return (
            plot(
                Region(trace.corners, "All policies"),
                Line(outline, style="thin"),
                Line(trace.sweeps, colour="blue", style="thin"),
                Line(trace.rounds, "Policy iteration", colour="amber"),
                Dots(trace.sweeps, "Value iteration", colour="blue", style="small"),
                Dots(
                    [it for _, it in trace.policies], "Deterministic", colour="ink", style="square"
                ),
                Dots([mine], "Yours", colour="amber", style="hollow"),
                *_labels(trace),
                x=x,
                y=y,
                description=self.summary(trace, step),
                height=340,
            ),
            facts(
                {
                    f"Your value of {across}": both(mine[0]),
                    f"Your value of {up}": both(mine[1]),
                    "The optimum": (both(best[0]), " and ", both(best[1])),
                }
            ),
        )


def _point(values: Values) -> Point:
    first, second = values.values()
    return first, second


def _axis(title: str, values: list[Fraction]) -> Axis:
    room = (max(values) - min(values)) / 8 or Fraction(1)
    return Axis(title, min(values) - room, max(values) + room)


def _labels(trace: Crossing) -> list[Note]:
    """Each faces away from the diagonal, along which the region lies. Many would only collide."""
    named = {point: policy for policy, point in trace.policies}
    (left, bottom), (right, top) = min(named), max(named)

    def side(x: Fraction, y: Fraction) -> str:
        above = (y - bottom) * (right - left) - (x - left) * (top - bottom)
        if above < 0 and 5 * (right - x) > right - left:
            return "down right"
        return "up" if above > 0 or (x, y) == (right, top) else "down"

    notes = [Note(point, ", ".join(it.values()), side(*point)) for point, it in named.items()]
    return notes if len(notes) <= MOST_LABELS else []
