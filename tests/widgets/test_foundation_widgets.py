"""The widgets of the opening lessons and of the blue and red teams, on an author's own models."""

from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings

from exactbook.mdp import all_policies, load, markov_chain
from exactbook.mdp.flawed.tampers import MACHINES
from exactbook.widgets.gallery import BlueRed, ChainValue, ChainWalk, PolicyExplorer
from exactbook.widgets.host import apply, update
from tests.mdp.examples import TAXICAB, model, models

CORRIDOR = load(Path(__file__).parents[2] / "lessons/models/corridor.toml")
WIDGETS = [BlueRed, ChainValue, ChainWalk, PolicyExplorer]


def shown(widget, *edits, step=None):
    apply(widget, edits)
    return BeautifulSoup(update(widget, step)["view"], "html.parser")


@settings(max_examples=15)
@given(models(most_states=3, terminal=("end",)))
def test_any_small_model_is_drawn(random):
    for kind in ChainValue, ChainWalk, PolicyExplorer:
        assert shown(kind(random)).select("data")
    for tamper in MACHINES:
        assert shown(BlueRed(random, tamper=tamper)).select_one(".verdict")


@pytest.mark.parametrize("kind", WIDGETS)
def test_names_stay_text(kind):
    hostile = model(
        {
            "<b>": {"<i>": (1, "a/b"), "<u>": (0, "<b>")},
            "a/b": {"<i>": (2, "<b>"), "<u>": (3, "a/b")},
        },
        "1/2",
    )
    page = BeautifulSoup("".join(map(str, update(kind(hostile), None).values())), "html.parser")
    assert not page.select(":is(.widget-fields, table, svg, dl, .team) :is(b, i, u)")
    assert "<b>" in page.text


@pytest.mark.parametrize("kind", WIDGETS)
def test_a_model_without_a_discount_is_taken_and_a_large_one_refused(kind):
    assert shown(kind(TAXICAB)).select("data")
    with pytest.raises(ValueError, match="at most"):
        kind(model({str(k): {"stay": (0, str(k))} for k in range(13)}))


def test_too_many_policies_to_explore_are_refused():
    with pytest.raises(ValueError, match="at most 32 policies, and this model has 64"):
        PolicyExplorer(model({s: {"a": (0, s), "b": (1, s)} for s in "uvwxyz"}))


def test_a_walk_needs_no_discount_and_says_when_it_will_not_settle():
    swap = markov_chain({"a": {"b": 1}, "b": {"a": 1}}, discount=1)
    assert "period 2" in shown(ChainWalk(swap)).text
    fork = markov_chain({"s": {"a": "1/3", "b": "2/3"}, "a": {"a": 1}, "b": {"b": 1}})
    page = shown(ChainWalk(fork), step=0)
    assert "more than one" in page.text
    assert [it["value"] for it in page.select("td:last-child data")] == ["0", "1/3", "2/3"]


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
