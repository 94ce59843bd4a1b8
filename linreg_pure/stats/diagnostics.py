"""Checks of the assumptions behind the standard errors, and of the rows that sway the fit."""

import heapq
import math
from operator import mul, sub
from typing import NamedTuple, Optional

from ..exact import INTERCEPT, Fit, Sample, from_binary, inflation, solve, to_float
from ..prepare.clean import has_gaps
from ..prepare.terms import Formula, Term, name_of
from ..reading.table import Table
from .residuals import Residuals
from .tails import chi_square_tail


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
    kept = {name: columns_kept(fit, terms) for name, terms in formula.as_written.items()}
    return Diagnostics(
        vif={name: to_float(inflation(fit, [name])) for name in fit.weights if name != INTERCEPT},
        gvif={name: to_float(inflation(fit, columns)) for name, columns in kept.items() if columns},
        durbin_watson=durbin_watson(rows.scaled) if fit.sse else None,
        breusch_pagan_p=breusch_pagan(rows) if fit.sse and not has_gaps(table, formula) else None,
        loo_rmse=rows.leave_one_out_rmse(),
        influential={-i: Influence(table.line(-i), to_float(rows.leverages.at(-i)), distance) for distance, i in top},
    )


def columns_kept(fit: Fit, terms: list[Term]) -> list[str]:
    return [name for name in fit.sums.columns_of(map(name_of, terms)) if name in fit.weights]


def durbin_watson(residuals: list[float]) -> float:
    """Return sum((r[i] - r[i - 1])^2) / sum(r^2), which is near 2 if neighbouring errors are unrelated.

    >>> durbin_watson([1, -1, 1, -1])
    3.0
    """
    steps = list(map(sub, residuals[1:], residuals))
    return math.fsum(map(mul, steps, steps)) / math.fsum(map(mul, residuals, residuals))


def breusch_pagan(rows: Residuals) -> Optional[float]:
    """Return the p-value of Koenker's test: n R^2, from a fit of the squared residuals on X, is chi-square."""
    squares = from_binary(list(map(mul, rows.scaled, rows.scaled)))
    fit = solve(Sample(rows.sample.X, squares).sums(), intercept=True, with_inverse=False)
    r2, df = fit.r_squared(fit.sse, fit.variation()), len(fit.weights) - 1
    return chi_square_tail(fit.sums.n * r2, df) if r2 is not None and df else None
