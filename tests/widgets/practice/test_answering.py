from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from exactbook.widgets import host
from exactbook.widgets.practice import NumericExercise, OneOf, Practice

CHECK = ("check", "")


def after(widget, *edits):
    """The view after these edits, of a widget that has crossed to the browser as text."""
    restored = type(widget).restore("it", widget.parameters)
    host.apply(restored, edits)
    widget.change(restored.parameters)
    reply = host.update(restored, None)
    return reply.get("problem") or BeautifulSoup(reply["view"], "html.parser")


def marks(view):
    return [blank.get("data-mark") for blank in view.select("label.blank")]


@pytest.fixture
def exercise():
    answers = {"x": Fraction(1, 3), "Then": {"y": 2, "Sign": OneOf(["+", "−"], "+")}}
    return NumericExercise(answers, slips={"It was halved.": {"Then": {"y": 1}}})


def test_nothing_is_marked_until_it_is_checked(exercise):
    assert marks(after(exercise, ("work/x", "1/3"))) == [None, None, None]
    view = after(exercise, ("work/Then, y", "1"), CHECK)
    assert marks(view) == ["right", "wrong", "open"]
    assert view.select_one(".verdict").text == "1 right, 1 wrong, 1 still to answer."
    assert "It was halved." in view.select_one(".diagnosis").text


def test_an_edit_takes_away_its_own_mark_and_the_verdict(exercise):
    after(exercise, ("work/x", "1/3"), ("work/Then, y", "2"), ("work/Then, Sign", "+"), CHECK)
    assert exercise.result.startswith("Exercise: right, 0 wrong tries. x = 1/3; Then, y = 2")
    view = after(exercise, ("work/x", "1/4"))
    assert marks(view) == [None, "right", "right"]
    assert not view.select(".verdict")
    assert exercise.result.startswith("Exercise: not checked")


def test_only_a_new_wrong_answer_counts_as_a_wrong_try(exercise):
    for typed, tries in [("a third", 0), ("0.3", 0), ("", 0), ("1/2", 1), ("0.33", 1), ("1", 2)]:
        after(exercise, ("work/x", typed), CHECK, CHECK)
        assert exercise.attempt.wrong_tries == tries


def test_a_rounded_answer_is_shown_its_fraction(exercise):
    view = after(exercise, ("work/x", ".33"), CHECK)
    assert view.select_one(".blank-mark data")["value"] == "1/3"


def test_each_problem_keeps_its_own_answers():
    practice = Practice("evaluate-policy")
    first = after(practice, ("work/V(A)", "5"), CHECK)
    second = after(practice, ("another", ""))
    assert second.select_one(".statement") != first.select_one(".statement")
    assert marks(second) == [None, None]
    assert after(practice, ("previous", "")) == first
    assert after(practice, ("seed", "8")) == after(Practice("evaluate-policy", seed=8))


@pytest.mark.parametrize("seed", ["", "seven", "-1", "1.5", "1" * 5000])
def test_a_seed_that_is_no_whole_number_is_refused(seed):
    assert "whole number from 0" in after(Practice("occupancy"), ("seed", seed))


def test_text_stays_text():
    exercise = NumericExercise(
        {"<u>": {"<i>/": 1, "b": OneOf(["<s>"], "<s>")}},
        statement="<u>",
        hints=["<u>"],
        solution="<u>",
        slips={"<u>": {"<u>": {"<i>/": 2}}},
    )
    view = after(exercise, ("work/<u>, <i>/", "2"), ("work/<u>, b", '"><s>'), CHECK)
    assert marks(view) == ["wrong", "open"]
    assert not view.select("u, i, s")


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: NumericExercise(3), "give answers by label"),
        (lambda: NumericExercise({}), "at least one answer"),
        (lambda: NumericExercise({"x": "east"}), "'x' must be a number or a OneOf"),
        (lambda: NumericExercise({"x": 1}, slips={"Oh.": {"y": 2}}), "a slip gives 'y'"),
        (lambda: OneOf(["a", "b"], "c"), "among the options"),
        (lambda: Practice("evaluate"), "The kinds: steady-state"),
        (lambda: Practice(lambda dice: None), "top level of a .py file"),
    ],
)
def test_an_authors_mistake_is_named(make, said):
    with pytest.raises(ValueError, match=said):
        make()
