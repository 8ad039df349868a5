"""What the figures that have γ along the bottom share."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import htpy as h
from htpy import Node

from exactbook.mdp import Model, decimal_text
from exactbook.mdp.parametric.discount_map import discount_map
from exactbook.mdp.parametric.polynomials import polynomial_text
from exactbook.mdp.parametric.roots import Point, Root
from exactbook.mdp.parametric.values import RationalFunction
from exactbook.widgets.decisions.controls import ModelWidget
from exactbook.widgets.decisions.editor import ModelEditor
from exactbook.widgets.drawing.axes import Axis
from exactbook.widgets.layout import fold, row
from exactbook.widgets.numbers import both
from exactbook.widgets.widget import Trace

Curve = list[tuple[float, float]]

DISCOUNT_AXIS = Axis("Discount γ", 0, 1)
TALLEST = Fraction(10**301)  # fits in a float, and is more than a plot will agree to draw
HUNDREDTHS = tuple(Fraction(k, 100) for k in range(100))
# Values change fastest near 1, so the samples crowd there.
SAMPLES = tuple(1 - Fraction(k * k, 1600) for k in range(40, 0, -1))

# The map does not depend on the discount, so moving the slider need not draw it up again.
remembered_map = lru_cache(maxsize=8)(discount_map)


class EditableWidget(ModelWidget[Trace]):
    """A small model that the reader can edit, folded away below the other controls."""

    most_states = 8
    model = ModelEditor(most_states)

    def settings_for(self, model: Model) -> dict[str, Any]:
        is_usable = "discount" in self.controls and model.discount != 1
        return super().settings_for(model if is_usable else model.with_discount(None))

    def arrange(self, fields: Mapping[str, Node]) -> Node:
        others = (field for name, field in fields.items() if name != "model")
        return row(*others), fold("Edit the model", fields["model"])


def near(point: Point) -> Fraction:
    """Close enough to draw."""
    return point.rounded(6) if isinstance(point, Root) else point


def curve(
    height: Callable[[Fraction], Fraction], low: Point = Fraction(0), high: Point = Fraction(1)
) -> Curve:
    """Points of a function of the discount. It is not asked for its value at 1."""
    first, last = (min(near(end), 1 - Fraction(1, 10**6)) for end in (low, high))
    discounts = first, *(x for x in SAMPLES if first < x < last), last
    return [(float(x), float(min(max(height(x), -TALLEST), TALLEST))) for x in discounts]


def point_view(point: Point) -> Node:
    return f"≈ {decimal_text(point.rounded(6), 6)}" if isinstance(point, Root) else both(point)


def function_view(function: RationalFunction) -> Node:
    top = polynomial_text(function.numerator, rising=True)
    if function.denominator == (1,):
        return top
    bottom = polynomial_text(function.denominator, rising=True)
    return h.span(".ratio")[h.span[top], h.span(".visually-hidden")[" over "], h.span[bottom]]
