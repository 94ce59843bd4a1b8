"""Predict new rows, with intervals, and with a note wherever the answer needs care or there is none."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from .errors import RegressionError, UsageError, listing, quote, suggestion
from .exact.design import Design
from .exact.given import as_list
from .exact.scaled import Scaled, precision
from .inference.tails import t_critical
from .model import Model
from .options import Options
from .output.text import figure
from .prepare.encode import encode, undefined_rows
from .reading.cells import GAPS, read_number
from .reading.columns import BLANK_LEVEL, Column, ColumnReader, matching_level
from .reading.sheet import Sheet
from .reading.source import column_reader, sheet_of_dicts
from .reading.table import find, matching


class Prediction(NamedTuple):
    """low and high bound a new row, and mean_low and mean_high the mean of such rows, each at 95%."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    mean_low: float | None = None
    mean_high: float | None = None
    note: str = ""


class Answer(NamedTuple):
    asked: str
    row: list[Fraction]  # what was asked, as a row of X
    prediction: Prediction


class _Remarks:
    """Notes by row. Each starts with our own words, so that none can start a spreadsheet formula."""

    def __init__(self) -> None:
        self.notes: dict[int, list[str]] = defaultdict(list)
        self.unanswered: set[int] = set()
        self.filled: dict[str, list[int]] = {}  # each column's rows with a gap

    def warn(self, rows: Iterable[int], note: str) -> None:
        for row in rows:
            self.notes[row].append(note)

    def refuse(self, rows: Iterable[int], reason: str) -> None:
        fresh = [row for row in rows if row not in self.unanswered]
        self.unanswered.update(fresh)
        self.notes.update((row, [f"no prediction: {reason}"]) for row in fresh)


def predict_sheet(model: Model, sheet: Sheet, options: Options, intervals: bool = True) -> list[Prediction]:
    return _predict(model, *_encoded(model, sheet, options), intervals)


def _encoded(model: Model, sheet: Sheet, options: Options) -> tuple[Design, _Remarks]:
    reader = column_reader(sheet, options._replace(na=[*model.na, *options.na]), model.decimal)
    remarks = _Remarks()
    columns = {name: _column(model, reader, name, remarks) for name in model.encoding.formula.predictors}
    for factor in model.encoding.formula.factors:
        remarks.refuse(undefined_rows(factor, columns[factor.column]), f"{quote(factor.name)} is undefined")
    return encode(columns, model.encoding, reader.n), remarks


def _predict(model: Model, X: Design, remarks: _Remarks, intervals: bool) -> list[Prediction]:
    with precision(model.digits):
        for term, alias in model.aliases.items():
            reason = f"in the fitted rows {quote(term)} followed from the other terms, and here it does not"
            unknown = remarks.filled.get(term, ())  # the model does not use this term, so its gaps do no harm
            remarks.refuse(set(_beyond(X.times(alias.weights), alias.tolerance)).difference(unknown), reason)
        values = X.predict(model.weights, model.zero)
        predictions = (
            _with_intervals(model, X, values) if intervals and model.covariance else list(map(Prediction, values))
        )

    endless = (row for row, p in enumerate(predictions) if not math.isfinite(abs(p.value or 0) + abs(p.high or 0)))
    remarks.refuse(endless, "the result is outside the range of a float")
    for row, notes in remarks.notes.items():
        answer = Prediction() if row in remarks.unanswered else predictions[row]
        predictions[row] = answer._replace(note=notes[0] if row in remarks.unanswered else "; ".join(notes))
    return predictions


def _beyond(numbers: Scaled, limit: Decimal) -> list[int]:
    whole = Fraction(limit) // numbers.unit
    return [row for row, value in enumerate(numbers.ints) if abs(value) > whole]


def _with_intervals(model: Model, X: Design, values: list[float]) -> list[Prediction]:
    """The mean of rows like x has variance x^T C x, and a single new row has s^2 more."""
    variance = model.variance or Decimal(1)  # dividing by it keeps the squares within a float's range
    spread = X.quadratic(model.covariance)
    shares = Scaled(spread.ints, spread.unit / Fraction(variance)).floats()
    reach = t_critical(model.df) * float(variance.sqrt()) if model.variance else 0.0
    predictions = []
    for value, share in zip(values, shares):
        row, mean = reach * math.sqrt(1 + share), reach * math.sqrt(abs(share))
        predictions.append(Prediction(value, value - row, value + row, value - mean, value + mean))
    return predictions


