"""The addresses in CSS."""

import re
from collections.abc import Callable

_TOKEN = re.compile(
    r"""
      /\*.*?\*/ | type\([^)]*\)
    | (?P<opening> @import | image-set\( ) | (?P<closing> [;{}] )
    | url\(\s* (?P<bare> [^"'\s)] [^)]*? ) \s*\)
    | (?P<url> url\(\s* )? (?P<quote>["']) (?P<quoted> (?:\\.|[^\\\n])*? ) (?P=quote)
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def replace_in_css(css: str, replace: Callable[[str, int], str]) -> str:
    """`replace` gets each address that the browser would fetch, and its offset in the text."""
    strings_are_addresses = False

    def rewrite(token: re.Match[str]) -> str:
        nonlocal strings_are_addresses
        if token["opening"] or token["closing"]:
            strings_are_addresses = bool(token["opening"])
        group = "quoted" if token["quote"] and (token["url"] or strings_are_addresses) else "bare"
        if not token[group] or token[group].lower().startswith(("data:", "#")):
            return token[0]
        start, end = token.span(group)
        return css[token.start() : start] + replace(token[group], start) + css[end : token.end()]

    return _TOKEN.sub(rewrite, css)
