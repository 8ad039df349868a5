"""A discount of 1: when a greedy policy earns the optimal values, and when there are none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import htpy as h
from htpy import Node

from exactbook.mdp import Model, ModelError, Policy, Values, evaluate, greedy, q_values, solve
from exactbook.widgets import Number, beside, both, heading, mark, table
from exactbook.widgets.decisions.controls import TWENTIETHS, Discount, model_file
from exactbook.widgets.decisions.discounts import EditableWidget
from exactbook.widgets.decisions.tables import policy_in_words
from exactbook.widgets.drawing.graph import model_graph


@dataclass(frozen=True)
class Solved:
    values: Values
    policy: Policy
    greedy: Policy
    earned: Values | None  # by the greedy policy, if it has a total at all


class NoDiscount(EditableWidget[Solved | str]):
    title = "Is a greedy policy still optimal with no discount?"

    discount = Discount(1, stops=(*TWENTIETHS, "99/100", 1))
    bonus = Number("Added to every reward", 0, -1, 1, step="1/10")

    def settings_for(self, model: Model) -> dict[str, Any]:
        return {"model": model}

    def changed_model(self) -> Model:
        return self.discounted.with_bonus(self.bonus)

    def downloads(self) -> Mapping[str, Callable[[], str]]:
        return {"model.toml": lambda: model_file(self.changed_model())}

    def solve(self) -> Solved | str:
        """A refusal is one of the outcomes that the figure is there to show."""
        model = self.changed_model()
        try:
            best = solve(model)
        except ModelError as refusal:
            return str(refusal)
        first = greedy(q_values(model, best.values))
        try:
            return Solved(best.values, best.policy, first, evaluate(model, first))
        except ModelError:
            return Solved(best.values, best.policy, first, None)

    def summary(self, trace: Solved | str, step: int) -> str:
        if isinstance(trace, str):
            return f"The solver refuses: {trace}."
        if trace.earned == trace.values:
            return "The greedy policy earns the optimal values."
        return "The greedy policy walks in circles, and does not earn the optimal values."

    def view(self, trace: Solved | str, step: int) -> Node:
        model = self.changed_model()
        if isinstance(trace, str):
            verdict = mark("No policy is best.", kind="bad")
            return model_graph(model), h.p(".verdict")[verdict, " ", self.summary(trace, step)]
        rows: list[list[Node]] = [
            [s, both(value), both(trace.earned[s]) if trace.earned else "no total"]
            for s, value in trace.values.items()
        ]
        kind = "good" if trace.earned == trace.values else "bad"
        return (
            beside(
                (
                    heading(f"Greedy, first on a tie: {policy_in_words(model, trace.greedy)}"),
                    model_graph(model, trace.greedy),
                ),
                (
                    heading(f"Optimal: {policy_in_words(model, trace.policy)}"),
                    table(["State", "Optimal value", "Greedy earns"], rows),
                ),
            ),
            h.p(".verdict")[mark(self.summary(trace, step), kind=kind)],
        )
