"""The few pieces of HTML that views share."""

from collections.abc import Iterable, Mapping, Sequence

import htpy as h
from htpy import Node


def row(*items: Node) -> Node:
    """Controls side by side, wrapping on a narrow screen."""
    return h.div(".row")[items]


def beside(*panels: Node) -> Node:
    """Panels in equal columns, stacked on a narrow screen."""
    return h.div(".beside")[(h.div[panel] for panel in panels)]


def fold(summary: Node, *content: Node) -> Node:
    """Detail that stays out of the way. Updates leave it open or closed as the reader had it."""
    return h.details(".fold")[h.summary[summary], content]


def heading(*text: Node) -> Node:
    # Not a real heading: a widget cannot know the level of the section around it.
    return h.p(".widget-heading")[text]


def remark(*text: Node) -> Node:
    return h.p(".remark")[text]


def mark(*content: Node, kind: str = "best") -> Node:
    """Make content stand out as `best`, `changed`, `good` or `bad`, by shape as well as colour."""
    return h.span(class_=f"mark {kind}")[content, h.span(".visually-hidden")[f" ({kind})"]]


def facts(items: Mapping[str, Node]) -> Node:
    """A few named results in a line."""
    return h.dl(".facts")[(h.div[h.dt[name], h.dd[value]] for name, value in items.items())]


def table(
    header: Sequence[Node],
    rows: Iterable[Sequence[Node]],
    caption: Node = None,
    current: int | None = None,
) -> Node:
    """A table whose first column names each row. Row number `current` stands out."""
    body = [
        h.tr(aria_current=index == current and "step")[
            h.th(scope="row")[name], [h.td[cell] for cell in cells]
        ]
        for index, (name, *cells) in enumerate(rows)
    ]
    return h.div(".scroll")[
        h.table[
            caption and h.caption[caption],
            h.thead[h.tr[[h.th(scope="col")[name] for name in header]]],
            h.tbody[body],
        ]
    ]


def symbol(letter: str, argument: Node = None, sub: Node = None, sup: Node = None) -> Node:
    """Light notation such as V*(good), since formulas are typeset only at build time."""
    return h.span(".symbol")[
        h.var[letter],
        sub is not None and h.sub[sub],
        sup is not None and h.sup[sup],
        argument is not None and ("(", argument, ")"),
    ]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
