"""The tutorial and the widget guide give sites that work from a disk."""

import re
import shutil
import sysconfig
from fractions import Fraction

from playwright.sync_api import expect

from exactbook.book import build
from tests.browser.widgets import live, numbers, set_field
from tests.tutorial import DOCS, follow_tutorial


def test_the_tutorial(tmp_path, visit):
    exactbook = shutil.which("exactbook", path=sysconfig.get_path("scripts"))
    site = follow_tutorial(exactbook, tmp_path)
    page = visit(site / "fishery.html", offline=True)
    # Light fishing keeps the stock and pays 3 a year: 3 / (1 − 19/20).
    assert "60" in numbers(set_field(live(page, "policy-lab"), "discount", "0.95"))
    # The stock grows by at most 12.5 a year.
    expect(set_field(live(page, "stock"), "catch", "15").locator("dd")).to_have_text("0.0")

    page.goto((site / "index.html").as_uri())
    birthdays = set_field(live(page, "birthdays"), "people", "23")
    expect(birthdays.locator("dd")).to_have_text("0.507")


def test_the_widget_guide(tmp_path, visit):
    guide = (DOCS / "widgets.md").read_text(encoding="utf-8")
    course = tmp_path / "course"
    course.mkdir()
    for name, block in ("savings.py", r"```python\n(.*?)```"), ("a.md", r"````markdown\n(.*?)````"):
        (course / name).write_text(re.search(block, guide, re.S)[1], encoding="utf-8")
    build(course, tmp_path / "site")
    savings = set_field(live(visit(tmp_path / "site" / "a.html"), "savings"), "rate", "10%")
    assert numbers(savings) == [str(100 * Fraction(11, 10) ** 20)]
