"""NEW.csv --model MODEL.json: the same rows, as CSV, with a prediction added to each."""

from __future__ import annotations

import csv
import heapq
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from .errors import printable
from .options import Options
from .predicting import predict_sheet
from .reading.records import BATCH
from .reading.sheet import Sheet
from .reading.source import load_sheet
from .saved import load

ADDED = ["prediction", "low", "high", "note"]


def score_file(path: str, model_path: str, options: Options, for_terminal: bool) -> Iterator[str]:
    """Yield the CSV in pieces. Nothing is yielded until every row has its answer."""
    model = load(model_path)
    predictors = model.encoding.formula.predictors
    if options.header is None and not all(re.fullmatch(r"column\d+", name) for name in predictors):
        options = options._replace(header=True)  # the columns match by name, so there must be names
    sheet = load_sheet(path, options, lone_name=predictors[0] if len(predictors) == 1 else "")
    predictions = predict_sheet(model, sheet, options)

    width = len(sheet.names)
    cells = zip(*map(sheet.cells, range(width)))
    answered = ((line, (*own, *answer[:3], answer.note)) for line, own, answer in zip(sheet.lines, cells, predictions))
    aside = [
        (line, (*_to_width(row, width, sheet.separator), None, None, None, "no prediction: not a row of data"))
        for line, row in sorted(sheet.aside.items())
    ]
    rows = (row for _, row in (heapq.merge(answered, aside) if aside else answered))
    yield _as_csv([[*_header(sheet), *ADDED]], for_terminal)
    while text := _as_csv(islice(rows, BATCH), for_terminal):
        yield text


def _header(sheet: Sheet) -> list[str]:
    """Return the input's names. One that we are about to add is marked, so that each name is found once."""
    names = list(sheet.header if sheet.has_header else sheet.names)
    for j, name in enumerate(sheet.names):
        while name in ADDED or (name != sheet.names[j] and name in sheet.names):
            names[j] = name = name + "_input"
    return names


def _to_width(row: list[str], width: int, separator: str) -> list[str]:
    return [*row[: width - 1], separator.join(row[width - 1 :]), *[""] * width][:width]


def _as_csv(rows: Iterable[Iterable[object]], for_terminal: bool) -> str:
    if for_terminal:
        rows = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
