"""A chain's value as a series: what each step is expected to pay, and the sum so far."""

from dataclasses import dataclass
from fractions import Fraction

from ..bellman import expected
from ..model import Model, StochasticPolicy, discount_of
from ..policies import follow
from .chains import Start, distributions


@dataclass(frozen=True)
class Earning:
    reward: Fraction
    """dₜR: the reward expected at this step."""
    discounted: Fraction
    total: Fraction
    """Of the discounted rewards up to and including this one."""


def earnings(
    model: Model, start: Start, steps: int, policy: StochasticPolicy | None = None
) -> tuple[Earning, ...]:
    """The terms of Σ γᵗ dₜR for t = 0, 1, ... `steps`."""
    rewards = {state: choice.reward for state, choice in follow(model, policy).items()}
    terms, total = [], Fraction(0)
    for t, chances in enumerate(distributions(model, start, steps, policy)):
        reward = expected(chances, rewards)
        discounted = discount_of(model) ** t * reward
        total += discounted
        terms.append(Earning(reward, discounted, total))
    return tuple(terms)
