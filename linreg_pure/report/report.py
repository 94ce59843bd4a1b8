"""The report: the answer first, then what was done to the data, the checks and the charts."""

from __future__ import annotations

from ..errors import count, listing
from ..pipeline import Run
from ..prepare.clean import has_gaps
from ..stats.covariance import CLUSTERED, ROBUST
from .blocks import Block, Heading, Paragraph, items, sentence
from .charts import pictures
from .estimates import digits_to_use, equation, estimates
from .opening import opening
from .phrases import LIST_LIMIT
from .recipe import recipe
from .watch import watch

EQUATION_TERMS = 4  # a longer model is easier to read as a table
CANCELLING = 8  # if a prediction needs more digits than this, large terms cancel, and the table must show them all


def report(run: Run) -> list[Block]:
    formula, charts = run.plan.formula, not run.options.no_plot
    source = listing(formula.predictors, 10) or "its mean alone"
    title = f"Predicting {formula.target.name} from {source} ({count(run.table.n, 'row')})"
    blocks = [Paragraph([title, *guess(run, LIST_LIMIT)], "opening"), *opening(run), *watch(run), *_estimates(run)]
    if run.answers:
        from .answers import predictions

        blocks += predictions(run.answers)
    if run.anova or run.comparison:
        from .analysis import anova, comparison

        blocks += anova(run, run.anova) if run.anova else []
        blocks += comparison(run.comparison) if run.comparison else []
    for name, means in run.means.items():
        from .means import section

        blocks += section(run, name, means)
    if charts:
        blocks += pictures(run)
    blocks += _data(run) + recipe(run, charts)
    if run.diagnostics:
        from .diagnostics import diagnostics

        blocks += diagnostics(run, run.diagnostics, charts)
    return blocks


def guess(run: Run, limit: int | None = None) -> list[str]:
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
    if gaps := [f"{name} ({n:,})" for name, n in run.gaps.items() if n]:
        lines.append(f"Gaps: {listing(gaps, LIST_LIMIT)}.")
    lines += run.notes.sentences(LIST_LIMIT)
    return [Heading("Data"), items(lines)] if lines else []
