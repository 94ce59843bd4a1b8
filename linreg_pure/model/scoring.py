"""NEW.csv --model MODEL.json: a prediction for each row, and how good they are if the file holds the target."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..exact import from_binary, nearest_float
from ..exact.given import as_list
from ..prepare.evaluate import Columns, evaluate
from ..prepare.terms import Expression, column
from ..reading.formats import NUMBER, Format
from ..reading.layout import Purpose
from ..reading.records import BATCH
from ..reading.sheet import Sheet, Text
from ..reading.source import EVERY_LINE, Reading, Source, is_file, load_sheet, typed_table
from ..reading.survey import Survey, mark_to_write, marks_in
from ..reading.table import matching
from ..reading.totals import rows_of_totals
from ..running import collector_paused
from ..textbook import metrics
from .model import Model, NewRows, read_new_column, read_new_rows
from .predict import Prediction, can_undo, predict
from .requests import as_record


class Scored(NamedTuple):
    sheet: Sheet
    predictions: list[Prediction]
    decimal: str  # the new file's mark
    original: str  # the column whose transform is the target, if it is one
    figures: dict[str, Any]


def load_new_sheet(model: Model, source: Source, options: Reading) -> Sheet:
    predictors = model.encoding.formula.predictors
    if options.header is None and not all(re.fullmatch(r"column\d+", name) for name in predictors):
        options = options._replace(header=True)  # the columns match by name, so there must be names
    sheet = load_sheet(source, options, Purpose(predictors=predictors))
    if is_file(source) and options.lines == EVERY_LINE and any("total" in text[-1].lower() for text in sheet.columns):
        sheet.remove(rows_of_totals(typed_table(sheet, options)), "a row of totals")
    return sheet


def _decimal_mark(sheet: Sheet, new: NewRows) -> str:
    """Return the mark that the new file shows, or else the one that its cells such as 1,250 were read with."""
    surveys = [Survey(Text(text[:1]), sheet.separator, (), min(len(sheet.lines), BATCH) // 2) for text in sheet.columns]
    shown = [Format(NUMBER, mark) for mark in marks_in(surveys).elements()]
    is_used = any(survey.both_ways for survey in surveys)
    return mark_to_write(shown or [column.format for column in new.columns.values() if is_used], sheet.separator)


def score(model: Model, source: Source, options: Reading) -> Scored:
    sheet, target = load_new_sheet(model, source, options), model.encoding.formula.target
    new = read_new_rows(model, sheet, options)
    predictions = predict(model, new)
    values = [prediction.value for prediction in predictions]
    known = [name for name in target.columns if matching(name, sheet.names)]
    actual = {name: read_new_column(model, sheet, name, options) for name in known}
    figures: dict[str, Any] = {
        "target": target.name,
        "rows": len(sheet.lines) + len(sheet.aside),
        "without_prediction": values.count(None) + len(sheet.aside),
        **_errors(target, actual, values),
    }
    original = target.columns[0] if can_undo(target) else ""
    if original:
        values = [p.original.value if p.original else None for p in predictions]
        figures["original"] = {"target": original, **_errors(column(original), actual, values)}
    return Scored(sheet, predictions, options.decimal or _decimal_mark(sheet, new), original, figures)


def _errors(target: Expression, columns: Columns, predicted: Sequence[Any]) -> dict[str, Any]:
    """Return RMSE and R^2 over the rows that have both a target and a prediction."""
    rows: list[int] = []
    if len(columns) == len(target.columns):
        actual, unknown = evaluate(target, columns, len(predicted))
        rows = [row for row, (gap, value) in enumerate(zip(unknown, predicted)) if not gap and value is not None]
    if not rows:
        return {"compared": 0, "rmse": None, "r2": None}
    y = actual.take(rows)
    sse, sst = y.squared_distance(from_binary([predicted[row] for row in rows])), y.variation()
    scores = {"rmse": metrics.rmse(sse, len(rows)), "r2": metrics.r_squared(sse, sst) if sst else math.nan}
    floats = zip(scores, map(nearest_float, scores.values()))
    return {"compared": len(rows), **{name: value if math.isfinite(value) else None for name, value in floats}}


@collector_paused
def predict_rows(model: Model, rows: Any, intervals: bool) -> list[Prediction]:
    """Predict rows from Python: any source of a table, one row, or bare values."""
    if hasattr(rows, "keys") and not hasattr(rows, "columns") and not isinstance(rows, Mapping):
        is_one_row = any(isinstance(key, str) and matching(key, model.formats) for key in list(rows.keys()))
        rows = dict(rows) if is_one_row else rows  # a series may be one row of a frame, or one column
    if isinstance(rows, Mapping) and all(isinstance(v, str) or not hasattr(v, "__len__") for v in rows.values()):
        rows = [rows]
    if not (is_file(rows) or isinstance(rows, Mapping) or hasattr(rows, "columns")):
        rows = [as_record(model, row) for row in as_list(rows, "rows")]
        rows = rows or {name: [] for name in model.formats}
    sheet = load_new_sheet(model, rows, Reading())
    return predict(model, read_new_rows(model, sheet, Reading()), intervals)
