"""Walk a lesson's blocks in reading order, and build the tree that Python-Markdown finishes."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement

from exactbook.book.cells.namespace import Namespace
from exactbook.book.errors import suggest
from exactbook.book.markup import blocks, code, nodes
from exactbook.book.markup.attributes import BRACES, split_attributes
from exactbook.book.markup.converter import Converter
from exactbook.book.markup.inline import Displayed, Lifter
from exactbook.book.markup.labels import Labels
from exactbook.book.markup.pieces import Formula, Html, Piece, Pieces
from exactbook.book.source import Source

_LONE_IMAGE = re.compile(rf"!\[(.*)\](\([^\n]*\)){BRACES}", re.DOTALL)


class Writer:
    def __init__(self, source: Source, namespace: Namespace, names: Mapping[str, str]) -> None:
        self.source = source
        self.namespace = namespace
        self.pieces = Pieces()
        self.labels = Labels(source, names)
        self.lifter = Lifter(source, self.pieces, namespace)
        self.converter = Converter()
        self.ids: set[str] = set()
        """The ids given so far to widgets and questions."""
        self._footnotes: dict[str, Element] = {}

    def write(self, parent: Element, children: Iterable[nodes.Node], tight: bool = False) -> None:
        for node in children:
            match node:
                case nodes.Paragraph():
                    self._paragraph(parent, node, tight)
                case nodes.Heading():
                    self._heading(parent, node)
                case nodes.Rule():
                    SubElement(parent, "hr")
                case nodes.Table():
                    self._table(parent, node)
                case nodes.Code():
                    code.write(self, parent, node)
                case nodes.RawHtml():
                    self.place(parent, Html(self.lifter.lift(node.text, node.line)))
                case nodes.Quote():
                    self.write(SubElement(parent, "blockquote"), node.children)
                case nodes.List():
                    self._list(parent, node)
                case nodes.Block():
                    blocks.write(self, parent, node)
                case nodes.Footnote():
                    self._footnote(node)

    def finish(self, root: Element) -> str:
        """The HTML, with tokens still standing for formulas, references and widgets."""
        self._list_footnotes(root)
        return self.pieces.restore_html(self.converter.html(root))

    def place(self, parent: Element, piece: Piece) -> None:
        """Add a piece that needs no paragraph around it."""
        token = self.pieces.hold(piece) + "\n"
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + token
        else:
            parent.text = (parent.text or "") + token

    def formula(self, parent: Element, formula: Displayed) -> None:
        box = SubElement(parent, "div", {"class": "formula"})
        token = self.pieces.hold(Formula(formula.tex, True, formula.line))
        SubElement(box, "div", {"class": "scroll"}).text = token
        if formula.label:
            box.set("id", formula.label)
            target = self.labels.number("equation", formula.label, formula.line)
            SubElement(box, "span", {"class": "formula-number"}).text = target.number

    def _paragraph(self, parent: Element, node: nodes.Paragraph, tight: bool) -> None:
        image = _LONE_IMAGE.fullmatch(node.text)
        if image and (label := re.search(r"#(fig-\S+)", image[3])):
            rest = image[3].replace(label[0], "").replace("fig-alt=", "alt=").strip()
            text = f"![{image[1]}]{image[2]}" + f"{{{rest}}}" * bool(rest)
            with blocks.figure(self, parent, "figure", label[1], image[1], node.line) as figure:
                self.converter.paragraph(figure, self.lifter.lift(text, node.line), tight=True)
            return
        for part in self.lifter.split(node.text, node.line):
            if isinstance(part, str):
                self.converter.paragraph(parent, part, tight=tight)
            else:
                self.formula(parent, part)

    def _heading(self, parent: Element, node: nodes.Heading) -> None:
        text, attributes = split_attributes(node.text)
        heading = SubElement(parent, f"h{node.level}")
        heading.text = self.lifter.lift(text, node.line)
        if attributes.label:
            self.labels.claim(attributes.label, node.line)
            heading.set("id", attributes.label)
        if attributes.classes:
            heading.set("class", " ".join(attributes.classes))

    def _table(self, parent: Element, node: nodes.Table) -> None:
        numbered = enumerate(node.rows, node.line)
        rows = [self.lifter.lift(row, line, in_table=True) for line, row in numbered]
        rows = [f"|{row.strip().removeprefix('|').removesuffix('|')}|" for row in rows]
        widths = [row.count("|") - 1 for row in rows]
        for line, width in enumerate(widths, node.line):
            if width > widths[1] or (line == node.line and width < widths[1]):
                message = f"this row has {width} cells, but the row of dashes has {widths[1]}"
                self.source.report(line, message, r"A bar that is only text is written \|")
        self.converter.table(SubElement(parent, "div", {"class": "scroll"}), rows)

    def _list(self, parent: Element, node: nodes.List) -> None:
        element = SubElement(parent, "ul" if node.start is None else "ol")
        if node.start not in (None, 1):
            element.set("start", str(node.start))
        for item in node.items:
            entry = SubElement(element, "li")
            self.write(entry, item.children, node.tight)
            if item.ticked is not None:
                element.set("class", "task-list")
                entry.set("class", "task-list-item")
                state = 'checked aria-label="Done"' if item.ticked else 'aria-label="To do"'
                box = self.pieces.hold(Html(f'<input type="checkbox" disabled {state}> '))
                first = entry[0] if len(entry) and entry[0].tag == "p" else entry
                first.text = box + (first.text or "")

    def _footnote(self, node: nodes.Footnote) -> None:
        if node.name in self._footnotes:
            self.source.report(node.line, f"the footnote {node.name} is written twice")
        entry = Element("li")
        self.write(entry, node.children)
        self._footnotes[node.name] = entry

    def _list_footnotes(self, root: Element) -> None:
        if not self.lifter.cited:
            return
        section = SubElement(root, "section", {"class": "footnotes", "role": "doc-endnotes"})
        entries = SubElement(section, "ol")
        for number, (name, line) in enumerate(self.lifter.cited.items(), 1):
            if name not in self._footnotes:
                mend = suggest(name, self._footnotes, f"Add a line [^{name}]: and its text.")
                self.source.report(line, f"there is no footnote called {name}", mend)
                continue
            entry = self._footnotes[name]
            entry.set("id", f"fn-{number}")
            back = f'href="#fnref-{number}" role="doc-backlink" aria-label="Back to the text"'
            last = entry[-1] if len(entry) and entry[-1].tag == "p" else entry
            self.place(last, Html(f' <a class="footnote-backref" {back}>↩</a>'))
            entries.append(entry)
