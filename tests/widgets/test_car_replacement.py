"""The prices that the reader sets."""

from fractions import Fraction

import pytest

from exactbook.mdp import average_reward, loads
from exactbook.widgets import host
from exactbook.widgets.gallery import (
    CarReplacement,
)
from tests.widgets.reading import CARS, edited


@pytest.mark.parametrize("typed", ["150", "-1%", "dear", "1e-900"])
def test_a_percentage_that_cannot_be_used_says_what_to_type(typed):
    assert "give a percentage" in edited(CarReplacement(CARS), ("prices", typed))["problem"]


def test_the_downloaded_cars_carry_the_readers_prices():
    widget = CarReplacement(CARS[:9], running="250%")
    downloaded = loads(host.download(widget, "model.toml"), "toml")
    assert downloaded.actions["1"]["keep"].reward == Fraction(-5, 2) * 53
    assert average_reward(downloaded).gain["1"] == -widget.solve()[-1].cost
