"""Policy iteration, value iteration and the linear program on one model, checked exactly."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction

import htpy as h
from htpy import Node

from exactbook.mdp import (
    Policy,
    Values,
    distance,
    dual_lp,
    evaluate,
    is_optimal,
    policy_iteration,
    primal_lp,
    value_iteration,
)
from exactbook.widgets import both, counted, decimal, heading, judged, part, remark, table
from exactbook.widgets.decisions.controls import ModelWidget, PolicyChoice, Sweeps


@dataclass(frozen=True)
class Answer:
    policy: Policy
    values: Values
    steps: int


@dataclass(frozen=True)
class Comparison:
    rounds: Answer
    sweeps: Answer
    pivots: Answer
    bound: Fraction
    error: Fraction
    checks: Mapping[str, bool]


class ThreeMethods(ModelWidget[Comparison]):
    title = "Do the three methods give the same answer?"

    sweeps = Sweeps("Sweeps of value iteration", 50)
    start = PolicyChoice("Policy iteration starts from")

    def solve(self) -> Comparison:
        model = self.discounted
        run = policy_iteration(model, self.start)
        sweeps = value_iteration(model, self.sweeps)
        primal, dual = primal_lp(model), dual_lp(model)
        error, bound = distance(sweeps.values, run.values), sweeps.bound or Fraction(0)
        checks = {
            "Policy iteration’s values solve the optimality equation": is_optimal(
                model, run.values, run.policy
            ),
            "The linear program’s values are the same fractions": primal.values == run.values,
            "The dual, solved separately, has the same optimum": (
                dual.dual_objective == primal.objective
            ),
            "Value iteration is within its bound of those values": error <= bound,
            "Its greedy policy, evaluated exactly, is worth those values": (
                evaluate(model, sweeps.policy) == run.values
            ),
        }
        return Comparison(
            Answer(run.policy, run.values, len(run.rounds)),
            Answer(sweeps.policy, sweeps.values, self.sweeps),
            Answer(primal.policy, primal.values, primal.pivots),
            bound,
            error,
            checks,
        )

    def summary(self, trace: Comparison, step: int) -> str:
        return f"{sum(trace.checks.values())} of the {len(trace.checks)} checks hold."

    def view(self, trace: Comparison, step: int) -> Node:
        def panel(name: str, answer: Answer, show: Callable[[Fraction], Node], work: Node) -> Node:
            rows = [[s, answer.policy[s], show(answer.values[s])] for s in self.model.active]
            return h.div[heading(name), table(["State", "Action", "Value"], rows), remark(work)]

        nearness = (
            f"After {counted(trace.sweeps.steps, 'sweep')} the bound is ",
            decimal(trace.bound),
            ", and the true error ",
            decimal(trace.error),
            ".",
        )
        rounds = f"Exact after {counted(trace.rounds.steps, 'round')}."
        pivots = f"Exact after {counted(trace.pivots.steps, 'pivot')} of the simplex method."
        checks = [
            h.li[judged(str(holds), holds), f" {claim}."] for claim, holds in trace.checks.items()
        ]
        return (
            h.div(".methods")[
                panel("Policy iteration", trace.rounds, both, rounds),
                panel("Value iteration", trace.sweeps, lambda it: decimal(it, 4), nearness),
                panel("Linear program", trace.pivots, both, pivots),
            ],
            part("Checked in exact arithmetic", h.ul(".checks")[checks]),
        )
