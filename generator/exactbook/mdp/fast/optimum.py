"""The optimum by the fastest exact route.

Floating point guesses a policy. Exact arithmetic then evaluates it and looks for a better action.
If there is none, that is the proof. If there is, policy iteration goes on exactly.
"""

from dataclasses import dataclass
from fractions import Fraction

from ..bellman import best_actions
from ..frozen import FrozenDict
from ..linear.systems import scaled_fixed_point
from ..model import Action, Choice, Model, Policy, State, Values, discount_of
from ..numbers import Scaled, dot
from ..policies import homing_policy
from .guess import guess_policy


@dataclass(frozen=True)
class Optimum:
    values: Values
    policy: Policy


def solve(model: Model) -> Optimum:
    """The optimal values and a policy that earns them. A discount of 1 means total reward."""
    discount = discount_of(model)
    if discount == 1:
        from ..algorithms.total_reward import total_reward

        # From a policy that wanders, news of the end would travel only one state a round.
        run = total_reward(model, homing_policy(model))
        return Optimum(run.values, run.policy)
    policy = guess_policy(model, discount)
    homing: Policy = {}
    while True:
        chain = {state: model.actions[state][action] for state, action in policy.items()}
        rewards = {state: choice.reward for state, choice in chain.items()}
        values = scaled_fixed_point({s: c.weights for s, c in chain.items()}, rewards, discount)
        best = _best_actions(model, discount, policy, values)
        if all(action in best[state] for state, action in policy.items()):
            exact = {state: Fraction(top, values.bottom) for state, top in values.tops.items()}
            # Each state's first best action, so that the answer does not depend on the guess.
            return Optimum(FrozenDict(exact), FrozenDict({s: row[0] for s, row in best.items()}))
        # Where news of the end has not yet come, all actions tie. Going to meet it saves rounds.
        homing = homing or homing_policy(model)
        policy = {s: homing[s] if homing[s] in row else row[0] for s, row in best.items()}


def _best_actions(
    model: Model, discount: Fraction, policy: Policy, values: Scaled
) -> dict[State, tuple[Action, ...]]:
    """What `best_actions` gives for the Q-values of a policy, without working most out."""
    # Values rounded down to a few digits show most actions to be worse. Rounding moves a value
    # by less than one unit, so an action that trails by a whole unit truly trails.
    highest, lowest = max(values.tops.values()), min(values.tops.values())
    unit = 1 << max(0, values.bottom.bit_length() - (highest - lowest).bit_length() + 20)
    base = lowest * unit // values.bottom
    rough = {state: top * unit // values.bottom - base for state, top in values.tops.items()}
    above, below = discount.as_integer_ratio()
    ceiling = max(rough.values())

    def may_match(state: State, choice: Choice) -> bool:
        (weights, total), (paid, per) = choice.weights, choice.reward.as_integer_ratio()
        needed = ((rough[state] + base - 1) * below - base * above) * per - paid * unit * below
        if above * per * ceiling <= needed:  # not even if it led to the best state
            return False
        return above * per * dot(weights, rough) > needed * total

    def advantage(state: State, choice: Choice) -> Fraction:
        """Q(s, a) − V(s), times the values' denominator."""
        ahead = Fraction(dot(choice.weights.tops, values.tops), choice.weights.bottom)
        return choice.reward * values.bottom + discount * ahead - values.tops[state]

    best = {}
    for state, choices in model.actions.items():
        leads = {
            action: Fraction(0) if action == policy[state] else advantage(state, choice)
            for action, choice in choices.items()
            if action == policy[state] or may_match(state, choice)
        }
        best[state] = best_actions(leads)
    return best
