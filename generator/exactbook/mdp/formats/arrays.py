"""Models from nested lists or NumPy arrays, as pymdptoolbox and QuantEcon hold them."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from .. import limits
from ..errors import ModelError
from ..model import Action, Choice, Model, State, describe
from ..numbers import Number, exact
from .floats import exact_row


def from_arrays(
    transitions: Any,
    rewards: Any,
    discount: Number | None = None,
    *,
    order: str | None = None,
    reward_order: str | None = None,
    states: Sequence[State] | None = None,
    actions: Sequence[Action] | None = None,
    terminal: Iterable[State | int] = (),
    name: str = "",
) -> Model:
    """A model from P, whose `order` is "action,state,next" or "state,action,next".

    Rewards go by state, by state and action, or by transition like P. An action whose row is
    all 0, or whose reward is −inf, is not available in that state.
    """
    by_action = _action_first(order, "order", ",next")
    shape = _shape(transitions, "transitions")
    if len(shape) != 3 or shape[by_action] != shape[2]:
        raise ModelError(f"the transitions have the shape {shape}, which is not ({order})")
    size, count = shape[2], shape[not by_action]
    limits.within(size, limits.STATES, "states")
    state_names, action_names = _names(states, size, "states"), _names(actions, count, "actions")

    paid = _shape(rewards, "rewards")
    paid_by_action = by_action
    if len(paid) == 2 and reward_order is None and size != count:
        paid_by_action = paid[0] == count
    elif len(paid) == 2 and (reward_order or (by_action and size > 1)):
        paid_by_action = _action_first(reward_order, "reward_order", "")
    if paid not in ((size,), (count, size) if paid_by_action else (size, count), shape):
        raise ModelError(
            f"the rewards have the shape {paid}, but there are {size} states and {count} actions"
        )

    ends = [_named(state, state_names) for state in terminal]
    table: dict[State, dict[Action, Choice]] = {s: {} for s in state_names}
    for i, state in enumerate(state_names):
        for j, action in enumerate(action_names if state not in ends else ()):
            row = transitions[j][i] if by_action else transitions[i][j]
            reward = rewards[i] if len(paid) == 1 else _entry(rewards, i, j, paid_by_action)
            try:
                if choice := _choice(list(row), reward, state_names):
                    table[state][action] = choice
            except ModelError as error:
                place = ("actions", state, action)
                raise ModelError(f"{describe(state, action)}: {error.message}", place) from None
    return Model(table, discount, name=name, terminal=ends)


def _named(state: State | int, names: list[State]) -> State:
    if state not in names and state not in range(len(names)):
        raise ModelError(f"there is no state {state!r} to mark terminal")
    return state if isinstance(state, str) else names[state]


def _entry(array: Any, state: int, action: int, by_action: bool) -> Any:
    return array[action][state] if by_action else array[state][action]


def _choice(row: list[Any], reward: Any, states: list[State]) -> Choice | None:
    if not _is_array(reward) and reward == -math.inf:
        return None
    chances = exact_row(row)
    if not any(chances):
        return None
    if _is_array(reward):
        reward = sum((p * exact(r) for p, r in zip(chances, reward, strict=True) if p), Fraction(0))
    return Choice(reward, dict(zip(states, chances, strict=True)))


def _action_first(order: str | None, option: str, last: str) -> bool:
    """Shapes cannot tell the two orders apart when there are as many actions as states."""
    words = re.findall(r"[a-z]+", str(order).lower())
    if sorted(words[:2]) != ["action", "state"] or words[2:] not in ([], ["next"], ["state"]):
        raise ModelError(
            f'say how the array is ordered: {option}="action,state{last}" or '
            f'{option}="state,action{last}"'
        )
    return bool(words[0] == "action")


def _is_array(thing: Any) -> bool:
    return isinstance(thing, list | tuple) or getattr(thing, "ndim", 0) > 0


def _shape(array: Any, what: str) -> tuple[int, ...]:
    if hasattr(array, "toarray"):
        raise ModelError(f"the {what} hold a sparse matrix; pass its .toarray()")
    if not _is_array(array):
        return ()
    if getattr(array, "dtype", "O") != "O":
        return tuple(array.shape)
    inner = {_shape(item, what) for item in array}
    if len(inner) > 1:
        raise ModelError(f"the {what} have rows of different lengths")
    return (len(array), *(inner.pop() if inner else ()))


def _names(given: Sequence[str] | None, count: int, what: str) -> list[str]:
    names = [str(name) for name in (range(count) if given is None else given)]
    if len(names) != count or len(set(names)) != count:
        raise ModelError(f"the arrays have {count} {what}, so give {count} different names")
    return names
