"""Policy iteration that switches one state at a time, and a model on which that is very slow."""

from fractions import Fraction

from . import limits
from .algorithms.policy_iteration import PolicyIteration, Round
from .bellman import greedy, q_values, ties
from .evaluation import evaluate
from .frozen import FrozenDict
from .model import Choice, Model, Policy, State, discount_below_one
from .numbers import Number
from .policies import changed, checked_policy, first_policy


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
        rounds.append(Round(model, policy, values, q, improved, switched, ties(q)))
        if not switched:
            return PolicyIteration(model, tuple(rounds), values, policy)
        policy = improved


def improvable(round_: Round) -> tuple[State, ...]:
    """The states that could do better, whether or not the round switched them."""
    return changed(round_.policy, greedy(round_.q, round_.policy))


def ladder(rungs: int, discount: Number = "9/10") -> Model:
    """After Melekopoglou and Condon: single switches visit all 2ⁿ policies.

    Each rung has a fork, where one chooses the next rung's fork or its coin, and a coin, which
    makes the same choice at random. Only the last choice pays: 1 for "coin" and 0 for "fork".
    """
    half = Fraction(1, 2)
    actions = {}
    for k in range(1, limits.counted(rungs, "rungs", least=1) + 1):
        prize = Fraction(k == rungs)
        fork, coin = ("end", "end") if prize else (f"fork {k + 1}", f"coin {k + 1}")
        actions[f"fork {k}"] = {
            "fork": Choice(Fraction(0), {fork: Fraction(1)}),
            "coin": Choice(prize, {coin: Fraction(1)}),
        }
        tossed = {"end": Fraction(1)} if prize else {fork: half, coin: half}
        actions[f"coin {k}"] = {"toss": Choice(prize * half, tossed)}
    return Model(actions, discount, name=f"A ladder of {rungs}", terminal=["end"])
