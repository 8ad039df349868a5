"""Find every address in a lesson's HTML."""

import re
from collections import Counter

from bs4 import BeautifulSoup, Comment, Tag

from exactbook.book.markup.pieces import Link, Pieces

_ADDRESSES = ("href", "xlink:href", "src", "poster", "data", "background")
_IN_SRCSET = re.compile(r"(?:^|(?<=,))(\s*)([^\s,]\S*[^\s,]|[^\s,])()")
_IN_STYLE = re.compile(r"""(?i)(url\(\s*["']?|@import\s*["'])([^"')]+?)(\s*["')])""")
_SHOWN_CODE = re.compile(r"(?s)(`++)(?P<run>\{python\})?.*?(?<!`)\1(?!`)|<!--.*?-->")


def lift_links(soup: BeautifulSoup, pieces: Pieces) -> None:
    """Replace each address by a token, to be resolved once all the lessons are known."""
    seen: Counter[str] = Counter()

    def hold(url: str, loaded: bool) -> str:
        if url.startswith(("data:", "#fn-", "#fnref-")) or (loaded and url.startswith("#")):
            return url
        seen[url] += 1
        return pieces.hold(Link(url.strip(), seen[url], loaded))

    def hold_within(pattern: re.Pattern[str], text: str) -> str:
        return pattern.sub(lambda found: found[1] + hold(found[2], True) + found[3], text)

    for element in list(soup.descendants):
        if isinstance(element, Comment):
            element.extract()
        elif isinstance(element, Tag):
            if element.name == "style" and element.string:
                element.string = type(element.string)(hold_within(_IN_STYLE, element.string))
            for name, value in element.attrs.items():
                if name in _ADDRESSES:
                    element[name] = hold(str(value), element.name not in ("a", "area"))
                elif name in ("srcset", "style"):
                    element[name] = hold_within(
                        _IN_STYLE if name == "style" else _IN_SRCSET, str(value)
                    )


def line_of(link: Link, text: str) -> int:
    """Markdown keeps no positions, so look for the address where a link would have it."""
    prose = _SHOWN_CODE.sub(lambda found: found[0] if found["run"] else _blanked(found[0]), text)
    address = re.escape(link.url).replace("\\&", "&(?:amp;)?")
    pattern = rf"""(?:\]\(\s*<?|\]:\s*<?|=\s*["']?|url\(["']?){address}(?![^\s)>"'])"""
    ends = [found.end() for found in re.finditer(pattern, prose)]
    at = ends[min(link.occurrence, len(ends)) - 1] if ends else prose.find(link.url)
    return prose.count("\n", 0, at) + 1 if at >= 0 else 0


def _blanked(text: str) -> str:
    return "\n" * text.count("\n")
