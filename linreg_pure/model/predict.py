"""Predict new rows, with intervals, and with a note wherever the answer needs care or there is none."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress, repeat
from operator import add, not_, sub
from typing import Any, NamedTuple

from ..errors import quote
from ..exact.design import Design
from ..exact.rounding import nearest_float, root
from ..exact.scaled import Scaled
from ..prepare.evaluate import Columns, evaluate
from ..stats.covariance import ROBUST, standard_errors
from ..stats.tails import t_critical
from .model import Model
from .new_rows import NewRows
from .original import Interval, can_undo, undone


class Prediction(NamedTuple):
    """low and high bound a new row, and mean_low and mean_high the mean of such rows."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    mean_low: float | None = None
    mean_high: float | None = None
    note: str = ""
    original: Interval | None = None  # in the column's own units, if the target is a transform of it


def predict(model: Model, new: NewRows, intervals: bool = True) -> list[Prediction]:
    columns, X, remarks = new
    for term, alias in model.aliases.items():
        reason = f"in the fitted rows {quote(term)} followed from the other terms, and here it does not"
        unused = remarks.filled.get(term, ())  # the model does not use this term, so its gaps do no harm
        remarks.refuse(set(_beyond(X.predict(alias.combination), alias.tolerance)).difference(unused), reason)

    values = X.predict(model.weights).floats(model.zero)
    figures: list[list[Any]] = [list(values)]
    variances, doubt = row_variances(model, columns, X.n)
    for reach in reaches(model, X, [variances, repeat(0)]) if intervals else ():
        figures += [list(map(sub, values, reach)), list(map(add, values, reach))]
    for column in figures[:3]:
        endless = compress(range(X.n), map(not_, map(math.isfinite, column)))
        remarks.refuse(endless, "the result is outside the range of a float")
    figures += [[None] * X.n for _ in range(5 - len(figures))]

    for row in remarks.unanswered:
        figures[0][row] = None
    for row in remarks.unanswered.union(*remarks.filled.values()):  # a filled value would make an interval false
        for column in figures[1:]:
            column[row] = None
    for row in compress(range(X.n), map(not_, variances)):
        remarks.warn([] if doubt else [row], "it has no weight, so there is no interval for a new row")
        figures[1][row] = figures[2][row] = None
    remarks.warn(range(X.n) if doubt else [], doubt)

    target = model.encoding.formula.target
    originals: list[Interval | None] = [None] * X.n
    if intervals and can_undo(target):
        originals = [undone(target, *row) for row in zip(*figures[:3])]
        lost = (row for row, back in enumerate(originals) if back and back.low is None and figures[1][row] is not None)
        remarks.warn(lost, f"no value of {quote(target.columns[0])} gives some of this interval")
    notes = [""] * X.n
    for row, sentences in remarks.notes.items():
        notes[row] = "; ".join(sentences)
    return list(map(Prediction, *figures, notes, originals))


def _beyond(numbers: Scaled, limit: Fraction) -> list[int]:
    whole = limit // numbers.unit
    return [row for row, value in enumerate(numbers.ints) if abs(value) > whole]


def row_variances(model: Model, columns: Columns, n: int) -> tuple[list[float], str]:
    """Return each new row's variance in units of s^2, which is 1 over its weight, or 0 if it is unknown. And a note."""
    if not model.covariance:
        return [1.0] * n, ""
    if model.covariance.kind == ROBUST:
        return [0.0] * n, "robust errors do not say how far one row strays, so there is no interval for it"
    if not model.row_weight:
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
