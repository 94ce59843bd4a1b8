"""The report: the answer first, then what was done to the data, the tutorial's recipe and the checks."""

from typing import Optional

from ..errors import count, listing
from ..exact import INTERCEPT, Fit, figure
from ..pipeline import Run
from ..prepare.clean import count_gaps, has_gaps
from ..reading.columns import shown
from ..stats.covariance import CLUSTERED, ROBUST
from ..stats.holdout import Holdout
from .blocks import Block, Heading, Paragraph, Table, items, sentence, unbroken
from .charts import pictures, predicted_against_actual
from .estimates import digits_to_use, equation, estimates, terms_to_show
from .opening import opening, watch
from .phrases import LIST_LIMIT, share

EQUATION_TERMS = 4  # a longer model is easier to read as a table
CANCELLING = 8  # if a prediction needs more digits than this, large terms cancel, and the table must show them all
LISTED_WEIGHTS = 16


def report(run: Run) -> list[Block]:
    formula, charts = run.plan.formula, not run.options.no_plot
    source = listing(formula.predictors, 10) or "its mean alone"
    title = f"Predicting {formula.target.name} from {source} ({count(run.table.n, 'row')})"
    blocks = [Paragraph([title, *guess(run, LIST_LIMIT)], "opening"), *opening(run), *watch(run), *_estimates(run)]
    if run.answers or run.options.anova or run.comparison or run.means:
        from .analysis import sections

        blocks += sections(run)
    if charts:
        blocks += pictures(run)
    blocks += _data(run) + recipe(run, charts)
    if run.diagnostics:
        from .diagnostics import diagnostics

        blocks += diagnostics(run, run.diagnostics, charts)
    return blocks


def guess(run: Run, limit: Optional[int] = None) -> list[str]:
    """Return the sentence that announces a guessed target, if it was not named."""
    others = run.plan.other_targets
    choice = f" Others for --target: {listing(others, limit)}." if others else ""
    return [] if others is None else [f"Guessed that the target is {run.plan.formula.target.name}.{choice}"]


def _estimates(run: Run) -> list[Block]:
    formula, fit = run.plan.formula, run.fit
    blocks: list[Block] = [Heading("Estimates")]
    digits = digits_to_use(fit, run.sample)
    if len(fit.weights) <= EQUATION_TERMS:
        blocks += [equation(formula.target.name, fit.weights, digits), *estimates(fit, run.summary)]
    else:
        blocks += estimates(fit, run.summary, digits if digits > CANCELLING else 6)

    remarks = [f"Rows are weighted by {run.plan.row_weight.name}."] if run.plan.row_weight else []
    if has_gaps(run.table, formula):
        remarks.append("Gaps are filled, so there are no standard errors.")
    if run.covariance and run.covariance.kind == ROBUST:
        remarks.append("Standard errors and tests are robust (HC3).")
    if run.covariance and run.covariance.kind == CLUSTERED:
        clusters = count(run.covariance.df + 1, "cluster")
        remarks.append(f"Standard errors and tests are clustered by {run.plan.cluster} ({clusters}, CR1).")
        if run.plan.cluster in run.encoding.levels:
            remarks.append(f"That cannot measure the errors of {run.plan.cluster}'s own dummies, so ignore those.")
    if formula.target.arguments:
        remarks.append(f"Estimates and errors are on the scale of {formula.target.name}.")
    firsts = (f"{name}={levels[0]}" for name, levels in run.encoding.levels.items())
    if references := [first for first in firsts if first not in fit.sums.origins]:
        remarks.append(f"Levels are compared with {listing(references, LIST_LIMIT)}.")
    return [*blocks, sentence(" ".join(remarks))] if remarks else blocks


def _data(run: Run) -> list[Block]:
    lines = []
    if run.table.n < run.loaded.n:
        lines.append(f"Read {count(run.loaded.n, 'row')} and used {run.table.n:,}.")
    if gaps := [f"{name} ({n:,})" for name, n in count_gaps(run.loaded).items() if n]:
        lines.append(f"Gaps: {listing(gaps, LIST_LIMIT)}.")
    lines += run.notes.sentences(LIST_LIMIT)
    return [Heading("Data"), items(lines)] if lines else []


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
        scores = f"RMSE = {figure(filled.figures['rmse'])}, R^2 = {share(filled.figures['r2'])}"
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
