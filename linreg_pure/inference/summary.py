"""Standard errors, intervals and the figures for the whole fit, as R's lm defines them."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..exact.scaled import Scaled, precision, to_decimal, to_float
from ..exact.solver import ZERO, Solution
from ..fitting import Fit
from ..textbook import metrics
from ..textbook.matrix import Matrix
from .tails import f_tail, t_critical, t_tail


class Coefficient(NamedTuple):
    estimate: float
    std_error: float | None = None
    t: float | None = None
    p: float | None = None
    low: float | None = None
    high: float | None = None


class Quality(NamedTuple):
    r2: float | None
    adj_r2: float | None
    rmse: float
    residual_se: float | None
    df: int
    f: float | None
    f_p: float | None
    aic: float | None
    bic: float | None


class Summary(NamedTuple):
    coefficients: dict[str, Coefficient]
    quality: Quality
    intercept: bool


def optional_float(value: Decimal | None) -> float | None:
    return None if value is None else to_float(value)


def residual_variance(fit: Fit) -> Decimal | None:
    """Return s^2 = SSE / df."""
    with precision(fit.solution.digits):
        return fit.sse / fit.df if fit.df else None


def classical_covariance(fit: Fit) -> Matrix:
    """Return the covariance of the weights, s^2 (X^T X)^-1. It is empty if s^2 is undefined."""
    variance = residual_variance(fit)
    with precision(fit.solution.digits):
        return [] if variance is None else [[variance * value for value in row] for row in fit.solution.inverse]


def summarise(fit: Fit, covariance: Matrix) -> Summary:
    names, weights = fit.problem.X.names, fit.solution.weights
    with precision(fit.solution.digits):
        coefficients = {
            names[j]: _coefficient(weights[j], covariance[j][j] if covariance else None, fit.df)
            for j in fit.solution.kept
        }
        return Summary(coefficients, _quality(fit), fit.problem.intercept)


def _coefficient(estimate: Decimal, variance: Decimal | None, df: int) -> Coefficient:
    """The standard error is the root of the variance, and t counts standard errors from zero."""
    if variance is None:
        return Coefficient(to_float(estimate))
    error = max(variance, ZERO).sqrt()
    t = estimate / error if error else None
    reach = Decimal(t_critical(df)) * error
    p = None if t is None else t_tail(t, df)
    low, high = to_float(estimate - reach), to_float(estimate + reach)
    return Coefficient(to_float(estimate), to_float(error), optional_float(t), p, low, high)


def share_explained(sse: Decimal, sst: Fraction, solution: Solution) -> Decimal | None:
    """Return R^2, or None if there is no variation to explain."""
    return _unless_rounding(metrics.r_squared(sse, to_decimal(sst)), solution) if sst else None


def _unless_rounding(share: Decimal, solution: Solution) -> Decimal:
    return share if abs(share) > solution.noise else ZERO


def _quality(fit: Fit) -> Quality:
    sums, sse, df, intercept = fit.sums, fit.sse, fit.df, fit.problem.intercept
    n, p = sums.n, len(fit.solution.kept)
    sst = fit.variation(-1)
    r2 = share_explained(sse, sst, fit.solution)
    variance = residual_variance(fit)
    adjusted = f = None
    if r2 is not None and variance is not None:
        adjusted = _unless_rounding(1 - variance / to_decimal(sst / (n - intercept)), fit.solution)
        if variance and p > intercept:
            f = r2 * to_decimal(sst) / (p - intercept) / variance
    deviance = _deviance(sse, n, fit.problem.row_weights) if sse else None
    return Quality(
        r2=optional_float(r2),
        adj_r2=optional_float(adjusted),
        rmse=to_float(sums.rmse(sse)),
        residual_se=None if variance is None else to_float(variance.sqrt()),
        df=df,
        f=optional_float(f),
        f_p=None if f is None else f_tail(f, p - intercept, df),
        aic=None if deviance is None else deviance + 2 * (p + 1),  # the variance is a parameter too
        bic=None if deviance is None else deviance + math.log(n) * (p + 1),
    )


def _deviance(sse: Decimal, n: int, weights: Scaled | None) -> float:
    """Return -2 times the log-likelihood: n (ln(2 pi SSE / n) + 1) - sum(ln(weight))."""
    log_weights = math.fsum(map(math.log, weights.floats())) if weights else 0
    with precision(25):
        return n * float((Decimal(math.tau) * sse / n).ln() + 1) - log_weights
