"""Models, values, Q-values and rounds as tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import htpy as h
from htpy import Node

from exactbook.mdp import (
    Action,
    Model,
    Policy,
    PolicyIteration,
    QValues,
    State,
    Values,
    best_actions,
)
from exactbook.mdp.model import STAY
from exactbook.widgets.layout import mark, symbol, table
from exactbook.widgets.numbers import both, number

Column = Mapping[State, Node]


def model_table(model: Model) -> Node:
    """Every action's reward and transition probabilities."""
    rows = [
        [state, action, number(it.reward), *(number(it.next.get(to, 0)) for to in model.states)]
        for state in model.active
        for action, it in model.actions[state].items()
    ]
    return table(["State", "Action", "Reward", *(f"To {to}" for to in model.states)], rows)


def value_list(values: Values, states: Iterable[State]) -> Node:
    """V(s) = …, for each of the states."""
    return h.ul(".solution")[[h.li[symbol("V", s), " = ", both(values[s])] for s in states]]


def rounds_table(run: PolicyIteration, current: int | None = None) -> Node:
    """Each round's policy and values, with the actions that are new marked."""

    def cell(index: int, state: State) -> Node:
        now = run.rounds[index]
        is_new = index > 0 and state in run.rounds[index - 1].switched
        return mark(now.policy[state], kind="changed", when=is_new), ": ", both(now.values[state])

    states = run.model.active
    rows = [[str(k + 1), *(cell(k, state) for state in states)] for k in range(len(run.rounds))]
    return table(["Round", *states], rows, current=current)


def action_table(
    cells: Mapping[State, Mapping[Action, Node]],
    title: Callable[[Action], Node] = str,
    before: Mapping[str, Column] = {},
    after: Mapping[str, Column] = {},
) -> Node:
    """A row for each state and a column for each action, between any other columns."""
    actions = list(dict.fromkeys(action for row in cells.values() for action in row))
    rows = [
        [
            state,
            *(column[state] for column in before.values()),
            *(row.get(action, "–") for action in actions),
            *(column[state] for column in after.values()),
        ]
        for state, row in cells.items()
    ]
    return table(["State", *before, *map(title, actions), *after], rows)


def q_table(q: QValues, policy: Policy | None = None, improved: Policy | None = None) -> Node:
    """Every Q-value with each state's best marked and, given both policies, what switches."""
    q = {state: row for state, row in q.items() if row != {STAY: 0}} or q
    best = {state: best_actions(row) for state, row in q.items()}
    cells = {s: {a: mark(both(x), when=a in best[s]) for a, x in q[s].items()} for s in q}
    after: dict[str, Column] = {}
    if policy and improved:
        after["Decision"] = {s: _decision(policy[s], improved[s], best[s]) for s in q}
    return action_table(cells, lambda action: symbol("Q", ("·, ", action)), after=after)


def switch(before: Action, after: Action) -> Node:
    return f"keep {after}" if before == after else mark(f"{before} → {after}", kind="changed")


def _decision(before: Action, after: Action, best: Sequence[Action]) -> Node:
    tie = len(best) > 1 and f" (a tie: {', '.join(best)})"
    return switch(before, after), tie
