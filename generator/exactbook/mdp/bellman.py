"""One step of looking ahead, from which every algorithm is built."""

from collections.abc import Mapping
from fractions import Fraction
from math import gcd
from typing import TypeVar

from .frozen import FrozenDict
from .model import (
    Action,
    Choice,
    Model,
    Policy,
    QValues,
    State,
    StochasticPolicy,
    Values,
    discount_of,
)
from .policies import follow

# How good an action is. Without a discount it takes several numbers, compared in order.
Score = TypeVar("Score", Fraction, tuple[Fraction, ...])


def expected(chances: Mapping[State, Fraction], values: Values) -> Fraction:
    """Σ P(s′) V(s′)."""
    return Fraction(*_unreduced_sum(chances, values))


def lookahead(choice: Choice, discount: Fraction, values: Values) -> Fraction:
    """r + γ Σ P(s′) V(s′)."""
    top, bottom = _unreduced_sum(choice.next, values)
    (paid, per), (above, below) = choice.reward.as_integer_ratio(), discount.as_integer_ratio()
    return Fraction(paid * below * bottom + per * above * top, per * below * bottom)


def q_values(model: Model, values: Values) -> QValues:
    """Q(s, a): the worth of taking a in s and then receiving `values`."""
    discount = discount_of(model)
    return FrozenDict(
        {
            state: FrozenDict({a: lookahead(choice, discount, values) for a, choice in row.items()})
            for state, row in model.actions.items()
        }
    )


def expectations(model: Model, values: Values) -> QValues:
    """Σ P(s′) V(s′) for every action: a look ahead with no reward and no discount."""
    if len(set(values.values())) == 1:  # as a gain usually is
        rows = model.actions.items()
        return FrozenDict({s: FrozenDict(dict.fromkeys(row, values[s])) for s, row in rows})
    return FrozenDict(
        {
            state: FrozenDict({a: expected(choice.next, values) for a, choice in row.items()})
            for state, row in model.actions.items()
        }
    )


def best_actions(q_row: Mapping[Action, Score]) -> tuple[Action, ...]:
    """Every action of one state that attains the largest Q-value."""
    best = max(q_row.values())
    return tuple(action for action, q in q_row.items() if q == best)


def best_values(q: QValues) -> Values:
    """V(s) = max Q(s, a)."""
    return FrozenDict({state: max(row.values()) for state, row in q.items()})


def ties(q: Mapping[State, Mapping[Action, Score]]) -> Mapping[State, tuple[Action, ...]]:
    """The states that have more than one best action, with those actions."""
    return FrozenDict({s: best for s, row in q.items() if len(best := best_actions(row)) > 1})


def greedy(q: Mapping[State, Mapping[Action, Score]], current: Policy | None = None) -> Policy:
    """A best action in each state: the current one if it is among them, and else the first."""
    policy = {}
    for state, row in q.items():
        best, kept = max(row, key=row.__getitem__), (current or {}).get(state, "")
        policy[state] = kept if kept in row and row[kept] == row[best] else best
    return FrozenDict(policy)


def improve(model: Model, policy: Policy, values: Values) -> Policy:
    """The greedy policy. A tie keeps the current action, or equal policies could alternate."""
    return greedy(q_values(model, values), policy)


def backup(model: Model, values: Values) -> Values:
    """The Bellman optimality operator: (T*V)(s) = max over a of r + γ Σ P(s′) V(s′)."""
    return best_values(q_values(model, values))


def policy_backup(model: Model, policy: StochasticPolicy | None, values: Values) -> Values:
    """A policy's own operator: the same look ahead, with the policy in place of the maximum."""
    discount = discount_of(model)
    chain = follow(model, policy)
    return FrozenDict({s: lookahead(choice, discount, values) for s, choice in chain.items()})


def distance(u: Values, v: Values) -> Fraction:
    """The largest difference in any state: the max norm of u − v."""
    return max(abs(u[state] - v[state]) for state in u)


def _unreduced_sum(chances: Mapping[State, Fraction], values: Values) -> tuple[int, int]:
    """Reducing a fraction is the costly part, so it is left until the very end."""
    top, bottom = 0, 1
    for state, p in chances.items():
        (weight, total), (value, per) = p.as_integer_ratio(), values[state].as_integer_ratio()
        term, under = weight * value, total * per
        if under == bottom:
            top += term
        else:
            shared = gcd(under, bottom)
            top = top * (under // shared) + term * (bottom // shared)
            bottom *= under // shared
    return top, bottom
