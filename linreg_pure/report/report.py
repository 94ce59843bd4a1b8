"""The report: the answer first, then what was done to the data, the checks and the charts."""

from __future__ import annotations

from ..errors import count, listing
from ..exact.design import INTERCEPT
from ..exact.fit import Fit
from ..exact.rounding import figure
from ..pipeline import Run
from ..prepare.clean import has_gaps
from ..reading.columns import shown
from ..stats.holdout import Filled, Holdout
from .blocks import Block, Heading, Paragraph, Table, items, sentence, unbroken
from .charts import fitted_curve, predicted_against_actual
from .estimates import digits_to_use, equation, estimates, ranges, terms_to_show
from .phrases import LIST_LIMIT, share

EQUATION_TERMS = 4  # a longer model is easier to read as a table
LISTED_WEIGHTS = 16
CANCELLING = 8  # if a prediction needs more digits than this, large terms cancel, and the table must show them all


def report(run: Run, charts: bool = True, pictures: bool = False) -> list[Block]:
    """`pictures` adds what only a drawn chart can show."""
    if run.answers or run.inverses or run.anova or run.comparison:
        from . import analysis
    blocks = _answer(run) + (analysis.predictions(run) if run.answers or run.inverses else [])
    curve = fitted_curve(run, with_band=pictures) if charts else []
    if charts and pictures:  # a page has room for the pictures beside the answer
        blocks, curve = blocks + curve + ranges(run.fit, run.summary, run.plan.formula.target.name), []
    blocks += analysis.anova(run, run.anova) if run.anova else []
    blocks += analysis.comparison(run.comparison) if run.comparison else []
    blocks += _data(run)
    blocks += _filled(run, run.filled) if run.filled else []
    blocks += (_holdout(run, run.holdout) if run.holdout else []) + curve
    if charts and run.holdout:
        blocks += predicted_against_actual(run.holdout, "validation") + predicted_against_actual(run.holdout, "test")
    if run.diagnostics:
        from .findings import findings

        blocks += findings(run, run.diagnostics, charts)
    return blocks


def guess(run: Run, limit: int | None = None) -> list[str]:
    """Return the sentence that announces a guessed target, if it was not named."""
    others = run.plan.other_targets
    choice = f" Others for --target: {listing(others, limit)}." if others else ""
    return [] if others is None else [f"Guessed that the target is {run.plan.formula.target.name}.{choice}"]


def _answer(run: Run) -> list[Block]:
    formula, fit = run.plan.formula, run.fit
    source = listing(formula.predictors, 10) or "its mean alone"
    title = f"Predicting {formula.target.name} from {source} ({count(run.table.n, 'row')})"
    blocks: list[Block] = [Paragraph([title, *guess(run, LIST_LIMIT)], "opening")]
    digits = digits_to_use(fit, run.unfilled)
    if len(fit.weights) <= EQUATION_TERMS:
        blocks += [equation(formula.target.name, fit.weights, digits), *estimates(fit, run.summary)]
    else:
        blocks += estimates(fit, run.summary, digits if digits > CANCELLING else 6)

    remarks = [f"Rows are weighted by {run.plan.weights.name}."] if run.plan.weights else []
    if has_gaps(run.table, formula):
        remarks.append("Gaps are filled with the mean, so there are no standard errors.")
    if run.covariance and run.covariance.remark:
        remarks.append(f"Standard errors and tests are {run.covariance.remark}.")
        if run.plan.cluster in run.encoding.levels:
            remarks.append(f"That cannot measure the errors of {run.plan.cluster}'s own dummies, so ignore those.")
    if formula.target.arguments:
        remarks.append(f"Estimates and errors are on the scale of {formula.target.name}.")
    firsts = (f"{name}={own[0]}" for name, own in run.encoding.levels.items())
    if references := [first for first in firsts if first not in fit.sums.origins]:
        remarks.append(f"Levels are compared with {listing(references, LIST_LIMIT)}.")
    return blocks + [sentence(" ".join(remarks))] * bool(remarks)


def _data(run: Run) -> list[Block]:
    lines = []
    if run.table.n < run.loaded.n:
        lines.append(f"Read {count(run.loaded.n, 'row')} and used {run.table.n:,}.")
    if gaps := [f"{name} ({n:,})" for name, n in run.gaps.items() if n]:
        lines.append(f"Gaps: {listing(gaps, LIST_LIMIT)}.")
    if run.encoding.levels:
        categories = [f"{name} ({count(len(own), 'level')})" for name, own in run.encoding.levels.items()]
        lines.append(f"One-hot encoded: {listing(categories, LIST_LIMIT)}.")
    lines += run.notes.sentences(LIST_LIMIT)
    return [Heading("Data"), items(lines)] if lines else []


def _weights(run: Run, fit: Fit) -> str:
    """Return the weights and the bias, as the tutorials print them."""
    names = [name for name in terms_to_show(fit, run.summary, LISTED_WEIGHTS) if name != INTERCEPT]
    more = len(fit.weights) - fit.intercept - len(names)
    listed = ", ".join(
        unbroken(f"{name} {figure(fit.weights[name])}") for name in names
    ) + f" and {more:,} more" * bool(more)
    bias = unbroken(f"Bias: {figure(fit.weights[INTERCEPT])}.") if fit.intercept else ""
    return (f"Weights: {listed}. " * bool(listed) + bias).strip()


def _filled(run: Run, filled: Filled) -> list[Block]:
    columns = run.usable.columns
    means = [unbroken(f"{name} {shown(mean, columns[name].format)}") for name, mean in filled.means.items()]
    lines = [f"Means: {listing(means, LIST_LIMIT)}."]
    if filled.fit.sums.n > run.table.n:
        scores = f"R^2 = {share(filled.r2)}, RMSE = {figure(filled.rmse)}"
        lines += [
            f"A fit to all {count(filled.fit.sums.n, 'row')}, for comparison: {scores}.",
            _weights(run, filled.fit),
        ]
    return [Heading("Gaps filled with the mean"), Paragraph(lines)]


def _holdout(run: Run, holdout: Holdout) -> list[Block]:
    scores = holdout.scores
    rows = [[part, f"{s.rows:,}", figure(s.rmse), share(s.r2)] for part, s in scores.items() if s.rows]
    remarks = ["R^2 is undefined (n/a) where a part's target does not vary."] * any(
        s.rows and s.r2 is None for s in scores.values()
    )
    remarks += ["A negative R^2 means that the fit does worse than that part's own mean."] * any(
        (s.r2 or 0) < 0 for s in scores.values()
    )
    filling = " Gaps take the training rows' means." * bool(run.filled)
    caption = f"A second fit, on the training rows alone ({holdout.split.how}).{filling}"
    footer = " ".join(remarks)
    return [
        Heading("Hold-out check"),
        Table([["", "rows", "RMSE", "R^2"], *rows], caption, footer),
        sentence(_weights(run, holdout.fit)),
    ]
