"""Gauss-Jordan elimination: row operations that turn [A | I] into [I | A^-1]."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Optional

from .arithmetic import Number, divide
from .errors import RegressionError
from .matrix import Matrix, identity

Rows = list[Any]  # each is a Row, or anything else that has its three operations


class Row(list[Number]):
    """A list of numbers that can be divided, multiplied and subtracted as a whole.

    >>> Row([3, 7]) - 3 * (Row([2, 4]) / 2)
    [0, 1]
    """

    def __truediv__(self, pivot: Number) -> "Row":
        return Row(divide(value, pivot) for value in self)

    def __rmul__(self, factor: Number) -> "Row":
        return Row(factor * value for value in self)

    def __sub__(self, other: "Row") -> "Row":
        return Row(a - b for a, b in zip(self, other))


def invert(A: Matrix) -> Matrix:
    """Return A^-1. The operations that turn the left of [A | I] into I leave A^-1 on the right.

    >>> invert([[2, 1], [1, 1]]) == [[1, -1], [-1, 2]]
    True
    """
    rows = beside(A, identity(len(A)))
    for _ in eliminate(rows, largest_entry):
        pass
    return [row[len(A) :] for row in rows]


def beside(A: Matrix, B: Matrix) -> Rows:
    """Return the rows of [A | B].

    >>> beside([[5, 6], [7, 8]], identity(2))
    [[5, 6, 1, 0], [7, 8, 0, 1]]
    """
    return [Row([*left, *right]) for left, right in zip(A, B)]


class Step(NamedTuple):
    """The row operations that cleared column k."""

    k: int
    pivot: Number  # row k was divided by this
    factors: dict[int, Number]  # then row i lost factors[i] times row k


def eliminate(rows: Rows, choose_pivot: Callable[[Rows, int], Optional[int]]) -> Iterator[Step]:
    """Clear the columns from left to right, in place, and yield each step.

    For column k, choose_pivot names the row to clear it with, or None to pass over the column.

    >>> [step.pivot for step in eliminate([Row([2, 4]), Row([1, 5])], largest_entry)]
    [2, 3]
    """
    for k in range(len(rows)):
        chosen = choose_pivot(rows, k)
        if chosen is not None:
            rows[k], rows[chosen] = rows[chosen], rows[k]
            yield clear_column(rows, k)


def clear_column(rows: Rows, k: int) -> Step:
    """Make column k a 1 in row k and a 0 in every other row.

    >>> rows = [Row([2, 4]), Row([3, 7])]
    >>> clear_column(rows, 0)
    Step(k=0, pivot=2, factors={1: 3})
    >>> rows
    [[1, 2], [0, 1]]
    """
    column = [row[k] for row in rows]
    pivot = column[k]
    factors = {i: factor for i, factor in enumerate(column) if factor != 0 and i != k}

    rows[k] = rows[k] / pivot  # Rk <- Rk / pivot
    for i, factor in factors.items():
        rows[i] -= factor * rows[k]  # Ri <- Ri - factor * Rk
    return Step(k, pivot, factors)


def largest_entry(rows: Rows, k: int) -> int:
    """Choose the remaining row with the largest entry in column k, which keeps rounding small.

    >>> largest_entry([[1, 2], [-3, 4]], 0)
    1
    """
    best = max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))
    if rows[best][k] == 0:
        raise RegressionError(f"The matrix has no inverse: column {k + 1} depends on the columns before it.")
    return best
