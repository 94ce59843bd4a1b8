"""Choose the target and the predictors, and say why any other column is skipped."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from operator import lt

from ..errors import MAX_TERMS, RegressionError, UsageError, check_size, listing, quote
from ..notes import Notes
from ..reading.cells import is_number, is_text
from ..reading.columns import Column
from ..reading.formats import DATE, LABEL, NUMBER, TIME
from ..reading.table import Table, find, find_all, matching
from ..tuples import NamedTuple
from .terms import Expression, Formula, column, power

MOST_LEVELS = 50
ID_NAME = r"(?i:(.*[\W_])?id)|.*[a-z0-9](Id|ID)"
COUNTER_NAME = r"index|idx|row(no|num|number|names)?|(s|sl|sr)?no|nr|"
AS_NUMBER = "To use one, name it in --features with the other predictors."
AS_CATEGORY = "--categorical gives each of its values a term."


class Choices(NamedTuple):
    """The options that say what the model is."""

    target: str | None = None
    features: Sequence[str] = ()
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()
    degree: int = 1
    no_intercept: bool = False
    formula: str | None = None
    weights: str | None = None
    cluster: str | None = None
    predicted_from: Sequence[str] = ()  # what --predict has values for, which cannot be the target


class Plan(NamedTuple):
    formula: Formula
    weights: Expression | None
    cluster: str | None
    skipped: dict[str, str]  # column: reason
    other_targets: list[str] | None  # the other candidates, if the target is a guess


def choose_columns(table: Table, options: Choices, notes: Notes, option: str = "--formula") -> Plan:
    names = table.columns
    if len(names) == 1 and options.formula is None:
        raise RegressionError(
            f"Found only one column, {quote(next(iter(names)))}, and a regression needs two. "
            "If the file has more, name their separator with --delimiter."
        )
    features, categorical = find_all(options.features, names), find_all(options.categorical, names)
    ignored = find_all(options.ignore, names)
    cluster = None if options.cluster is None else find(options.cluster, names)
    weights = None
    if options.weights is not None:
        from .parser import parse_expression

        weights = parse_expression(options.weights, names, "--weights")
    in_weights = weights.columns if weights else []
    skipped: dict[str, tuple[str, str]] = {}

    def others(target: Expression) -> list[str]:
        candidates = [
            name
            for name in names
            if name not in (*target.columns, *ignored) and (name != cluster or name in categorical)
        ]
        usable = _usable(table, candidates, categorical, skipped)
        # A column that gives the weights is no predictor, unless it is the only one, as x is for 1/x^2.
        rest = [name for name in usable if name not in in_weights]
        if weights and weights.arguments and rest:
            skipped.update((name, ("used for the weights", AS_NUMBER)) for name in usable if name in in_weights)
        return rest or (usable if weights and weights.arguments else [])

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
            given = [matching(name, names) for name in options.predicted_from]
            target, other_targets = _guess_target(
                table, {*features, *ignored, *categorical, *in_weights, cluster}, given
            )
        predictors = [name for name in features if name not in ignored] if features else others(column(target))
        numerical = {name for name in predictors if names[name].kind in (NUMBER, DATE) and name not in categorical}
        terms = [
            (power(column(name), exponent),)
            for name in predictors
            for exponent in range(1, options.degree + 1 if name in numerical else 2)
        ]
        formula = Formula(column(target), list(terms), True, {})
    formula = formula._replace(
        intercept=formula.intercept and not options.no_intercept,
        references={**dict.fromkeys(categorical), **formula.references},
    )

    used = {*formula.predictors, *formula.target.columns}
    reasons = {name: reason for name, (reason, _) in skipped.items() if name not in used}
    _check(formula, options, reasons)
    for name, reason in reasons.items():
        notes.add(f"Skipped ({reason})", [name], skipped[name][1])
    if overruled := [name for name in ignored if name in formula.predictors]:
        notes.add("Used in spite of --ignore, since the formula names it", overruled)
    _note_row_counters(table, formula, notes)
    reasons.update((name, "named in --ignore") for name in ignored if name not in used)
    return Plan(formula, weights, cluster, reasons, other_targets)


def _check(formula: Formula, options: Choices, skipped: dict[str, str]) -> None:
    targets = formula.target.columns
    check_size(len(formula.terms))
    categories = [name for name in targets if name in formula.references]
    if categories or set(targets) <= set(formula.predictors):
        raise UsageError(
            f"{quote((categories or targets)[0])} is in the target, so it cannot also be a predictor or a category."
        )
    if not formula.terms and (options.formula is None or skipped or not formula.intercept):
        reasons = listing([f"{quote(name)} ({reason})" for name, reason in skipped.items()], 4)
        advice = f" Skipped {reasons}." if skipped else ""
        advice += " Name a column in --features to use it anyway." * bool(
            {"an id", "dates or times", "codes with leading zeros"} & {*skipped.values()}
        )
        raise RegressionError(f"No usable column is left to predict {quote(formula.target.name)} from.{advice}")


def _guess_target(table: Table, named: Collection[str | None], given: Collection[str | None]) -> tuple[str, list[str]]:
    """Take a column called target, or y where it is no coordinate, or else the last numerical column."""
    numeric = [name for name, own in table.columns.items() if own.kind == NUMBER and name not in named]
    numeric = [name for name in numeric if name not in given] or numeric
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


def _usable(
    table: Table, candidates: list[str], asked: Collection[str], skipped: dict[str, tuple[str, str]]
) -> list[str]:
    if table.n == 1:
        check_size(len(candidates) + 1, 1)
    skipped.update(
        (name, reason) for name in candidates if name not in asked and (reason := reason_to_skip(table, name))
    )
    dates = [name for name in candidates if table.columns[name].kind == DATE]
    return [name for name in candidates if name not in skipped] or (dates if len(dates) == 1 else [])


def reason_to_skip(table: Table, name: str) -> tuple[str, str] | None:
    """Say why a column would mislead as a predictor, and how to use it all the same, if it can be used."""
    own = table.columns[name]
    known = own.gaps.count(0)
    if not known and not own.problem:
        return "empty", ""
    if name in table.unnamed and 2 * known < table.n:
        return "unnamed and mostly empty", AS_NUMBER
    if own.kind == NUMBER and _is_id(table, own):
        return "an id", AS_NUMBER if is_nearly_unique(own) else AS_CATEGORY
    if own.problem:
        return None
    # Many gaps in a category are a level of their own, as in a column of "yes" and blanks.
    first = next(own.each_known())
    if all(value == first for value in own.each_known()) and (own.kind != LABEL or 10 * known >= 9 * table.n):
        return "constant", ""
    if own.kind in (DATE, TIME):
        return "dates or times", AS_NUMBER if own.kind == DATE else "" if is_nearly_unique(own) else AS_CATEGORY
    return _reason_to_skip_labels(own, table.n) if own.kind == LABEL else None


def _reason_to_skip_labels(own: Column, n: int) -> tuple[str, str] | None:
    labels = own.known()
    times = Counter(labels)
    if len(times) <= MOST_LEVELS and 2 * list(times.values()).count(1) <= n:
        return None
    text = next(filter(is_text, labels), "")
    if not text and any(label.startswith("0") for label in times):
        return "codes with leading zeros", AS_NUMBER if is_nearly_unique(own) else AS_CATEGORY
    if text and 2 * sum(map(is_number, labels[:100])) > len(labels[:100]):
        return f"numbers mixed with text such as {quote(text)}", "--na makes a gap of such a cell."
    if text and all(label[0].isdigit() for label in times):
        return "numbers in mixed units or forms", "Write them one way to use them."
    return "free text", "" if is_nearly_unique(own) or len(times) > MAX_TERMS else AS_CATEGORY


def is_nearly_unique(own: Column) -> bool:
    return 5 * len(set(own.values)) > 4 * len(own.values)


def _is_id(table: Table, own: Column) -> bool:
    """Values alone never make an id, since x = 1, 2, 3 is a fine predictor. The name must say so too."""
    if re.fullmatch(ID_NAME, own.name):
        return _are_whole(own)
    if own.name in table.unnamed or re.fullmatch(r"(?i)unnamed: \d+", own.name):
        return 10 * len(set(own.each_known())) >= 9 * own.gaps.count(0) and _are_whole(own)
    is_leading = own.name == next(iter(table.columns))
    is_counter = re.fullmatch(COUNTER_NAME, re.sub(r"[ ._#-]", "", own.name.lower())) is not None
    return is_leading and is_counter and own.unit == 1 and all(map(lt, own.values, own.values[1:]))


def _are_whole(own: Column) -> bool:
    return own.unit == 1 or not any(value % own.unit.denominator for value in own.values)


def _note_row_counters(table: Table, formula: Formula, notes: Notes) -> None:
    """Beside other predictors, a column that only counts the rows is seldom meant to be one."""
    if len(formula.predictors) < 2 or table.n < 10:
        return
    for own in map(table.columns.__getitem__, formula.predictors):
        start = own.values[0]
        if own.unit == 1 and start in (0, 1) and all(v == row + start for v, row in zip(own.values, table.rows)):
            notes.add("Used a column that only counts the rows", [own.name], "--ignore leaves it out.")
