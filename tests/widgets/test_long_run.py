"""The widgets of the lessons on average reward and on the map of the discount."""

import csv
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings

from exactbook.mdp import average_reward, load, loads
from exactbook.widgets import host
from exactbook.widgets.gallery import (
    CarReplacement,
    DiscountMap,
    GainLab,
    NoDiscount,
    RoundingRace,
    SwitchingRace,
    ValueRegion,
    VanishingDiscount,
)
from tests.mdp.examples import model, models

MODELS = Path(__file__).parents[2] / "lessons" / "models"
ROWS = list(csv.DictReader((MODELS / "car-prices.csv").read_text("utf-8").splitlines()))
ANY_SIZE = [DiscountMap, GainLab, NoDiscount, RoundingRace, VanishingDiscount]
HOSTILE = model(
    {"<b>": {"<i>": (1, "<u>"), "<s>": (0, "<b>")}, "<u>": {"<i>": (-3, "<b>"), "<s>": (0, "<u>")}},
    "1/2",
)


def edited(widget, **fields):
    host.apply(widget, list(fields.items()))
    return host.update(widget, None)


@pytest.mark.parametrize("kind", [*ANY_SIZE, ValueRegion])
def test_names_stay_text(kind):
    reply = edited(kind(HOSTILE))
    assert "&lt;b&gt;" in reply["view"]
    assert not any(tag in reply["view"] + reply["controls"] for tag in ("<b>", "<i>", "<u>", "<s>"))


@settings(max_examples=20)
@given(models(terminal=("end",), most_states=3) | models(most_states=2))
def test_any_small_model_is_drawn(mdp):
    for kind in *ANY_SIZE, *[ValueRegion] * (len(mdp.states) == 2):
        assert edited(kind(mdp))["view"]


@pytest.mark.parametrize("kind", [DiscountMap, NoDiscount, RoundingRace, ValueRegion])
@pytest.mark.parametrize("discount", ["0", "0.999999999999", "1e-30"])
def test_extreme_discounts_are_drawn(kind, discount):
    assert edited(kind(load(MODELS / "toymaker.toml")), discount=discount)["view"]


@pytest.mark.parametrize("kind", [DiscountMap, GainLab, VanishingDiscount])
def test_a_model_for_total_reward_needs_no_other_discount(kind):
    assert edited(kind(load(MODELS / "maze.toml")))["view"]


@pytest.mark.parametrize(
    ("kind", "why"),
    [(ValueRegion, "exactly two states"), (SwitchingRace, "no model"), (CarReplacement, "table")],
)
def test_a_model_that_does_not_fit_is_refused(kind, why):
    with pytest.raises(ValueError, match=why):
        kind(load(MODELS / "taxicab.toml"))


@pytest.mark.parametrize("kind", [DiscountMap, RoundingRace, ValueRegion, VanishingDiscount])
def test_a_reward_beyond_floating_point_gets_a_message(kind):
    vast = model({"x": {"a": ("1e400", "y")}, "y": {"a": (0, "x"), "b": (1, "y")}}, "1/2")
    assert "too large" in edited(kind(vast))["problem"]


def test_the_edit_that_the_lesson_asks_for_cycles_even_when_ties_keep_their_action():
    race = RoundingRace(load(MODELS / "busker.toml"), rule="0")
    assert "It stops" in edited(race)["summary"]
    cells = {"1/0/0": "4/5", "1/0/1": "1/5", "3/1/0": "7/10", "3/1/1": "3/10"}
    reply = edited(race, **{f"model/cell/{place}": p for place, p in cells.items()})
    assert "It never stops" in reply["summary"]


def test_a_policy_that_comes_back_keeps_its_number():
    table = {
        "a": {"take": (2, "b"), "refuse": (0, "end")},
        "b": {"take": (-9, "c")},
        "c": {"take": (9, "end")},
    }
    trace = DiscountMap(model(table, terminal=["end"])).solve()
    assert [trace.number(it) for it in trace.map.intervals] == [1, 2, 1]


@pytest.mark.parametrize("name", ["prices", "cut", "running"])
@pytest.mark.parametrize("share", ["0%", "400%"])
def test_the_ends_of_each_price_slider_have_a_plan(name, share):
    assert "optimal" in edited(CarReplacement(ROWS), **{name: share})["view"]


@pytest.mark.parametrize("typed", ["150", "-1%", "dear", "1e-900"])
def test_a_percentage_that_cannot_be_used_says_what_to_type(typed):
    assert "give a percentage" in edited(CarReplacement(ROWS), prices=typed)["problem"]


def test_the_downloaded_cars_carry_the_readers_prices():
    widget = CarReplacement(ROWS[:9], running="250%")
    downloaded = loads(host.download(widget, "model.toml"), "toml")
    assert downloaded.actions["1"]["keep"].reward == Fraction(-5, 2) * 53
    assert average_reward(downloaded).gain["1"] == -widget.solve()[-1].cost
