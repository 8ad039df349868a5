"""Where formulas begin and end, and which dollars are only money."""

import re

PYTHON = r"\{ *(?i:python) *\}"
EXPRESSION = rf"`{PYTHON}(?P<expression>[^`]+)`"
CODE_SPAN = r"(?<!`)(?P<ticks>`++)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
DISPLAY_OPENER = r"\$\$|\\\[|\\begin\{(?P<environment>[A-Za-z]+\*?)\}"

# Dollars may stand inside a formula only in an expression, or as in \text{if $x$}.
_INLINE = re.compile(
    rf"\$((?:\\text[a-z]*\{{[^{{}}]*\}}|\\.|`{PYTHON}[^`]+`|[^$`\\])++)\$(?!\d)", re.DOTALL
)
_LANDMARK = re.compile(rf"{CODE_SPAN}|<!--.*?-->|(?P<opener>{DISPLAY_OPENER})|\\\(|\\.|\$", re.S)


def inline_formula(text: str, at: int) -> re.Match[str] | None:
    """The formula that the dollar at `at` opens, unless it reads better as a price."""
    found = _INLINE.match(text, at)
    if not found or not found[1].strip() or found[1][0] == ")":
        return None
    tex = re.sub(EXPRESSION, "0", found[1])
    surely_tex = re.search(r"[\\^_={<>]", tex)
    if not (tex[0].isspace() or tex[-1].isspace()):
        wordy_price = tex[0].isdigit() and re.search(r"\s[^\W\d]{2}([^\W\d]|\s[^\W\d]{2})", tex)
        return found if surely_tex or not wordy_price else None
    # With a space inside, the second dollar may well open something, or the first end a price.
    if not tex[0].isspace() and re.match(r"[\w\\`]", text[found.end() : found.end() + 1]):
        return None
    after_price = re.search(r"\d\s?$", text[max(at - 2, 0) : at])
    like_prose = re.search(r"[^\W\d]{2}", tex) or tex.strip()[0] == "|" != tex.strip()[-1]
    return found if surely_tex or not (after_price or like_prose or tex.strip() == "|") else None


def closer_of(opener: str) -> str:
    return {"$$": "$$", r"\[": r"\]", r"\(": r"\)"}.get(opener) or opener.replace("begin", "end", 1)


def find_closer(text: str, opener: str, at: int) -> int:
    """Where the formula whose text starts at `at` closes, or -1."""
    closer = closer_of(opener)
    for found in re.compile(rf"{re.escape(closer)}|\\.").finditer(text, at):
        if found[0] == closer:
            return found.start()
    return -1


def awaited_closer(text: str) -> str:
    """What would close the displayed formula that `text` leaves open, if it leaves one."""
    if "$$" not in text and "\\[" not in text and "\\begin" not in text:
        return ""
    at = 0
    while found := _LANDMARK.search(text, at):
        at = found.end()
        if found[0] == "$" and (formula := inline_formula(text, found.start())):
            at = formula.end()
        elif found["opener"] or found[0] == r"\(":
            end = find_closer(text, found[0], at)
            if end < 0:
                return closer_of(found[0]) if found["opener"] else ""
            at = end + len(closer_of(found[0]))
    return ""
