"""Value, modified and policy iteration as three paths to one point, and the work along each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from htpy import Node

from exactbook.mdp import (
    Iteration,
    Policy,
    modified_policy_iteration,
    myopic_policy,
    policy_iteration,
    value_iteration,
)
from exactbook.mdp.analysis.convergence import PLACES
from exactbook.mdp.analysis.plane import Plane, Point, window_around
from exactbook.widgets import Dots, Integer, Line, Region, beside, decimal, heading, remark, table
from exactbook.widgets.decisions.controls import ModelWidget
from exactbook.widgets.decisions.plane import plane_plot

TOLERANCE = Fraction(1, 100)
MOST_BACKUPS = 600


@dataclass(frozen=True)
class Path:
    points: Sequence[Point]
    lookaheads: int
    solves: int
    bound: Fraction


@dataclass(frozen=True)
class Paths:
    value: Path
    modified: Path
    policy: Path
    best: Policy


class IterationPaths(ModelWidget[Paths]):
    title = "How long should we evaluate a policy before improving it?"

    k = Integer("Backups k for each improvement", 5, 1, 40)

    def solve(self) -> Paths:
        model = self.discounted
        plane = Plane(model)

        def path(run: Iteration) -> Path:
            points = [plane.point(sweep.values) for sweep in run.sweeps]
            return Path(points, run.lookaheads * (len(points) - 1), 0, run.bound or Fraction(0))

        value = path(value_iteration(model, MOST_BACKUPS, TOLERANCE, places=PLACES))
        most = MOST_BACKUPS // self.k
        modified = path(modified_policy_iteration(model, self.k, most, TOLERANCE, places=PLACES))
        # The myopic policy is the one that is greedy for 0, where the other two begin.
        run = policy_iteration(model, myopic_policy(model))
        points = [value.points[0], *(plane.point(it.values) for it in run.rounds)]
        exact = Path(points, model.pairs * len(points), len(run.rounds), Fraction(0))
        return Paths(value, modified, exact, run.policy)

    def summary(self, trace: Paths, step: int) -> str:
        steps = [len(it.points) - 1 for it in (trace.value, trace.modified, trace.policy)]
        return "Value, modified and policy iteration take {}, {} and {} steps.".format(*steps)

    def view(self, trace: Paths, step: int) -> Node:
        plane = Plane(self.discounted)
        value, modified, policy = paths = trace.value, trace.modified, trace.policy
        window = window_around([point for it in paths for point in it.points])
        picture = plane_plot(
            Region(plane.greedy_region(trace.best, window), "Greedy is optimal", colour="muted"),
            Line(value.points, "Value", style="thin"),
            Dots(value.points, style="small"),
            Line(modified.points, "Modified", colour="amber"),
            Dots(modified.points, colour="amber", style="square"),
            Line(policy.points, "Policy", colour="blue", style="dashed"),
            Dots(policy.points, colour="blue", style="hollow"),
            states=plane.states,
            window=window,
            optimum=policy.points[-1],
            description=self.summary(trace, step),
        )
        rows: list[list[Node]] = [
            ["Steps", *(decimal(len(it.points) - 1, 0) for it in paths)],
            ["Look-aheads", *(decimal(it.lookaheads, 0) for it in paths)],
            ["Linear solves", *(decimal(it.solves, 0) for it in paths)],
            ["Error bound", *(decimal(it.bound, 4 if it.bound else 0) for it in paths)],
        ]
        return beside(
            picture,
            (
                heading("The work that each method does"),
                table(["Method", "Value", f"Modified, k = {self.k}", "Policy"], rows),
                remark(
                    "All start from 0. A step is one improvement with the evaluation after it, "
                    "and a look-ahead is the working of one Q-value. The first two methods stop "
                    f"when their bound reaches {decimal(TOLERANCE)}."
                ),
                max(value.bound, modified.bound) > TOLERANCE
                and remark(f"A run with a larger bound was cut short by {MOST_BACKUPS} backups."),
            ),
        )
