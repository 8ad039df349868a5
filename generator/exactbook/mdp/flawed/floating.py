"""Policy iteration as it is usually programmed, in floating point, to compare with the exact one.

Every operation is one IEEE 754 double-precision step in a fixed order, so each machine makes the
same rounding errors. That rules out `sum`, which has corrected its own errors since Python 3.12.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

from .. import limits
from ..errors import ModelError
from ..frozen import FrozenDict
from ..model import Action, Choice, Model, Policy, State, discount_below_one
from ..numbers import Number, exact
from ..policies import checked_policy, first_policy

LARGEST = 10**100  # far enough below the largest float that no value can overflow


@dataclass(frozen=True)
class FloatRound:
    policy: Policy
    values: Mapping[State, float]
    q: Mapping[State, Mapping[Action, float]]
    improved: Policy


@dataclass(frozen=True)
class FloatRun:
    rounds: tuple[FloatRound, ...]
    returns_to: int | None  # the round that comes again after the last, if the run never stops


def float_policy_iteration(
    model: Model, start: Policy | None = None, tolerance: Number | None = None
) -> FloatRun:
    """Run until a policy repeats. Each state takes its first largest Q-value, as `argmax` does.

    With a tolerance, which may be 0, a state switches only to gain more than that.
    """
    discount = float(discount_below_one(model, "policy iteration"))
    if 1 - discount < 1e-15:
        raise ModelError("floating point can hardly tell this discount from 1; give a smaller one")
    if any(abs(c.reward) > LARGEST for row in model.actions.values() for c in row.values()):
        raise ModelError("a reward beyond 10^100 is too large to solve in floating point")
    if tolerance is not None and not 0 <= exact(tolerance) <= LARGEST:
        raise ModelError("the tolerance must be from 0 to 10^100")
    limits.within(len(model.states), limits.ELIMINATION_STATES, "states in floating point")
    margin = -inf if tolerance is None else float(exact(tolerance))
    policy = checked_policy(model, start or first_policy(model))
    rounds: dict[Policy, FloatRound] = {}
    while policy not in rounds:
        values = _evaluate(model, policy, discount)
        q = FrozenDict(
            {
                state: FrozenDict({a: _lookahead(c, discount, values) for a, c in row.items()})
                for state, row in model.actions.items()
            }
        )
        improved = FrozenDict({s: _choose(row, policy[s], margin) for s, row in q.items()})
        rounds[policy] = FloatRound(policy, values, q, improved)
        policy = improved
    again = list(rounds).index(policy)
    return FloatRun(tuple(rounds.values()), None if again == len(rounds) - 1 else again)


def _choose(q: Mapping[Action, float], current: Action, margin: float) -> Action:
    best = max(q, key=q.__getitem__)
    return best if q[best] - q[current] > margin else current


def _lookahead(choice: Choice, discount: float, values: Mapping[State, float]) -> float:
    mean = 0.0
    for state, p in choice.next.items():
        mean += float(p) * values[state]
    return float(choice.reward) + discount * mean


def _evaluate(model: Model, policy: Policy, discount: float) -> Mapping[State, float]:
    """Gaussian elimination with partial pivoting, on the rows of (I − γP | r)."""
    n = len(model.states)
    rows = []
    for state, action in policy.items():
        choice = model.actions[state][action]
        left = ((state == s) - discount * float(choice.next.get(s, 0)) for s in model.states)
        rows.append([*left, float(choice.reward)])
    for k in range(n):
        column = [abs(row[k]) for row in rows[k:]]
        pivot = k + column.index(max(column))
        rows[k], rows[pivot] = rows[pivot], rows[k]
        if not rows[k][k]:
            raise ModelError("rounding made the equations singular; give a smaller discount")
        for i in range(k + 1, n):
            factor = rows[i][k] / rows[k][k]
            rows[i] = [x - factor * y for x, y in zip(rows[i], rows[k], strict=True)]
    values = [0.0] * n
    for k in reversed(range(n)):
        rest = rows[k][n]
        for j in range(k + 1, n):
            rest -= rows[k][j] * values[j]
        values[k] = rest / rows[k][k]
    return FrozenDict(zip(model.states, values, strict=True))
