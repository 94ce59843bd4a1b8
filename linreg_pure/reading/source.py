"""A path, a stream or a list of dicts, to a Table."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TextIO, Union

from ..errors import RegressionError, UsageError, printable, quote
from ..exact.given import as_list
from ..exact.scaled import precision, to_decimal
from ..notes import Notes
from ..options import Options
from ..running import progress
from .cells import tidy
from .columns import EMPTY, LABEL, ColumnReader, merged_spellings
from .layout import read_sheet
from .numerals import decimal_mark
from .records import BATCH, SAVE_AS_CSV, blocks_of_lines, long_cells_allowed
from .separator import split_lines
from .sheet import END, Sheet
from .table import Table
from .totals import rows_of_sums

Source = Union[str, "os.PathLike[str]", TextIO, Iterable[Mapping[str, Any]]]


def load_table(source: Source, options: Options, notes: Notes) -> Table:
    sheet = load_sheet(source, options)
    table = _typed(sheet, options)
    if sheet.place == "line" and (totals := rows_of_sums(table)):
        sheet.remove(totals, "a row of totals")
        table = _typed(sheet, options)
    notes.extend(sheet.notes)
    return table


def load_sheet(source: Source, options: Options, lone_name: str = "") -> Sheet:
    if not isinstance(source, (str, os.PathLike, io.TextIOBase)):
        return sheet_of_dicts(source)
    try:
        if isinstance(source, io.TextIOBase):
            return _read(source, options, lone_name)
        file: Any = 0 if source == "-" else source
        with open(file, encoding=options.encoding, newline="", closefd=file != 0) as stream:
            return _read(stream, options, lone_name)
    except OSError as error:
        raise RegressionError(f"Cannot read {printable(str(source))}: {error.strerror or error}.") from None
    except UnicodeError as error:
        start = getattr(error, "object", b"")[:4096]
        if b"\0\0" in start or start.startswith((b"PK\3\4", b"\x1f\x8b", b"%PDF", b"BZh")):
            raise RegressionError(f"{SAVE_AS_CSV}.") from None
        raise RegressionError(
            f"The file is not {printable(options.encoding.removesuffix('-sig'))} text. Try --encoding cp1252 "
            "(Excel on Windows) or --encoding utf-16 (Unicode text), or save it as CSV UTF-8."
        ) from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise UsageError(f"--encoding {quote(options.encoding)} is unknown. Try cp1252, latin-1 or utf-16.") from None


def _read(stream: Any, options: Options, lone_name: str) -> Sheet:
    with long_cells_allowed():
        separator, batches = split_lines(blocks_of_lines(stream), options.delimiter, lone_name)
        return read_sheet(batches, separator, options.header)


def sheet_of_dicts(records: Any) -> Sheet:
    """Write each value as a cell, so that rows from Python follow the same rules as a file."""
    records = records.to_dict("records") if hasattr(records, "columns") else as_list(records, "The data")
    if not all(isinstance(record, Mapping) for record in records):
        raise RegressionError("The data must be a path, or a list of dicts with one dict for each row.")
    keys = list(dict.fromkeys(key for record in records for key in record))
    if not keys:
        raise RegressionError("The data is empty.")
    sheet = Sheet(list(map(_cell, keys)), place="row")
    sheet.check_names("in the keys")
    for start in range(0, len(records), BATCH):
        rows = [[_cell(record.get(key)) for key in keys] for record in records[start : start + BATCH]]
        sheet.add(rows, range(start + 1, start + len(rows) + 1))
    return sheet


def _cell(value: Any) -> str:
    if isinstance(value, Fraction) or (isinstance(value, int) and value.bit_length() > 1000):
        with precision(40):
            value = to_decimal(value)
    text = "" if value is None else format(value, "e") if isinstance(value, Decimal) else str(value)
    return text.replace(END, "\\x00")


def column_reader(sheet: Sheet, options: Options, earlier_mark: str = ".") -> ColumnReader:
    return ColumnReader(sheet, options.decimal or decimal_mark(sheet, earlier_mark), options.na, options.date_order)


def _typed(sheet: Sheet, options: Options) -> Table:
    reader = column_reader(sheet, options)
    columns = {}
    for j, name in enumerate(sheet.names):
        progress("reading column", j, len(sheet.names))
        column = reader.guess(j)
        if column.kind != EMPTY or tidy(sheet.header[j]):
            columns[name] = merged_spellings(column, reader.decimal) if column.kind == LABEL else column
    if not columns:
        raise RegressionError("Every cell of the table is empty.")
    return Table(columns, range(reader.n), reader)
