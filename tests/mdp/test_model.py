import pickle
import subprocess
import sys
from fractions import Fraction

import pytest

from exactbook.mdp import Choice, Model, ModelError, all_policies, evaluate, solve
from tests.mdp.examples import MACHINE, model


def test_a_model_cannot_be_changed_even_through_what_it_was_made_from():
    row = {"a": 1}
    actions = {"a": {"go": Choice(1, row)}}
    m = Model(actions, "1/2")
    row["a"], actions["b"] = 2, {}
    assert m == model({"a": {"go": (1, "a")}}, 0.5)
    for mapping in m.actions, m.actions["a"], m.actions["a"]["go"].next:
        with pytest.raises(TypeError):
            mapping["a"] = 0
    with pytest.raises(AttributeError):
        m.discount = 1


def test_models_can_be_hashed_and_pickled():
    assert {MACHINE: 1}[pickle.loads(pickle.dumps(MACHINE))] == 1


def test_with_discount_leaves_the_original():
    assert solve(MACHINE.with_discount("37/41")).values["good"] == Fraction(8897, 360)
    assert MACHINE.discount == Fraction(9, 10)
    with pytest.raises(ModelError, match="from 0 to 1, not 3/2"):
        MACHINE.with_discount(1.5)


def test_a_terminal_state_is_worth_nothing():
    m = model({"a": {"go": (3, "end")}}, "1/2", terminal=["end"])
    assert solve(m).values == {"a": 3, "end": 0}
    assert Model(m.actions, m.discount, terminal=m.terminal) == m


@pytest.mark.parametrize(
    ("table", "options", "why"),
    [
        ({}, {}, "no states"),
        ({"a": {}}, {}, "has no actions"),
        ({"a": {"": (0, "a")}}, {}, "needs some text"),
        ({"a": {"go": (0, "b")}}, {}, r"terminal = \['b'\]"),
        ({"a": {"go": (0, {"a": 0})}}, {}, "sum to 0, not 1"),
        ({"a": {"go": (1, "a")}}, {"terminal": ["a"]}, "cannot have actions"),
        ({"a": {"go": (0, "a")}}, {"states": ["a", "a"]}, "listed twice"),
        ({"a": {"go": (0, "a")}}, {"states": ["A"]}, "not in the list of states .did you mean 'A'"),
        ({}, {"terminal": map(str, range(10_001))}, "the limit is 10,000"),
    ],
)
def test_faulty_models(table, options, why):
    with pytest.raises(ModelError, match=why):
        model(table, **options)


@pytest.mark.parametrize(
    ("policy", "why"),
    [
        ({"good": "idle"}, "no action for state 'worn'"),
        ({"good": "push", "worn": "push"}, "has no action 'push'; it has 'idle', 'tend'"),
        ({"good": "idle", "worn": "push", "new": "idle"}, "no state 'new'"),
        ({"good": {"idle": "1/2"}, "worn": "push"}, "not 1"),
        ({"good": {"idle": 2, "tend": -1}, "worn": "push"}, "negative"),
    ],
)
def test_faulty_policies(policy, why):
    with pytest.raises(ModelError, match=why):
        evaluate(MACHINE, policy)


def test_too_many_policies_to_list():
    m = model({str(i): {"a": (0, "0"), "b": (0, "0")} for i in range(100)})
    with pytest.raises(ModelError, match="the limit is 1,000,000"):
        all_policies(m)


def test_only_what_is_used_is_imported():
    code = "import sys; from exactbook.mdp import policy_iteration, load; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "exactbook.mdp.algorithms.policy_iteration" in loaded
    assert not {"tomllib", "csv", "exactbook.mdp.linear.simplex"} & set(loaded)


def test_a_bonus_is_paid_until_the_process_ends():
    table = {"a": {"x": (1, {"a": "1/2", "b": "1/2"}), "y": (0, "b")}, "b": {"x": (0, "end")}}
    paid = model(table, terminal=["end"]).with_bonus("1/2")
    assert [it.reward * 2 for row in paid.actions.values() for it in row.values()] == [3, 1, 1, 0]
    assert (paid.active, paid.deciding, paid.transitions) == (("a", "b"), ("a",), 5)
