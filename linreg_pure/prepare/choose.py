"""Choose the target and the predictors, and say why any other column is skipped."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from operator import lt
from typing import NamedTuple

from ..errors import RegressionError, UsageError, listing, quote
from ..notes import Notes
from ..options import Options
from ..reading.cells import is_number, is_text
from ..reading.columns import DATE, EMPTY, LABEL, NUMBER, TIME, Column, merged_spellings, require_usable
from ..reading.table import Table, find, find_all, matching
from .terms import Factor, Formula, check_size, powers

MOST_LEVELS = 50
ID_NAME = r"(?i:unnamed: \d+|(.*[\W_])?id)|.*[a-z0-9](Id|ID)"
COUNTER_NAMES = {
    "",
    "index",
    "idx",
    "row",
    "rowno",
    "rownum",
    "rownumber",
    "rownames",
    "no",
    "nr",
    "sno",
    "slno",
    "srno",
}


class Plan(NamedTuple):
    formula: Formula
    weights: str | None
    skipped: dict[str, str]  # column: reason
    other_targets: list[str] | None  # the other candidates, if the target is a guess


def choose_columns(table: Table, options: Options, notes: Notes) -> tuple[Plan, Table]:
    """Return the plan, and the table with only the columns that it uses, each as numbers or as labels."""
    names = table.columns
    if len(names) == 1 and options.formula is None:
        raise RegressionError(
            f"Found only one column, {quote(next(iter(names)))}, and a regression needs two. "
            "If the file has more, name their separator with --delimiter."
        )
    features, ignored = find_all(options.features, names), find_all(options.ignore, names)
    categorical = find_all(options.categorical, names)
    weights = None if options.weights is None else find(options.weights, names)
    skipped: dict[str, str] = {}

    def others(target: str) -> list[str]:
        candidates = [name for name in names if name not in (target, weights, *ignored)]
        return _usable(table, candidates, categorical, skipped)

    other_targets = None
    if options.formula is not None:
        from .formula import parse

        formula = parse(options.formula, names, others)
        if options.target is not None and find(options.target, names) != formula.target.column:
            raise UsageError("--target and --formula name different targets. Leave out --target.")
    else:
        if options.target is not None:
            target = find(options.target, names)
        else:
            target, other_targets = _guess_target(table, {*features, *ignored, *categorical, weights}, options)
        predictors = [name for name in features if name not in ignored] if features else others(target)
        degree = {name: options.degree for name in predictors if names[name].kind in (NUMBER, DATE)}
        terms = [
            term for name in predictors for term in powers(name, 1 if name in categorical else degree.get(name, 1))
        ]
        formula = Formula(Factor(target), terms, True, {})
    formula = formula._replace(
        intercept=formula.intercept and not options.no_intercept,
        references={**dict.fromkeys(categorical), **formula.references},
    )
    _check(formula, options, skipped)

    used = {name: _predictor(table, name, name in formula.references) for name in formula.predictors}
    for name, role in ((formula.target.column, "The target"), (weights, "The weights column")):
        if name is not None:
            used[name] = _numerical(table, name, role)
    for column in used.values():
        notes.extend(column.notes)
    skipped = {name: reason for name, reason in skipped.items() if name not in used}
    for name, reason in skipped.items():
        notes.add(f"Skipped ({reason})", [name])
    skipped.update((name, "named in --ignore") for name in ignored if name not in used)
    return Plan(formula, weights, skipped, other_targets), table._replace(columns=used)


def _check(formula: Formula, options: Options, skipped: dict[str, str]) -> None:
    target = formula.target.column
    check_size(len(formula.terms))
    if target in formula.predictors or target in formula.references:
        raise UsageError(f"{quote(target)} is the target, so it cannot also be a predictor or a category.")
    if not formula.terms and (options.formula is None or skipped or not formula.intercept):
        reasons = listing([f"{quote(name)} ({reason})" for name, reason in skipped.items()], 4)
        advice = f" Skipped {reasons}. Name a column in --features to use it anyway." if skipped else ""
        raise RegressionError(f"No usable column is left to predict {quote(target)} from.{advice}")


def _guess_target(table: Table, named: set[str | None], options: Options) -> tuple[str, list[str]]:
    """Take a column called target, or y where it is no coordinate, or else the last numerical column."""
    for request in options.predict:
        words = re.findall(r"([^,=]+)=", request) if isinstance(request, str) else request
        named |= {matching(str(word), table.columns) for word in words} if isinstance(words, (list, dict)) else set()
    numeric = [name for name, column in table.columns.items() if column.kind == NUMBER and name not in named]
    candidates = [name for name in numeric if not reason_to_skip(table, name)]
    by_name = matching("target", numeric) or (not matching("z", table.columns) and matching("y", numeric))
    if not (by_name or candidates):
        if table.n == 1:
            raise RegressionError("Too few rows: a line needs at least 2 different rows, and there is 1.")
        raise RegressionError(
            f"Found no column of varying numbers to predict among {listing(list(map(quote, table.columns)), 5)}. "
            "Name one with --target."
        )
    target = by_name or candidates[-1]
    return target, [name for name in candidates if name != target]


def _usable(table: Table, candidates: list[str], asked: Collection[str], skipped: dict[str, str]) -> list[str]:
    if table.n == 1:
        check_size(len(candidates) + 1, 1)
    reasons = {name: "" if name in asked else reason_to_skip(table, name) for name in candidates}
    skipped.update((name, reason) for name, reason in reasons.items() if reason)
    usable = [name for name in candidates if not reasons[name]]
    dates = [name for name in candidates if table.columns[name].kind == DATE]
    return usable or (dates if len(dates) == 1 else [])


def reason_to_skip(table: Table, name: str) -> str:
    """Say why a column would mislead as a predictor, or return "" if it would not."""
    column = table.columns[name]
    filled = column.gaps.count(0)
    if not filled:
        return "empty"
    if table.is_unnamed(name) and 2 * filled < table.n:
        return "unnamed and mostly empty"
    if column.problem:
        return "an id" if _is_id(table, column) else ""
    # Many gaps in a category are a level of their own, as in a column of "yes" and blanks.
    first = next(column.each_filled())
    if all(value == first for value in column.each_filled()) and (column.kind != LABEL or 10 * filled >= 9 * table.n):
        return "constant"
    if column.kind in (DATE, TIME):
        return "dates or times"
    if column.kind == NUMBER:
        return "an id" if _is_id(table, column) else ""
    labels = column.filled()
    times = Counter(labels)
    if len(times) <= MOST_LEVELS and 2 * list(times.values()).count(1) <= table.n:
        return ""
    if 2 * sum(map(is_number, labels[:100])) > len(labels[:100]):
        text = next(filter(is_text, labels), "")
        return f"numbers mixed with text such as {quote(text)}; --na makes that a gap"
    return "numbers in mixed units or forms" if all(label[0].isdigit() for label in times) else "free text"


def _is_id(table: Table, column: Column) -> bool:
    """Values alone never make an id, since x = 1, 2, 3 is a fine predictor. The name must say so too."""
    if table.is_unnamed(column.name) or re.fullmatch(ID_NAME, column.name):
        values = column.filled()
        return 10 * len(set(values)) >= 9 * len(values) and not any(v % column.unit.denominator for v in values)
    is_leading = column.name == next(iter(table.columns))
    is_counter = re.sub(r"[ ._#-]", "", column.name.lower()) in COUNTER_NAMES
    return is_leading and is_counter and column.unit == 1 and all(map(lt, column.values, column.values[1:]))


def _predictor(table: Table, name: str, as_category: bool) -> Column:
    column = table.columns[name]
    if column.kind == LABEL:
        return column
    if as_category and column.kind != EMPTY:
        return merged_spellings(table.as_labels(name), table.reader.decimal)
    if column.kind == TIME:
        raise RegressionError(f"{quote(name)} holds times of day. Convert them to numbers, or add it to --categorical.")
    return _numerical(table, name, "The column")


def _numerical(table: Table, name: str, role: str) -> Column:
    column = table.columns[name]
    if column.kind == EMPTY:
        raise RegressionError(f"{role} {quote(name)} is empty.")
    if column.kind in (LABEL, TIME):
        row = next((i for i, label in enumerate(column.values) if not column.gaps[i] and is_text(label)), 0)
        raise RegressionError(
            f"{role} {quote(name)} must hold numbers, but {table.where(row)} has {quote(column.values[row])}. "
            "If that means a gap, add it with --na."
        )
    return require_usable(table.as_days(name) if column.kind == DATE else column)
