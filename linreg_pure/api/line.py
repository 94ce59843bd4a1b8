"""fit_line: the one-predictor loops, for numbers from Python."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsFloat, overload

from ..errors import RegressionError
from ..exact.given import as_column, exact_number, same_length, vector
from ..exact.line import exact_line
from ..exact.rounding import to_float
from ..textbook import simple


class Line:
    """The line y = slope * x + intercept. r2 is None if y never varies."""

    def __init__(self, working: simple.Working, sst: Fraction) -> None:
        self._m, self._c = working.m, working.c
        self.slope = to_float(working.m)
        self.intercept = to_float(working.c)
        self.r2 = to_float(simple.explained_variation(working.m, working.s1) / sst) if sst else None

    @overload
    def predict(self, x: Iterable[SupportsFloat]) -> list[float]: ...

    @overload
    def predict(self, x: SupportsFloat) -> float: ...

    def predict(self, x: Any) -> float | list[float]:
        """Return the height of the line at x, or a list of heights for a list of xs."""
        if isinstance(x, Iterable) and not isinstance(x, str) and getattr(x, "ndim", None) != 0:
            return [self._height(value) for value in as_column(x, "x")]
        return self._height(x)

    def _height(self, x: Any) -> float:
        return to_float(simple.predict(self._m, self._c, exact_number(x, "x")))

    def __repr__(self) -> str:
        return f"Line(slope={self.slope!r}, intercept={self.intercept!r}, r2={self.r2!r})"


def fit_line(x: Iterable[SupportsFloat], y: Iterable[SupportsFloat]) -> Line:
    """Return the least-squares line through the points (x[i], y[i]).

    >>> line = fit_line([1, 2, 3, 4, 5], [3, 4, 2, 4, 5])
    >>> line.slope, line.intercept, line.predict(7)
    (0.4, 2.4, 5.2)
    """
    xs, ys = vector(x, "x"), vector(y, "y")
    same_length(x=xs, y=ys)
    if all(value == xs.ints[0] for value in xs.ints):
        raise RegressionError("x is constant, and a line needs at least 2 different values of x.")
    return Line(exact_line(xs, ys), ys.variation())
