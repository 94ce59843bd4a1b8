"""Checks of the assumptions behind the standard errors, and of the rows that sway the fit."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from operator import mul, sub
from typing import NamedTuple

from ..exact.design import INTERCEPT
from ..exact.fit import Fit, solve
from ..exact.rounding import to_float
from ..exact.scaled import from_binary
from ..exact.sums import Sample
from .residuals import Residuals
from .tails import chi_square_tail


class Influence(NamedTuple):
    line: int
    leverage: float
    cooks_d: float


class Diagnostics(NamedTuple):
    vif: dict[str, float]
    durbin_watson: float | None
    breusch_pagan_p: float | None
    loo_rmse: float | None
    influential: dict[int, Influence]  # by row


def diagnose(rows: Residuals, line_of: Callable[[int], int], is_filled: bool) -> Diagnostics:
    fit, distances = rows.fit, rows.cooks_distances()
    top = heapq.nlargest(3, ((distance, -row) for row, distance in enumerate(distances) if distance is not None))
    return Diagnostics(
        vif=variance_inflation(fit),
        durbin_watson=durbin_watson(rows.scaled) if fit.sse else None,
        breusch_pagan_p=breusch_pagan(rows) if fit.sse and not is_filled else None,
        loo_rmse=rows.leave_one_out_rmse(),
        influential={-i: Influence(line_of(-i), to_float(rows.leverages.at(-i)), distance) for distance, i in top},
    )


def variance_inflation(fit: Fit) -> dict[str, float]:
    """Return 1 / (1 - R^2) for each term against the others: its diagonal of the inverse, times its variation."""
    names = [name for name in fit.weights if name != INTERCEPT]
    return {name: to_float(fit.inverse.entry(name, name) * fit.variation(name)) for name in names}


def durbin_watson(residuals: list[float]) -> float:
    """Return sum((r[i] - r[i - 1])^2) / sum(r^2), which is near 2 if neighbouring errors are unrelated.

    >>> durbin_watson([1, -1, 1, -1])
    3.0
    """
    steps = list(map(sub, residuals[1:], residuals))
    return math.fsum(map(mul, steps, steps)) / math.fsum(map(mul, residuals, residuals))


def durbin_watson_bounds(n: int, p: int) -> tuple[float, float]:
    """Return the 5% bounds of Durbin and Watson's table, by the normal approximation.

    Below the first, errors are related whatever X is. Above the second there is no sign of it. The
    statistic is an average of n - p of the numbers 2 - 2 cos(pi j / n): at the extremes, the lowest or the highest.

    >>> [round(bound, 1) for bound in durbin_watson_bounds(20, 2)]  # the table has 1.20 and 1.41
    [1.2, 1.4]
    """
    bounds, df = [], n - p
    for unused in (range(n - p + 1, n), range(1, p)):
        left_out = [2 - 2 * math.cos(math.pi * j / n) for j in unused]
        mean = (2 * (n - 1) - sum(left_out)) / df
        squares = 2 * (3 * n - 4) - sum(value * value for value in left_out)
        bounds.append(mean - 1.645 * math.sqrt(max(2 * (squares - df * mean * mean), 0) / (df * (df + 2))))
    return bounds[0], bounds[1]


def breusch_pagan(rows: Residuals) -> float | None:
    """Return the p-value of Koenker's test: n R^2, from a fit of the squared residuals on X, is chi-square."""
    squares = from_binary(list(map(mul, rows.scaled, rows.scaled)))
    fit = solve(Sample(rows.sample.X, squares).sums(), intercept=True, with_inverse=False)
    r2, df = fit.r_squared(fit.sse, fit.variation()), len(fit.weights) - 1
    return chi_square_tail(fit.sums.n * r2, df) if r2 is not None and df else None
