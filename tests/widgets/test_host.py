import json
from fractions import Fraction

import pytest

from exactbook.mdp import Choice, Model
from exactbook.widgets import Button, Integer, Number, Widget, host
from exactbook.widgets.decisions.draft import Draft
from exactbook.widgets.gallery import PolicyLab
from tests.widgets.reading import MODELS, edited


class Counter(Widget):
    count = Integer("Count", 3, 1, 1000)
    share = Number("Share", "10%", 0, 1)
    more = Button("More")

    def react(self, changed):
        return {"count": self.count + 1} if changed == "more" else {}

    def solve(self):
        return self.count * self.share, self.more

    def view(self, trace, step):
        return str(trace[0])


@pytest.mark.parametrize("typed", ["1/4", "0.25", " 25% ", ".25"])
def test_a_number_is_read_however_it_is_typed(typed):
    assert edited(Counter(), ("share", typed))["view"] == "3/4"


@pytest.mark.parametrize(
    ("name", "typed", "problem"),
    [
        ("share", "2", "Share: give a number from 0 to 1"),
        ("share", "1e-41", "Share: the limit is 40 digits"),
        ("count", "2.5", "Count: give a whole number"),
        ("count", "1e999999999", "the limit is"),
    ],
)
def test_a_bad_value_is_kept_marked_and_explained(name, typed, problem):
    reply = edited(Counter(), (name, typed))
    assert problem in reply["problem"]
    assert "view" not in reply
    assert reply["controls"].count('aria-invalid="true"') == 1
    assert f'value="{typed}"' in reply["controls"]


def test_a_press_lasts_for_one_update():
    counter = Counter()
    edited(counter, ("more", ""))
    assert host.solved(counter) == (Fraction(2, 5), True)
    assert host.solved(Counter.restore("", counter.parameters)) == (Fraction(2, 5), False)


def test_a_misspelt_setting_lists_the_real_ones():
    with pytest.raises(ValueError, match=r"no `cuont`\. Its settings: count, share, more"):
        Counter(cuont=3)


def test_a_control_cannot_take_a_name_that_every_widget_has():
    with pytest.raises(TypeError, match="every widget has a `steps`"):
        type("Walk", (Counter,), {"steps": Integer("Steps", 1, 1, 9)})


def test_a_method_that_lacks_an_argument_is_told_which_it_takes():
    with pytest.raises(TypeError, match=r"`view` takes \(self, trace, step\)"):
        type("Still", (Counter,), {"view": lambda self, trace: ""})


@pytest.mark.parametrize("name", ["machine", "stock", "loop"])
def test_a_draft_gives_back_its_model(name):
    model = MODELS[name]
    assert Draft.parse(str(Draft.of(model))).model().with_discount(model.discount) == model


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (("model/state/1", "good "), "two states are called good"),
        (("model/action/0", ""), "every action needs a name"),
        (("model/cell/0/1/0", "-1/4"), "action rough, from worn: a probability cannot be negative"),
        (("model/cell/1/0/2", "two"), "action fine, from good: 'two' is not a number"),
    ],
)
def test_the_editor_names_the_place_of_a_fault(edit, problem):
    assert problem in edited(PolicyLab(MODELS["machine"]), edit)["problem"]


def test_a_state_with_no_actions_is_terminal():
    lab = PolicyLab(MODELS["machine"])
    edited(lab, *((f"model/cell/{action}/1/{k}", "") for action in (0, 1) for k in (0, 1, 2)))
    # Fine jobs until it wears out: V = 2 + (9/10)(3/4) V.
    assert host.solved(lab).run.values == {"good": Fraction(80, 13), "worn": 0}


def test_too_large_a_model_is_refused_with_the_limit():
    model = Model({str(k): {"stay": Choice(0, {str(k): 1})} for k in range(9)}, "1/2")
    with pytest.raises(ValueError, match="at most 8 states, and this model has 9"):
        PolicyLab(model)


def test_a_malformed_parameter_is_a_failure_and_not_a_crash():
    request = {"widget": "exactbook.widgets.gallery:PolicyLab", "id": "lab"}
    reply = json.loads(host.answer(json.dumps(request | {"parameters": {"model": "[]"}})))
    assert list(reply) == ["failure"]
