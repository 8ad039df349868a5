"""Howard's car replacement problem, built from a table of prices and running costs by age.

The state is the age of one's car. Each period one keeps it, or trades it for a car of any age,
and then runs the car one has. A car that breaks down is worth no more than the oldest.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction

from .. import limits
from ..bellman import expected, greedy, lookahead
from ..errors import ModelError
from ..frozen import FrozenDict
from ..markov.long_run import LongRun
from ..model import Action, Choice, Model, Policy, State, Values
from ..numbers import Number, exact

KEEP: Action = "keep"
OLDEST = 100
NO_DISCOUNT = Fraction(1)


@dataclass(frozen=True)
class Car:
    """A car of one age. `survival` is its chance of lasting the period."""

    price: Fraction
    trade_in: Fraction
    running_cost: Fraction
    survival: Fraction


@dataclass(frozen=True)
class ReplacementRound:
    policy: Policy
    gain: Values
    bias: Values
    margin: Values  # how much better keeping looks than the best trade


def car_table(rows: Iterable[Mapping[str, Number]]) -> tuple[Car, ...]:
    """Cars from rows such as `csv.DictReader` gives, one for each age from 0 up."""
    columns = [column.name for column in fields(Car)]
    cars = []
    for age, row in enumerate(rows):
        limits.within(age, OLDEST, "periods of a car's life")
        try:
            if not isinstance(row, Mapping) or any(column not in row for column in columns):
                raise ModelError(f"a row needs the columns {', '.join(columns)}")
            if exact(row.get("age", age)) != age:
                raise ModelError("the rows must give each age in turn, from 0")
            cars.append(Car(*(exact(row[column]) for column in columns)))
            if not 0 <= cars[-1].survival <= 1:
                raise ModelError("survival is a probability, from 0 to 1")
        except ModelError as error:
            raise ModelError(f"the row for age {age}: {error.message}") from None
    if len(cars) < 2:
        raise ModelError("the table needs rows for ages 0 and 1 at least")
    return tuple(cars)


def repriced(cars: Sequence[Car], prices: Fraction, cut: Fraction, running: Fraction) -> list[Car]:
    """Scale all prices, the dealer's cut between price and trade-in, and the running costs."""
    return [
        Car(
            prices * (car.trade_in + cut * (car.price - car.trade_in)),
            prices * car.trade_in,
            running * car.running_cost,
            car.survival,
        )
        for car in cars
    ]


def replacement_model(cars: Sequence[Car]) -> Model:
    """States "1", "2", … with the actions "keep", "buy 0", "buy 1", …"""
    keep, buy = _keeping(cars), _buying(cars)
    actions = {
        state: {KEEP: keep[state]} | {a: _traded(cars[int(state)], it) for a, it in buy.items()}
        for state in keep
    }
    return Model(actions, name="Car replacement")


def replacement_rounds(cars: Sequence[Car]) -> tuple[ReplacementRound, ...]:
    """The rounds of `average_reward(replacement_model(cars))`, quickly enough for a slider.

    The best car to buy does not depend on the one sold, so a round needs to try each purchase
    only once, and not once in every state.
    """
    keep, buy = _keeping(cars), _buying(cars)
    sold = {state: cars[int(state)] for state in keep}

    def improve(policy: Policy, gain: Values, bias: Values) -> tuple[Policy, Values]:
        some_gain = gain["1"]
        is_level = all(it == some_gain for it in gain.values())

        def test(choice: Choice) -> tuple[Fraction, Fraction]:
            ahead = some_gain if is_level else expected(choice.next, gain)
            return ahead, lookahead(choice, NO_DISCOUNT, bias)

        offers = {action: test(choice) for action, choice in buy.items()}
        best = max(offers, key=offers.__getitem__)
        tests = {state: {KEEP: test(choice)} for state, choice in keep.items()}
        for state, row in tests.items():
            for action in best, policy[state]:
                if action not in row:
                    row[action] = offers[action][0], offers[action][1] + sold[state].trade_in
        margin = {state: row[KEEP][1] - row[best][1] for state, row in tests.items()}
        return greedy(tests, policy), FrozenDict(margin)

    nothing = dict.fromkeys(keep, Fraction(0))
    policy, _ = improve(dict.fromkeys(keep, KEEP), nothing, nothing)
    rounds: list[ReplacementRound] = []
    while not rounds or policy != rounds[-1].policy:
        chain = {s: keep[s] if a == KEEP else _traded(sold[s], buy[a]) for s, a in policy.items()}
        gain, bias = LongRun(chain).gain_and_bias()
        improved, margin = improve(policy, gain, bias)
        rounds.append(ReplacementRound(policy, gain, bias, margin))
        policy = improved
    return tuple(rounds)


def bought(action: Action) -> int:
    """The age of the car that an action buys."""
    return int(action.removeprefix("buy "))


def _running(cars: Sequence[Car], age: int, paid: Fraction) -> Choice:
    """One period with a car of this age."""
    car, oldest = cars[age], len(cars) - 1
    survival = car.survival if age + 1 < oldest else Fraction(0)
    return Choice(-paid - car.running_cost, {str(age + 1): survival} | {str(oldest): 1 - survival})


def _keeping(cars: Sequence[Car]) -> dict[State, Choice]:
    return {str(age): _running(cars, age, Fraction(0)) for age in range(1, len(cars))}


def _buying(cars: Sequence[Car]) -> dict[Action, Choice]:
    return {f"buy {age}": _running(cars, age, car.price) for age, car in enumerate(cars[:-1])}


def _traded(sold: Car, purchase: Choice) -> Choice:
    return Choice(purchase.reward + sold.trade_in, purchase.next)
