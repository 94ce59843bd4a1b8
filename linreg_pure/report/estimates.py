"""The equation, the table of estimates, and the figures for the whole fit."""

import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Optional

from ..errors import count
from ..exact import INTERCEPT, Fit, Sample, figure, to_digits
from ..stats.summary import Summary
from .blocks import Block, Paragraph, Table, unbroken
from .phrases import one_decimal, p_clause, p_value, percent, share

MOST_TERMS = 50  # a longer table is cut to half of this


def digits_to_use(fit: Fit, sample: Sample) -> int:
    """Return how many digits of each weight give the model's predictions to 4 digits, across the fitted range."""
    largest = {name: size for block in sample.X.blocks for size in [block.largest * block.unit] for name in block.names}
    low, high = sample.y.span()
    # Near zero no number of digits would do, so a hundredth of the range stands in for the smallest prediction.
    smallest = min(max(low, -high, (high - low) / 100), (high - low) * 100) or abs(high)
    terms = [fit.sums.origins[name].term for name in fit.weights]
    for digits in range(6, fit.digits):
        errors: dict[str, Fraction] = {}  # a row has only one of a category's dummies
        for term, (name, w) in zip(terms, fit.weights.items()):
            errors[term] = max(errors.get(term, Fraction(0)), abs(Fraction(to_digits(w, digits)) - w) * largest[name])
        if 20_000 * sum(errors.values()) <= smallest:
            return digits
    return fit.digits


def equation(target: str, weights: Mapping[str, Fraction], digits: int) -> Paragraph:
    """Return the fit as an equation, with the intercept last, as in y = m * x + c."""
    parts: list[str] = []
    for name in sorted(weights, key=lambda name: name == INTERCEPT):
        is_loose = re.search(r"[^\s(][-+/<>]\S", re.sub(r"\(.*\)", "_", name)) or name.startswith("-")
        factor = f" * [{name}]" if "=" in name else f" * ({name})" if is_loose else f" * {name}"
        sign = ("- " if weights[name] < 0 else "+ ") if parts else "-" if weights[name] < 0 else ""
        parts.append(unbroken(sign + figure(abs(weights[name]), digits) + ("" if name == INTERCEPT else factor)))
    return Paragraph([f"{target} = {' '.join(parts) or 0}"], "equation")


def terms_to_show(fit: Fit, summary: Summary, most: int = MOST_TERMS) -> list[str]:
    """A list that must be cut loses dummies first, those of the largest category before the others."""
    origins, names = fit.sums.origins, list(fit.weights)
    if len(names) <= most:
        return names
    sizes = Counter(origins[name].term for name in names)

    def importance(name: str) -> tuple[int, float]:
        t = summary.coefficients[name].t if name in summary.coefficients else None
        return (sizes[origins[name].term] if origins[name].dummy else -(name == INTERCEPT)), -abs(t or 0)

    plain = sum(not origins[name].dummy for name in names)
    shown = set(sorted(names, key=importance)[: max(most // 2, min(plain, most))])
    return [name for name in names if name in shown]


def estimates(fit: Fit, summary: Summary, digits: int = 6) -> list[Block]:
    names, level = terms_to_show(fit, summary), percent(summary.level)
    rows = [["term", "estimate", "std error", "t", "p", f"{level} low", f"{level} high"]]
    for name in names:
        c = summary.coefficients[name]
        estimate = figure(fit.weights[name], digits)
        rows.append([name, estimate, figure(c.std_error, 4), figure(c.t, 3), p_value(c.p), *_interval(c.low, c.high)])
    if all(c.std_error is None for c in summary.coefficients.values()):
        rows = [row[:2] for row in rows]
    more = len(fit.weights) - len(names)
    hidden = "dummies" if all(fit.sums.origins[name].dummy for name in fit.weights.keys() - names) else "terms"
    footer = f"... and {more:,} more {hidden}. --json lists them all, and --anova tests each category whole."
    return [Table(rows, footer=footer if more else ""), _fit_figures(fit, summary)]


def _interval(low: Optional[float], high: Optional[float]) -> list[str]:
    digits = next((digits for digits in range(4, 7) if figure(low, digits) != figure(high, digits)), 6)
    return [figure(low, digits), figure(high, digits)]


def _fit_figures(fit: Fit, summary: Summary) -> Paragraph:
    q, r2 = summary.quality, "R^2" if fit.intercept else "Uncentred R^2"
    aic = "" if q.aic is None else f", AIC = {one_decimal(q.aic)}"
    lines = [
        f"{r2} = {share(q.r2)} (adjusted {share(q.adj_r2)}){aic}, RMSE = {figure(q.rmse)}",
        f"Residual standard error = {figure(q.residual_se)} on {count(q.df, 'degree')} of freedom",
    ]
    if q.f is not None and summary.covariance:
        terms, df = len(fit.weights) - fit.intercept, summary.covariance.df
        lines.append(f"F = {figure(q.f, 4)} on {terms:,} and {df:,} degrees of freedom, {p_clause(q.f_p)}")
    return Paragraph(lines)
