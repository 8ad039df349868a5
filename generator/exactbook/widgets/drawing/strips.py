"""Horizontal strips for a plot, to show which stretches of each row have some property."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from exactbook.widgets.drawing.axes import Real
from exactbook.widgets.drawing.plot import Bars, Colour, Point


@dataclass(frozen=True, kw_only=True)
class Strips(Bars):
    """Its points come in pairs: the two ends of each strip."""

    @classmethod
    def of(
        cls, strips: Iterable[tuple[Real, Real, Real]], label: str = "", colour: Colour = "accent"
    ) -> "Strips":
        """From the left end, the right end and the height of each."""
        return cls([(x, y) for *ends, y in strips for x in ends], label, colour=colour)

    def extent(self) -> Iterable[Point]:
        half = float(Fraction(self.width) / 2)
        for (left, y), (right, _) in zip(self.points[::2], self.points[1::2], strict=True):
            yield from ((left, y - half), (left, y + half), (right, y + half), (right, y - half))
