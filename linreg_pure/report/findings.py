"""--diagnostics: each check, with a sentence that says what it means."""

from __future__ import annotations

import math
from fractions import Fraction
from statistics import NormalDist

from ..errors import listing
from ..exact.rounding import figure
from ..exact.scaled import Scaled
from ..pipeline import Run
from ..prepare.clean import has_gaps
from ..stats.covariance import CLASSICAL
from ..stats.diagnostics import Diagnostics, Influence, durbin_watson_bounds
from ..stats.residuals import Residuals
from .blocks import Block, Chart, Heading, Series, Table, extent, items, straight
from .phrases import p_clause

GRAIN = 10_000  # steps per standard deviation: far finer than a plot can show
SLIGHT = 0.2  # a Durbin-Watson this near to 2 changes a standard error by a tenth at most

Labels = list[tuple[int, str]]


def findings(run: Run, found: Diagnostics, charts: bool) -> list[Block]:
    fit, place = run.fit, run.table.places.word
    is_allowed_for = bool(run.covariance and run.covariance.kind != CLASSICAL)
    sentences = [
        _collinearity(found.vif),
        _neighbours(found.durbin_watson, fit.sums.n, len(fit.weights)),
        "" if has_gaps(run.table, run.plan.formula) else _spread(found.breusch_pagan_p, is_allowed_for),
        _left_out(found.loo_rmse, run.summary.quality.rmse),
    ]
    blocks: list[Block] = [Heading("Diagnostics"), items(list(filter(None, sentences)))]
    worst = sorted(found.vif, key=lambda term: -found.vif[term])[:10]
    if len(worst) > 1:
        blocks.append(Table([["term", "VIF"], *([term, figure(found.vif[term], 4)] for term in worst)]))
    if found.influential:
        blocks.append(_influence(list(found.influential.values()), place))
    if fit.sse and charts:
        labels = [(row, f"{place} {influence.line}") for row, influence in found.influential.items()]
        blocks += [_against_fitted(run.residuals, labels), _normal_quantiles(run.residuals, labels)]
    return blocks


def _collinearity(vif: dict[str, float]) -> str:
    if len(vif) < 2:
        return ""
    if high := [term for term, value in vif.items() if value > 5]:
        return f"VIF is over 5 for {listing(high, 6)}: they overlap with others, so their estimates are unsteady."
    return (
        f"The largest VIF is {figure(max(vif.values()), 3)}: the terms overlap little, so each can be read on its own."
    )


def _neighbours(statistic: float | None, n: int, p: int) -> str:
    if statistic is None:
        return "The fit is perfect, so there are no residuals to test, and no row stands out."
    low, high = durbin_watson_bounds(n, max(p, 1)) if n > max(p, 1) else (0, 4)
    folded, pattern = min(statistic, 4 - statistic), "are alike" if statistic < 2 else "alternate"
    if 2 - folded < SLIGHT:
        meaning = "this is near 2, so there is no sign that one row's error follows from the last"
    elif folded < low:
        meaning = f"neighbouring rows' errors {pattern}. If the rows are in time order, the standard errors are off"
    elif folded < high:
        meaning = f"this hints that neighbouring rows' errors {pattern}, but {n:,} rows are too few to tell"
    else:
        meaning = f"with {n:,} rows, chance can put it this far from 2, so it does not show that errors are related"
    return f"Durbin-Watson = {figure(statistic, 3)}: {meaning}."


def _spread(p: float | None, robust: bool) -> str:
    if p is None:
        return "Breusch-Pagan is undefined, since the errors are all one size or there is no predictor."
    advice = (
        "The standard errors have allowed for that" if robust else "--robust gives standard errors that allow for that"
    )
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


def _influence(rows: list[Influence], place: str) -> Table:
    verdict = (
        "Over 0.5, so check the first for mistakes."
        if rows[0].cooks_d > 0.5
        else "None is over 0.5, so no row dominates."
    )
    cells = [[f"{place} {row.line}", figure(row.leverage, 3), figure(row.cooks_d, 3)] for row in rows]
    caption = f"The rows that move the fit most, by Cook's distance. {verdict}"
    return Table([["", "leverage", "Cook's distance"], *cells], caption)


def _coarse(numbers: list[float], unit: Fraction = Fraction(1)) -> Scaled:
    return Scaled([round(value * GRAIN) for value in numbers], unit / GRAIN)


def _against_fitted(rows: Residuals, labels: Labels) -> Chart:
    points = Series("", rows.fitted, _coarse(rows.scaled, rows.scale))
    across = extent("fitted", points.x)
    zero = straight("zero", across.span, [0, 0])
    up = extent("weighted residual" if rows.sample.row_weights else "residual", points.y, zero.y)
    title = "Residuals against fitted: a bend or a funnel is a pattern the model misses"
    return Chart(title, across, up, [points], [zero], labels=labels)


def _normal_quantiles(rows: Residuals, labels: Labels) -> Chart:
    """Plot each r / (s * sqrt(1 - h)), in order, against where normal errors would put it."""
    variance = rows.fit.sums.n / rows.fit.df

    def standardised(r: float, rest: float) -> float:
        return r / math.sqrt(variance * rest)

    ordered = sorted(standardised(r, rest) for r, rest in zip(rows.scaled, rows.remainders) if rest)
    n, quantile = len(ordered), NormalDist().inv_cdf
    points = Series("", _coarse([quantile((i + 0.5) / n) for i in range(n)]), _coarse(ordered))
    across = extent("normal quantile", points.x)
    line = straight("normal errors", across.span, across.span)
    places = [(ordered.index(standardised(rows.scaled[row], rows.remainders[row])), text) for row, text in labels]
    title = "Normal Q-Q: points far off the line mean errors that are not normal"
    return Chart(title, across, extent("standardised residual", points.y, line.y), [points], [line], labels=places)
