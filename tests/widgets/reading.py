"""What the tests of widgets share: the course's models, and a reader's edits."""

import csv
from pathlib import Path

from bs4 import BeautifulSoup

from exactbook.mdp import load
from exactbook.widgets import host

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "lessons" / "models"
MODELS = {file.stem: load(file) for file in FOLDER.glob("*.toml")}
CARS = list(csv.DictReader((FOLDER / "car-prices.csv").read_text("utf-8").splitlines()))


def edited(widget, *edits, step=None):
    """The reply to these edits, each a field's name and its value."""
    host.apply(widget, edits)
    return host.update(widget, step)


def shown(widget, *edits, step=None):
    return BeautifulSoup(edited(widget, *edits, step=step)["view"], "html.parser")
