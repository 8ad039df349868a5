"""Solving x = b + γPx, the one kind of linear system that the solver meets.

I − γP is a nonsingular M-matrix wherever it is used. So its diagonal can serve as pivots, in
any order.
"""

from collections.abc import Mapping
from fractions import Fraction

from .. import limits
from ..numbers import Scaled, scaled
from .sparse import plan, solve_sparse


def fixed_point(
    chances: Mapping[str, Mapping[str, Fraction]],
    constants: Mapping[str, Fraction],
    discount: Fraction = Fraction(1),
) -> dict[str, Fraction]:
    """The x with x = constants + discount × chances x. Columns with no row count as 0."""
    rows = {name: scaled(row) for name, row in chances.items()}
    x = scaled_fixed_point(rows, constants, discount)
    return {name: Fraction(top, x.bottom) for name, top in x.tops.items()}


def scaled_fixed_point(
    chances: Mapping[str, Scaled], constants: Mapping[str, Fraction], discount: Fraction
) -> Scaled:
    """The same, all in integers."""
    index = {name: i for i, name in enumerate(chances)}
    given = scaled({name: constants[name] for name in chances})
    above, below = discount.as_integer_ratio()
    rows, right = [], []
    for i, (name, (weights, total)) in enumerate(chances.items()):
        row = {index[t]: -above * weight for t, weight in weights.items() if t in index}
        row[i] = row.get(i, 0) + below * total
        rows.append(row)
        right.append(given.tops[name] * below * total)

    # Lifting always takes about n³ short steps. Elimination takes longer ones, but may need few.
    steps = plan(rows, budget=min(500 + len(rows) ** 2 // 2, limits.FILL))
    if steps is not None:
        tops, bottom = solve_sparse(rows, right, steps)
    else:
        from .lifting import solve_by_lifting

        limits.within(len(rows), limits.DENSE_STATES, "densely connected states")
        tops, bottom = solve_by_lifting(rows, right)
    return Scaled(dict(zip(chances, tops, strict=True)), bottom * given.bottom)
