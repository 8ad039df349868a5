"""Value iteration."""

from dataclasses import dataclass
from fractions import Fraction

from ..bellman import backup, distance, greedy, q_values
from ..frozen import FrozenDict
from ..model import Model, Policy, Values, discount_of
from ..numbers import Number, exact
from ..policies import checked_values


@dataclass(frozen=True)
class Sweep:
    values: Values
    change: Fraction | None
    bound: Fraction | None


@dataclass(frozen=True)
class Iteration:
    model: Model
    sweeps: tuple[Sweep, ...]
    values: Values
    policy: Policy


def value_iteration(
    model: Model,
    sweeps: int | None = None,
    tolerance: Number | None = None,
    start: Values | None = None,
) -> Iteration:
    discount = discount_of(model)
    if sweeps is None and tolerance is None:
        tolerance = "1e-6"
    trace = [Sweep(checked_values(model, start), None, None)]
    while len(trace) - 1 != sweeps:
        values = backup(model, trace[-1].values)
        change = distance(values, trace[-1].values)
        bound = discount * change / (1 - discount)
        trace.append(Sweep(values, change, bound))
        if tolerance is not None and bound <= exact(tolerance):
            break
    values = trace[-1].values
    return Iteration(model, tuple(trace), values, greedy(q_values(model, values)))


def shortfalls(run: Iteration, optimum: Values) -> tuple[Values, ...]:
    return tuple(FrozenDict({s: optimum[s] - v for s, v in k.values.items()}) for k in run.sweeps)
