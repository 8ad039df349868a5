"""Solving x = b + γPx, the one kind of linear system that the solver meets.

I − γP is a nonsingular M-matrix wherever it is used. So its diagonal can serve as pivots, in
any order.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm

from .sparse import solve_sparse


def fixed_point(
    chances: Mapping[str, Mapping[str, Fraction]],
    constants: Mapping[str, Fraction],
    discount: Fraction = Fraction(1),
) -> dict[str, Fraction]:
    """The x with x = constants + discount × chances x. Columns with no row count as 0."""
    index = {name: i for i, name in enumerate(chances)}
    unit = lcm(*(constants[name].denominator for name in chances))
    rows, right = [], []
    for i, (name, given) in enumerate(chances.items()):
        ratios = [(index[t], *p.as_integer_ratio()) for t, p in given.items() if t in index]
        scale = lcm(*(bottom for _, _, bottom in ratios))
        row = {j: -discount.numerator * top * (scale // bottom) for j, top, bottom in ratios}
        scale *= discount.denominator
        row[i] = row.get(i, 0) + scale
        rows.append(row)
        right.append(constants[name].numerator * (unit // constants[name].denominator) * scale)
    return {name: x / unit for name, x in zip(chances, solve_sparse(rows, right), strict=True)}
