"""Solving x = b + γPx, the one kind of linear system that the solver meets."""

from collections.abc import Mapping
from fractions import Fraction

from .elimination import eliminate


def fixed_point(
    chances: Mapping[str, Mapping[str, Fraction]],
    constants: Mapping[str, Fraction],
    discount: Fraction = Fraction(1),
) -> dict[str, Fraction]:
    """The x with x = constants + discount × chances x. Columns with no row count as 0."""
    system = [
        [*(Fraction(s == t) - discount * row.get(t, 0) for t in chances), constants[s]]
        for s, row in chances.items()
    ]
    return dict(zip(chances, eliminate(system).solution, strict=True))
