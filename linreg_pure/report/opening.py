"""The first lines of the report: what the fit found and when not to trust it. They say only what the figures show.

Each warning comes with the options for a run that follows its advice.
"""

import math
from collections.abc import Collection
from fractions import Fraction
from typing import Any, Union

from ..errors import count, shell_word
from ..exact import Y, magnitude, nearest_float
from ..options import as_typed
from ..pipeline import Run
from ..prepare.terms import Expression, Term
from ..reading.formats import DATE
from ..stats.patterns import Alert
from ..stats.residuals import MOST_ROWS
from .blocks import Bars, Block, Heading, Paragraph, sentence
from .phrases import LIST_LIMIT, p_clause, percent, percentage, prose, roughly

LOGARITHMS = {"log": 1.0, "log10": math.log(10), "log2": math.log(2)}  # each in natural logarithms
MOST_SHOWN = 3
NOT_REPEATED = ("save", "output", "residuals", "predict", "inverse", "compare", "means", "explain")

Change = dict[str, Any]  # of options; None takes one away


def opening(run: Run) -> list[Block]:
    importance, fit = run.findings.importance, run.fit
    if not importance or not fit.df:
        return []
    chance = 1 - run.summary.level / 100
    unclear = [name for name, found in importance.items() if found.p is not None and found.p >= chance]
    alike = [name for name, found in importance.items() if not found.df]
    others = [name for name in importance if name not in unclear + alike]
    if len(importance) == 1 or fit.is_perfect:
        return [sentence(" ".join(_overall(run) + [_alone(run, name) for name in others if len(importance) == 1]))]

    longest = max(found.share for found in importance.values()) or 1
    effects, rows = {name: _effect(run, name) for name in others[:LIST_LIMIT]}, []
    for name, (words, interval) in effects.items():
        share = importance[name].share
        rows.append((name, share / longest, percentage(share), f"{words} ({interval})" if interval else words))
    rest = {"Smaller": others[LIST_LIMIT:], "No clear effect": unclear, "Nothing to add to the others": alike}
    footer = " ".join(f"{lead}: {prose(names)}." for lead, names in rest.items() if names)
    caption = "What matters, with the others held fixed: the share that only it explains"
    if any(interval for _, interval in effects.values()):
        caption += f", and its effect ({percent(run.summary.level)} interval)"
    bars = Bars(caption, rows, footer) if rows else sentence(f"With the others held fixed, none stands out. {footer}")
    return [sentence(" ".join(_overall(run))), bars]


def _overall(run: Run) -> list[str]:
    fit, quality, target = run.fit, run.summary.quality, run.plan.formula.target
    if fit.is_perfect:
        return [f"The model fits {target.name} exactly in every row{', but for rounding' if fit.sse else ''}."]
    about = "" if fit.intercept else ", measured from zero since it has no intercept"
    explained = percentage(min(max(quality.r2 or 0, 0), 0.999)).replace(">", "over ").replace("<", "under ")
    said = [f"The model explains {explained} of the variation in {target.name}{about}."]
    if quality.f_p is not None and quality.f_p >= 1 - run.summary.level / 100:
        said.insert(0, f"This fit could be chance ({p_clause(quality.f_p)}).")
    if run.holdout and run.recipe.split.date and (latest := run.holdout.scores["test"].rmse) is not None:
        said.append(f"Fitted to the earlier rows, it was typically off by {_error(target, latest)} on the latest.")
    elif run.findings.new_row_error is not None:
        guess = fit.sums.rmse(fit.sums.variation(Y)) * fit.sums.n / (fit.sums.n - 1)
        said.append(f"On a new row, expect it to be off by about {_error(target, run.findings.new_row_error)};")
        said.append(f"guessing the mean is off by {_error(target, guess)}.")
    return said


def log_of(expression: Expression) -> float:
    """Return the natural logarithms in one unit of an expression such as log10(x), or 0 if it is no such thing."""
    is_of_a_column = expression.operation in LOGARITHMS and expression.arguments[0].operation == "column"
    return LOGARITHMS[expression.operation] if is_of_a_column else 0.0


def _error(target: Expression, size: Union[Fraction, float]) -> str:
    logs = log_of(target) * nearest_float(size)
    if not 0 < logs < 20:
        return roughly(size)
    return f"{roughly(100 * math.expm1(logs))}%" if logs < 0.4 else f"a factor of {roughly(math.exp(logs))}"


def _alone(run: Run, predictor: str) -> str:
    words, interval = _effect(run, predictor)
    bracket = interval and f" ({interval}, as a {percent(run.summary.level)} interval)"
    return f"For {predictor}, {words}{bracket}."


def _effect(run: Run, predictor: str) -> tuple[str, str]:
    """Return what goes with a step in a predictor, or with one of its levels, and its interval if it has one."""
    formula, fit = run.plan.formula, run.fit
    terms = [term for term in formula.terms if any(predictor in factor.columns for factor in term)]
    factor = terms[0][0]
    names = fit.sums.columns_of([factor.name])
    if len(terms) > 1 or len(terms[0]) > 1 or not fit.weights.keys() >= set(names):
        return "the effect is not one number: see its terms below", ""
    if levels := run.encoding.levels.get(factor.name):
        weights = {level: fit.weights.get(f"{factor.name}={level}", Fraction(0)) for level in levels}
        if len(names) == 1:
            return _change(run, levels[-1], names[0], Fraction(1), f" than {levels[0]}")
        least, *_, most = sorted(levels, key=weights.__getitem__)
        return f"{most} goes with the most, {_amounts(run, weights[most] - weights[least])[0]} more than {least}", ""
    if logs := log_of(factor):
        return _change(run, "10% more", factor.name, Fraction(math.log(1.1) / logs))
    if factor.arguments:
        return f"the effect is through {factor.name}", ""
    low, high = run.table.columns[predictor].numbers.span()
    if run.table.columns[predictor].kind == DATE:
        step, period = (Fraction(1461, 4), "year") if high - low > 730 else (Fraction(1), "day")
        return _change(run, f"each {period} later", predictor, step)
    width = magnitude(high - low)
    step = Fraction(10) ** (width - 1 if width >= 3 else min(width, 0))
    return _change(run, f"each {roughly(step)} more", predictor, step)


def _change(run: Run, subject: str, term: str, step: Fraction, than: str = "") -> tuple[str, str]:
    weight, c = run.fit.weights[term], run.summary.coefficients[term]
    ends = sorted((Fraction(end) for end in (c.low, c.high) if end is not None and not run.fit.is_perfect), key=abs)
    size, *interval = _amounts(run, *(value * step for value in (weight, *ends)))
    return f"{subject} goes with {size} {'less' if weight < 0 else 'more'}{than}", " to ".join(interval)


def _amounts(run: Run, *changes: Fraction) -> list[str]:
    """Return the sizes of some changes in the target: in percent, if it is a logarithm."""
    logs = [log_of(run.plan.formula.target) * nearest_float(change) for change in changes]
    if all(0 < abs(log) < 20 for log in logs):
        return [f"{roughly(abs(100 * math.expm1(log)))}%" for log in logs]
    return [roughly(abs(change)) for change in changes]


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
