"""Choose the target and the predictors, and say why any other column is skipped."""

import re
from collections import Counter
from collections.abc import Collection, Container, Sequence
from operator import lt
from typing import NamedTuple, Optional

from ..errors import LOOK, MAX_TERMS, Notes, RegressionError, UsageError, check_size, listing, quote
from ..reading import dates
from ..reading.cells import is_number, is_text
from ..reading.columns import Column
from ..reading.formats import DATE, LABEL, NUMBER, TIME
from ..reading.table import Table, find, find_all, matching
from .terms import Expression, Formula, column, power

MOST_LEVELS = 50
ID_NAME = r"(?i:(.*[\W_])?id)|.*[a-z0-9](Id|ID)"
COUNTER_NAME = r"index|idx|row(no|num|number|names)?|(s|sl|sr)?no|nr|"
AS_NUMBER = "To use one, name it in --features with the other predictors."
AS_CATEGORY = "--categorical gives each of its values a term."


class Skip(NamedTuple):
    """Why a column would mislead as a predictor."""

    reason: str
    advice: str = ""  # how to use it all the same, if it can be used
    is_a_name: bool = False  # as an id, a name or a timestamp is


class Choices(NamedTuple):
    """The options that say what the model is."""

    target: Optional[str] = None
    features: Sequence[str] = ()
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()
    degree: int = 1
    no_intercept: bool = False
    formula: Optional[str] = None
    weights: Optional[str] = None
    cluster: Optional[str] = None
    means: Sequence[str] = ()
    predicted_from: Sequence[str] = ()  # what --predict has values for, which cannot be the target


class Plan(NamedTuple):
    formula: Formula
    row_weight: Optional[Expression]
    cluster: Optional[str]
    skipped: dict[str, str]  # column: reason
    other_targets: Optional[list[str]]  # the other candidates, if the target is a guess


def choose_columns(table: Table, options: Choices, notes: Notes, option: str = "--formula") -> Plan:
    names = table.columns
    if len(names) == 1 and options.formula is None:
        advice = f"If the file has more, name their separator with --delimiter. {LOOK}"
        raise RegressionError(f"Found only one column, {quote(min(names))}, and a regression needs two. {advice}")
    features, categorical = find_all(options.features, names), find_all(options.categorical, names)
    ignored = find_all(options.ignore, names)
    cluster = None if options.cluster is None else find(options.cluster, names)
    row_weight = None
    if options.weights is not None:
        from .parser import parse_expression

        row_weight = parse_expression(options.weights, names, "--weights")
    in_row_weight = row_weight.columns if row_weight else []
    skipped: dict[str, Skip] = {}

    def others(target: Expression) -> list[str]:
        left_out = (*target.columns, *ignored, None if cluster in categorical else cluster)
        candidates = [name for name in names if name not in left_out]
        usable = _usable(table, candidates, categorical, skipped)
        # A column that gives the weights is no predictor, unless it is the only one, as x is for 1/x^2.
        rest = [name for name in usable if name not in in_row_weight]
        if row_weight and row_weight.arguments and rest:
            skipped.update((name, Skip("used for the weights", AS_NUMBER)) for name in usable if name in in_row_weight)
        return rest or (usable if row_weight and row_weight.arguments else [])

    other_targets = None
    if options.formula is not None:
        from .formula import parse_formula

        formula = parse_formula(options.formula, names, others, notes, option)
        if options.target is not None and find(options.target, names) not in formula.target.columns:
            raise UsageError(f"--target and {option} name different targets. Leave out --target.")
    else:
        if options.target is not None:
            target = find(options.target, names)
        else:
            given = [matching(name, names) for name in (*options.predicted_from, *options.means)]
            named = {*features, *ignored, *categorical, *in_row_weight, cluster}
            target, other_targets = _guess_target(table, named, given)
        predictors = [name for name in features if name not in ignored] if features else others(column(target))
        numerical = {name for name in predictors if names[name].kind in (NUMBER, DATE) and name not in categorical}
        degrees = {name: options.degree if name in numerical else 1 for name in predictors}
        terms = [(power(column(name), k + 1),) for name, degree in degrees.items() for k in range(degree)]
        formula = Formula(column(target), list(terms), True, {})
    references = {**dict.fromkeys(categorical), **formula.references}
    formula = formula._replace(intercept=formula.intercept and not options.no_intercept, references=references)

    used = {*formula.predictors, *formula.target.columns}
    skipped = {name: skip for name, skip in skipped.items() if name not in used}
    _check(formula, options, skipped)
    for name, skip in skipped.items():
        notes.add(f"Skipped ({skip.reason})", [name], skip.advice)
    reasons = {name: skip.reason for name, skip in skipped.items()}
    notes.add("Used by the formula, in spite of --ignore", [name for name in ignored if name in formula.predictors])
    _note_row_counters(table, formula, notes)
    reasons.update((name, "named in --ignore") for name in ignored if name not in used)
    return Plan(formula, row_weight, cluster, reasons, other_targets)


def _check(formula: Formula, options: Choices, skipped: dict[str, Skip]) -> None:
    targets = formula.target.columns
    check_size(len(formula.terms))
    categories = [name for name in targets if name in formula.references]
    if categories or set(targets) <= set(formula.predictors):
        name = quote((categories or targets)[0])
        raise UsageError(f"{name} is in the target, so it cannot also be a predictor or a category.")
    if not formula.terms and (options.formula is None or skipped or not formula.intercept):
        reasons = listing([f"{quote(name)} ({skip.reason})" for name, skip in skipped.items()], 4)
        advice = f" Skipped {reasons}." if skipped else ""
        advice += "".join(dict.fromkeys(f" {skip.advice}" for skip in skipped.values() if skip.advice))
        raise RegressionError(f"No usable column is left to predict {quote(formula.target.name)} from.{advice} {LOOK}")


