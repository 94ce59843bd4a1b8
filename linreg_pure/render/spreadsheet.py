"""CSV that a spreadsheet opens rightly: in the dialect that the user's own file has, and with no text as a formula."""

import csv
import heapq
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ..errors import printable
from ..reading.cells import is_number, plain, shape_of
from ..reading.records import BATCH, NO_SEPARATOR
from ..reading.sheet import Sheet, Text, cells_of

if TYPE_CHECKING:
    from ..model.scoring import Scored

BYTE_ORDER_MARK = "\ufeff"
NOT_DATA = "no prediction: not a row of data"


def guarded(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    start = plain(cell).lstrip()
    runs = start.startswith(("=", "@", "+", "-")) and start.rstrip() not in "+-" and not is_number(cell)
    return "'" + cell if runs or (cell.startswith(("\t", "\r")) and start and not is_number(cell)) else cell


def _guarded_column(text: Text) -> Iterator[str]:
    """A chunk of plain numbers needs no look at each cell."""
    for chunk in text:
        shape = shape_of(chunk)
        is_plain = not shape.replace(b"\0-1", b"\0").translate(None, b"1.\0")
        yield from cells_of(chunk) if is_plain else map(guarded, cells_of(chunk))


def _figures(column: Iterable[Any], decimal: str) -> Iterable[Any]:
    return column if decimal != "," else (value if value is None else str(value).replace(".", ",") for value in column)


def table(columns: Mapping[str, Sequence[Any]], separator: str, decimal: str) -> Iterator[str]:
    """Yield named columns of text or of numbers, at full precision."""
    texts = {name: column for name, column in columns.items() if column and isinstance(column[0], str)}
    cells = [map(guarded, column) if name in texts else _figures(column, decimal) for name, column in columns.items()]
    # Without the mark, Excel takes UTF-8 for the computer's own code page. Plain ASCII needs none.
    yield "" if all(map(str.isascii, chain(*texts.values()))) else BYTE_ORDER_MARK
    yield from _written(chain([list(columns)], zip(*cells)), NO_SEPARATOR if separator == " " else separator, decimal)


def scored_rows(scored: "Scored", for_terminal: bool) -> Iterator[str]:
    """Yield the new file's rows, all of them and in order, with the predictions beside them."""
    sheet, decimal = scored.sheet, scored.decimal
    values, lows, highs, _, _, notes, originals = zip(*scored.predictions)
    added: dict[str, Iterable[Any]] = {}
    if scored.original:
        for i, prefix in enumerate(("predicted", "low", "high")):
            added[f"{prefix}_{scored.original}"] = [back and back[i] for back in originals]
    added.update(prediction=values, low=lows, high=highs)

    figures = (_figures(column, decimal) for column in added.values())
    rows: Iterable[Sequence[Any]] = zip(*map(_guarded_column, sheet.columns), *figures, notes)
    if sheet.aside:
        last, aside = len(sheet.names) - 1, []
        for line, row in sorted(sheet.aside.items()):
            cells = [*row[:last], sheet.separator.join(row[last:]), *[""] * last][: last + 1]
            aside.append((line, (*map(guarded, cells), *[None] * len(added), NOT_DATA)))
        rows = map(itemgetter(1), heapq.merge(zip(sheet.lines, rows), aside, key=itemgetter(0)))
    rows = chain([[*map(guarded, _header(sheet, [*added, "note"]))]], rows)
    if for_terminal:
        rows = ([printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    yield BYTE_ORDER_MARK if sheet.has_byte_order_mark and not for_terminal else ""
    yield from _written(rows, sheet.separator, decimal)


def _header(sheet: Sheet, added: list[str]) -> list[str]:
    """Return all the names. An input column with an added one's name is marked, so that each name is found once."""
    names = list(sheet.header if sheet.has_header else sheet.names)
    for j, name in enumerate(sheet.names):
        while name in added or (name != sheet.names[j] and name in sheet.names):
            names[j] = name = name + "_input"
    return names + added


def _written(rows: Iterable[Sequence[Any]], separator: str, decimal: str) -> Iterator[str]:
    if separator == NO_SEPARATOR:
        separator = ";" if decimal == "," else ","
    if separator == " ":  # between spaces, an empty cell would vanish
        rows = (["NA" if cell in ("", None) else cell for cell in row] for row in rows)
    rows = iter(rows)
    while batch := list(islice(rows, BATCH)):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(batch)
        yield text.getvalue()
