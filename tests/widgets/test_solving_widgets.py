"""The widgets of the chapter on solving MDPs, with awkward models and extreme settings."""

from fractions import Fraction
from pathlib import Path

import pytest

from exactbook.mdp import Choice, Model, load
from exactbook.widgets import host
from exactbook.widgets.controls import Select, Slider
from exactbook.widgets.gallery import (
    BackupTree,
    Contraction,
    FeasibleRegion,
    Gridworld,
    IterationPaths,
    PolicyStepper,
    ThreeMethods,
)

MODELS = Path(__file__).parents[2] / "lessons" / "models"
TRADER, LATHE, SHOP = (load(MODELS / f"{name}.toml") for name in ("loop", "machine", "stock"))
PLANAR = [FeasibleRegion, IterationPaths]
GENERAL = [BackupTree, Contraction, PolicyStepper, ThreeMethods]
HOSTILE = Model(
    {
        "<b>": {"<i>": Choice(-3, {"$x_1": "1/3", "<b>": "2/3"}), "=1": Choice(-3, {"$x_1": 1})},
        "$x_1": {"<i>": Choice("-1/7", {"<b>": 1})},
    }
)
WORTHLESS = Model({s: {a: Choice(0, {s: 1}) for a in "xy"} for s in "ab"}, "1/2")


def shown(widget, step=None):
    reply = host.update(widget, step)
    return reply.get("problem") or reply["view"]


@pytest.mark.parametrize("kind", PLANAR + GENERAL)
@pytest.mark.parametrize("model", [LATHE, HOSTILE, WORTHLESS], ids=["lathe", "hostile", "zero"])
def test_an_authors_model_is_drawn_and_its_names_stay_text(kind, model):
    for step in 0, -1:
        reply = host.update(kind(model), step)
        page = reply["controls"] + reply["view"]
        assert "<b>" not in page
        assert "<i>" not in page
        assert ("&lt;b&gt;" in page) == (model is HOSTILE)


@pytest.mark.parametrize("kind", [*PLANAR, *GENERAL, Gridworld])
def test_every_control_answers_at_its_extremes(kind):
    for name, control in kind.controls.items():
        values = []
        if isinstance(control, Slider):
            values = [control.low, control.high, list(control.stops)[-1], "", "1/0"]
        for value in values or (control.options(make(kind)) if isinstance(control, Select) else ()):
            widget = make(kind)
            host.apply(widget, [(name, str(value))])
            reply = host.update(widget, None)
            refused = value in ("", "1/0") or (name, value) in (
                ("discount", 1),
                ("mu", 0),
                ("mu", 1),
            )
            assert ("problem" in reply) == refused, (name, value)


def make(kind):
    return kind() if kind is Gridworld else kind(TRADER)


@pytest.mark.parametrize("kind", PLANAR)
def test_a_plane_needs_two_states(kind):
    with pytest.raises(ValueError, match=r"exactly two states .* this model has 3"):
        kind(SHOP).solve()


@pytest.mark.parametrize("kind", GENERAL)
def test_three_states_suit_the_others(kind):
    assert "full" in host.update(kind(SHOP), None)["view"]


def test_what_is_too_large_to_draw_is_refused():
    many = Model({s: {str(a): Choice(a, {s: 1}) for a in range(25)} for s in "ab"})
    assert "at most 4 actions" in shown(FeasibleRegion(many))
    assert "over 24 leaves" in shown(BackupTree(many))
    assert "nothing to back up" in shown(BackupTree(Model({}, terminal=["end"])))
    assert "at most 8 rows" in shown(Gridworld(["G" + "." * 8]))
    with pytest.raises(ValueError, match="rows of text"):
        Gridworld(TRADER)


def test_a_run_that_is_cut_short_says_so():
    assert "over 2,000" in shown(Contraction(TRADER, discount="0.999999"))
    assert "cut short" in shown(IterationPaths(TRADER, discount="0.999999"))
    assert "cut short" in shown(Gridworld([". +5"], discount="0.999999"))


def test_each_brush_paints_and_takes_off():
    grid = Gridworld("G..", reward="3/2")

    def paint(brush, cell):
        host.apply(grid, [("brush", brush), (f"grid/{cell}", "")])
        return grid.parameters["grid"]

    assert paint("reward", "r1c1") == "G+3/2 . ."
    assert grid.solve().optimum["r1c2"] == Fraction(1, 2)
    assert [paint("reward", "r1c2") for _ in range(2)] == ["G+3/2 +3/2 .", "G+3/2 . ."]
    assert [paint("goal", "r1c3") for _ in range(2)] == ["G+3/2 . G", "G+3/2 . ."]
    assert [paint("wall", "r1c3") for _ in range(2)] == ["G+3/2 . #", "G+3/2 . ."]
    assert paint("clear", "r1c1") == ". . ."


def test_the_last_cell_cannot_be_walled_up():
    grid = Gridworld("#G")
    host.apply(grid, [("grid/r1c2", "")])
    assert 'name="grid/r1c1"' in shown(grid)


@pytest.mark.parametrize("model", [TRADER, LATHE], ids=["trader", "lathe"])
def test_one_backup_a_step_is_value_iteration(model):
    paths = IterationPaths(model, k=1).solve()
    length = min(len(paths.value.points), len(paths.modified.points))
    assert length > 50
    assert paths.value.points[:length] == paths.modified.points[:length]
