"""Gaussian elimination as it is done by hand, with every step kept."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

Row = tuple[Fraction, ...]


@dataclass(frozen=True)
class Step:
    """Divide `row` by `factor` if it is the `pivot` row; else subtract `factor` × that row."""

    row: int
    pivot: int
    factor: Fraction
    rows: tuple[Row, ...]  # the whole system afterwards


@dataclass(frozen=True)
class Elimination:
    """`operations` counts each division, multiplication and subtraction of two fractions.

    Only entries to the right of the pivot count, and only where the pivot row is not 0:
    the others are known without arithmetic.
    """

    system: tuple[Row, ...]
    steps: tuple[Step, ...]
    operations: int
    solution: Row


def eliminate(system: Iterable[Sequence[Fraction]]) -> Elimination:
    """Solve augmented rows: clear below each pivot going down, then above each going up.

    No rows are swapped. I − γP is diagonally dominant, so its pivots are never 0.
    """
    rows = [tuple(row) for row in system]
    start, size = tuple(rows), len(rows)
    down = [(row, pivot) for pivot in range(size) for row in range(pivot, size)]
    up = [(row, pivot) for pivot in reversed(range(size)) for row in reversed(range(pivot))]
    steps, operations = [], 0
    for row, pivot in down + up:
        factor = rows[row][pivot]
        entries = sum(1 for x in rows[pivot][pivot + 1 :] if x)
        if row == pivot and factor != 1:
            rows[row] = tuple(x / factor for x in rows[row])
            operations += entries
        elif row != pivot and factor != 0:
            pairs = zip(rows[row], rows[pivot], strict=True)
            rows[row] = tuple(x - factor * y if y else x for x, y in pairs)
            operations += 2 * entries
        else:
            continue
        steps.append(Step(row, pivot, factor, tuple(rows)))
    return Elimination(start, tuple(steps), operations, tuple(row[-1] for row in rows))
