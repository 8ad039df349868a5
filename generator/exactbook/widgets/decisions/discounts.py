"""What the figures that have γ along the bottom share."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exactbook.mdp import Model
from exactbook.mdp.parametric.discount_map import DiscountMap, discount_map
from exactbook.mdp.parametric.roots import Point, Root
from exactbook.widgets.decisions.controls import ModelWidget
from exactbook.widgets.decisions.editor import ModelEditor
from exactbook.widgets.drawing.axes import Axis
from exactbook.widgets.widget import Trace

Curve = list[tuple[float, float]]

DISCOUNT_AXIS = Axis("Discount γ", 0, 1)
TALLEST = Fraction(10**301)  # fits in a float, and is more than a plot will agree to draw
# Values change fastest near 1, so the samples crowd there.
SAMPLES = tuple(1 - Fraction(k * k, 1600) for k in range(40, 0, -1))

# The map does not depend on the discount, so moving the slider need not draw it up again.
_remembered_map = lru_cache(maxsize=8)(discount_map)


class EveryDiscountWidget(ModelWidget[Trace]):
    """It covers all discounts below 1, so it takes even a model whose own discount is 1."""

    model = ModelEditor()

    def settings_for(self, model: Model) -> dict[str, Any]:
        return super().settings_for(model.with_discount(None) if model.discount == 1 else model)

    @property
    def map(self) -> DiscountMap:
        return _remembered_map(self.model)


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
