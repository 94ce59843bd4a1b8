"""The values of an expression, row by row. Sums, products and whole powers are exact."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..errors import UsageError, quote, suggestion
from ..exact import ONE, Scaled, constant, from_binary, written
from ..reading import dates
from ..reading.cells import read_number, tidy
from ..reading.columns import FLIPPED, Column, either, rows_marked
from ..reading.formats import BLANK_LEVEL, DATE, LABEL, Format, value_of
from ..reading.levels import matching_level, named_level
from .terms import COMPARISONS, TRUTH, Expression

Columns = Mapping[str, Column]

EXACT = {"+": Scaled.plus, "-": Scaled.minus, "*": Scaled.times}
IN_FLOATS: dict[str, Callable[..., float]] = {
    "log": math.log, "log10": math.log10, "log2": math.log2, "exp": math.exp, "sqrt": math.sqrt,
    "/": operator.truediv, "^": math.pow,
}  # fmt: skip
TESTS = dict(zip(COMPARISONS, (operator.eq, operator.ne, operator.le, operator.ge, operator.lt, operator.gt)))
CALENDAR = ("year", "month", "weekday")
CALENDAR_NAMES = {"month": [month[:3] for month in dates.MONTHS], "weekday": dates.WEEKDAYS}


class Outcome(NamedTuple):
    """True is 1 and false is 0."""

    numbers: Scaled
    unknown: bytes  # 1 for each row that has a gap, or where a function is undefined


def evaluate(expression: Expression, columns: Columns, n: int) -> Outcome:
    operation, arguments, text = expression
    if operation == "column":
        if columns[text].kind == LABEL:
            raise UsageError(f"Arithmetic needs numbers, but {quote(text)} is a category.")
        return Outcome(columns[text].numbers, columns[text].gaps)
    if operation == "number":
        return _constant(value_of(read_number(text, ".")), n)
    if operation == "text" and text in TRUTH:
        return _constant(TRUTH.index(text), n)
    if operation == "text":
        raise UsageError(f"{quote(text)} is text, so it can only be compared with a category or a date.")
    if operation in COMPARISONS:
        return _compared(operation, arguments[0], arguments[1], columns, n)
    if operation == "is.na":
        gaps = either([columns[name].gaps for name in expression.columns], n)
        return Outcome(Scaled(list(gaps), ONE), bytes(n))
    if operation in CALENDAR and not _is(arguments[0], DATE, columns):
        raise UsageError(f"{operation}() needs a column of dates, and {quote(arguments[0].name)} is not one.")

    inputs = [(_as_written if operation in CALENDAR else evaluate)(argument, columns, n) for argument in arguments]
    if operation in ("&", "|", "!"):
        return _logic(operation, inputs, n)
    numbers, undefined = _apply(expression, *(side.numbers for side in inputs))
    return Outcome(numbers, either([undefined, *(side.unknown for side in inputs)], n))


def _as_written(dated: Expression, columns: Columns, n: int) -> Outcome:
    return Outcome(columns[dated.text].as_written, columns[dated.text].gaps)


def _constant(value: Any, n: int) -> Outcome:
    return Outcome(constant(value, n), bytes(n))


def _is(expression: Expression, kind: str, columns: Columns) -> bool:
    return expression.operation == "column" and columns[expression.text].kind == kind


def _apply(expression: Expression, a: Scaled, *rest: Scaled) -> tuple[Scaled, bytes]:
    """Return an operation's numbers, and the rows where it is undefined."""
    operation, second = expression.operation, expression.arguments[-1]
    if operation in EXACT:
        return EXACT[operation](a, *rest), b""
    if operation in ("()", "minus", "abs"):
        sign: Any = {"minus": operator.neg, "abs": abs}.get(operation)
        return Scaled(list(map(sign, a.ints)), a.unit) if sign else a, b""
    if operation == "^" and (exponent := second.whole_number) is not None and exponent >= 0:
        return a.power(exponent), b""
    if operation == "/" and not second.columns and any(rest[0].ints):  # dividing by a constant is exact too
        return a.times(constant(1 / rest[0].at(0), len(a.ints))), b""
    if operation not in IN_FLOATS:
        days = {whole: dates.day_of(whole * a.unit) for whole in set(a.ints)}
        part = {w: day.isoweekday() if operation == "weekday" else getattr(day, operation) for w, day in days.items()}
        return Scaled(list(map(part.__getitem__, a.ints)), ONE), b""

    def or_nan(*values: float) -> float:
        try:
            return IN_FLOATS[operation](*values)
        except (ValueError, ArithmeticError):
            return math.nan

    results = list(map(or_nan, *(side.floats() for side in (a, *rest))))
    defined = bytes(map(math.isfinite, results))
    return from_binary([value if ok else 0.0 for value, ok in zip(results, defined)]), defined.translate(FLIPPED)


