"""Each row's residual, leverage and influence, and the checks of --diagnostics that are made of them."""

import heapq
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul, sub
from typing import NamedTuple, Optional

from ..exact import INTERCEPT, Fit, Sample, Scaled, ends, from_binary, inflation, root, solve, to_float
from ..prepare.clean import has_gaps
from ..prepare.terms import Formula, name_of
from ..reading.table import Table
from .tails import chi_square_tail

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

    def __init__(self, sample: Sample, fit: Fit, rows: Sequence[int] = ()) -> None:
        self.sample, self.fit, self.rows = sample, fit, rows or range(sample.X.n)
        self.scale = root(fit.sse / fit.sums.n) or Fraction(1)

    def take(self, rows: Sequence[int]) -> "Residuals":
        return self if rows == range(self.sample.X.n) else Residuals(self.sample.take(rows), self.fit, rows)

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
        X, _, row_weights = self.sample
        h = X.coarse(self.fit.inverse).quadratic(self.fit.inverse)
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


class Influence(NamedTuple):
    line: int
    leverage: float
    cooks_d: float


class Diagnostics(NamedTuple):
    vif: dict[str, float]  # of each column of X: 1 / (1 - R^2) against the others
    gvif: dict[str, float]  # the same for each term of the formula, with all its columns together
    durbin_watson: Optional[float]
    breusch_pagan_p: Optional[float]
    loo_rmse: Optional[float]
    influential: dict[int, Influence]  # by row


def diagnose(rows: Residuals, table: Table, formula: Formula) -> Diagnostics:
    fit, distances = rows.fit, rows.cooks_distances()
    top = heapq.nlargest(3, ((distance, -row) for row, distance in enumerate(distances) if distance is not None))
    fitted = fit.sums.cut(fit.weights)
    kept = {name: fitted.columns_of(map(name_of, terms)) for name, terms in formula.as_written.items()}
    return Diagnostics(
        vif={name: to_float(inflation(fit, [name])) for name in fit.weights if name != INTERCEPT},
        gvif={name: to_float(inflation(fit, columns)) for name, columns in kept.items() if columns},
        durbin_watson=durbin_watson(rows.scaled) if fit.sse else None,
        breusch_pagan_p=breusch_pagan(rows) if fit.sse and not has_gaps(table, formula) else None,
        loo_rmse=rows.leave_one_out_rmse(),
        influential={-i: Influence(table.line(-i), to_float(rows.leverages.at(-i)), distance) for distance, i in top},
    )


def durbin_watson(residuals: list[float]) -> float:
    """Return sum((r[i] - r[i - 1])^2) / sum(r^2), which is near 2 if neighbouring errors are unrelated."""
    steps = list(map(sub, residuals[1:], residuals))
    return math.fsum(map(mul, steps, steps)) / math.fsum(map(mul, residuals, residuals))


def breusch_pagan(rows: Residuals) -> Optional[float]:
    """Return the p-value of Koenker's test: n R^2, from a fit of the squared residuals on X, is chi-square."""
    squares = from_binary(list(map(mul, rows.scaled, rows.scaled)))
    fit = solve(Sample(rows.sample.X, squares).sums(), intercept=True, with_inverse=False)
    r2, df = fit.r_squared(fit.sse, fit.variation()), len(fit.weights) - 1
    return chi_square_tail(fit.sums.n * r2, df) if r2 is not None and df else None
