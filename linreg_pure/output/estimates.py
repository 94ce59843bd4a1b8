"""The table of estimates, and the figures for the whole fit."""

from __future__ import annotations

from collections.abc import Mapping

from ..errors import count
from ..exact.design import INTERCEPT
from ..inference.summary import Summary
from .text import figure, p_clause, p_value, paragraph, sections, share, table, unbroken

MOST_TERMS = 50


def estimates(summary: Summary) -> str:
    return sections([coefficient_table(summary), fit_figures(summary)])


def equation(target: str, weights: Mapping[str, float]) -> str:
    """Return the fit as an equation, with the intercept last, as in y = m * x + c.

    >>> print(equation("y", {"(intercept)": -2.4, "x": 0.4}))
      y = 0.4 * x - 2.4
    """
    parts: list[str] = []
    for name in sorted(weights, key=lambda name: name == INTERCEPT):
        factor = "" if name == INTERCEPT else f" * [{name}]" if "=" in name else f" * {name}"
        sign = ("- " if weights[name] < 0 else "+ ") if parts else "-" * (weights[name] < 0)
        parts.append(unbroken(sign + figure(abs(weights[name])) + factor))
    return paragraph(f"{target} = {' '.join(parts) or 0}", "  ", "      ")


def coefficient_table(summary: Summary) -> str:
    """A long table keeps the intercept and the terms that stand out most, in their order."""
    coefficients = summary.coefficients
    ranked = sorted(coefficients, key=lambda name: (name != INTERCEPT, -abs(coefficients[name].t or 0)))
    shown = set(ranked if len(ranked) <= MOST_TERMS else ranked[: MOST_TERMS // 2])
    rows = [["term", "estimate", "std error", "t", "p", "95% low", "95% high"]]
    rows += [
        [name, figure(c.estimate), figure(c.std_error, 4), figure(c.t, 3), p_value(c.p), *_interval(c.low, c.high)]
        for name, c in coefficients.items()
        if name in shown
    ]
    if len(shown) == len(ranked):
        return table(rows)
    more = f"... and {count(len(ranked) - len(shown), 'more term')}, with a smaller |t|. --json lists them all."
    return table(rows) + "\n" + paragraph(more, "  ")


def _interval(low: float | None, high: float | None) -> list[str]:
    digits = next((digits for digits in range(4, 7) if figure(low, digits) != figure(high, digits)), 6)
    return [figure(low, digits), figure(high, digits)]


def fit_figures(summary: Summary) -> str:
    q = summary.quality
    r2 = "R^2" if summary.intercept else "Uncentred R^2"
    lines = [
        f"{r2} = {share(q.r2)} (adjusted {share(q.adj_r2)}), RMSE = {figure(q.rmse)}",
        f"Residual standard error = {figure(q.residual_se)} on {count(q.df, 'degree')} of freedom",
    ]
    if q.f is not None:
        terms = len(summary.coefficients) - summary.intercept
        lines.append(f"F = {figure(q.f, 4)} on {terms:,} and {q.df:,} degrees of freedom, {p_clause(q.f_p)}")
    return "\n".join(paragraph(line, "  ") for line in lines)
