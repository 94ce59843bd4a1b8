"""The textbook's formulas for numbers from Python: checked, computed exactly, and rounded once."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import SupportsFloat

from ..errors import RegressionError, count
from ..exact.given import exact_number, rows_of, same_length, vector
from ..exact.rounding import to_float
from ..exact.scaled import Scaled
from ..textbook import gauss_jordan, metrics

Numbers = Iterable[SupportsFloat]


def invert(matrix: Iterable[Numbers]) -> list[list[float]]:
    """Return the inverse of a square matrix, by Gauss-Jordan elimination on exact fractions.

    >>> invert([[4, 7], [2, 6]])
    [[0.6, -0.7], [-0.2, 0.4]]
    """
    rows = rows_of(matrix, "matrix")
    if len(rows) != len(rows[0]):
        sizes = f"{count(len(rows), 'row')} and {count(len(rows[0]), 'column')}"
        raise RegressionError(f"Only a square matrix has an inverse, and this one has {sizes}.")
    exact = [[exact_number(value, f"matrix[{i}][{j}]") for j, value in enumerate(row)] for i, row in enumerate(rows)]
    return [list(map(to_float, row)) for row in gauss_jordan.invert(exact)]


def rmse(actual: Numbers, predicted: Numbers) -> float:
    """Return the root of the mean squared error.

    >>> rmse([1, 2], [4, 5])
    3.0
    """
    y, sse = _squared_error(actual, predicted)
    return to_float(metrics.rmse(sse, len(y.ints)))


def r_squared(actual: Numbers, predicted: Numbers) -> float:
    """Return 1 - SSE / SST.

    >>> r_squared([1, 2, 3], [1, 2, 4])
    0.5
    """
    y, sse = _squared_error(actual, predicted)
    return defined_r_squared(sse, y.variation())


def defined_r_squared(sse: Fraction, sst: Fraction) -> float:
    if not sst:
        raise RegressionError("R^2 is undefined, since the actual values are constant.")
    return to_float(metrics.r_squared(sse, sst))


def _squared_error(actual: Numbers, predicted: Numbers) -> tuple[Scaled, Fraction]:
    y, y_hat = vector(actual, "actual"), vector(predicted, "predicted")
    same_length(actual=y, predicted=y_hat)
    return y, y.squared_distance(y_hat)


def scatter(x: Numbers, y: Numbers, *, title: str = "", x_label: str = "x", y_label: str = "y") -> str:
    """Return an ASCII plot of the points (x[i], y[i])."""
    from ..render.text import chart
    from ..report.blocks import Chart, quantity

    xs, ys = vector(x, "x"), vector(y, "y")
    same_length(x=xs, y=ys)
    return chart(Chart(title, quantity(x_label, xs), quantity(y_label, ys)))
