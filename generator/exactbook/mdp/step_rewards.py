"""Paying or charging for every step, which is what decides whether a total reward exists."""

from fractions import Fraction

from .model import Choice, Model


def with_bonus(model: Model, bonus: Fraction) -> Model:
    """The model with this added to every reward, until the process ends."""
    actions = {
        state: {action: Choice(it.reward + bonus, it.next) for action, it in row.items()}
        for state, row in model.actions.items()
        if state not in model.terminal
    }
    return Model(
        actions, model.discount, name=model.name, states=model.states, terminal=model.terminal
    )
