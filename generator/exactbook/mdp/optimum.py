"""The optimum by the fastest exact route."""

from dataclasses import dataclass

from .algorithms.policy_iteration import policy_iteration
from .model import Model, Policy, Values


@dataclass(frozen=True)
class Optimum:
    values: Values
    policy: Policy


def solve(model: Model) -> Optimum:
    run = policy_iteration(model)
    return Optimum(run.values, run.policy)
