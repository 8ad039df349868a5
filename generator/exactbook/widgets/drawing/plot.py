"""Plots of lines, dots, bars and regions.

Places are percentages and only the shapes stretch, so a plot fills any width while its text and
strokes keep their size. A series is one path, because many small nodes are slow to draw.
"""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import ClassVar, Literal

import htpy as h
from htpy import Node

from exactbook.widgets.drawing.axes import Axis, Real, Scale
from exactbook.widgets.layout import fold, table
from exactbook.widgets.numbers import approximate

Point = tuple[Real, Real]
Colour = Literal["accent", "blue", "red", "green", "amber", "ink", "muted"]
POINTS_LISTED = 13


@dataclass(frozen=True)
class Series:
    points: Sequence[Point]
    label: str = ""
    """Its name in the key and in the table. A series without one is in neither."""
    _: KW_ONLY
    colour: Colour = "accent"

    clipped: ClassVar[bool] = True

    def extent(self) -> Iterable[Point]:
        return self.points

    def draw(self, x: Scale, y: Scale) -> Node:
        return self.paint(self.outline(x, y))

    def outline(self, x: Scale, y: Scale) -> str:
        return "M" + "L".join(_at(x(a), y(b)) for a, b in self.points) if self.points else ""

    def paint(self, outline: str) -> Node:
        raise NotImplementedError

    def swatch(self) -> Node:
        return self.paint("M2 2H26V12H2Z")


@dataclass(frozen=True, kw_only=True)
class Line(Series):
    """Lines that share a plot should differ in `style` as well as in colour."""

    style: Literal["solid", "dashed", "dotted", "bold", "thin"] = "solid"

    def paint(self, outline: str) -> Node:
        return h.path(class_=f"line {self.style} {self.colour}", d=outline)

    def swatch(self) -> Node:
        return self.paint("M1 7H27")


@dataclass(frozen=True, kw_only=True)
class Dots(Series):
    style: Literal["round", "square", "hollow", "small", "large"] = "round"

    clipped = False

    def outline(self, x: Scale, y: Scale) -> str:
        places = ((x(a), y(b)) for a, b in self.points)
        return "".join(f"M{_at(*place)}h.001" for place in places if _is_inside(*place))

    def paint(self, outline: str) -> Node:
        core = self.style == "hollow" and h.path(".dots.core", d=outline)
        return h.path(class_=f"dots {self.style} {self.colour}", d=outline), core

    def swatch(self) -> Node:
        return self.paint("M14 7h.001")


@dataclass(frozen=True, kw_only=True)
class Region(Series):
    """The polygon with these corners."""

    def paint(self, outline: str) -> Node:
        return h.path(class_=f"region {self.colour}", d=outline and f"{outline}Z")


@dataclass(frozen=True, kw_only=True)
class Bars(Series):
    """A bar from zero to each point."""

    width: Real = Fraction(4, 5)

    def extent(self) -> Iterable[Point]:
        half = Fraction(self.width) / 2
        for a, b in self.points:
            yield from ((a - half, 0), (a - half, b), (a + half, b), (a + half, 0))

    def outline(self, x: Scale, y: Scale) -> str:
        corners = [_at(x(a), y(b)) for a, b in self.extent()]
        return "".join(f"M{'L'.join(corners[k : k + 4])}Z" for k in range(0, len(corners), 4))

    def paint(self, outline: str) -> Node:
        return h.path(class_=f"bars {self.colour}", d=outline)


@dataclass(frozen=True)
class Note:
    """Words beside a point. `side` is up or down, left or right, or one of each: "up left"."""

    point: Point
    text: str
    side: str = "up"
    colour: Colour = "ink"

    def draw(self, x: Scale, y: Scale) -> Node:
        across, up = x(self.point[0]), y(self.point[1])
        dx = ("right" in self.side) - ("left" in self.side)
        dy = ("down" in self.side) - ("up" in self.side)
        return (
            _is_inside(across, up)
            and h.text(
                class_=f"note {self.colour}",
                x=f"{across:.2f}%",
                y=f"{100 - up:.2f}%",
                dx=8 * dx,
                dy=4 + 14 * dy,
                text_anchor=("middle", "start", "end")[dx],
            )[self.text]
        )


def plot(*marks: Series | Note, x: Axis, y: Axis, description: str, height: int = 240) -> Node:
    """Draw the marks in order. `description` says in a sentence what the plot shows."""
    series = [it for it in marks if isinstance(it, Series)]
    points = [point for it in series for point in it.extent()]
    across, up = Scale(x, (a for a, _ in points)), Scale(y, (b for _, b in points))
    grid = "".join(f"M{_at(0, place)}H100" for place, _ in up.ticks)
    margin = max((len(text) for _, text in up.ticks), default=0) + 1
    named = [it for it in series if it.label]
    picture = h.svg(role="img", aria_label=description, width="100%", height=height)[
        _stretched(h.path(".grid", d=grid), h.path(".axis", d="M0 0V100H100"), clipped=False),
        _stretched([it.draw(across, up) for it in series if it.clipped], clipped=True),
        _stretched([it.draw(across, up) for it in series if not it.clipped], clipped=False),
        [h.text(".x-tick", x=f"{at:.2f}%", y="100%", dy=18)[text] for at, text in across.ticks],
        [h.text(".y-tick", x=-7, y=f"{100 - at:.2f}%", dy=4)[text] for at, text in up.ticks],
        [it.draw(across, up) for it in marks if isinstance(it, Note)],
    ]
    return h.div(".plot", style=f"--margin:{margin}ch")[
        h.div(".plot-top")[h.span(".axis-title")[y.title], len(named) > 1 and _key(named)],
        h.div(".plot-area")[picture],
        h.div(".axis-title.across")[x.title],
        bool(named) and fold("The plot as a table", _listing(named, x, y)),
    ]


def _stretched(*shapes: Node, clipped: bool) -> Node:
    overflow = "clipped" if clipped else "unclipped"
    return h.svg(class_=overflow, viewBox="0 0 100 100", preserveAspectRatio="none")[shapes]


def _key(named: Sequence[Series]) -> Node:
    return h.ul(".key")[
        [
            h.li[h.svg(width=28, height=14, aria_hidden="true")[it.swatch()], it.label]
            for it in named
        ]
    ]


def _listing(named: Sequence[Series], x: Axis, y: Axis) -> Node:
    def sample(points: Sequence[Point]) -> str:
        stride = -(-len(points) // POINTS_LISTED) or 1
        chosen = [*points[:-1:stride], *points[-1:]]
        return "; ".join(f"({_said(a, x)}, {_said(b, y)})" for a, b in chosen)

    return table(
        ["Series", f"({x.title}, {y.title})"], [[it.label, sample(it.points)] for it in named]
    )


def _said(value: Real, axis: Axis) -> str:
    return (axis.ticks or {}).get(value) or approximate(Fraction(value))


def _at(across: float, up: float) -> str:
    return f"{across:z.2f} {100 - up:z.2f}"


def _is_inside(across: float, up: float) -> bool:
    return -0.01 <= across <= 100.01 and -0.01 <= up <= 100.01
