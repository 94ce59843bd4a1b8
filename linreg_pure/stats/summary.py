"""Standard errors, intervals and the figures for the whole fit, as R's lm defines them."""

import math
from fractions import Fraction
from typing import NamedTuple, Optional

from ..errors import Notes, listing
from ..exact import ALIAS_SHARE, INTERCEPT, Fit, Y, log, nearest_float, optional_float, root, to_float
from .covariance import CLASSICAL, Covariance, residual_variance
from .tails import t_critical, t_tail
from .tests import f_test


class Coefficient(NamedTuple):
    estimate: float
    std_error: Optional[float] = None
    t: Optional[float] = None
    p: Optional[float] = None
    low: Optional[float] = None
    high: Optional[float] = None
    standardized: Optional[float] = None


class Quality(NamedTuple):
    r2: Optional[float]
    adj_r2: Optional[float]
    rmse: float
    residual_se: Optional[float]
    df: int
    f: Optional[float]
    f_p: Optional[float]
    aic: Optional[float]
    bic: Optional[float]


class Summary(NamedTuple):
    coefficients: dict[str, Coefficient]
    quality: Quality
    level: Fraction  # of the intervals, in percent
    covariance: Optional[Covariance]


def summarise(fit: Fit, covariance: Optional[Covariance], level: Fraction, is_additive: bool = False) -> Summary:
    """Only without powers and interactions can a term move alone, and so have a standardized weight."""
    coefficients = {name: _coefficient(name, fit, covariance, level) for name in fit.weights}
    if is_additive and (sst := fit.sums.variation(Y)):
        for name in coefficients.keys() - {INTERCEPT}:
            standardized = fit.weights[name] * root(fit.sums.variation(name) / sst)
            coefficients[name] = coefficients[name]._replace(standardized=nearest_float(standardized))
    return Summary(coefficients, quality_of(fit, covariance), level, covariance)


def _coefficient(name: str, fit: Fit, covariance: Optional[Covariance], level: Fraction) -> Coefficient:
    """The standard error is the root of the variance, and t counts standard errors from zero."""
    estimate = fit.weights[name]
    if covariance is None:
        return Coefficient(to_float(estimate))
    variance = covariance.matrix.entry(name, name)
    # A cluster's residuals add up to 0 under its own dummy, which leaves nothing to measure an error by.
    if covariance.kind != CLASSICAL and variance * fit.df < ALIAS_SHARE**3 * fit.inverse.entry(name, name) * fit.sse:
        return Coefficient(to_float(estimate))
    error = root(variance)
    t = estimate / error if error else None
    reach = Fraction(t_critical(covariance.df, level)) * error
    p = None if t is None else t_tail(t, covariance.df)
    low, high = to_float(estimate - reach), to_float(estimate + reach)
    return Coefficient(to_float(estimate), to_float(error), optional_float(t), p, low, high)


def quality_of(fit: Fit, covariance: Optional[Covariance]) -> Quality:
    n, p, sst = fit.sums.n, len(fit.weights), fit.variation()
    variance = residual_variance(fit) if fit.df else None
    adjusted = None if variance is None or not sst else fit.r_squared(variance, sst / (n - fit.intercept))
    f = f_p = None
    if covariance and sst:
        _, _, f, f_p = f_test(fit, covariance, [name for name in fit.sums.origins if name != INTERCEPT])
    # -2 times the log-likelihood. The variance counts as one more parameter.
    deviance = n * (log(Fraction(math.tau) * fit.sse / n) + 1) - fit.sums.log_row_weights if fit.sse else None
    return Quality(
        r2=optional_float(fit.r_squared(fit.sse, sst)),
        adj_r2=optional_float(adjusted),
        rmse=to_float(fit.sums.rmse(fit.sse)),
        residual_se=None if variance is None else to_float(root(variance)),
        df=fit.df,
        f=f,
        f_p=f_p,
        aic=None if deviance is None else deviance + 2 * (p + 1),
        bic=None if deviance is None else deviance + math.log(n) * (p + 1),
    )


def note_undefined(fit: Fit, summary: Summary, predictors: int, notes: Notes) -> None:
    """Say which terms were left out, and why any figure is missing."""
    notes.add("Left out as aliased, since earlier terms already hold the same information", fit.aliases)
    if not fit.variation():
        notes.add("The target is constant, so there is no variation to explain, and R^2, t and F are undefined")
    elif fit.df and not fit.sse:
        notes.add("The fit is perfect, so t, p and F are undefined")
        involved = [name for name, weight in fit.weights.items() if weight and name != INTERCEPT]
        if predictors > 1:
            notes.add("The target may be computed from", involved, "If so, leave those out with --ignore.")
    elif summary.covariance and summary.quality.f is None and len(fit.weights) > fit.intercept:
        notes.add("F is undefined, since these standard errors rest on too few clusters or rows to test so many terms")
    if not fit.df:
        notes.add("There are as many terms as rows, so any data would fit, and standard errors are undefined")
    elif summary.covariance and (lacking := [name for name, c in summary.coefficients.items() if c.std_error is None]):
        notes.add(f"The residuals cancel, and leave no standard error, for {listing(lacking, 4)}")
