"""The parts of a model that a figure has to show."""

from exactbook.mdp import Model, State


def active(model: Model) -> list[State]:
    ends = set(model.terminal)
    return [state for state in model.states if state not in ends]


def deciding(model: Model) -> list[State]:
    """The states in which there is something to decide."""
    return [state for state in model.states if len(model.actions[state]) > 1]


def transitions(model: Model) -> int:
    return sum(len(choice.next) for row in model.actions.values() for choice in row.values())
