"""The exact value of a policy, by solving V = r + γPV."""

from fractions import Fraction

from . import limits
from .frozen import FrozenDict
from .linear.elimination import Elimination, eliminate
from .linear.systems import fixed_point
from .model import Model, StochasticPolicy, Values, discount_below_one, discount_of
from .policies import follow


def evaluate(model: Model, policy: StochasticPolicy | None = None) -> Values:
    """The policy's value in every state. It may be stochastic: {state: {action: chance}}."""
    discount = discount_of(model)
    chain = follow(model, policy)
    if discount == 1:  # I − P is singular, so the loops that never end need care
        from .markov.long_run import LongRun

        return LongRun(chain).total(policy or {})
    chances = {state: choice.next for state, choice in chain.items()}
    rewards = {state: choice.reward for state, choice in chain.items()}
    return FrozenDict(fixed_point(chances, rewards, discount))


def evaluation_steps(model: Model, policy: StochasticPolicy | None = None) -> Elimination:
    """The same values by eliminating the rows of (I − γP | r), with every step written out."""
    limits.within(len(model.states), limits.ELIMINATION_STATES, "states to eliminate in steps")
    discount = discount_below_one(model, "elimination in steps")
    return eliminate(
        [
            *(Fraction(s == t) - discount * choice.next.get(t, 0) for t in model.states),
            choice.reward,
        ]
        for s, choice in follow(model, policy).items()
    )
