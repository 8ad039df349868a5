"""The tamper, the table and the witness as one live instrument."""

import pytest
from playwright.sync_api import expect

from tests.browser.widgets import live, numbers, press, set_field, settled


@pytest.fixture(scope="module")
def page(visit_once, site):
    return visit_once(site / "blue-team-red-team.html", viewport={"width": 1280, "height": 720})


@pytest.fixture
def contest(page):
    return press(live(page, "blue-red"), "Reset")


def ruling(contest):
    return settled(contest).locator(".verdict > strong").inner_text()


def test_the_proven_optimum_follows_the_discount(contest):
    assert numbers(contest.locator(".output")) == ["81/2", "45", "50"]
    set_field(contest, "discount", "2/3")
    # The dock is worth 5/(1 − γ), and each step away costs a factor of γ.
    assert numbers(contest.locator(".output")) == ["20/3", "10", "15"]
    assert ruling(contest) == "Accepted"


def test_the_keyboard_goes_through_the_tampers_and_the_verdict_follows(page, contest):
    contest.get_by_label("No tamper").focus()
    for expected in "1, dock", "2, door", "1, dock":
        page.keyboard.press("ArrowDown")
        assert ruling(contest) == f"Rejected at round {expected}"
    expect(contest.locator(".output")).to_contain_text("Round 3 repeats round 1")
    assert contest.locator(".cube .marked title").all_text_contents() == ["WWW", "WWM"]
    expect(contest.locator(".cube .edge.strong")).to_have_count(2)


def test_a_value_can_be_mistyped_mended_and_restored(page, contest):
    dock = contest.get_by_label("Value of dock in round 3")
    dock.fill("")
    assert ruling(contest) == "No verdict"
    for key, expected in ("5", "Rejected at round 3, ramp"), ("x", "No verdict"):
        page.keyboard.press(key)
        assert ruling(contest) == expected
    page.keyboard.press("Backspace")
    page.keyboard.press("1")
    assert ruling(contest) == "Rejected at round 3, ramp"
    assert numbers(contest.locator(".verdict")) == ["45", "459/10"]
    assert ruling(press(contest, "Restore 1 value")) == "Accepted"
    expect(dock).to_have_value("50")


def test_all_three_columns_and_the_cube_are_in_sight_together(page, contest):
    contest.get_by_label("Stop early").check()
    settled(contest).locator(".teams").evaluate("it => it.scrollIntoView({block: 'center'})")
    for part in ".team.blue", ".team.machine", ".team.red", ".cube":
        expect(contest.locator(part)).to_be_in_viewport(ratio=0.99)
