"""--diagnostics: the figures behind the warnings, and the plots of the residuals."""

import math
from fractions import Fraction
from statistics import NormalDist

from ..exact import Scaled, figure
from ..pipeline import Run
from ..prepare.terms import name_of
from ..stats.residuals import Diagnostics, Residuals, some_rows
from .blocks import Block, Chart, Heading, Series, Table, extent, items, sentence, straight
from .charts import of_some_rows
from .phrases import p_clause, p_value, percentage

GRAIN = 10_000  # steps per standard deviation: far finer than a plot can show


def diagnostics(run: Run, found: Diagnostics, charts: bool) -> list[Block]:
    if found.durbin_watson is None:
        return [Heading("Diagnostics"), sentence("The fit is perfect, so there are no residuals to test.")]
    lines = [f"Durbin-Watson = {figure(found.durbin_watson, 3)}: {_neighbours(found.durbin_watson, run.table.n)}."]
    if found.breusch_pagan_p is not None:
        lines.append(f"Breusch-Pagan {p_clause(found.breusch_pagan_p)}. A small p means that errors differ in size.")
    if found.loo_rmse is None:
        lines.append("Leave-one-out RMSE is undefined: a row has a term to itself, so the others cannot predict it.")
    else:
        lines.append(f"Leave-one-out RMSE = {figure(found.loo_rmse)}.")
    blocks: list[Block] = [Heading("Diagnostics"), items(lines)]
    if tried := [[name_of(t.term), percentage(max(t.gain, 0)), p_value(t.p)] for t in run.findings.trials[:5]]:
        blocks.append(Table([["term", "of the SSE", "p"], *tried], "What one more term would remove:"))
    if len(found.gvif) > 1:
        worst = [[term, figure(found.gvif[term], 4)] for term in sorted(found.gvif, key=lambda t: -found.gvif[t])[:10]]
        blocks.append(Table([["term", "GVIF"], *worst], "How much overlap with other terms inflates a variance:"))
    labels = {row: f"{run.table.places.word} {line}" for row, (line, _, _) in found.influential.items()}
    if cells := [[labels[row], figure(h, 3), figure(d, 3)] for row, (_, h, d) in found.influential.items()]:
        caption = "The rows that move the fit most. A distance over 0.5 is large."
        blocks.append(Table([["", "leverage", "Cook's distance"], *cells], caption))
    return blocks + [_against_fitted(run.residuals, labels), *_quantiles(run.residuals, labels)] if charts else blocks


def _neighbours(statistic: float, n: int) -> str:
    """Chance gives the statistic a standard error of about 2 / sqrt(n). Within 0.2 of 2, it does little harm."""
    if abs(statistic - 2) < max(0.2, 4 / math.sqrt(n)):
        return f"for {n:,} rows that is near 2, so it does not show that errors are related"
    return f"in the file's order, neighbouring rows' errors {'are alike' if statistic < 2 else 'alternate'}"


def _coarse(numbers: list[float], unit: Fraction = Fraction(1)) -> Scaled:
    return Scaled([round(value * GRAIN) for value in numbers], unit / GRAIN)


def _against_fitted(errors: Residuals, labels: dict[int, str]) -> Chart:
    n = len(errors.scaled)
    rows = list(dict.fromkeys([*labels, *some_rows(n, errors.fitted, errors.errors)]))
    points = Series("", errors.fitted.take(rows), _coarse([errors.scaled[row] for row in rows], errors.scale))
    across = extent("fitted", points.x)
    zero = straight("zero", across.span, [0, 0])
    up = extent("weighted residual" if errors.sample.row_weights else "residual", points.y, zero.y)
    title = "Residuals against fitted: a bend or a funnel is a pattern the model misses" + of_some_rows(rows, n)
    return Chart(title, across, up, [points], [zero], labels=list(enumerate(labels.values())))


def _quantiles(errors: Residuals, labels: dict[int, str]) -> list[Chart]:
    """Plot the studentized residuals, in order, against where normal errors would put them."""
    ordered = sorted((value, row) for row, value in enumerate(errors.studentized()) if value is not None)
    n, named = len(ordered), {i: labels[row] for i, (_, row) in enumerate(ordered) if row in labels}
    if not n:
        return []
    ranks = list(dict.fromkeys([*named, *some_rows(n), 0, n - 1]))
    quantiles = _coarse([NormalDist().inv_cdf((i + 0.5) / n) for i in ranks])
    points = Series("", quantiles, _coarse([ordered[i][0] for i in ranks]))
    across = extent("normal quantile", quantiles)
    line = straight("normal errors", across.span, across.span)
    title = "Normal Q-Q: points far off the line mean errors that are not normal" + of_some_rows(ranks, n)
    up = extent("studentized residual", points.y, line.y)
    return [Chart(title, across, up, [points], [line], labels=list(enumerate(named.values())))]
