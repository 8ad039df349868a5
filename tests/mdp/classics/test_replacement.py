import csv
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exactbook.mdp import (
    Choice,
    ModelError,
    average_proof,
    average_reward,
    decimal_text,
    dual_lp,
    solve,
)
from exactbook.mdp.examples.replacement import (
    Car,
    car_table,
    replacement_model,
    replacement_rounds,
    repriced,
)

TABLE = Path(__file__).parents[3] / "lessons" / "models" / "car-prices.csv"
CARS = car_table(csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines()))
NEW = {"price": 9, "trade_in": 7, "running_cost": 1, "survival": 1}


def test_the_model_follows_the_table():
    model = replacement_model(CARS)
    assert (len(model.states), model.pairs) == (40, 40 * 41)
    assert model.actions["1"]["keep"] == Choice(-53, {"2": "0.999", "40": "0.001"})
    assert model.actions["40"]["buy 0"] == Choice(80 - 2000 - 50, {"1": 1})
    assert model.actions["39"]["keep"] == Choice(-235, {"40": 1})


def test_howards_seven_rounds():
    rounds = replacement_rounds(CARS)
    costs = [decimal_text(-it.gain["1"], 2) for it in rounds]
    assert costs == ["250.00", "193.89", "162.44", "157.07", "151.05", "150.99", "150.95"]
    last = rounds[-1]
    assert average_proof(replacement_model(CARS), last.gain, last.bias, last.policy).holds


MONEY = st.integers(0, 4).map(Fraction)
CHANCE = st.sampled_from([Fraction(1), Fraction(1), Fraction(1, 2), Fraction(0)])


@given(st.lists(st.builds(Car, MONEY, MONEY, MONEY, CHANCE), min_size=2, max_size=6))
def test_the_quick_rounds_are_those_of_the_general_method_ties_and_all(cars):
    general = average_reward(replacement_model(cars)).rounds
    for quick, slow in zip(replacement_rounds(cars), general, strict=True):
        assert (quick.policy, quick.gain, quick.bias) == (slow.policy, slow.gain, slow.bias)


def test_repricing_scales_the_cut_apart_from_the_trade_in():
    assert repriced(CARS, Fraction(2), Fraction(1, 2), Fraction(3))[0] == Car(3600, 3200, 150, 1)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"price": 1}, "age 1: a row needs the columns price, trade_in"),
        (NEW | {"survival": 2}, "age 1: survival is a probability"),
        (NEW | {"price": "dear"}, "age 1: 'dear' is not a number"),
        (NEW | {"age": 5}, "each age in turn"),
    ],
)
def test_a_bad_row_is_named(second, message):
    with pytest.raises(ModelError, match=message):
        car_table([NEW, second])


def test_the_simplex_method_needs_few_pivots():
    model = replacement_model(CARS[:16]).with_discount("0.97")
    run = dual_lp(model)
    assert run.values == solve(model).values
    assert run.pivots <= 2 * len(model.states)
