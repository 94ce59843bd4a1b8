"""Each row's residual, leverage and influence."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Optional

from ..exact import Fit, Sample, Scaled, ends, root, to_float

MOST_ROWS = 2000  # that a plot or a check of the errors looks at
GOLDEN = 0.6180339887498949


def some_rows(n: int, *columns: Scaled, most: int = MOST_ROWS) -> Sequence[int]:
    """Return all n rows or, if they are many, an even spread that follows no cycle, with each column's extremes."""
    if n <= most:
        return range(n)
    spread = {int((i + i * GOLDEN % 1) * n / most) for i in range(most)}
    return sorted(spread.union(column.ints.index(end) for column in columns for end in ends(column.ints)))


class Residuals:
    """Each figure takes a pass over the rows, so it is worked out when it is first wanted."""

    def __init__(self, sample: Sample, fit: Fit) -> None:
        self.sample, self.fit = sample, fit
        self.scale = root(fit.sse / fit.sums.n) or Fraction(1)

    def take(self, rows: Sequence[int]) -> "Residuals":
        return self if rows == range(self.sample.X.n) else Residuals(self.sample.take(rows), self.fit)

    @cached_property
    def fitted(self) -> Scaled:
        return self.sample.X.predict(self.fit.weights)

    @cached_property
    def errors(self) -> Scaled:
        return self.sample.y.minus(self.fitted)

    @cached_property
    def scaled(self) -> list[float]:
        """Return sqrt(row_weight) * (y - y_hat) / scale. These are near 1, so their squares cannot overflow."""
        ints, unit = self.errors
        errors = Scaled(ints, unit / self.scale).floats(self.fit.zero / self.scale)
        return self.times_root_row_weights(errors) if self.fit.sse else [0.0] * len(errors)

    def times_root_row_weights(self, values: list[float]) -> list[float]:
        row_weights = self.sample.row_weights
        return list(map(mul, values, map(math.sqrt, row_weights.floats()))) if row_weights else values

    @cached_property
    def leverages(self) -> Scaled:
        """Return h = x^T (X^T X)^-1 x: how much a row's own y moves its fitted value."""
        h, row_weights = self.sample.X.quadratic(self.fit.inverse), self.sample.row_weights
        return h.times(row_weights) if row_weights else h

    @cached_property
    def remainders(self) -> list[float]:
        """Return 1 - h. It is 0 for a row that has a term to itself."""
        return self.leverages.from_one()

    @cached_property
    def left_out(self) -> Optional[list[float]]:
        """Return each row's scaled residual in a fit without it, r / (1 - h). There is none where h = 1."""
        return [r / rest for r, rest in zip(self.scaled, self.remainders)] if all(self.remainders) else None

    def leave_one_out_rmse(self) -> Optional[float]:
        """Return the RMSE of predicting each row from a fit to all the others."""
        if self.left_out is None:
            return None
        return to_float(self.fit.sums.rmse(Fraction(math.fsum(map(mul, self.left_out, self.left_out))) * self.scale**2))

    def studentized(self) -> list[Optional[float]]:
        """Return each residual over its standard error in a fit without its row, as R's rstudent does."""
        n, df = self.fit.sums.n, self.fit.df - 1  # on this scale, the SSE is n
        sizes = (n * rest - r * r for r, rest in zip(self.scaled, self.remainders))
        is_defined = df > 0 and self.fit.sse
        rows = zip(self.scaled, sizes)
        return [r * math.sqrt(df / size) if is_defined and size > 1e-13 else None for r, size in rows]

    def cooks_distances(self) -> list[Optional[float]]:
        """Return how far each row moves the fit: r^2 h / (p s^2 (1 - h)^2)."""
        fit = self.fit
        if not (fit.sse and fit.weights):
            return [None] * fit.sums.n
        p_variance = len(fit.weights) * (fit.sums.n / fit.df)  # s^2 is n / df on the residuals' scale
        rows = zip(self.scaled, self.leverages.floats(), self.remainders)
        return [(r / rest) ** 2 * h / p_variance if rest else None for r, h, rest in rows]
