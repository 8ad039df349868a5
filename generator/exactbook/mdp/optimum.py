"""The optimum by the fastest exact route."""

from dataclasses import dataclass

from .algorithms.policy_iteration import policy_iteration
from .algorithms.total_reward import total_reward
from .model import Model, Policy, Values


@dataclass(frozen=True)
class Optimum:
    values: Values
    policy: Policy


def solve(model: Model) -> Optimum:
    run = total_reward(model) if model.discount == 1 else policy_iteration(model)
    return Optimum(run.values, run.policy)
