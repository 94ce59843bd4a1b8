"""--diagnostics: each check, with a sentence that says what it means."""

from __future__ import annotations

import math
from fractions import Fraction
from statistics import NormalDist
from typing import TYPE_CHECKING

from ..errors import listing
from ..exact.scaled import Scaled, from_ratios
from ..inference.diagnostics import Diagnostics, Influence
from ..inference.residuals import Rows
from .plot import Plot, span
from .text import figure, heading, p_clause, paragraph, sections, table

if TYPE_CHECKING:
    from ..result import Result

GRAIN = 10_000  # steps per standard deviation: far finer than a plot can show


def findings(result: Result, found: Diagnostics) -> str:
    steps = result.steps
    sentences = [
        _collinearity(found.vif),
        _neighbours(found.durbin_watson, steps.table.n),
        _spread(found.breusch_pagan_p, steps.options.robust),
        _left_out(found.loo_rmse, result.summary.quality.rmse),
    ]
    worst = sorted(found.vif, key=lambda term: -found.vif[term])[:10]
    parts = [
        "\n".join([heading("Diagnostics"), *(paragraph(sentence, "  - ") for sentence in sentences if sentence)]),
        table([["term", "VIF"], *([term, figure(found.vif[term], 4)] for term in worst)]) if len(worst) > 1 else "",
        _influence(found.influential, steps.table.reader.sheet.place),
    ]
    if steps.fit.sse and not steps.options.no_plot:
        parts += [_against_fitted(result.rows, bool(steps.plan.weights)), _normal_quantiles(result.rows, steps.fit.df)]
    return sections(parts)


def _collinearity(vif: dict[str, float]) -> str:
    if len(vif) < 2:
        return ""
    if high := [term for term, value in vif.items() if value > 5]:
        return f"VIF is over 5 for {listing(high, 6)}: they overlap with others, so their estimates are unsteady."
    return (
        f"The largest VIF is {figure(max(vif.values()), 3)}: the terms overlap little, so each can be read on its own."
    )


def _neighbours(statistic: float | None, n: int) -> str:
    if statistic is None:
        return "The fit is perfect, so there are no residuals to test, and no row stands out."
    meaning = "this is near 2, so there is no sign that one row's error follows from the last"
    if abs(statistic - 2) > max(4 / math.sqrt(n), 0.2):  # beyond two standard errors, and large enough to matter
        pattern = "are alike" if statistic < 2 else "alternate"
        meaning = f"neighbouring rows' errors {pattern}. If the rows are in time order, the standard errors are off"
    return f"Durbin-Watson = {figure(statistic, 3)}: {meaning}."


def _spread(p: float | None, robust: bool) -> str:
    if p is None:
        return "Breusch-Pagan is undefined, since the errors are all one size or there is no predictor."
    advice = "--robust has allowed for that" if robust else "--robust gives standard errors that allow for that"
    meaning = (
        f"the errors' size changes with the predictors. {advice}"
        if p < 0.05
        else "no sign that the errors' size changes"
    )
    return f"Breusch-Pagan {p_clause(p)}: {meaning}."


def _left_out(loo: float | None, rmse: float) -> str:
    if loo is None:
        return "Leave-one-out RMSE is undefined: a row has a term to itself, so the other rows cannot predict it."
    return f"Leave-one-out RMSE = {figure(loo)}: the error to expect on a new row ({figure(rmse)} on fitted rows)."


def _influence(rows: list[Influence], place: str) -> str:
    if not rows:
        return ""
    verdict = (
        "Over 0.5, so check the first for mistakes."
        if rows[0].cooks_d > 0.5
        else "None is over 0.5, so no row dominates."
    )
    cells = [[f"{place} {row.line}", figure(row.leverage, 3), figure(row.cooks_d, 3)] for row in rows]
    opening = paragraph(f"The rows that move the fit most, by Cook's distance. {verdict}", "  ")
    return opening + "\n" + table([["", "leverage", "Cook's distance"], *cells])


def _coarse(values: list[float], unit: Fraction) -> Scaled:
    return Scaled([round(value * GRAIN) for value in values], unit / GRAIN)


def _against_fitted(rows: Rows, weighted: bool) -> str:
    residuals = _coarse(rows.residuals, Fraction(rows.scale))
    plot = Plot(rows.fitted, residuals, y_span=span(residuals, from_ratios([0])))
    plot.curve(lambda x: Scaled([0] * len(x.ints), x.unit), "zero")
    title = "Residuals against fitted: a bend or a funnel is a pattern the model misses"
    return plot.text(title, "fitted", "weighted " * weighted + "residual")


def _normal_quantiles(rows: Rows, df: int) -> str:
    """Plot each r / (s * sqrt(1 - h)), in order, against where normal errors would put it."""
    variance = len(rows.residuals) / df
    ordered = sorted(r / math.sqrt(variance * rest) for r, rest in zip(rows.residuals, rows.remainders) if rest)
    n, quantile = len(ordered), NormalDist().inv_cdf
    x = _coarse([quantile((i + 0.5) / n) for i in range(n)], Fraction(1))
    y = _coarse(ordered, Fraction(1))
    plot = Plot(x, y, y_span=span(x, y))
    plot.curve(lambda x: x, "normal errors")
    return plot.text(
        "Normal Q-Q: points far off the line mean errors that are not normal",
        "normal quantile",
        "standardised residual",
    )
