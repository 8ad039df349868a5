"""What one widget or another promises, beyond what the whole gallery does."""

from fractions import Fraction

import pytest

from exactbook.mdp import Choice, Model, markov_chain
from exactbook.widgets.gallery import (
    BackupTree,
    ChainWalk,
    Contraction,
    DiscountMap,
    FeasibleRegion,
    Gridworld,
    IterationPaths,
    PolicyExplorer,
    PolicyLab,
    RoundingRace,
)
from tests.mdp.examples import model
from tests.widgets.reading import MODELS, edited, shown

TRADER, LATHE = MODELS["loop"], MODELS["machine"]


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


def test_what_is_too_large_to_draw_is_refused():
    many = Model({s: {str(a): Choice(a, {s: 1}) for a in range(25)} for s in "ab"})
    assert "at most 4 actions" in edited(FeasibleRegion(many))["problem"]
    assert "over 24 leaves" in edited(BackupTree(many))["problem"]
    assert "nothing to back up" in edited(BackupTree(Model({}, terminal=["end"])))["problem"]
    assert "at most 8 rows" in edited(Gridworld(["G" + "." * 8]))["problem"]


def test_a_run_that_is_cut_short_says_so():
    assert "over 2,000" in shown(Contraction(TRADER, discount="0.999999")).text
    assert "cut short" in shown(IterationPaths(TRADER, discount="0.999999")).text
    assert "cut short" in shown(Gridworld([". +5"], discount="0.999999")).text


@pytest.mark.parametrize("model", [TRADER, LATHE], ids=["trader", "lathe"])
def test_one_backup_a_step_is_value_iteration(model):
    paths = IterationPaths(model, k=1).solve()
    length = min(len(paths.value.points), len(paths.modified.points))
    assert length > 50
    assert paths.value.points[:length] == paths.modified.points[:length]


def test_the_edit_that_the_lesson_asks_for_cycles_even_when_ties_keep_their_action():
    race = RoundingRace(MODELS["busker"], rule="0")
    assert "It stops" in edited(race)["summary"]
    cells = {"1/0/0": "4/5", "1/0/1": "1/5", "3/1/0": "7/10", "3/1/1": "3/10"}
    reply = edited(race, *((f"model/cell/{place}", p) for place, p in cells.items()))
    assert "It never stops" in reply["summary"]


def test_a_policy_that_comes_back_keeps_its_number():
    table = {
        "a": {"take": (2, "b"), "refuse": (0, "end")},
        "b": {"take": (-9, "c")},
        "c": {"take": (9, "end")},
    }
    trace = DiscountMap(model(table, terminal=["end"])).solve()
    assert [trace.number(it) for it in trace.map.intervals] == [1, 2, 1]


def test_presets_of_one_name_are_all_kept():
    lab = PolicyLab(LATHE, LATHE.with_discount("1/4"))
    first, second = lab.examples
    edited(lab, ("example", second))
    assert (second, lab.discount) == (f"{first} 2", Fraction(1, 4))


def test_a_lab_of_one_model_has_no_menu_of_presets():
    assert "Example" not in edited(PolicyLab(LATHE))["controls"]
    assert "Example" in edited(PolicyLab(LATHE, TRADER))["controls"]
