"""Predict new rows, with intervals, and with a note wherever the answer needs care or there is none.

A target such as log(price + 1) is also taken back to its column's own units.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import compress, repeat
from operator import add, not_, sub
from typing import Any, NamedTuple, Optional

from ..errors import quote
from ..exact import Design, nearest_float, root
from ..prepare.evaluate import Columns, evaluate
from ..prepare.terms import Expression
from ..stats.covariance import CLUSTERED, ROBUST, standard_errors
from ..stats.tails import t_critical
from .model import Model, NewRows

Undo = Callable[[float], float]

FUNCTIONS: dict[str, Undo] = {
    "()": lambda v: v,
    "minus": lambda v: -v,
    "log": math.exp,
    "log10": lambda v: math.pow(10, v),
    "log2": lambda v: math.pow(2, v),
    "exp": math.log,
    "sqrt": lambda v: _root(v, 0.5),
}
# With a constant k: how to undo (column, k), and how to undo (k, column).
OPERATORS: dict[str, tuple[Callable[..., float], ...]] = {
    "+": (lambda v, k: v - k, lambda v, k: v - k),
    "-": (lambda v, k: v + k, lambda v, k: k - v),
    "*": (lambda v, k: v / k, lambda v, k: v / k),
    "/": (lambda v, k: v * k, lambda v, k: k / v),
    "^": (lambda v, k: _root(v, k), lambda v, k: math.log(v, k)),
}


class Interval(NamedTuple):
    value: Optional[float] = None
    low: Optional[float] = None
    high: Optional[float] = None


def can_undo(expression: Expression) -> bool:
    return bool(_steps(expression))


@lru_cache(maxsize=16)
def _steps(expression: Expression) -> Optional[list[Undo]]:
    """Return what undoes each operation, from the outermost in. That needs one column, which stands once."""
    steps: list[Undo] = []
    while expression.arguments:
        inner = [i for i, argument in enumerate(expression.arguments) if argument.columns]
        if expression.operation in FUNCTIONS:
            steps.append(FUNCTIONS[expression.operation])
        elif expression.operation in OPERATORS and len(inner) == 1:
            constant = evaluate(expression.arguments[1 - inner[0]], {}, 1).numbers.at(0)
            if expression.operation == "^" and inner == [0] and constant % 2 == 0:  # a square forgets the sign
                return None
            steps.append(partial(OPERATORS[expression.operation][inner[0]], k=nearest_float(constant)))
        else:
            return None
        expression = expression.arguments[inner[0]]
    return steps


def _root(value: float, exponent: float) -> float:
    """Undo a power. Only an odd one can have been negative."""
    if value < 0 and exponent % 2 != 1:
        raise ValueError(value)
    return math.copysign(math.pow(abs(value), 1 / exponent), value)


def undone(expression: Expression, *figures: Optional[float]) -> Interval:
    """Return a value and its interval as the column would have them. Order is kept, so a mean becomes a median."""
    steps = _steps(expression) or []
    if expression.operation == "sqrt":  # an interval that reaches below 0 stops there
        figures = (figures[0], *(end and max(end, 0.0) for end in figures[1:]))
    value, *ends = (_through(steps, figure) for figure in figures)
    known = sorted(end for end in ends if end is not None)
    if value is None or len(known) < 2 or not known[0] <= value <= known[1]:  # as where 1 / y passes through 0
        return Interval(value)
    return Interval(value, *known)


def _through(steps: list[Undo], value: Any) -> Optional[float]:
    with suppress(ValueError, ArithmeticError, TypeError):  # the last is for None
        for step in steps:
            value = step(value)
        return float(value) if math.isfinite(value) else None
    return None


class Prediction(NamedTuple):
    """low and high bound a new row, and mean_low and mean_high the mean of such rows."""

    value: Optional[float] = None
    low: Optional[float] = None
    high: Optional[float] = None
    mean_low: Optional[float] = None
    mean_high: Optional[float] = None
    note: str = ""
    original: Optional[Interval] = None  # in the column's own units, if the target is a transform of it


def predict(model: Model, new: NewRows, intervals: bool = True) -> list[Prediction]:
    columns, X, remarks = new
    for term, alias in model.aliases.items():
        reason = f"in the fitted rows {quote(term)} followed from the other terms, and here it does not"
        unused = remarks.filled.get(term, ())  # the model does not use this term, so its gaps do no harm
        breaks = X.predict(alias.combination)
        most = alias.tolerance // breaks.unit
        remarks.refuse({row for row, value in enumerate(breaks.ints) if abs(value) > most}.difference(unused), reason)

    values = X.predict(model.weights).floats(model.zero)
    figures: list[list[Any]] = [list(values)]
    variances, doubt = row_variances(model, columns, X.n)
    is_clustered = model.covariance and model.covariance.kind == CLUSTERED
    both = reaches(model, X, [variances, repeat(0)]) if intervals else []
    pairs = enumerate(zip(*both)) if is_clustered else ()
    cancelled = [row for row, (of_row, of_mean) in pairs if of_mean * 1e12 < of_row]
    remarks.warn(cancelled, "its cluster's residuals cancel, so there is no interval")
    for reach in both:
        figures += [list(map(sub, values, reach)), list(map(add, values, reach))]
    for column in figures[:3]:
        endless = compress(range(X.n), map(not_, map(math.isfinite, column)))
        remarks.refuse(endless, "the result is outside the range of a float")
    figures += [[None] * X.n for _ in range(5 - len(figures))]

    for row in remarks.unanswered:
        figures[0][row] = None
    for row in remarks.unanswered.union(cancelled, *remarks.filled.values()):  # their intervals would be false
        for column in figures[1:]:
            column[row] = None
    for row in compress(range(X.n), map(not_, variances)):
        remarks.warn([] if doubt else [row], "it has no weight, so there is no interval for a new row")
        figures[1][row] = figures[2][row] = None
    remarks.warn(range(X.n) if doubt else [], doubt)

    target = model.encoding.formula.target
    originals: list[Optional[Interval]] = [None] * X.n
    if intervals and can_undo(target):
        originals = [undone(target, *row) for row in zip(*figures[:3])]
        lost = (row for row, back in enumerate(originals) if back and back.low is None and figures[1][row] is not None)
        remarks.warn(lost, f"no value of {quote(target.columns[0])} gives some of this interval")
    notes = [""] * X.n
    for row, sentences in remarks.notes.items():
        notes[row] = "; ".join(sentences)
    return list(map(Prediction, *figures, notes, originals))


def row_variances(model: Model, columns: Columns, n: int) -> tuple[list[float], str]:
    """Return each new row's variance in units of s^2, which is 1 over its weight, or 0 if it is unknown. And a note."""
    if model.covariance and model.covariance.kind == ROBUST:
        return [0.0] * n, "robust errors do not say how far one row strays, so there is no interval for it"
    if not (model.covariance and model.row_weight):
        return [1.0] * n, ""
    needed = set(model.row_weight.columns)
    if not needed or not needed <= columns.keys() - model.encoding.levels.keys():
        return [1.0] * n, "its weight is not given, so the interval is for a weight of 1"
    row_weights, unknown = evaluate(model.row_weight, columns, n)
    return [1 / value if value > 0 and not gap else 0.0 for value, gap in zip(row_weights.floats(), unknown)], ""


def reaches(model: Model, X: Design, row_variances: Sequence[Iterable[float]]) -> list[list[float]]:
    """Return how far the intervals go each way, for each list of the rows' own variances. There may be none.

    The mean of rows like x has variance x^T C x, and a single new row has its own variance more.
    """
    if not model.covariance:
        return []
    t, s = t_critical(model.covariance.df, model.level), nearest_float(root(model.variance or 0))
    errors = standard_errors(X, model.covariance)
    return [[t * math.hypot(error, s * math.sqrt(own)) for error, own in zip(errors, each)] for each in row_variances]
