"""The blocks that a lesson is made of. Each knows the line where it starts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Node:
    line: int


@dataclass(frozen=True)
class Paragraph(Node):
    """Prose, with any displayed formulas that stand in it."""

    text: str


@dataclass(frozen=True)
class Heading(Node):
    level: int
    text: str


@dataclass(frozen=True)
class Rule(Node):
    pass


@dataclass(frozen=True)
class Table(Node):
    rows: list[str]


@dataclass(frozen=True)
class Code(Node):
    language: str
    text: str


@dataclass(frozen=True)
class RawHtml(Node):
    text: str


@dataclass(frozen=True)
class Quote(Node):
    children: list[Node]


@dataclass(frozen=True)
class Item(Node):
    children: list[Node]
    ticked: bool | None
    """None unless the item is a task."""


@dataclass(frozen=True)
class List(Node):
    items: list[Item]
    start: int | None
    """None for bullets."""
    tight: bool


@dataclass(frozen=True)
class Block(Node):
    """A theorem, a note, a question and so on, however it was spelt."""

    kind: str
    title: str
    children: list[Node]


@dataclass(frozen=True)
class Footnote(Node):
    name: str
    children: list[Node]
