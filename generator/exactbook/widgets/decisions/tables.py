"""Policies, Q-values and linear systems as tables and phrases."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import htpy as h
from htpy import Node

from exactbook.mdp import (
    Elimination,
    Model,
    Policy,
    PolicyIteration,
    QValues,
    Step,
    Values,
    best_actions,
)
from exactbook.mdp.model import STAY
from exactbook.widgets.layout import counted, fold, mark, remark, symbol, table
from exactbook.widgets.numbers import both, brief, number


def deciding(model: Model) -> list[str]:
    """The states in which there is something to decide."""
    return [state for state in model.states if len(model.actions[state]) > 1]


def policy_in_words(model: Model, policy: Policy) -> str:
    return ", ".join(f"{policy[s]} in {s}" for s in deciding(model)) or "the only policy"


def values_in_words(values: Values) -> str:
    return ", ".join(f"{state} {brief(value)}" for state, value in values.items())


def model_table(model: Model) -> Node:
    """Every action's reward and transition probabilities."""
    rows = [
        [state, action, number(it.reward), *(number(it.next.get(to, 0)) for to in model.states)]
        for state in model.states
        if state not in model.terminal
        for action, it in model.actions[state].items()
    ]
    return table(["State", "Action", "Reward", *(f"To {to}" for to in model.states)], rows)


def rounds_table(run: PolicyIteration, current: int | None = None) -> Node:
    """Each round's policy and values, with the actions that are new marked."""

    def cell(index: int, state: str) -> Node:
        action = run.rounds[index].policy[state]
        is_new = index > 0 and state in run.rounds[index - 1].switched
        name = mark(action, kind="changed") if is_new else action
        return name, ": ", both(run.rounds[index].values[state])

    states = [state for state in run.model.states if state not in run.model.terminal]
    rows = [[str(k + 1), *(cell(k, state) for state in states)] for k in range(len(run.rounds))]
    return table(["Round", *states], rows, current=current)


def q_table(q: QValues, policy: Policy | None = None, improved: Policy | None = None) -> Node:
    """Every Q-value with each state's best marked and, given both policies, what switches."""
    q = {state: row for state, row in q.items() if row != {STAY: 0}} or q
    actions = list(dict.fromkeys(action for row in q.values() for action in row))

    def cells(state: str, row: Mapping[str, Fraction]) -> list[Node]:
        best = best_actions(row)
        shown = {a: mark(both(x)) if a in best else both(x) for a, x in row.items()}
        outcome = [_outcome(policy[state], improved[state], best)] if policy and improved else []
        return [state, *(shown.get(action, "–") for action in actions), *outcome]

    header = ["State", *(symbol("Q", ("·, ", action)) for action in actions)]
    return table(
        [*header, *(["Decision"] if policy and improved else [])],
        [cells(state, row) for state, row in q.items()],
    )


def _outcome(before: str, after: str, best: Sequence[str]) -> Node:
    tie = len(best) > 1 and f" (a tie: {', '.join(best)})"
    return (
        mark(f"{before} → {after}", kind="changed") if before != after else f"keep {after}",
        tie,
    )


def equations(states: Sequence[str], rows: Sequence[Sequence[Fraction]]) -> Node:
    """Augmented rows written out as equations in V, their terms lined up."""

    def terms(row: Sequence[Fraction]) -> list[Node]:
        cells: list[Node] = []
        for k, (state, x) in enumerate(zip(states, row, strict=False)):
            sign = "−" if x < 0 else "+" if x and any(row[:k]) else ""
            term = x != 0 and (abs(x) != 1 and (number(abs(x)), " "), symbol("V", state))
            cells += [h.td[sign], h.td[term]]
        return [*cells, h.td["="], h.td[number(row[-1])]]

    lines = [h.tr[terms(row)] for row in rows]
    return h.div(".scroll")[h.table(".equations", role="presentation")[lines]]


def elimination_steps(states: Sequence[str], elimination: Elimination) -> Node:
    steps = counted(len(elimination.steps), "step")
    return fold(
        f"The elimination: {steps}, {counted(elimination.operations, 'operation')}",
        h.ol(".elimination")[
            [
                h.li[_said(step), equations(states, [step.rows[step.row]])]
                for step in elimination.steps
            ]
        ],
        remark(
            "An operation is one division, multiplication or subtraction of two fractions. "
            "Entries already known to be 0 or 1 cost nothing."
        ),
    )


def _said(step: Step) -> Node:
    if step.row == step.pivot:
        return f"Divide equation {step.row + 1} by ", number(step.factor), ":"
    verb, joint = ("Add ", "to") if step.factor < 0 else ("Subtract ", "from")
    rest = f" times equation {step.pivot + 1} {joint} equation {step.row + 1}:"
    return verb, number(abs(step.factor)), rest
