"""Multiple choice: a prompt, then a task list whose ticks mark the right options."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

from exactbook.book.markup import nodes
from exactbook.book.markup.pieces import Html
from exactbook.book.slugs import unique

if TYPE_CHECKING:
    from exactbook.book.markup.writer import Writer


def options_of(block: nodes.Block) -> list[nodes.Item]:
    return [item for child in block.children for item in _options_in(child)]


def write(writer: Writer, parent: Element, block: nodes.Block, title: str, label: str) -> None:
    options = options_of(block)
    children = list(block.children)
    prompt = nodes.Paragraph(block.line, title)
    if not title and isinstance(children[0], nodes.Paragraph):
        prompt = children[0]
        del children[0]
    right = sum(bool(option.ticked) for option in options)
    if not prompt.text:
        writer.source.report(block.line, "this question asks nothing", "Begin it with a sentence.")
    if not right:
        writer.source.report(block.line, "no option is right", "Mark the right one with [x].")
    if len(options) < 2:
        writer.source.report(block.line, "this question has only one option")
    if label:
        writer.labels.claim(label, block.line)
    name = label or unique(_name(prompt.text, options), writer.ids)

    form = SubElement(parent, "form", {"class": "question", "id": name})
    fieldset = SubElement(form, "fieldset")
    SubElement(fieldset, "legend").text = writer.lifter.lift(prompt.text, prompt.line)
    kind = "checkbox" if right > 1 else "radio"
    for child in children:
        if not _options_in(child):
            writer.write(fieldset, [child])
        for option in _options_in(child):
            control = f'<input type="{kind}" name="{name}" value="{options.index(option)}">'
            _option(writer, fieldset, option, control)


def _options_in(node: nodes.Node) -> list[nodes.Item]:
    if isinstance(node, nodes.List) and any(item.ticked is not None for item in node.items):
        return node.items
    return []


def _name(prompt: str, options: list[nodes.Item]) -> str:
    """Readers' answers are stored under this, so it changes only if the question does."""
    words = " ".join([prompt, *(_split(option)[0] for option in options)]).split()
    return "question-" + hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]


def _split(option: nodes.Item) -> tuple[str, list[nodes.Node]]:
    """An option's text and its explanation, parted by a blank line or else by a new line."""
    match option.children:
        case [nodes.Paragraph(line, text)] if "\n" in text:
            first, rest = text.split("\n", 1)
            return first, [nodes.Paragraph(line + 1, rest)]
        case [nodes.Paragraph(_, text), nodes.Quote(_, explanation)]:
            return text, explanation
        case [nodes.Paragraph(_, text), *explanation]:
            return text, explanation
    return "", option.children


def _option(writer: Writer, fieldset: Element, option: nodes.Item, control: str) -> None:
    text, explanation = _split(option)
    if option.ticked is None or not text:
        writer.source.report(option.line, "this is not an option", "Write - [ ] and its text.")
    elif not explanation:
        mend = "Below it, indented, say why it is right or wrong."
        writer.source.report(option.line, "this option has no explanation", mend)
    correct = "true" if option.ticked else "false"
    element = SubElement(fieldset, "div", {"class": "option", "data-correct": correct})
    wording = writer.lifter.lift(text, option.line)
    SubElement(element, "label").text = f"{writer.pieces.hold(Html(control))} {wording}"
    writer.write(SubElement(element, "div", {"class": "explanation"}), explanation)
