"""Theorems, notes, proofs, figures and columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from markupsafe import escape

from exactbook.book.errors import suggest
from exactbook.book.kinds import ASIDES, COLOURS, FOLDED, STATEMENTS
from exactbook.book.markup import nodes, questions
from exactbook.book.markup.attributes import Attributes, split_attributes
from exactbook.book.markup.pieces import Html

if TYPE_CHECKING:
    from exactbook.book.markup.writer import Writer

KINDS = (*STATEMENTS, *FOLDED, *ASIDES, "figure", "table", "columns", "column")


def write(writer: Writer, parent: Element, block: nodes.Block) -> None:
    title, attributes = split_attributes(block.title)
    _refuse_options(writer, block)
    if block.kind not in KINDS:
        mend = suggest(block.kind, KINDS, f"The blocks are {', '.join(KINDS)}.")
        writer.source.report(block.line, f"there is no block called {block.kind}", mend)
        writer.write(parent, block.children)
    elif block.kind == "column":
        writer.source.report(block.line, "this column stands alone", "Put it inside /// columns")
        writer.write(parent, block.children)
    elif block.kind == "columns":
        _columns(writer, parent, block)
    elif block.kind in ("figure", "table"):
        with figure(writer, parent, block.kind, attributes.label, title, block.line) as element:
            writer.write(element, block.children)
    elif block.kind == "question" and questions.options_of(block):
        questions.write(writer, parent, block, title, attributes.label)
    else:
        _titled(writer, parent, block, title, attributes)


@contextmanager
def figure(
    writer: Writer, parent: Element, kind: str, label: str, caption: str, line: int
) -> Iterator[Element]:
    """The caption comes last, so that it can use what the figure's own cell computes."""
    element = SubElement(parent, "figure", {"id": label} if label else {})
    name = writer.labels.number(kind, label, line).name
    yield element
    SubElement(element, "figcaption").text = _title(writer, name, caption, line)


def _title(writer: Writer, name: str, title: str, line: int) -> str:
    label = writer.pieces.hold(Html(f'<span class="block-label">{name}</span>')) if name else ""
    return f"{label} {writer.lifter.lift(title, line)}".strip()


def _titled(
    writer: Writer, parent: Element, block: nodes.Block, title: str, attributes: Attributes
) -> None:
    kind, label, classes = block.kind, attributes.label, attributes.classes
    if kind in STATEMENTS:
        name = writer.labels.number(kind, label, block.line).name
    else:
        name = "" if kind == "details" and title else escape(writer.labels.name(kind))
        if label:
            writer.labels.claim(label, block.line)
    folded = kind in FOLDED or "open" in classes or "closed" in classes
    # The class "question" belongs to multiple choice. Without options, a question is a note.
    style = "note" if kind == "question" else kind
    own = [name for name in classes if name not in ("open", "closed")]
    element = SubElement(parent, "details" if folded else "section")
    element.set("class", " ".join(["block", style, *own]))
    if label:
        element.set("id", label)
    if "open" in classes or (kind == "proof" and "closed" not in classes):
        element.set("open", "open")
    head = SubElement(element, "summary" if folded else "p", {"class": "block-title"})
    head.text = _title(writer, name, title, block.line)
    writer.write(element, block.children)


def _columns(writer: Writer, parent: Element, block: nodes.Block) -> None:
    row = SubElement(parent, "div", {"class": "columns"})
    for child in block.children:
        if not isinstance(child, nodes.Block) or child.kind != "column":
            mend = "Put it inside a /// column, or outside /// columns."
            writer.source.report(child.line, "this stands between columns", mend)
            writer.write(row, [child])
            continue
        _refuse_options(writer, child)
        title, attributes = split_attributes(child.title)
        for colour in set(attributes.classes) - set(COLOURS):
            mend = "Use {.blue} or {.red}."
            writer.source.report(child.line, f"a column cannot be {colour}", mend)
        column = SubElement(row, "section", {"class": " ".join(["column", *attributes.classes])})
        if title:
            label = f" {{#{attributes.label}}}" if attributes.label else ""
            writer.write(column, [nodes.Heading(child.line, 2, title + label)])
        writer.write(column, child.children)


def _refuse_options(writer: Writer, block: nodes.Block) -> None:
    """Options spelt as other tools spell them would otherwise show as text."""
    mend = "Options end the opening line: /// theorem | Title {#thm-name .open}"
    match block.children:
        case [nodes.Code(line, "", text), *_] if line == block.line + 1 and re.match(
            r"\w+: ", text
        ):
            writer.source.report(line, "a block takes no indented options", mend)
    if re.match(r"(blue|red|\{[#.][^}]*\}) *\|", block.title):
        writer.source.report(block.line, "only the block's name may stand before the bar", mend)
