"""Checks of the assumptions behind the standard errors, and of the rows that sway the fit."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

from ..exact.scaled import from_binary, precision, to_decimal, to_float
from ..exact.solver import solve
from ..exact.sums import sums_by_part
from ..fitting import Fit
from .residuals import Rows
from .summary import share_explained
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
    influential: list[Influence]

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "influential": [row._asdict() for row in self.influential]}


def diagnose(fit: Fit, rows: Rows, line_of: Callable[[int], int]) -> Diagnostics:
    distances = cooks_distances(fit, rows)
    top = heapq.nlargest(3, distances, key=distances.__getitem__)
    return Diagnostics(
        vif=variance_inflation(fit),
        durbin_watson=durbin_watson(rows.residuals) if fit.sse else None,
        breusch_pagan_p=breusch_pagan(fit, rows.residuals) if fit.sse else None,
        loo_rmse=leave_one_out_rmse(fit, rows),
        influential=[Influence(line_of(i), rows.leverages[i], distances[i]) for i in top],
    )


def variance_inflation(fit: Fit) -> dict[str, float]:
    """Return 1 / (1 - R^2) for each term against the others: its diagonal of the inverse, times its variation."""
    names, inverse = fit.problem.X.names, fit.solution.inverse
    with precision(fit.solution.digits):
        return {names[j]: to_float(inverse[j][j] * to_decimal(fit.variation(j))) for j in fit.solution.kept if j}


def durbin_watson(residuals: list[float]) -> float:
    """Return sum((r[i] - r[i - 1])^2) / sum(r^2), which is near 2 if neighbouring errors are unrelated.

    >>> durbin_watson([1, -1, 1, -1])
    3.0
    """
    return math.fsum((b - a) ** 2 for a, b in zip(residuals, residuals[1:])) / math.fsum(r * r for r in residuals)


def breusch_pagan(fit: Fit, residuals: list[float]) -> float | None:
    """Return the p-value of Koenker's test: n R^2, from a fit of the squared residuals on X, is chi-square."""
    X = fit.problem.X
    [sums] = sums_by_part(X, from_binary([r * r for r in residuals]), None, [range(X.n)])
    solution = solve(sums, X.measured, intercept=True, with_inverse=False)
    with precision(solution.digits):
        r2 = share_explained(solution.squared_error(sums), sums.variation(-1), solution)
        df = len(solution.kept) - 1
        return chi_square_tail(X.n * r2, df) if r2 is not None and df else None


def leave_one_out_rmse(fit: Fit, rows: Rows) -> float | None:
    """Return the RMSE of predicting each row from a fit to all the others."""
    errors = rows.left_out()
    if errors is None:
        return None
    with precision(30):
        sse = Decimal(math.fsum(error * error for error in errors)) * rows.scale**2
    return to_float(fit.sums.rmse(sse))


def cooks_distances(fit: Fit, rows: Rows) -> dict[int, float]:
    """Return how far each row moves the fit: r^2 h / (p s^2 (1 - h)^2)."""
    p = len(fit.solution.kept)
    if not fit.sse or not p:
        return {}
    variance = fit.sums.n / fit.df  # s^2, on the residuals' scale
    return {
        i: (r / rest) ** 2 * h / (p * variance)
        for i, (r, h, rest) in enumerate(zip(rows.residuals, rows.leverages, rows.remainders))
        if rest
    }
