"""Proofs of optimality, one for each criterion, from a model and a claimed answer alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..errors import ModelError
from ..model import Action, Chain, Choice, Model, Policy, QValues, State, Values


@dataclass(frozen=True)
class Proof:
    """The verdict, and the numbers behind it."""

    holds: bool
    policy: Policy
    values: Values  # under the average reward, the bias
    slacks: QValues  # how far each action falls short of the claim
    gain: Values | None = None
    gain_slacks: QValues | None = None  # g − Σ P g, which is judged before `slacks`
    certificate: tuple[Values, Values] | None = None

    def __bool__(self) -> bool:
        """Without this, `assert proof` could never fail."""
        return self.holds

    def shortfall(self, state: State, action: Action) -> Fraction:
        """By how much an action loses, in the first test that it does not tie."""
        first = self.gain_slacks[state][action] if self.gain_slacks else Fraction(0)
        return first or self.slacks[state][action]


def is_optimal(model: Model, values: Values, policy: Policy) -> bool:
    """The verdict of `discounted_proof`."""
    return discounted_proof(model, values, policy).holds


def discounted_proof(model: Model, values: Values, policy: Policy) -> Proof:
    """V solves the Bellman optimality equation, and the policy attains its maximum.

    Below a discount of 1 the equation has only one solution, so nothing more is needed.
    """
    if model.discount is None or model.discount == 1:
        raise ModelError("the Bellman equation alone is a proof only for a discount below 1")
    if not _is_complete(model, policy, values):
        return Proof(False, policy, values, {})
    slacks = _slacks(model, values, values, model.discount)
    return Proof(_is_tight(slacks, policy), policy, values, slacks)


def average_proof(model: Model, gain: Values, bias: Values, policy: Policy) -> Proof:
    """g and h solve Howard's two equations, and the policy attains both maxima."""
    if not _is_complete(model, policy, gain, bias):
        return Proof(False, policy, bias, {})
    slacks = _slacks(model, {s: gain[s] + bias[s] for s in model.states}, bias, Fraction(1))
    gain_slacks = {
        state: {action: gain[state] - _mean(choice, gain) for action, choice in row.items()}
        for state, row in model.actions.items()
    }
    level = {s: {a: x for a, x in slacks[s].items() if not gain_slacks[s][a]} for s in slacks}
    holds = _is_tight(gain_slacks, policy) and _is_tight(level, policy)
    return Proof(holds, policy, bias, slacks, gain, gain_slacks)


def total_proof(
    model: Model, values: Values, policy: Policy, certificate: tuple[Values, Values]
) -> Proof:
    """At a discount of 1 the Bellman equation has many solutions. (u, w) rules the others out.

    V + u ≥ Pu for every best action shows that V averages at least 0 in any loop of them, so no
    policy earns more. V + w = Pw for the policy shows that V averages 0 in its own loops. It then
    earns V, unless a loop swings for ever, which no equation shows: the chain is asked that.
    """
    u, w = certificate
    if not _is_complete(model, policy, values, u, w):
        return Proof(False, policy, values, {})
    slacks = _slacks(model, values, values, Fraction(1))
    best = [(s, model.actions[s][a]) for s in slacks for a in slacks[s] if not slacks[s][a]]
    own = {state: model.actions[state][policy[state]] for state in model.states}
    holds = (
        _is_tight(slacks, policy)
        and all(values[s] + u[s] >= _mean(choice, u) for s, choice in best)
        and all(values[s] + w[s] == _mean(choice, w) for s, choice in own.items())
        and _settles(own)
    )
    return Proof(holds, policy, values, slacks, certificate=certificate)


def horizon_proof(model: Model, stages: Sequence[tuple[Values, Policy]]) -> Proof:
    """Each stage follows from the one after it, from the last decision to the first.

    `stages` hold the values and the policy with one step left, two steps left, and so on.
    """
    discount = Fraction(1) if model.discount is None else model.discount
    proof = Proof(True, {}, dict.fromkeys(model.states, Fraction(0)), {})
    for values, policy in stages:
        if not _is_complete(model, policy, values):
            return replace(proof, holds=False)
        slacks = _slacks(model, values, proof.values, discount)
        proof = Proof(proof.holds and _is_tight(slacks, policy), policy, values, slacks)
    return proof


def _is_complete(model: Model, policy: Policy, *vectors: Values) -> bool:
    return all(
        policy.get(state) in row and all(state in vector for vector in vectors)
        for state, row in model.actions.items()
    )


def _is_tight(slacks: QValues, policy: Policy) -> bool:
    """Whether no slack is negative, and the policy's are 0."""
    return all(row.get(policy[state]) == 0 == min(row.values()) for state, row in slacks.items())


def _settles(chain: Chain) -> bool:
    from ..markov.long_run import LongRun

    run = LongRun(chain)
    return all(map(run.settles, run.shares))


def _slacks(model: Model, claimed: Values, later: Values, discount: Fraction) -> QValues:
    return {
        state: {a: claimed[state] - c.reward - discount * _mean(c, later) for a, c in row.items()}
        for state, row in model.actions.items()
    }


def _mean(choice: Choice, values: Values) -> Fraction:
    return sum((p * values[state] for state, p in choice.next.items()), Fraction(0))
