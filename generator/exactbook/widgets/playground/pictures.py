"""A policy and its values, drawn as suits the model: as a grid, as a graph, or as plots."""

import re
from collections.abc import Mapping
from fractions import Fraction

import htpy as h
from htpy import Node

from exactbook.mdp import Model
from exactbook.mdp.analysis.convergence import Accuracy
from exactbook.widgets import Axis, Bars, Dots, Line, plot, remark
from exactbook.widgets.drawing.graph import MOST_EDGES, MOST_STATES, model_graph
from exactbook.widgets.numbers import approximate
from exactbook.widgets.playground.moments import Moment

ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
SWITCHES = h.span(".visually-hidden")[" (switches)"]
MOST_CELLS_ACROSS = 12
_CELL = re.compile(r"r([0-9]{1,2})c([0-9]{1,2})")
_NUMBERED = re.compile(r"([^0-9-]*)(-?[0-9]{1,9})")


def picture(model: Model, now: Moment) -> Node:
    if cells := _cells(model):
        return _grid(model, now, cells)
    arrows = sum(len(model.actions[s][now.policy[s]].next) for s in model.states)
    if len(model.states) <= MOST_STATES and arrows <= 3 * MOST_EDGES:
        changing = [s for s, action in (now.improved or {}).items() if action != now.policy[s]]
        return model_graph(model, now.policy, now.values, marked=changing)
    return _profile(model, now)


def convergence(accuracy: Accuracy, sweep: int) -> Node:
    errors = list(enumerate(accuracy.errors))[1:]
    bounds = [(k, bound) for k, bound in enumerate(accuracy.bounds) if k and bound is not None]
    return plot(
        *([Line(bounds, "Bound", style="dashed", colour="amber")] if bounds else []),
        Line(errors, "True error"),
        Dots([errors[sweep - 1]]),
        x=Axis("Sweep", 0, len(errors), whole=True),
        y=Axis("Largest error", log=True),
        description=f"After the last sweep the error is {approximate(errors[-1][1])}.",
        height=150,
    )


def _cells(model: Model) -> dict[tuple[int, int], str]:
    """States named as `r2c3` are places on a grid. A terminal state may lie off it."""
    cells = {}
    for state in model.states:
        if (found := _CELL.fullmatch(state)) and (int(found[1]), int(found[2])) not in cells:
            cells[int(found[1]), int(found[2])] = state
        elif state not in model.terminal:
            return {}
    fits = all(max(axis) - min(axis) < MOST_CELLS_ACROSS for axis in zip(*cells, strict=True))
    return cells if fits else {}


def _grid(model: Model, now: Moment, cells: Mapping[tuple[int, int], str]) -> Node:
    down, across = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    low, high = min(now.values.values()), max(now.values.values())

    def cell(state: str | None) -> Node:
        if state is None:
            return h.td(".wall")[h.span(".visually-hidden")["no state"]]
        if state in model.terminal:
            return h.td(".end")["end"]
        action, value = now.policy[state], now.values[state]
        is_changing = bool(now.improved and now.improved[state] != action)
        shade = round(30 * (value - low) / (high - low or 1))
        return h.td(class_={"changing": is_changing}, style=f"--shade:{shade}%")[
            h.b[ARROWS.get(action, action)], approximate(value), is_changing and SWITCHES
        ]

    rows = [
        h.tr[h.th(scope="row")[f"r{r}"], [cell(cells.get((r, c))) for c in across]] for r in down
    ]
    is_last = now.improved in (None, now.policy)
    outlined = not is_last and " Outlined cells are about to switch."
    columns = h.tr[h.td, [h.th(scope="col")[f"c{c}"] for c in across]]
    return (
        h.div(".scroll")[h.table(".cells")[h.thead[columns], h.tbody[rows]]],
        remark(f"Each cell has its action and its {now.worth.lower()}.", outlined),
    )


def _profile(model: Model, now: Moment) -> Node:
    """Values against states and, where actions are amounts such as “stake 5”, those too."""
    _, places = _numbers(list(model.states))
    x = Axis("State" if places else "State, in the model’s order", whole=True)
    places = places or {state: k + 1 for k, state in enumerate(model.states)}
    active = [state for state in model.states if state not in model.terminal]
    values = [(places[state], now.values[state]) for state in active]
    verb, amounts = _numbers([now.policy[state] for state in active])
    said = f"The {now.worth.lower()} of each of the {len(active):,} states that have actions."
    return (
        plot(Dots(values, style="small"), x=x, y=Axis(now.worth), description=said, height=150),
        bool(amounts)
        and plot(
            Bars([(places[s], amounts[now.policy[s]]) for s in active], width=Fraction(1, 2)),
            x=x,
            y=Axis(verb.strip().capitalize() or "Action", whole=True),
            description="The policy’s action in each state.",
            height=110,
        ),
    )


def _numbers(names: list[str]) -> tuple[str, dict[str, int]]:
    """If the names are all one word and a number, that word and each name's number."""
    found = [match for name in names if (match := _NUMBERED.fullmatch(name))]
    if len(found) < len(names) or len({match[1] for match in found}) != 1:
        return "", {}
    return found[0][1], {match[0]: int(match[2]) for match in found}
