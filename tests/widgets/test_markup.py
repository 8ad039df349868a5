"""The kit writes its own tags, so it must escape all that htpy would."""

from fractions import Fraction

import htpy as h
import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from exactbook import widgets as kit
from exactbook.widgets.controls import menu
from exactbook.widgets.drawing.graph import Edge, graph
from exactbook.widgets.markup import html

X = "\"' on=<q>&lt;"
AXIS = kit.Axis(X, ticks={0: X})


@pytest.mark.parametrize(
    "node",
    [X, Markup("<b>"), None, True, False, 0, kit.decimal(Fraction(1, 3)), h.p(title=X)[X], h.br],
    ids=lambda node: type(node).__name__,
)
def test_a_node_comes_out_as_htpy_would_write_it(node):
    assert html(node) == str(h.fragment[node])
    assert html([(node, X), (it for it in [node])]) == str(h.fragment[node, X, node])


@pytest.mark.parametrize(
    ("drawn", "places"),
    [
        (kit.row(X), 1),
        (kit.beside(X, X), 2),
        (kit.fold(X, X), 2),
        (kit.part(X, kit.remark(X)), 2),
        (kit.mark(X, kind=X), 2),
        (kit.mark(X, when=False), 1),
        (kit.verdict(X, True, X), 2),
        (kit.facts({X: X}), 2),
        (kit.table([X], [[X, X]], X), 4),
        (kit.symbol(X, X, X, X), 4),
        (menu(X, {X: X}, X), 1),
        (graph({X: X}, [Edge(X, X, X)], X), 3),
        (kit.plot(kit.Note((0, 0), X, colour=X), x=AXIS, y=AXIS, description=X, height=X), 5),
        (kit.plot(*[kit.Line([], X, colour=X)] * 2, x=AXIS, y=AXIS, description=X), 10),
    ],
    ids=lambda it: str(it)[:16],
)
def test_text_stays_text(drawn, places):
    page = BeautifulSoup(html(drawn), "html.parser")
    assert not page.select("q, [on]")
    assert page.text.count(X) == places


def test_a_table_takes_bare_numbers():
    page = BeautifulSoup(kit.table([], [["row", Fraction(1, 3), 0.25]]), "html.parser")
    assert [it["value"] for it in page("data")] == ["1/3", "1/4"]
