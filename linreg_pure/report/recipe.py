"""The tutorial's recipe, in the tutorial's order: what each step did, the weights, the RMSE and the plots."""

from __future__ import annotations

from ..errors import count, listing
from ..exact.design import INTERCEPT
from ..exact.fit import Fit
from ..exact.rounding import figure
from ..pipeline import Run
from ..reading.columns import shown
from ..stats.holdout import Holdout
from .blocks import Block, Heading, Table, items, unbroken
from .charts import predicted_against_actual
from .estimates import terms_to_show
from .phrases import LIST_LIMIT, share

LISTED_WEIGHTS = 16


def recipe(run: Run, charts: bool) -> list[Block]:
    table, holdout, filled = run.recipe.table, run.holdout, run.filled
    encoding = run.recipe.training if holdout else run.recipe.encoding
    lines = run.recipe.cleaning.sentences(LIST_LIMIT)
    if means := [unbroken(f"{name} {shown(m, table.columns[name].format)}") for name, m in encoding.means.items()]:
        whose = "the training rows' means" if holdout else "the means"
        lines.append(f"Filled gaps with {whose}: {listing(means, LIST_LIMIT)}.")
    if categories := [f"{name} ({count(len(levels), 'level')})" for name, levels in run.recipe.encoding.levels.items()]:
        lines.append(f"One-hot encoded: {listing(categories, LIST_LIMIT)}.")
    if holdout:
        lines.append(f"Split {count(table.n, 'row')} {run.recipe.split.how}, and fitted the training rows alone.")
    lines += run.recipe.notes.sentences(LIST_LIMIT)
    if holdout:
        blocks: list[Block] = [items([*lines, _weights(run, holdout.fit)]), _scores(holdout)]
        plots = predicted_against_actual(run, holdout) if charts else []
        return [Heading("The tutorial's recipe"), *blocks, *plots]
    if filled:
        scores = f"RMSE = {figure(filled.rmse)}, R^2 = {share(filled.r2)}"
        lines += [_weights(run, filled.fit), f"On all its {count(table.n, 'row')}: {scores}."]
    return [Heading("The tutorial's recipe"), items(lines)]


def _weights(run: Run, fit: Fit) -> str:
    """Return the weights and the bias, as the tutorials print them."""
    names = [name for name in terms_to_show(fit, run.summary, LISTED_WEIGHTS) if name != INTERCEPT]
    listed = ", ".join(unbroken(f"{name} {figure(fit.weights[name])}") for name in names)
    if more := len(fit.weights) - fit.intercept - len(names):
        listed += f" and {more:,} more"
    bias = unbroken(f"Bias: {figure(fit.weights[INTERCEPT])}.") if fit.intercept else ""
    return f"Weights: {listed or 'none'}. {bias}".rstrip()


def _scores(holdout: Holdout) -> Table:
    scores = {part: score for part, score in holdout.scores.items() if score.rows}
    rows = [[part, f"{score.rows:,}", figure(score.rmse), share(score.r2)] for part, score in scores.items()]
    remarks = []
    if any(score.r2 is None for score in scores.values()):
        remarks.append("R^2 is undefined (n/a) where a part's target does not vary.")
    if any((score.r2 or 0) < 0 for score in scores.values()):
        remarks.append("A negative R^2 means that the fit does worse than that part's own mean.")
    return Table([["", "rows", "RMSE", "R^2"], *rows], footer=" ".join(remarks))
