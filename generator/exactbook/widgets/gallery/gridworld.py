"""Value or policy iteration, step by step, on a grid that the reader paints."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import htpy as h
from htpy import Node

from exactbook.mdp import (
    Iteration,
    Model,
    PolicyIteration,
    Values,
    in_place_value_iteration,
    policy_iteration,
    solve,
    value_iteration,
)
from exactbook.mdp.analysis.convergence import PLACES, Progress, after_round, after_sweep
from exactbook.mdp.examples.gridworld import Cell, Grid, cell_name, grid_text, gridworld, read_grid
from exactbook.widgets import (
    Control,
    Number,
    Select,
    Widget,
    beside,
    brief,
    counted,
    decimal,
    facts,
    heading,
    mark,
    remark,
    row,
)
from exactbook.widgets.decisions.controls import Discount, model_file

MOST_SIDE = 8
MOST_SWEEPS = 100
TOLERANCE = Fraction(1, 1000)
METHODS = {
    "value": "Value iteration",
    "in-place": "Value iteration in place",
    "policy": "Policy iteration",
}
BRUSHES = {"wall": "Wall", "goal": "Goal", "reward": "Reward", "clear": "Empty cell"}
ARROWS = {
    "up": "M50 7l9 15h-18z",
    "right": "M95 50l-13 9v-18z",
    "down": "M50 93l9-15h-18z",
    "left": "M5 50l13 9v-18z",
}


@dataclass(frozen=True)
class Walk:
    run: Iteration | PolicyIteration
    optimum: Values

    def at(self, step: int) -> Progress:
        if isinstance(self.run, PolicyIteration):
            return after_round(self.run, step)
        return after_sweep(self.run, self.optimum, step)


class PaintedGrid(Control[Grid]):
    """Rows of text. Its buttons are the cells in the view, each named `NAME/r1c1`."""

    def read(self, text: str, widget: Widget[Any]) -> Grid:
        grid = read_grid(text)
        if max(len(grid), len(grid[0])) > MOST_SIDE:
            raise ValueError(f"at most {MOST_SIDE} rows and {MOST_SIDE} columns can be shown")
        return grid

    def write(self, value: Iterable[str]) -> str:
        return "\n".join(value)

    def edit(self, widget: Widget[Any], part: str, value: str) -> str:
        assert isinstance(widget, Gridworld)
        grid = tuple(
            tuple(widget.painted(it) if cell_name(r, c) == part else it for c, it in enumerate(row))
            for r, row in enumerate(widget.grid)
        )
        # With nothing but walls there would be no view, and so no cell left to press.
        return self.text(widget) if all(it.wall for row in grid for it in row) else grid_text(grid)


class Gridworld(Widget[Walk]):
    title = "How do the values, and the best moves, spread across a grid?"

    grid = PaintedGrid("Grid", "G...\n....\n....\n...G")
    method = Select("Method", METHODS)
    discount = Discount()
    slip = Number("Chance of slipping", 0, 0, 1, step="1/20")
    move_reward = Number("Reward for a move", -1, -2, 2, step="1/10")
    brush = Select("Pressing a cell paints", BRUSHES)
    reward = Number("Reward to paint", -5, -10, 10, step=1)

    def __init__(self, rows: str | Sequence[str] | None = None, **settings: Any) -> None:
        if not isinstance(rows, str | Sequence | None):
            raise ValueError('Gridworld takes rows of text, such as ["G..", ".#."], not a model')
        super().__init__(**settings if rows is None else {"grid": rows} | settings)

    @property
    def model(self) -> Model:
        return gridworld(self.grid, self.discount, slip=self.slip, move_reward=self.move_reward)

    def painted(self, cell: Cell) -> Cell:
        """Painting a cell with what it already has takes that away."""
        if self.brush == "wall":
            return Cell(wall=not cell.wall)
        if self.brush == "goal":
            return replace(cell, wall=False, goal=not cell.goal)
        if self.brush == "reward":
            return replace(cell, wall=False, reward=self.reward * (cell.reward != self.reward))
        return Cell()

    def arrange(self, fields: Mapping[str, Node]) -> Node:
        return (
            row(fields["method"], fields["discount"], fields["slip"]),
            row(fields["brush"], fields["reward"], fields["move_reward"]),
        )

    def downloads(self) -> Mapping[str, Callable[[], str]]:
        return {"model.toml": lambda: model_file(self.model)}

    def solve(self) -> Walk:
        model = self.model
        if self.method == "policy":
            rounds = policy_iteration(model)
            return Walk(rounds, rounds.values)
        iterate = value_iteration if self.method == "value" else in_place_value_iteration
        return Walk(iterate(model, MOST_SWEEPS, TOLERANCE, places=PLACES), solve(model).values)

    def steps(self, trace: Walk) -> Sequence[str]:
        if isinstance(run := trace.run, PolicyIteration):
            return [f"Round {k + 1} of {len(run.rounds)}" for k in range(len(run.rounds))]
        return [f"Sweep {k} of {len(run.sweeps) - 1}" for k in range(len(run.sweeps))]

    def summary(self, trace: Walk, step: int) -> str:
        now = trace.at(step)
        return f"{self.steps(trace)[step]}. The error is {decimal(now.error)}. {_verdict(now)}."

    def view(self, trace: Walk, step: int) -> Node:
        now = trace.at(step)
        shaded = [*now.values.values(), *trace.optimum.values()]
        low, span = min(shaded), max(shaded) - min(shaded) or 1
        cells = [
            _button(cell, r, c, now, lambda value: (value - low) / span)
            for r, line in enumerate(self.grid)
            for c, cell in enumerate(line)
        ]
        columns = len(self.grid[0])
        board = h.div(
            class_=["cells", {"broad": columns > 5}],
            role="group",
            aria_label="The grid",
            style=f"--columns:{columns}",
        )
        return beside(
            board[cells],
            (
                heading(f"{METHODS[self.method]}: {self.steps(trace)[step].lower()}"),
                facts(
                    {
                        "Last change": "–" if now.change is None else decimal(now.change),
                        "Error bound": "–" if now.bound is None else decimal(now.bound),
                        "True error": decimal(now.error),
                        "Policy changes": counted(len(now.switched), "cell"),
                    }
                ),
                h.p[mark(_verdict(now), kind="good" if now.optimal else "bad")],
                remark(_ending(trace.run)),
                remark(
                    "A cell shows its value, more strongly shaded for a higher one, and every "
                    "move that is greedy for the values shown. A dashed frame marks a change of "
                    "policy, and a number in the corner is paid for ending a move there. "
                    "Press a cell to paint it, and again to take the paint off."
                ),
            ),
        )


def _ending(run: Iteration | PolicyIteration) -> str:
    if isinstance(run, PolicyIteration):
        return "The run starts from “up” in every cell, and ends when no cell changes its move."
    if run.bound and run.bound > TOLERANCE:
        return f"The run is cut short at {MOST_SWEEPS} sweeps, with its bound still too large."
    return f"The run starts from 0, and ends when its bound is {decimal(TOLERANCE)} or less."


def _verdict(now: Progress) -> str:
    return "Every arrow is an optimal move" if now.optimal else "Some arrows are not optimal"


def _button(
    cell: Cell, r: int, c: int, now: Progress, shade: Callable[[Fraction], Fraction]
) -> Node:
    state, place = cell_name(r, c), f"Row {r + 1}, column {c + 1}"
    button = {"type": "button", "name": f"grid/{state}"}
    if cell.wall:
        return h.button(".cell.wall", button, aria_label=f"{place}: wall")
    value = now.values[state]
    shown = decimal(value, 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0)
    paid = cell.reward != 0 and "+" * (cell.reward > 0) + brief(cell.reward)
    best = () if cell.goal else now.best[state]
    said = "goal" if cell.goal else f"{shown}, best {' or '.join(best)}"
    arrows = "".join(ARROWS[move] for move in best)
    switched = state in now.switched
    return h.button(
        button,
        class_=["cell", {"goal": cell.goal, "switched": switched}],
        style=f"--shade:{round(40 * shade(value))}%",
        aria_label=f"{place}: {said}{f', pays {paid}' if paid else ''}{', changed' * switched}",
    )[
        h.svg(viewBox="0 0 100 100", aria_hidden="true")[h.path(d=arrows)],
        "goal" if cell.goal else shown,
        paid and h.small[paid],
    ]