def _guess_target(table: Table, named: Container[object], given: Container[object]) -> tuple[str, list[str]]:
    """Take a column called target, or y where it is no coordinate, or else the last numerical column."""
    numeric = [name for name, found in table.columns.items() if found.kind == NUMBER and name not in named]
    numeric = [name for name in numeric if name not in given] or numeric
    candidates = [name for name in numeric if not reason_to_skip(table, name)]
    by_name = matching("target", numeric) or (not matching("z", table.columns) and matching("y", numeric))
    if not (by_name or candidates):
        if table.n == 1:
            raise RegressionError("Too few rows: a line needs at least 2 different rows, and there is 1. " + LOOK)
        among, advice = listing(list(map(quote, table.columns)), 5), f"Name one with --target. {LOOK}"
        raise RegressionError(f"Found no column of varying numbers to predict among {among}. {advice}")
    target = by_name or candidates[-1]
    return target, [name for name in candidates if name != target]


def _usable(table: Table, candidates: list[str], asked: Collection[str], skipped: dict[str, Skip]) -> list[str]:
    if table.n == 1:
        check_size(len(candidates) + 1, 1, candidates)
    skipped.update((name, skip) for name in candidates if name not in asked and (skip := reason_to_skip(table, name)))
    days, times = ([name for name in candidates if table.columns[name].kind == kind] for kind in (DATE, TIME))
    return [name for name in candidates if name not in skipped] or ([] if days[1:] else days or times)


def reason_to_skip(table: Table, name: str) -> Optional[Skip]:
    column = table.columns[name]
    known = column.gaps.count(0)
    if not known and not column.problem:
        return Skip("empty")
    if name in table.unnamed and 2 * known < table.n:
        return Skip("unnamed and mostly empty", AS_NUMBER)
    if column.kind == NUMBER and _is_id(table, name):
        return Skip("an id", AS_NUMBER if is_nearly_unique(column) else AS_CATEGORY, is_a_name=True)
    if column.problem:
        return None
    # Beside a single label, the gaps are the other level. One gap alone is too little to make a level of.
    first = next(column.each_known())
    if all(value == first for value in column.each_known()) and (column.kind != LABEL or known >= table.n - 1):
        return Skip("constant")
    if column.kind in (DATE, TIME):
        return Skip("dates or times", AS_NUMBER, is_a_name=True)
    return _reason_to_skip_labels(column, table.n) if column.kind == LABEL else None


def _reason_to_skip_labels(column: Column, n: int) -> Optional[Skip]:
    labels = column.known()
    times = Counter(labels)
    if len(times) <= MOST_LEVELS and 2 * list(times.values()).count(1) <= n:
        return None
    text = next(filter(is_text, labels), "")
    if not text and any(label.startswith("0") for label in times):
        return Skip("codes with leading zeros", AS_NUMBER if is_nearly_unique(column) else AS_CATEGORY, is_a_name=True)
    if fault := dates.why_unread(labels[:100]):
        return Skip(f"unreadable dates: {fault}", "Write them as 2021-01-31 to use them.", is_a_name=True)
    if text and 2 * sum(map(is_number, labels[:100])) > len(labels[:100]):
        return Skip(f"numbers mixed with text such as {quote(text)}", "--na makes a gap of such a cell.")
    if text and 5 * sum(label[0].isdigit() for label in times) >= 4 * len(times):
        return Skip(f"numbers mixed with other signs, such as {quote(text)}", "Write plain numbers to use them.")
    return Skip("free text", "" if is_nearly_unique(column) or len(times) > MAX_TERMS else AS_CATEGORY, is_a_name=True)


def is_nearly_unique(column: Column) -> bool:
    return 5 * len(set(column.values)) > 4 * len(column.values)


def _is_id(table: Table, name: str) -> bool:
    """Values alone never make an id, since x = 1, 2, 3 is a fine predictor. The name must say so too."""
    is_unnamed = name in table.unnamed or re.fullmatch(r"(?i)unnamed: \d+", name)
    is_counter = name == next(iter(table.columns)) and re.fullmatch(COUNTER_NAME, re.sub(r"[ ._#-]", "", name.lower()))
    if not (is_unnamed or is_counter or re.fullmatch(ID_NAME, name)):
        return False
    column = table._replace(columns={name: table.columns[name]}).without_repeats().columns[name]
    if column.unit != 1 and any(value % column.unit.denominator for value in column.values):
        return False
    if is_unnamed:
        return 10 * len(set(column.each_known())) >= 9 * column.gaps.count(0)
    return not is_counter or all(map(lt, column.values, column.values[1:]))


def _note_row_counters(table: Table, formula: Formula, notes: Notes) -> None:
    """Beside other predictors, a column that only counts the rows is seldom meant to be one."""
    if len(formula.predictors) < 2 or table.n < 10:
        return
    for predictor in map(table.columns.__getitem__, formula.predictors):
        shifts = (value - row for value, row in zip(predictor.values, table.rows))
        if predictor.unit == 1 and predictor.values[0] in (0, 1) and all(k == predictor.values[0] for k in shifts):
            notes.add("Used a column that only counts the rows", [predictor.name], "--ignore leaves it out.")
