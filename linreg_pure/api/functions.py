"""The textbook's formulas for numbers from Python: checked, computed exactly, and rounded once."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, SupportsFloat

from ..errors import RegressionError, count
from ..exact import Scaled, exact_line, to_float
from ..exact.given import as_column, as_list, exact_number, rows_of, same_length, vector
from ..textbook import gauss_jordan, metrics, simple

Numbers = Iterable[SupportsFloat]


class Line:
    """The line y = slope * x + intercept. r2 is None if y never varies."""

    def __init__(self, working: simple.Working, sst: Fraction) -> None:
        self._m, self._c = working.m, working.c
        self.slope = to_float(working.m)
        self.intercept = to_float(working.c)
        self.r2 = to_float(simple.explained_variation(working.m, working.s1) / sst) if sst else None

    def predict(self, x: Any) -> Any:
        """Return the height of the line at x, or a list of heights for a list of xs."""
        if isinstance(x, Iterable) and not isinstance(x, str) and getattr(x, "ndim", None) != 0:
            return [self._height(value) for value in as_column(x, "x")]
        return self._height(x)

    def _height(self, x: Any) -> float:
        return to_float(simple.predict(self._m, self._c, exact_number(x, "x")))

    def __repr__(self) -> str:
        return f"Line(slope={self.slope!r}, intercept={self.intercept!r}, r2={self.r2!r})"


def fit_line(x: Numbers, y: Numbers) -> Line:
    """Return the least-squares line through the points (x[i], y[i]).

    >>> line = fit_line([1, 2, 3, 4, 5], [3, 4, 2, 4, 5])
    >>> line.slope, line.intercept, line.predict(7)
    (0.4, 2.4, 5.2)
    """
    xs, ys = _points(x, y)
    if all(value == xs.ints[0] for value in xs.ints):
        raise RegressionError("x is constant, and a line needs at least 2 different values of x.")
    return Line(exact_line(xs, ys), ys.variation())


def invert(matrix: Iterable[Numbers]) -> list[list[float]]:
    """Return the inverse of a square matrix, by Gauss-Jordan elimination on exact fractions."""
    rows = rows_of(matrix, "matrix")
    if len(rows) != len(rows[0]):
        sizes = f"{count(len(rows), 'row')} and {count(len(rows[0]), 'column')}"
        raise RegressionError(f"Only a square matrix has an inverse, and this one has {sizes}.")
    exact = [[exact_number(value, f"matrix[{i}][{j}]") for j, value in enumerate(row)] for i, row in enumerate(rows)]
    return [list(map(to_float, row)) for row in gauss_jordan.invert(exact)]


def rmse(actual: Numbers, predicted: Numbers) -> float:
    """Return the root of the mean squared error."""
    y, sse = _squared_error(actual, predicted)
    return to_float(metrics.rmse(sse, len(y.ints)))


def r_squared(actual: Numbers, predicted: Numbers) -> float:
    """Return 1 - SSE / SST."""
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


def scatter(
    x: Numbers, y: Numbers, *, title: str = "", x_label: str = "x", y_label: str = "y",
    line: Any = None, second: Any = None,
) -> str:  # fmt: skip
    """Return an ASCII plot of the points (x[i], y[i]). `line` is a Line or (m, c), and `second` is more (x, y)."""
    from ..render.text import plot
    from ..report.blocks import Chart, Series, extent, straight

    points, curves = [Series(y_label, *_points(x, y))], []
    if second is not None:
        points.append(Series("second series", *_points(*_pair(second, "second", "(x, y)"))))
    across = extent(x_label, *(series.x for series in points))
    if line is not None:
        given = (line.slope, line.intercept) if hasattr(line, "slope") else _pair(line, "line", "(slope, intercept)")
        m, c = (exact_number(value, "line") for value in given)
        curves.append(straight("line", across.span, [simple.predict(m, c, end) for end in across.span]))
    return plot(Chart(title, across, extent(y_label, *(series.y for series in points + curves)), points, curves))


def _pair(given: Any, name: str, form: str) -> Sequence[Any]:
    if len(items := as_list(given, name)) != 2:
        raise RegressionError(f"{name} must be a pair, {form}.")
    return items


def _points(x: Numbers, y: Numbers) -> tuple[Scaled, Scaled]:
    xs, ys = vector(x, "x"), vector(y, "y")
    same_length(x=xs, y=ys)
    return xs, ys
