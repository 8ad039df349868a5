"""A file of the course as numbered lines, and the faults found in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from exactbook.book.errors import BuildError, Fault

MAX_BYTES = 2_000_000


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Source:
    file: Path
    text: str
    faults: list[Fault] = field(default_factory=list)
    _pin: int = 0

    @classmethod
    def read(cls, file: Path) -> "Source":
        if file.stat().st_size > MAX_BYTES:
            message = f"the file is over the limit of {MAX_BYTES // 10**6} MB"
            raise BuildError([Fault(file, 0, message, mend="Split it into several.")])
        try:
            return cls(file, file.read_text("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            mend = "Save it with the encoding UTF-8."
            raise BuildError([Fault(file, line, "this is not UTF-8 text", mend=mend)]) from None

    @property
    def lines(self) -> list[Line]:
        # Not splitlines(), which also breaks at characters that no editor counts as a new line.
        return [Line(*numbered) for numbered in enumerate(self.text.split("\n"), 1)]

    def find(self, pattern: str) -> int:
        """The number of the first line that matches, or 0."""
        found = re.search(pattern, self.text, re.MULTILINE)
        return self.text.count("\n", 0, found.start()) + 1 if found else 0

    @contextmanager
    def pinned(self, line: int) -> Iterator[None]:
        """Text that Python wrote has no lines in the file: its faults belong to the cell's."""
        outer, self._pin = self._pin, self._pin or line
        try:
            yield
        finally:
            self._pin = outer

    def true_line(self, line: int) -> int:
        return self._pin or line

    def fault(self, line: int, message: str, mend: str = "") -> Fault:
        line = self.true_line(line)
        text = "".join(self.text.split("\n", line)[line - 1 : line])
        return Fault(self.file, line, message, text, mend)

    def report(self, line: int, message: str, mend: str = "") -> None:
        self.faults.append(self.fault(line, message, mend))
