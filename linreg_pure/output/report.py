"""The report: the answer first, then what was done to the data, the checks and the plots."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import count, listing
from .estimates import equation, estimates
from .text import figure, heading, paragraph, sections, share, table, unbroken

if TYPE_CHECKING:
    from ..result import Result, Steps

LIST_LIMIT = 6  # items shown in a list; --json has them all
EQUATION_TERMS = 4  # a longer model is easier to read as a table


def report(result: Result) -> str:
    steps = result.steps
    parts = [_answer(result), _predictions(result), _data(steps), _holdout(steps)]
    if not steps.options.no_plot:
        from .pictures import fitted_curve, predicted_against_actual

        parts.append(fitted_curve(steps))
        if steps.holdout:
            parts += [predicted_against_actual(steps.holdout, part) for part in ("validation", "test")]
    if result.diagnostics:
        from .findings import findings

        parts.append(findings(result, result.diagnostics))
    return sections(parts)


def _answer(result: Result) -> str:
    steps, coefficients = result.steps, result.summary.coefficients
    formula = steps.plan.formula
    source = listing(formula.predictors, 10) or "its mean alone"
    opening = [paragraph(f"Predicting {formula.target.name} from {source} ({count(steps.table.n, 'row')})")]
    if guess := result.guess(LIST_LIMIT):
        opening.append(paragraph(guess))
    short = len(coefficients) <= EQUATION_TERMS
    remarks = []
    if steps.plan.weights:
        remarks.append(f"Rows are weighted by {steps.plan.weights}.")
    if steps.options.robust:
        remarks.append("Standard errors and intervals are robust (HC3); F is the classical one.")
    terms = set(steps.fit.problem.X.names)
    references = [f"{name}={own[0]}" for name, own in steps.encoding.levels.items() if f"{name}={own[0]}" not in terms]
    if references:
        remarks.append(f"Levels are compared with {listing(references, LIST_LIMIT)}.")
    return sections([
        "\n".join(opening),
        equation(formula.target.name, {name: c.estimate for name, c in coefficients.items()}) if short else "",
        estimates(result.summary),
        paragraph(" ".join(remarks), "  ") if remarks else "",
    ])  # fmt: skip


def _predictions(result: Result) -> str:
    lines = []
    for asked, _, p in result.answers:
        lines.append(paragraph(f"For {asked}: " + unbroken(f"{result.model.target} = {figure(p.value)}"), "  "))
        if p.low is not None:
            lines.append(f"    95% interval for a new row:  {figure(p.low)} to {figure(p.high)}")
            lines.append(f"    95% interval for the mean:   {figure(p.mean_low)} to {figure(p.mean_high)}")
        if p.note:
            lines.append(paragraph(f"Take care: {p.note}.", "    "))
    return "\n".join([heading("Prediction"), *lines]) if lines else ""


def _data(steps: Steps) -> str:
    lines = []
    if steps.table.n < steps.loaded.n:
        lines.append(f"Read {count(steps.loaded.n, 'row')} and used {steps.table.n:,}.")
    if gaps := [f"{name} ({n:,})" for name, n in steps.gaps.items() if n]:
        lines.append(f"Gaps: {listing(gaps, LIST_LIMIT)}.")
    if steps.encoding.levels:
        categories = [f"{name} ({count(len(own), 'level')})" for name, own in steps.encoding.levels.items()]
        lines.append(f"One-hot encoded: {listing(categories, LIST_LIMIT)}.")
    lines += steps.notes.sentences(LIST_LIMIT)
    return "\n".join([heading("Data"), *(paragraph(line, "  - ") for line in lines)]) if lines else ""


def _holdout(steps: Steps) -> str:
    if not steps.holdout:
        return ""
    options, scores = steps.options, steps.holdout.scores
    order = "in file order" if options.no_shuffle else f"shuffled with seed {options.seed}"
    split = f"A second fit, on the training rows alone ({'/'.join(map(str, options.split))}, {order})."
    rows = [[part, f"{s.rows:,}", figure(s.rmse), share(s.r2)] for part, s in scores.items() if s.rows]
    lines = [heading("Hold-out check"), paragraph(split, "  "), table([["", "rows", "RMSE", "R^2"], *rows])]
    if any(s.rows and s.r2 is None for s in scores.values()):
        lines.append("  R^2 is undefined (n/a) where a part's target does not vary.")
    if any(s.r2 is not None and s.r2 < 0 for s in scores.values()):
        lines.append("  A negative R^2 means that the fit does worse than that part's own mean.")
    return "\n".join(lines)
