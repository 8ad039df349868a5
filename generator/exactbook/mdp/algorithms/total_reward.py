"""The total reward, with no discount.

A policy that never ends has no total, but it has a gain and a bias, and when the gain is 0 the
bias is the total. So find the best gain and then the best bias (Veinott's policy iteration).
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from ..bellman import best_actions, expectations, greedy
from ..frozen import FrozenDict
from ..markov.long_run import LongRun
from ..model import Choice, Model, Policy, Values
from ..policies import changed, checked_policy, first_policy, follow
from .average_reward import GainRound, average_reward, gain_round


@dataclass(frozen=True)
class TotalReward:
    model: Model
    rounds: tuple[GainRound, ...]
    values: Values
    policy: Policy
    certificate: tuple[Values, Values]  # what `total_proof` needs for its proof


def total_reward(model: Model, start: Policy | None = None) -> TotalReward:
    """The most reward in all, from any start policy. Endless reward or loss is an error."""
    model = model.with_discount(1)
    policy = checked_policy(model, start or first_policy(model))
    rounds = []
    while True:
        last = gain_round(model, policy)
        if not last.switched and not any(last.gain.values()):
            # Staying in a loop that pays nothing ties with any way out, even a costly one.
            delay = _delay(model, last)
            last = _break_ties(model, last, delay)
        rounds.append(last)
        if not last.switched:
            break
        policy = last.improved
    if not any(last.gain.values()):
        rounds = _settled(model, rounds)
    last = rounds[-1]
    values = LongRun(follow(model, last.policy)).total(last.policy)
    return TotalReward(model, tuple(rounds), values, last.policy, (delay, _delay(model, last)))


def _delay(model: Model, round_: GainRound) -> Values:
    """The w with h + w = Pw: how the value moves as the discount falls just below 1."""
    owed = {state: -value for state, value in round_.bias.items()}
    return LongRun(follow(model, round_.policy)).bias(owed, round_.gain)


def _break_ties(model: Model, round_: GainRound, delay: Values) -> GainRound:
    later = expectations(model, delay)
    tests = {s: {a: later[s][a] for a in best_actions(row)} for s, row in round_.q.items()}
    return _switching(round_, greedy(tests, round_.policy))


def _settled(model: Model, rounds: list[GainRound]) -> list[GainRound]:
    """Drop the last rounds if they only traded ties, and leave any loop that swings for ever."""
    best = rounds[-1].bias
    count = next(i for i, r in enumerate(rounds) if r.bias == best and not any(r.gain.values()))
    last = rounds[count]
    run = LongRun(follow(model, last.policy))
    if all(map(run.settles, run.shares)):
        return [*rounds[:count], _switching(last, last.policy)]
    # Among the best actions, charge 1 for each step that is not at rest, and pay the least.
    restless = {
        state: {
            action: Choice(Fraction(-1 if best[state] or choice.reward else 0), choice.next)
            for action, choice in model.actions[state].items()
            if row[action] == best[state]
        }
        for state, row in last.q.items()
    }
    calm = average_reward(Model(restless), last.policy)
    policy = FrozenDict({s: a if calm.gain[s] else calm.policy[s] for s, a in last.policy.items()})
    return [
        *rounds[:count],
        _switching(last, policy),
        _switching(gain_round(model, policy), policy),
    ]


def _switching(round_: GainRound, improved: Policy) -> GainRound:
    return replace(round_, improved=improved, switched=changed(round_.policy, improved))
