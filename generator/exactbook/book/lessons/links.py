"""Find every address in HTML."""

import re
from collections import Counter
from collections.abc import Callable

from bs4 import BeautifulSoup, Comment, Tag

from exactbook.book.markup.pieces import Link, Pieces
from exactbook.book.stylesheets import replace_in_css

_ADDRESSES = ("href", "xlink:href", "src", "poster", "data", "background")
_IN_SRCSET = re.compile(r"(?:^|(?<=,))(\s*)([^\s,]\S*[^\s,]|[^\s,])")
_IN_REFRESH = re.compile(r"""(?i)^([\d.\s]+[;,]\s*(?:url\s*=\s*)?["']?)([^"']+)""")
_NOT_FETCHED = ("alternate", "author", "canonical", "license", "next", "prev")
_SHOWN_CODE = re.compile(r"(?s)(`++)(?P<run>\{python\})?.*?(?<!`)\1(?!`)|<!--.*?-->")


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser", multi_valued_attributes=None)


def lift_links(soup: BeautifulSoup, pieces: Pieces) -> None:
    """Replace each address by a token, to be resolved once all the lessons are known."""
    seen: Counter[str] = Counter()

    def hold(url: str, loaded: bool) -> str:
        if url.startswith(("#fn-", "#fnref-")):
            return url
        seen[url] += 1
        return pieces.hold(Link(url.strip(), seen[url], loaded))

    replace_in_html(soup, hold)


def replace_in_html(soup: BeautifulSoup, replace: Callable[[str, bool], str]) -> None:
    """Drop comments, and give `replace` each address and whether it is fetched unasked."""

    def address(url: str, loaded: bool = True) -> str:
        in_page = url.startswith("data:") or (loaded and url.startswith("#"))
        return url if in_page else replace(url, loaded)

    def in_css(css: str) -> str:
        return replace_in_css(css, lambda url, _: address(url))

    def in_attribute(element: Tag, name: str, value: str) -> str:
        if name in _ADDRESSES:
            plain = element.name in ("a", "area") or element.get("rel") in _NOT_FETCHED
            return address(value, not plain)
        if name.endswith("srcset"):
            return _IN_SRCSET.sub(lambda found: found[1] + address(found[2]), value)
        if name == "content" and str(element.get("http-equiv")).lower() == "refresh":
            return _IN_REFRESH.sub(lambda found: found[1] + address(found[2]), value)
        # SVG also takes url(…) in `fill`, `filter` and others.
        return in_css(value) if name == "style" or value.startswith("url(") else value

    for element in list(soup.descendants):
        if isinstance(element, Comment):
            element.extract()
        elif isinstance(element, Tag):
            if element.name == "style" and element.string:
                element.string = type(element.string)(in_css(element.string))
            for name, value in element.attrs.items():
                element[name] = in_attribute(element, name, str(value))


def has_script(soup: BeautifulSoup) -> bool:
    """Whether it holds something whose addresses cannot be read before it runs."""
    return any(
        element.name == "script" or any(re.match("on|srcdoc", name) for name in element.attrs)
        for element in soup.descendants
        if isinstance(element, Tag)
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
