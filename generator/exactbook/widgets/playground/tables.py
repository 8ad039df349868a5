"""The numbers of one step: in full for a small model, and in summary for a large one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

import htpy as h
from htpy import Node

from exactbook.mdp import BackwardInduction, Model
from exactbook.widgets import both, counted, decimal, facts, fold, mark, remark, symbol, table
from exactbook.widgets.decisions.tables import switch
from exactbook.widgets.playground.moments import Moment

MOST_PAIRS = 24  # in a model that is shown in full
MOST_ACTIONS = 8  # listed for one state of a larger model
MOST_ROWS = 150
MOST_STAGES = 12


def is_small(model: Model) -> bool:
    return model.pairs - len(model.terminal) <= MOST_PAIRS


def by_action(
    header: Sequence[Node],
    listed: Mapping[str, Sequence[str]],
    cells: Callable[[str, str], Sequence[Node]],
) -> Node:
    """A row for each listed action, under its state."""
    head = h.tr[[h.th(scope="col")[name] for name in ("State", "Action", *header)]]
    bodies = [
        h.tbody[
            [
                h.tr[
                    k == 0 and h.th(scope="rowgroup", rowspan=len(actions))[state],
                    h.td(".action")[action],
                    [h.td[cell] for cell in cells(state, action)],
                ]
                for k, action in enumerate(actions)
            ]
        ]
        for state, actions in listed.items()
    ]
    return h.div(".scroll")[h.table(".by-action")[h.thead[head], bodies]]


def best_few(scores: Mapping[str, tuple[Fraction, ...]], first: str) -> list[str]:
    """The policy's action and its nearest rivals, in the model's order."""
    ranked = sorted(scores, key=lambda action: (action == first, scores[action]), reverse=True)
    return [action for action in scores if action in ranked[:MOST_ACTIONS]]


def values_table(model: Model, now: Moment) -> Node:
    shown = _writer(now)
    rows = [
        [s, _action(now, s), *([shown(now.gain[s])] if now.gain else []), shown(now.values[s])]
        for s in model.active
    ]
    action = "Action" if now.exact else "Greedy action"
    return table(["State", action, *(["Gain"] if now.gain else []), now.worth], rows)


def actions_table(model: Model, now: Moment, states: Sequence[str], in_full: bool) -> Node:
    """What each action is worth, with the best marked."""
    shown = _writer(now)
    scores = {
        s: {a: (now.gain_q[s][a], q) if now.gain_q else (q,) for a, q in now.q[s].items()}
        for s in states
    }

    def cells(state: str, action: str) -> list[Node]:
        *first, q = map(shown, scores[state][action])
        is_best = scores[state][action] == max(scores[state].values())
        visits = [shown(now.occupancy[state][action])] if now.occupancy else []
        return [*first, mark(q, when=is_best), *visits]

    listed = {s: list(scores[s]) if in_full else best_few(scores[s], now.policy[s]) for s in states}
    header: list[Node] = ["Next gain"] if now.gain_q else []
    header.append(symbol("Q"))
    header += [("Occupancy ", symbol("λ"))] if now.occupancy else []
    hidden = sum(len(model.actions[s]) - len(listed[s]) for s in states)
    return (
        by_action(header, listed, cells),
        bool(hidden) and remark(f"Not shown: {counted(hidden, 'more action')}, none better."),
    )


def summary(model: Model, now: Moment) -> Node:
    states = model.active
    values = [now.values[state] for state in states]
    uses = Counter(now.policy[state] for state in states)
    (first, count), *others = uses.most_common()
    actions = ", ".join(
        [f"{first} in {counted(count, 'state')}", *(f"{a} in {k:,}" for a, k in others)]
    )
    if len(uses) > MOST_ACTIONS:
        actions = f"{len(uses):,} different actions"
    gain = {"Gain": _span([now.gain[s] for s in states], now.exact)} if now.gain else {}
    return (
        facts(gain | {now.worth: _span(values, exact=False)}),
        h.p[f"The policy takes {actions}."],
    )


def every_state(model: Model, now: Moment) -> Node:
    if len(model.states) > MOST_ROWS:
        return remark("The trace and the LaTeX table, below, list every state.")
    return fold("Every state’s action and value", values_table(model, now))


def plan_table(run: BackwardInduction, current: int) -> Node:
    """The best action as time runs out. A long horizon is shown around the current step."""
    first = max(0, min(current - MOST_STAGES // 2, len(run.stages) - MOST_STAGES))
    window = range(first, min(len(run.stages), first + MOST_STAGES))[::-1]

    def cell(k: int, state: str) -> Node:
        action = run.stages[k].policy[state]
        is_new = k + 1 < len(run.stages) and run.stages[k + 1].policy[state] != action
        return mark(action, kind="changed", when=is_new)

    states = run.model.active
    rows = [[str(k + 1), *(cell(k, state) for state in states)] for k in window]
    return table(["Steps left", *states], rows, current=window.index(current))


def _writer(now: Moment) -> Callable[[Fraction], Node]:
    return both if now.exact else decimal


def _action(now: Moment, state: str) -> Node:
    before, after = now.policy[state], (now.improved or now.policy)[state]
    return before if before == after else switch(before, after)


def _span(numbers: Sequence[Fraction], exact: bool) -> Node:
    low, high = min(numbers), max(numbers)
    if low == high:
        return both(low) if exact else decimal(low)
    return decimal(low), " to ", decimal(high)
