"""The cube of policies, and the table that the reader forges."""

import pytest
from hypothesis import given, settings

from exactbook.mdp import all_policies
from exactbook.mdp.flawed.tampers import MACHINES
from exactbook.widgets.gallery import (
    BlueRed,
)
from tests.mdp.examples import models
from tests.widgets.reading import MODELS, shown

CORRIDOR = MODELS["corridor"]


@settings(max_examples=10)
@given(models(most_states=3, terminal=("end",)))
def test_every_tamper_on_any_small_model_gets_a_verdict(small):
    for tamper in MACHINES:
        assert shown(BlueRed(small, tamper=tamper)).select_one(".verdict")


@pytest.mark.parametrize("tamper", MACHINES)
def test_the_cube_has_every_policy_and_an_arrow_for_every_move(tamper):
    for start in all_policies(CORRIDOR):
        page = shown(BlueRed(CORRIDOR, tamper=tamper, start=start))
        assert len({it.text for it in page.select(".cube .node title")}) == 8
        assert len(page.select(".cube .edge.strong")) == len(page.select("tbody tr")) - 1


@pytest.mark.parametrize("text", ["", "4x", "1/0", "nan", "1e999999999", "<b>"])
def test_a_mistyped_value_stays_in_the_table_and_gets_no_verdict(text):
    page = shown(BlueRed(CORRIDOR), ("typed/2/ramp", text))
    assert page.select_one("[aria-invalid]")["value"] == text
    assert "Round 2, ramp" in page.select_one(".verdict.pending").text
    assert "proven optimum" not in page.text
    assert not page.select(".mark.good, b")


@pytest.mark.parametrize("text", ["40.5", " 81/2 ", "405/10"])
def test_another_spelling_of_the_true_value_is_no_forgery(text):
    page = shown(BlueRed(CORRIDOR), ("typed/3/door", text))
    assert page.select(".verdict.accepted")
    assert not page.select(".forged")


@pytest.mark.parametrize("edit", [("typed", ""), ("discount", "1/2"), ("start/door", "move")])
def test_a_forgery_does_not_outlive_its_table(edit):
    widget = BlueRed(CORRIDOR)
    assert shown(widget, ("typed/1/door", "7")).select(".verdict.rejected")
    assert shown(widget, edit).select(".verdict.accepted")
