"""How good an approximation is: what it can promise, and what the exact optimum shows."""

from dataclasses import dataclass
from fractions import Fraction

from .bellman import backup, distance
from .chains import gain_and_bias
from .convergence import errors
from .errors import ModelError
from .evaluation import evaluate
from .model import Model, Values
from .sweeps import Iteration


@dataclass(frozen=True)
class Accuracy:
    errors: tuple[Fraction, ...]  # after each sweep, the largest in any state
    bounds: tuple[Fraction | None, ...]  # what the method knows of those by itself
    loss: Fraction | None  # the most that its last policy gives up; None if that has no total


def value_accuracy(run: Iteration, optimum: Values) -> Accuracy:
    """Of sweeps towards the discounted or the total reward."""
    try:
        loss = distance(evaluate(run.model, run.policy), optimum)
    except ModelError:
        loss = None
    return Accuracy(errors(run, optimum), tuple(sweep.bound for sweep in run.sweeps), loss)


def gain_accuracy(run: Iteration, gain: Values) -> Accuracy:
    """Of undiscounted sweeps, whose rises estimate the gain.

    Every state's optimal gain lies between the least rise and the greatest.
    """
    estimates = [rises(run.model, sweep.values) for sweep in run.sweeps]
    earned, _ = gain_and_bias(run.model, run.policy)
    return Accuracy(
        tuple(distance(estimate, gain) for estimate in estimates),
        tuple(max(estimate.values()) - min(estimate.values()) for estimate in estimates),
        distance(earned, gain),
    )


def rises(model: Model, values: Values) -> Values:
    """TV − V: what one more sweep would add."""
    return {state: after - values[state] for state, after in backup(model, values).items()}
