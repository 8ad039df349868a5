"""The models that a learner's code is tried on, smallest first."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from ..model import Choice, Model, Policy, Values
from .dice import Dice
from .drawing import with_leads

STATES = ("A", "B", "C", "D", "E")
ACTIONS = ("east", "west", "north")
DISCOUNTS = (Fraction(1, 2), Fraction(9, 10), Fraction(3, 4), Fraction(9, 10))
# How many actions each state has.
SHAPES = ((1,), (2,), (1, 1), (2, 1), (2, 2), (2, 1, 2), (2, 3, 2), (3, 2, 1, 2), (2, 3, 2, 3, 2))
EACH_SHAPE = 9


@dataclass(frozen=True)
class Trial:
    """A model, with some values and some policy for the functions that take them."""

    model: Model
    values: Values
    policy: Policy


@cache
def trials() -> tuple[Trial, ...]:
    dice = Dice("trials")
    drawn = [
        _trial(dice, shape, DISCOUNTS[k % len(DISCOUNTS)], has_ties=k % 3 == 2)
        for shape in SHAPES
        for k in range(EACH_SHAPE)
    ]
    # The two ends: no future at all, and one that a fixed number of sweeps will not reach.
    for discount in Fraction(0), Fraction(999, 1000):
        model = Model({"A": {"east": Choice(Fraction(1), {"A": Fraction(1)})}}, discount)
        drawn.append(Trial(model, {"A": Fraction(2)}, {"A": "east"}))
    return tuple(sorted(drawn, key=lambda it: size(it.model)))


def size(model: Model) -> tuple[int, int, int]:
    """How many states, actions and transitions it has."""
    choices = [choice for row in model.actions.values() for choice in row.values()]
    return len(model.states), len(choices), sum(len(choice.next) for choice in choices)


def _trial(dice: Dice, shape: tuple[int, ...], discount: Fraction, has_ties: bool) -> Trial:
    states = STATES[: len(shape)]
    actions = {
        state: {
            action: Choice(Fraction(dice.integer(-5, 5)), dice.chances(states, dice.choice((2, 4))))
            for action in ACTIONS[:count]
        }
        for state, count in zip(states, shape, strict=True)
    }
    model = Model(actions, discount)
    values = {state: Fraction(dice.choice((-8, -4, -2, 2, 4, 8, 12))) for state in states}
    policy = {state: dice.choice(list(row)) for state, row in actions.items()}
    if has_ties:
        # These values become the optimal ones, and two actions attain them wherever there are two.
        leads = {
            state: dict(zip(dice.sample(list(row), len(row)), (0, 0, -1), strict=False))
            for state, row in actions.items()
        }
        model = with_leads(model, values, leads)
    return Trial(model, values, policy)
