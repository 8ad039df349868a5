"""The cells of a spreadsheet: names that must stay text, and numbers in local spelling."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from unicodedata import normalize

from ..errors import ModelError, quoted
from ..numbers import decimal_text, exact, exact_places, fraction_text

_OTHER = {".": ",", ",": "."}
_GROUPED = re.compile(r"\D?[1-9]\d{0,2}([.,'’ \xa0\u202f])\d{3}(?:\1\d{3})*([.,]\d+)?")
_EITHER_WAY = re.compile(r"\D?[1-9]\d{0,2}([.,])\d{3}")  # 1,250 or 1.250
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+[-. ]+[^\W\d]{3,}\.?|[^\W\d]{3,}[- ]\d+")


def name_cell(name: str) -> str:
    """An apostrophe stops a spreadsheet from running a name as a formula, and keeps its spaces."""
    before = re.match(r"'*[=+\-@\s]", name) and not re.fullmatch(r"-\d+", name)
    after = re.search(r"\s'*\Z", name)
    cell = "'" * bool(before) + name + "'" * bool(after)
    return '"' + cell.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', cell) else cell


def cell_name(cell: str) -> str:
    cell = normalize("NFC", cell)
    return re.sub(r"\A'(?='*[=+\-@\s])|(\s'*)'\Z", r"\1", cell) if "'" in cell else cell


def number_cell(x: Fraction) -> str:
    """A decimal where that is exact, since a spreadsheet would take 1/2 for a date."""
    places = exact_places(x, most=12)
    return fraction_text(x) if places is None else decimal_text(x, places)


def decimal_mark(numbers: Iterable[str], delimiter: str) -> str | None:
    """The mark that a file's unambiguous numbers use, if they agree on one."""
    marks = {mark for cell in numbers if (mark := _own_mark(cell))}
    if not marks and delimiter == ",":
        return ""  # a point is a point here, but "1,250" could still be either
    return marks.pop() if len(marks) == 1 else None


@lru_cache(maxsize=4096)
def cell_number(cell: str, mark: str | None, at_most_one: bool) -> Fraction:
    """A number with a decimal point or comma, and perhaps with its thousands grouped."""
    text = cell
    if (either := _EITHER_WAY.fullmatch(cell)) and not at_most_one:
        if not mark and (mark is None or either[1] == ","):
            whole, decimal = cell.replace(either[1], ""), cell + "0"
            raise ModelError(f"{quoted(cell)} is ambiguous; write {whole} or {decimal}")
        text = cell.replace(_OTHER[mark or "."], "")
    elif not either and (grouped := _GROUPED.fullmatch(cell)) and _own_mark(cell) != grouped[1]:
        text = cell.replace(grouped[1], "")
    elif _DATE.fullmatch(cell):
        raise ModelError(
            f"{quoted(cell)} looks like a date, as a spreadsheet makes of a fraction; "
            "format the column as text and type it again"
        )
    return exact(text.replace(",", ".") if text.count(",") == 1 and "." not in text else text)


def _own_mark(cell: str) -> str | None:
    """The decimal mark of a number that can be read in only one way."""
    marks = re.findall(r"[.,]", cell)
    if not marks or _EITHER_WAY.fullmatch(cell):
        return None
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else None
