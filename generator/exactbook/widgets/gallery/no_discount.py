"""A discount of 1: when a greedy policy earns the optimal values, and when there are none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from htpy import Node

from exactbook.mdp import Model, ModelError, Policy, Values, evaluate, greedy, q_values, solve
from exactbook.widgets import Number, beside, both, heading, table, verdict
from exactbook.widgets.decisions.controls import UP_TO_ONE, Discount, ModelWidget, model_download
from exactbook.widgets.decisions.editor import ModelEditor
from exactbook.widgets.decisions.words import policy_in_words
from exactbook.widgets.drawing.graph import model_graph


@dataclass(frozen=True)
class Solved:
    values: Values
    policy: Policy
    greedy: Policy
    earned: Values | None  # by the greedy policy, if it has a total at all


class NoDiscount(ModelWidget[Solved | str]):
    title = "Is a greedy policy still optimal with no discount?"

    model = ModelEditor()
    discount = Discount(1, UP_TO_ONE)
    bonus = Number("Added to every reward", 0, -1, 1, step="1/10")

    def settings_for(self, model: Model) -> dict[str, Any]:
        return {"model": model}

    def with_bonus(self) -> Model:
        return self.discounted.with_bonus(self.bonus)

    def downloads(self) -> Mapping[str, Callable[[], str]]:
        return model_download(self.with_bonus)

    def solve(self) -> Solved | str:
        """A refusal is one of the outcomes that the figure is there to show."""
        model = self.with_bonus()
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
        model = self.with_bonus()
        if isinstance(trace, str):
            why = self.summary(trace, step)
            return model_graph(model), verdict("No policy is best.", False, " ", why)
        rows: list[list[Node]] = [
            [s, both(value), both(trace.earned[s]) if trace.earned else "no total"]
            for s, value in trace.values.items()
        ]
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
            verdict(self.summary(trace, step), trace.earned == trace.values),
        )
