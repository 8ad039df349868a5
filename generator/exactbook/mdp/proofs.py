"""A proof of optimality laid out for a reader: the verdict, and the numbers behind it.

Like `optimality`, this takes only a model and a claimed answer, and shares no code with the
algorithms that it judges.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .model import Choice, Model, Policy, QValues, Values, discount_of
from .optimality import is_gain_optimal, is_optimal, is_total_optimal


@dataclass(frozen=True)
class Proof:
    holds: bool
    policy: Policy
    values: Values  # under the average reward, the bias
    slacks: QValues  # how far each action falls short of the claim
    gain: Values | None = None
    gain_slacks: QValues | None = None  # g − Σ P g, which is judged before `slacks`
    certificate: tuple[Values, Values] | None = None

    def shortfall(self, state: str, action: str) -> Fraction:
        """By how much an action loses, in the first test that it does not tie."""
        first = self.gain_slacks[state][action] if self.gain_slacks else Fraction(0)
        return first or self.slacks[state][action]


def discounted_proof(model: Model, values: Values, policy: Policy) -> Proof:
    slacks = _slacks(model, values, values, discount_of(model))
    return Proof(is_optimal(model, values, policy), policy, values, slacks)


def total_proof(
    model: Model, values: Values, policy: Policy, certificate: tuple[Values, Values]
) -> Proof:
    holds = is_total_optimal(model, values, policy, certificate)
    slacks = _slacks(model, values, values, Fraction(1))
    return Proof(holds, policy, values, slacks, certificate=certificate)


def average_proof(model: Model, gain: Values, bias: Values, policy: Policy) -> Proof:
    slacks = _slacks(model, {s: gain[s] + bias[s] for s in model.states}, bias, Fraction(1))
    gain_slacks = {
        state: {action: gain[state] - _mean(choice, gain) for action, choice in row.items()}
        for state, row in model.actions.items()
    }
    holds = is_gain_optimal(model, gain, bias, policy)
    return Proof(holds, policy, bias, slacks, gain, gain_slacks)


def horizon_proof(model: Model, stages: Sequence[tuple[Values, Policy]]) -> Proof:
    """Check each stage against the one after it, from the last decision to the first.

    `stages` hold the values and the policy with one step left, two steps left, and so on.
    """
    later: Values = dict.fromkeys(model.states, Fraction(0))
    proof = Proof(True, {}, later, {})
    for values, policy in stages:
        slacks = _slacks(model, values, later, discount_of(model))
        holds = all(min(row.values()) == 0 == row.get(policy[s]) for s, row in slacks.items())
        proof = replace(
            proof, holds=proof.holds and holds, policy=policy, values=values, slacks=slacks
        )
        later = values
    return proof


def _slacks(model: Model, claimed: Values, later: Values, discount: Fraction) -> QValues:
    return {
        state: {a: claimed[state] - c.reward - discount * _mean(c, later) for a, c in row.items()}
        for state, row in model.actions.items()
    }


def _mean(choice: Choice, values: Values) -> Fraction:
    return sum((p * values[state] for state, p in choice.next.items()), Fraction(0))