def _logic(operation: str, inputs: list[Outcome], n: int) -> Outcome:
    """One false side settles &, and one true side settles |, even if the other is unknown."""
    unknown = either([side.unknown for side in inputs], n)
    if operation == "!":
        return Outcome(Scaled([int(not value) for value in inputs[0].numbers.ints], ONE), unknown)
    wanted = operation == "|"
    sides = [bytes(bool(v) == wanted and not gap for v, gap in zip(o.numbers.ints, o.unknown)) for o in inputs]
    settled = either(sides, n)
    values = settled if wanted else settled.translate(FLIPPED)
    return Outcome(Scaled(list(values), ONE), bytes(map(operator.gt, unknown, settled)))


def _compared(operation: str, left: Expression, right: Expression, columns: Columns, n: int) -> Outcome:
    a: Any
    b: Any
    if _is(left, LABEL, columns) or _is(right, LABEL, columns):
        if operation not in ("==", "!="):
            raise UsageError(f"A category can be compared only with == or !=, and not with {operation}.")
        a, b = _labels(left, right, columns, n), _labels(right, left, columns, n)
        unknown = either([columns[name].gaps for name in (*left.columns, *right.columns)], n)
    else:
        (a, a_unknown), (b, b_unknown) = _beside(left, right, columns, n), _beside(right, left, columns, n)
        unknown = either([a_unknown, b_unknown], n)
        # A function or a float from Python holds 0.1 only as nearly as a float can, so decimals compare as floats.
        a, b = (a.ints, b.ints) if a.unit == b.unit == 1 else (a.floats(), b.floats())
    return Outcome(Scaled(list(map(int, map(TESTS[operation], a, b))), ONE), unknown)


def _labels(side: Expression, other: Expression, columns: Columns, n: int) -> Any:
    if _is(side, LABEL, columns):
        return columns[side.text].values
    if side.operation not in ("text", "number"):
        raise UsageError(f"{quote(other.text)} is a category, so compare it with a label in quotes.")
    column = columns[other.text]
    return [matching_level(tidy(side.text), list(set(column.values)), column.format.decimal)] * n


def _beside(side: Expression, other: Expression, columns: Columns, n: int) -> Outcome:
    """Evaluate one side of a comparison. Text may be a date, a month or a day of the week, as the other side is."""
    if side.operation == "text" and other.operation in CALENDAR_NAMES:
        names = CALENDAR_NAMES[other.operation]
        is_spelled_out = side.text.title() in dates.MONTHS or side.text.lower().endswith("day")
        if (side.text[:3] if is_spelled_out else side.text).title() not in names:
            raise UsageError(f"There is no {other.operation} {quote(side.text)}. {suggestion(side.text, names)}")
        return _constant(names.index(side.text[:3].title()) + 1, n)
    if ":" in side.text and side.operation == "text" and (duration := read_number(side.text, ".")):
        return _constant(value_of(duration), n)
    if not side.columns and _is(other, DATE, columns):
        format, date = columns[other.text].format, dates.parse(side.text or side.name)
        days = date and date.days(format.date_order, format.first_year)
        if days is None:
            raise UsageError(f"{quote(other.text)} holds dates. Compare it with one like '2024-01-31', or use year().")
        return _constant(days, n)
    return (_as_written if _is(side, DATE, columns) and not other.columns else evaluate)(side, columns, n)


def check_labels(expression: Expression, columns: Columns) -> None:
    """Refuse a comparison with a label that no row has."""
    for part in (part for part in expression.parts() if part.operation in COMPARISONS):
        for side, other in (part.arguments, part.arguments[::-1]):
            if _is(other, LABEL, columns) and side.operation in ("text", "number"):
                named_level(side.text, columns[other.text])


def undefined_rows(expression: Expression, outcome: Outcome, columns: Columns) -> list[int]:
    """Return the rows that have no value although they have no gap."""
    if 1 not in outcome.unknown or not expression.arguments:
        return []
    gaps = either([columns[name].gaps for name in expression.columns], len(outcome.unknown))
    return [row for row in rows_marked(outcome.unknown) if not gaps[row]]


def as_category(factor: Expression, columns: Columns, n: int) -> Column:
    """Return the labels of a factor such as month(day), C(year(day)) or age > 20."""
    (ints, unit), unknown = evaluate(factor, columns, n)
    names = TRUTH if factor.is_condition else CALENDAR_NAMES.get(factor.operation, [])
    first = 0 if factor.is_condition else 1
    label = {whole: names[whole - first] if names else written(whole * unit, 15) for whole in set(ints)}
    labels = [BLANK_LEVEL if gap else label[whole] for whole, gap in zip(ints, unknown)]
    return Column(factor.name, Format(LABEL), labels, unknown, levels=names)