def _column(model: Model, reader: ColumnReader, name: str, remarks: _Remarks) -> Column:
    found = matching(name, reader.sheet.names)
    if found is None:
        have = listing([quote(other) for other in reader.sheet.names])
        raise RegressionError(f"The model needs a column {quote(name)}, but the new rows have only {have}.")
    j = reader.sheet.position[found]
    if name in model.encoding.levels:
        return _known_labels(reader.labels(j), model, name, reader.decimal, remarks)

    column = reader.days(j) if name in model.dates else reader.numbers(j, model.measures.get(name, ""))
    if column.problem and not column.strays:
        raise RegressionError(column.problem)
    for row, cell in enumerate(column.strays):
        if cell:
            remarks.refuse([row], f"cannot read {quote(cell)} in {quote(name)}")
    remarks.filled[name] = column.gap_rows()
    remarks.warn(remarks.filled[name], f"filled the gap in {quote(name)} with its mean")
    low, high = model.ranges[name]
    least, most = math.ceil(low / column.unit), math.floor(high / column.unit)
    outside = [row for row, value in enumerate(column.values) if not least <= value <= most and not column.gaps[row]]
    span = f"{figure(float(low))} to {figure(float(high))}{' days' * (name in model.dates)}"
    remarks.warn(outside, f"outside the range fitted for {quote(name)} ({span})")
    return column


def _known_labels(column: Column, model: Model, name: str, decimal: str, remarks: _Remarks) -> Column:
    levels = model.encoding.levels[name]
    gap_levels = [level for level in levels if level == BLANK_LEVEL or level.casefold() in GAPS or level in model.na]
    known = {}
    for label, gap in set(zip(column.values, column.gaps)):
        stand_in = gap_levels[0] if gap and len(gap_levels) == 1 else None
        known[label] = matching_level(label, levels, decimal) or stand_in
    for row, label in enumerate(column.values):
        if not known[label]:
            reason = "has a gap" if column.gaps[row] else f"had no level {quote(label)} in the fitted rows"
            remarks.refuse([row], f"{quote(name)} {reason}")
    return column._replace(values=[known[label] or levels[0] for label in column.values])


def predict_rows(model: Model, rows: Any, intervals: bool) -> list[Prediction]:
    """Predict dicts, or bare values if the model has one predictor."""
    if hasattr(rows, "columns"):
        return predict_sheet(model, sheet_of_dicts(rows), Options(), intervals)
    records = [_record(model, row) for row in ([rows] if isinstance(rows, Mapping) else as_list(rows, "rows"))]
    return (
        predict_sheet(model, sheet_of_dicts([r or {"": ""} for r in records]), Options(), intervals) if records else []
    )


def _record(model: Model, row: Any) -> Mapping[str, Any]:
    predictors = model.encoding.formula.predictors
    if hasattr(row, "keys"):
        return dict(row)
    if isinstance(row, (list, tuple)):
        if len(row) != 1:
            raise UsageError(f"Each row must be a dict, with values for {listing(list(map(quote, predictors)))}.")
        [row] = row
    if len(predictors) != 1:
        example = ",".join(f"{name}=..." for name in predictors[:3]) + ",..." * (len(predictors) > 3)
        raise UsageError(f"The model has {len(predictors)} predictors, so name each value, as in {quote(example)}.")
    return {predictors[0]: row}


def answer_request(model: Model, request: Any, options: Options) -> Answer:
    """Answer one --predict."""
    predictors = model.encoding.formula.predictors
    asked = _named_values(request, predictors) if isinstance(request, str) and "=" in request else request
    record = {find(str(name), predictors): value for name, value in _record(model, asked).items()}
    if absent := [quote(name) for name in predictors if name not in record]:
        raise UsageError(f"--predict needs a value for {listing(absent)}. For a number, a blank value takes the mean.")
    record.update({name: _with_point(record[name], model.decimal) for name in model.ranges})
    X, remarks = _encoded(model, sheet_of_dicts([record or {"": ""}]), options._replace(decimal="."))
    [prediction] = _predict(model, X, remarks, intervals=True)
    if prediction.value is None:
        advice = [
            f" {suggestion(str(record[name]), levels)}"
            for name, levels in model.encoding.levels.items()
            if not matching_level(str(record[name]), levels, model.decimal)
        ]
        raise RegressionError(f"--predict has {prediction.note}.{''.join(advice[:1])}")
    return Answer(", ".join(f"{name} = {record[name]}" for name in predictors), X.row(0), prediction)


def _with_point(value: Any, decimal: str) -> Any:
    """A typed number may use either mark. Only a comma that could be either follows the file."""
    has_comma = isinstance(value, str) and "," in value and read_number(value, ",")
    if has_comma and (decimal == "," or not read_number(value, ".")):
        return value.replace(".", "").replace(",", ".")
    return value


def _named_values(text: str, names: list[str]) -> dict[str, str]:
    """Split a=1,b=2. A comma ends a value only where a name follows, since names and values may hold commas.

    >>> _named_values("area=1,200,zone, old=north", ["area", "zone, old"])
    {'area': '1,200', 'zone, old': 'north'}
    """
    name, *middles, last = text.split("=")
    values, value = {}, ""
    for middle in middles:
        cuts = [i for i, character in enumerate(middle) if character == ","]
        if not cuts:
            value += middle + "="
            continue
        cut = next((i for i in cuts if matching(middle[i + 1 :], names)), cuts[-1])
        values[name] = (value + middle[:cut]).strip()
        name, value = middle[cut + 1 :], ""
    return {**values, name: (value + last).strip()}
