import csv
import io
import re
from fractions import Fraction

import pytest

from exactbook.mdp import ModelError, dumps, loads
from tests.mdp.examples import model

CLEAN = """\
state,action,next,probability,reward
new,run,new,0.75,1250.5
new,run,old,0.25,-2
old,sell,gone,1,40
gone,terminal
"""
MEANT = model(
    {"new": {"run": ("937.375", {"new": "3/4", "old": "1/4"})}, "old": {"sell": (40, "gone")}},
    terminal=["gone"],
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        EUROPEAN,
        EUROPEAN.replace("1250,5", "1.250,5"),
        EUROPEAN.replace("1250,5", "1\u202f250,5"),
        CLEAN.replace("1250.5", '"1,250.5"'),
        CLEAN.replace("0.75", '"0,75"').replace("0.25", "25%").replace("-2", "−2"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        "Fleet, 2024;;;;\n;;;;\n" + EUROPEAN.replace("\n", "\n;;;;\n\n") + "# the end\n",
        "Reward,Next State,PROB,Action,State,Note\n1250.5,new,3/4,run,new,fine\n"
        "-2,old,1/4,run,new\n40,gone,1,sell,old\n,,,Terminal,gone\n",
    ],
)
def test_a_spreadsheet_gives_the_same_model_as_the_clean_file(text):
    assert loads(text, "csv") == MEANT


@pytest.mark.parametrize(
    ("text", "cell", "meant"),
    [
        (CLEAN, "1.250", "1.25"),
        (CLEAN, '"1,250"', "1250"),
        (CLEAN, '"1,250,000"', "1250000"),
        (CLEAN, "", "0"),
        (EUROPEAN, "1.250", "1250"),
        (EUROPEAN, "1,250", "1.25"),
    ],
)
def test_the_other_numbers_settle_what_a_mark_means(text, cell, meant):
    assert loads(text.replace("40", cell), "csv").actions["old"]["sell"].reward == Fraction(meant)


@pytest.mark.parametrize("row", ["a;go;a;1;1.250", "a;go;a;1;1,250", 'a,go,a,1,"1,250"'])
def test_a_mark_that_nothing_settles_is_refused(row):
    header = row[1].join(["state", "action", "next", "probability", "reward"])
    with pytest.raises(ModelError, match=r"line 2: .* is ambiguous; write 1250 or 1.2500"):
        loads(f"{header}\n{row}\n", "csv")


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("reward", "rewrd", 1, "it lacks reward"),
        ("reward", "reward,Reward", 1, "two columns"),
        ("0.25", "0.2", 2, "state 'new', action 'run': the probabilities sum to 0.95"),
        ("0.25", "-0.25", 3, "negative"),
        ("0.25", "04-Jan", 3, "looks like a date"),
        ("0.25", "0,25", 3, "more cells than the header"),
        ("run,old", "run,new", 3, "given twice"),
        ("-2", "", 3, "the reward is empty"),
        ("1,40", "1", 4, "a number is missing"),
        ("old,sell", ",sell", 4, "'state' cell is empty"),
        ("gone,terminal\n", "", 4, "with the row: gone,terminal"),
        ("gone,terminal", "gone,terminal\n\nold,terminal", 4, "cannot have actions"),
    ],
)
def test_errors_name_the_row(old, new, line, why):
    with pytest.raises(ModelError, match=re.escape(why)) as caught:
        loads(CLEAN.replace(old, new), "csv")
    assert caught.value.line == line


def test_no_name_is_written_as_a_formula():
    names = ["=1+1", "+a", "-a", "@SUM(1)", "\t=a", " =a"]
    text = dumps(model({name: {name: (0, name)} for name in names}, name="=cmd"), "csv")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
