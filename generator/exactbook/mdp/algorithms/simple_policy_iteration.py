"""Policy iteration that switches one state at a time, which can take 2ⁿ rounds."""

from .. import limits
from ..bellman import greedy, q_values
from ..evaluation import evaluate
from ..frozen import FrozenDict
from ..model import Model, Policy, State, discount_below_one
from ..policies import changed, checked_policy, first_policy
from .policy_iteration import PolicyIteration, Round


def simple_policy_iteration(model: Model, start: Policy | None = None) -> PolicyIteration:
    """Of the states that could do better, switch only the first."""
    discount_below_one(model, "policy iteration")
    policy = checked_policy(model, start or first_policy(model))
    rounds: list[Round] = []
    while True:
        limits.within(len(rounds) * model.pairs, limits.TRACED_VALUES, "Q-values in a trace")
        values = evaluate(model, policy)
        q = q_values(model, values)
        best = greedy(q, policy)
        switched = changed(policy, best)[:1]
        improved = FrozenDict({**policy, **{state: best[state] for state in switched}})
        rounds.append(Round(model, policy, values, q, improved))
        if not switched:
            return PolicyIteration(model, tuple(rounds), values, policy)
        policy = improved


def improvable(round_: Round) -> tuple[State, ...]:
    """The states that could do better, whether or not the round switched them."""
    return changed(round_.policy, greedy(round_.q, round_.policy))
