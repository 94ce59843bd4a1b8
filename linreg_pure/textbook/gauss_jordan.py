"""Gauss-Jordan elimination: row operations that turn [A | I] into [I | A^-1]."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, Optional

from ..errors import RegressionError
from .arithmetic import Number, divide
from .matrix import Matrix, Vector, identity

# Given the rows and a column k, a rule names the row to pivot on, or None to pass over the column.
PivotRule = Callable[[Matrix, int], Optional[int]]


def largest_entry(rows: Matrix, k: int) -> int:
    """Choose the remaining row with the largest entry in column k, which keeps rounding small.

    >>> largest_entry([[1, 2], [-3, 4]], 0)
    1
    """
    best = max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))
    if rows[best][k] == 0:
        raise RegressionError(f"The matrix has no inverse: column {k + 1} depends on the columns before it.")
    return best


class Step(NamedTuple):
    """The row operations that cleared column k."""

    k: int
    pivot: Number  # row k was divided by this
    factors: dict[int, Number]  # then row i lost factors[i] times row k


def clear_column(rows: Matrix, k: int) -> Step:
    """Make column k a 1 in row k and a 0 in every other row.

    >>> rows = [[2, 4], [3, 7]]
    >>> clear_column(rows, 0)
    Step(k=0, pivot=2, factors={1: 3})
    >>> rows
    [[1, 2], [0, 1]]
    """
    pivot = rows[k][k]
    rows[k] = [divide(value, pivot) for value in rows[k]]  # Rk <- Rk / pivot

    # About half of row k is zeros, and subtracting those would change nothing.
    pivot_row = [(j, value) for j, value in enumerate(rows[k]) if value != 0]
    factors = {i: row[k] for i, row in enumerate(rows) if i != k and row[k] != 0}
    for i, factor in factors.items():
        row = rows[i]
        for j, value in pivot_row:
            row[j] -= factor * value  # Ri <- Ri - factor * Rk
    return Step(k, pivot, factors)


def eliminate(rows: Matrix, choose_pivot: PivotRule = largest_entry) -> Iterator[Step]:
    """Clear the columns of [A | B] from left to right, in place, and yield each step.

    >>> [step.pivot for step in eliminate([[2, 4], [1, 5]])]
    [2, 3]
    """
    for k in range(len(rows)):
        chosen = choose_pivot(rows, k)
        if chosen is not None:
            rows[k], rows[chosen] = rows[chosen], rows[k]
            yield clear_column(rows, k)


def beside(A: Matrix, B: Matrix) -> Matrix:
    """Return [A | B].

    >>> beside([[5, 6], [7, 8]], identity(2))
    [[5, 6, 1, 0], [7, 8, 0, 1]]
    """
    return [[*left, *right] for left, right in zip(A, B)]


def reduce(A: Matrix, B: Matrix, choose_pivot: PivotRule) -> Matrix:
    """Return A^-1 B: the operations that turn the left of [A | B] into I leave this on the right.

    >>> reduce([[2]], [[6, 10]], largest_entry)
    [[3, 5]]
    """
    rows = beside(A, B)
    for _ in eliminate(rows, choose_pivot):
        pass
    return [row[len(A) :] for row in rows]


def invert(A: Matrix, choose_pivot: PivotRule = largest_entry) -> Matrix:
    """Return A^-1, by reducing [A | I].

    >>> invert([[2, 1], [1, 1]]) == [[1, -1], [-1, 2]]
    True
    """
    return reduce(A, identity(len(A)), choose_pivot)


def solve(A: Matrix, b: Vector, choose_pivot: PivotRule = largest_entry) -> list[Number]:
    """Return A^-1 b, by reducing [A | b]. This is half the work, when A^-1 itself is not wanted.

    >>> solve([[2, 1], [1, 1]], [5, 3]) == [2, 1]
    True
    """
    return [row[0] for row in reduce(A, [[value] for value in b], choose_pivot)]
