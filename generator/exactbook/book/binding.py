"""Bind lessons into pages: put in formulas and widgets, and resolve references and links."""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from exactbook.book.addresses import Addresses, BrokenLinkError, relative
from exactbook.book.course import Course
from exactbook.book.errors import Fault, suggest
from exactbook.book.lesson import Lesson
from exactbook.book.links import line_of
from exactbook.book.markup.pieces import Formula, InAttribute, Link, Piece, Reference
from exactbook.book.page import Page
from exactbook.book.typesetting import Typesetter


class Binder:
    def __init__(self, course: Course, lessons: Mapping[str, Lesson], typeset: Typesetter) -> None:
        self.lessons = lessons
        self.typeset = typeset
        self.addresses = Addresses(course, lessons)
        self.faults: list[Fault] = []
        self._of = html.escape(course.names.get("of", "of"))
        self._homes: dict[str, list[str]] = defaultdict(list)
        for path, lesson in lessons.items():
            for label in lesson.targets:
                self._homes[label].append(path)

    def page(self, path: str) -> Page:
        lesson = self.lessons[path]
        sections = tuple(
            replace(
                section,
                title=self._text(section.title, path),
                title_html=self._html(section.title_html, path, linked=False),
                text=self._text(section.text, path),
            )
            for section in lesson.sections
        )
        return Page(
            path=path,
            title=self._text(_untagged(lesson.title), path),
            title_html=self._html(re.sub(r"</?a\b[^>]*>", "", lesson.title), path, linked=False),
            description=self._text(_untagged(lesson.description), path),
            body=self._html(lesson.body, path),
            sections=sections,
            widgets=lesson.widgets,
        )

    def _html(self, text: str, path: str, linked: bool = True) -> str:
        lesson = self.lessons[path]

        def show(piece: Piece) -> str:
            match piece:
                case Formula():
                    return self._formula(piece, lesson)
                case Reference():
                    address, wording = self._reference(piece, path)
                    link = f'<a class="reference" href="{address}">{wording}</a>'
                    return link if linked else wording
                case Link():
                    return html.escape(self._address(piece, path))
                case InAttribute():
                    return html.escape(self._text(piece.token, path))
            return piece.html

        return lesson.pieces.fill(text, show)

    def _text(self, text: str, path: str) -> str:
        lesson = self.lessons[path]

        def show(piece: Piece) -> str:
            match piece:
                case Formula():
                    return self._formula(piece, lesson) and self.typeset[piece].text
                case Reference():
                    return _untagged(self._reference(piece, path, plain=True)[1])
            return ""

        return " ".join(lesson.pieces.fill(text, show).split())

    def _formula(self, formula: Formula, lesson: Lesson) -> str:
        if self.typeset[formula].error:
            self.faults.append(lesson.source.fault(*self.typeset.fault(formula)))
        return self.typeset[formula].html

    def _address(self, link: Link, path: str) -> str:
        try:
            return self.addresses.resolve(link, path)
        except BrokenLinkError as error:
            source = self.lessons[path].source
            self.faults.append(source.fault(line_of(link, source.text), *error.args))
            return ""

    def _reference(self, reference: Reference, path: str, plain: bool = False) -> tuple[str, str]:
        """Where a reference leads and how it reads. A lesson's own labels come first."""
        label, source = reference.label, self.lessons[path].source
        homes = self._homes.get(label, [])
        homes = [path] if path in homes else homes
        if len(homes) != 1:
            files = " and ".join(self.lessons[home].source.file.name for home in homes[:2])
            message = f"{files} both have {label}" if homes else f"nothing is labelled {label}"
            mend = "Rename one of them." if homes else suggest(label, self._homes)
            self.faults.append(source.fault(reference.line, message, mend))
            return "", ""
        home = self.lessons[homes[0]]
        target = home.targets[label]
        wording = target.number if reference.number_only else target.name
        if homes != [path] and not (reference.number_only or label.startswith("sec-")):
            wording += f" {self._of} <cite>{home.title}</cite>"

        def formulas_only(piece: Piece) -> str:
            if not isinstance(piece, Formula):
                return ""
            return html.escape(self.typeset[piece].text) if plain else self.typeset[piece].html

        wording = home.pieces.fill(re.sub(r"</?a\b[^>]*>", "", wording), formulas_only)
        if label == home.title_anchor:
            return relative(homes[0], path), wording
        return f"{'' if homes == [path] else relative(homes[0], path)}#{label}", wording


def _untagged(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", "", markup))
