"""A lesson's headings: their levels, their anchors, and the words under each."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from exactbook.book.markup.lines import BLOCK_TAGS
from exactbook.book.markup.pieces import Formula, Pieces
from exactbook.book.page import Section
from exactbook.book.slugs import slug, unique

HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
_BREAKS = frozenset((*BLOCK_TAGS.split("|"), "br", "pre"))


def anchor_of(heading: Tag, pieces: Pieces) -> str:
    text = pieces.fill(heading.get_text(), lambda it: it.tex if isinstance(it, Formula) else "")
    return slug(text) or "section"


def give_anchors(soup: BeautifulSoup, title_anchor: str, ids: set[str], pieces: Pieces) -> set[str]:
    """Put every heading below the title's level and give it an id. Return all the page's ids."""
    elements = [element for element in soup.descendants if isinstance(element, Tag)]
    taken = ids | {title_anchor}
    for element in elements:
        if anchor := element.get("id") or (element.name == "a" and element.get("name")):
            taken.add(str(anchor))
    headings = [element for element in elements if element.name in HEADINGS]
    shift = any(heading.name == "h1" for heading in headings)
    for heading in headings:
        heading.name = f"h{min(int(heading.name[1]) + shift, 6)}"
        if not heading.get("id"):
            # GitHub counts repeated headings from 1.
            heading["id"] = unique(anchor_of(heading, pieces), taken, first=1)
    return taken


def sections(soup: BeautifulSoup) -> tuple[Section, ...]:
    headings: list[Tag | None] = [None]
    words: list[list[str]] = [[]]
    for item in _reading_order(soup):
        if isinstance(item, Tag):
            headings.append(item)
            words.append([])
        else:
            words[-1].append(item)
    return tuple(map(_section, headings, ("".join(text) for text in words)))


def _section(heading: Tag | None, text: str) -> Section:
    if heading is None:
        return Section(1, "", "", "", text)
    level, anchor = int(heading.name[1]), str(heading["id"])
    # The outline repeats the title, and must not repeat an id.
    title_html = re.sub(r'<sup id="fnref.*?</sup>', "", heading.decode_contents())
    return Section(level, anchor, heading.get_text(), title_html, text)


def _reading_order(parent: Tag) -> Iterator[Tag | str]:
    """Headings and text, without what would give away an answer in a search."""
    for child in parent.children:
        if type(child) is NavigableString:
            yield str(child)
        elif isinstance(child, Tag) and child.name in HEADINGS:
            yield child
        elif isinstance(child, Tag) and child.get("class") != "explanation":
            yield " " * (child.name in _BREAKS)
            yield from _reading_order(child)
            yield " " * (child.name in _BREAKS)
