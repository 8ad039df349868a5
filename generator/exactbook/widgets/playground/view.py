"""What the playground shows of a solution: one step, the whole run, and the proof."""

import htpy as h
from htpy import Node

from exactbook.mdp import BackwardInduction
from exactbook.widgets import beside, counted, fold, heading, remark, row
from exactbook.widgets.playground import tables
from exactbook.widgets.playground.methods import METHODS, Solution
from exactbook.widgets.playground.moments import moment
from exactbook.widgets.playground.pictures import convergence, picture
from exactbook.widgets.playground.proof import proof_view, verdict
from exactbook.widgets.playground.source import transitions


def solution_view(solution: Solution, step: int, state: str, state_menu: Node) -> Node:
    """A large model shows the numbers of one `state`, which its menu chooses."""
    model, now = solution.model, moment(solution, step)
    if is_small := tables.is_small(model):
        states = tables.active(model)
        numbers: Node = (
            tables.values_table(model, now),
            fold("What each action is worth", tables.actions_table(model, now, states, True)),
        )
    else:
        states = [state]
        numbers = (
            tables.summary(model, now),
            row(state_menu),
            tables.actions_table(model, now, states, False),
        )
    size = (
        f"{counted(len(model.states), 'state')}, "
        f"{counted(model.pairs, 'pair')} of a state and an action, and "
        f"{counted(transitions(model), 'transition')}."
    )
    return (
        h.div(".moment")[
            heading(f"{METHODS[solution.method]}: {now.title.lower()}"),
            h.p(".said")[now.said],
            beside(picture(model, now), numbers),
            not is_small and (tables.every_state(model, now), remark(size)),
        ],
        _whole_run(solution, step),
        proof_view(solution, states),
    )


def _whole_run(solution: Solution, step: int) -> Node:
    if solution.accuracy:
        return h.div(".part")[
            heading("How near the sweeps come"),
            convergence(solution.accuracy, step + 1),
            verdict(solution),
        ]
    if isinstance(solution.run, BackwardInduction) and tables.is_small(solution.model):
        return h.div(".part")[heading("The whole plan"), tables.plan_table(solution.run, step)]
    return None
