"""The warnings in words, each with the options for a run that follows its advice."""

import math
from collections.abc import Collection
from typing import Any

from ..errors import count, shell_word
from ..options import as_typed
from ..pipeline import Run
from ..prepare.terms import Term
from ..stats.patterns import Alert
from ..stats.residuals import MOST_ROWS
from .blocks import Block, Heading, Paragraph
from .phrases import percentage, prose, roughly

MOST_SHOWN = 3
NOT_REPEATED = ("save", "output", "residuals", "predict", "inverse", "compare", "means", "explain")

Change = dict[str, Any]  # of options; None takes one away


def advice_for(run: Run) -> list[dict[str, Any]]:
    """Return each warning as JSON has it. What to try is all the arguments after FILE."""
    given = dict(run.options.given)
    if run.options.choices.predicted_from and run.plan.other_targets is not None:  # that swayed the guess
        given["target"] = run.plan.formula.target.name
    advice = []
    for alert in run.findings.alerts:
        text, change = _words(run, alert)
        options = {name: value for name, value in (given | change).items() if value is not None}
        arguments = as_typed(options, NOT_REPEATED) if change else None
        advice.append({"kind": alert.kind, "about": alert.about, "text": text, "try": arguments})
    return advice


def watch(run: Run) -> list[Block]:
    firsts: dict[str, Any] = {}
    for advice in advice_for(run):
        firsts.setdefault(advice["kind"], advice)
    shown = list(firsts.values())[:MOST_SHOWN]
    commands = [" ".join(map(shell_word, advice["try"] or ())) for advice in shown]
    return [Heading("Watch"), Paragraph([advice["text"] for advice in shown], "items", commands)] if shown else []


def _words(run: Run, alert: Alert) -> tuple[str, Change]:
    kind, about, size, term = alert
    formula, n, options = run.plan.formula, run.table.n, run.options
    predictors = list(run.findings.importance) or formula.predictors
    if kind in ("bend", "interaction"):
        found = f"The effect of {about[0]} is not a straight line"
        if kind == "interaction":
            first, second = sorted(term, key=lambda factor: factor.name in run.encoding.levels)
            found = f"The effect of {first.name} depends on {second.name}"
        seen = f", judged on {MOST_ROWS:,} evenly spread rows" if n > MOST_ROWS else ""
        return f"{found}. Allowing for that cuts the error by {_cut(size)}{seen}.", _adding(run, term)
    if kind == "row":
        place, without = f"{run.table.places.word} {about[0]}", f"line() != {about[0]}"
        change: Change = {"where": f"({options.where}) & {without}" if options.where else without}
        if term:  # without the row it may be constant, and so be skipped unless a formula names it
            text = f"The slope of {formula.typed(term)} rests on {place} alone. Check that row."
            return text, change | (_with_terms(run, formula.terms) if len(predictors) == 1 else {})
        return f"Check {place}, which is far off the fit. Without it the error is {_cut(size)} less.", change
    if kind == "spread":
        where, ratio = ("high", size) if size > 1 else ("low", 1 / size if size else math.inf)
        times = f"{ratio:.1f} times as large" if ratio < 100 else "far larger"
        text = f"The errors are {times} where the prediction is {where}"
        return f"{text}, so the intervals may mislead.", {"robust": True}
    if kind == "series":
        text = f"In order of {about[0]}, each error follows the last. The intervals and p-values are too confident"
        return f"{text}, and a trend may be only drift.", {} if options.diagnostics else {"diagnostics": True}
    if kind == "overfit":
        text = f"{count(n, 'row')} are few for {count(len(run.fit.weights), 'term')}: expect {roughly(round(size, 1))}"
        kept = predictors[: max(1, min(len(predictors) // 2, n // 10, 8))]
        return f"{text} times the error on new rows that it has on these.", _keeping(run, kept)
    if kind == "overlap":
        text = f"{prose(about)} can {'each ' if about[1:] else ''}be mostly worked out from the other predictors."
        weakest = max(about, key=predictors.index)
        kept = [name for name in predictors if name != weakest]
        return f"{text} That makes slopes unsteady, and can hide an effect.", _keeping(run, kept)
    if kind == "lost":
        text = f"Gaps, most of them in {prose(about)}, cost {count(int(size), 'row')} and left {n:,}."
        kept = [name for name in predictors if name not in about] or [name for name in predictors if name != about[0]]
        return f"{text} Those may be unlike the rest.", _keeping(run, kept) if kept else {}
    if kind == "duplicates":
        text = f"{count(int(size), 'row')} repeat earlier ones, more than chance explains."
        return f"{text} If they are copies, the intervals are too narrow.", {"duplicates": "drop"}
    text = f"{formula.target.name} has only two values. A prediction can fall outside them, and errors are uneven."
    is_robust = options.robust or run.plan.cluster
    return f"{text} Logistic regression suits this better.", {} if is_robust else {"robust": True}


def _cut(gain: float) -> str:
    """Return how much the typical error falls when a share of the SSE goes."""
    return percentage(min(1 - math.sqrt(1 - gain), 0.999)).replace(">", "over ")


def _adding(run: Run, term: Term) -> Change:
    formula, choices = run.plan.formula, run.options.choices
    if choices.formula and not any(factor.name in formula.references for factor in term):
        return {"formula": f"{choices.formula} + {formula.typed(term)}"}
    if choices.formula or choices.features or choices.degree > 1 or len(formula.terms) <= 2:
        return _with_terms(run, [*formula.terms, term])
    return {"formula": f"{formula.target.quoted().name} ~ . + {formula.typed(term)}", "target": None}


def _keeping(run: Run, predictors: Collection[str]) -> Change:
    formula, choices = run.plan.formula, run.options.choices
    if choices.formula:
        terms = [term for term in formula.terms if all(set(factor.columns) <= set(predictors) for factor in term)]
        return _with_terms(run, terms)
    dropped = [name for name in formula.predictors if name not in predictors]
    if len(dropped) <= len(predictors):
        return {"ignore": [",".join([*choices.ignore, *dropped])]}
    return {"features": [",".join(predictors)]}


def _with_terms(run: Run, terms: list[Term]) -> Change:
    return {"formula": run.plan.formula._replace(terms=terms).text, "target": None, "features": None, "degree": None}
