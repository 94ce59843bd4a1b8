"""A path, a stream or Python's containers, to a Sheet of cells and then to a Table."""

import codecs
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, BinaryIO, NamedTuple, Optional

from ..errors import Notes, RegressionError, UsageError, printable, quote
from ..files import cannot_read
from .cells import tidy
from .codes import without_gap_codes
from .formats import EMPTY, LABEL, NUMBER, Format
from .kinds import typed_columns
from .layout import Purpose, read_sheet
from .records import SAVE_AS_CSV, blocks_of_lines, long_cells_allowed, split_lines
from .sheet import Sheet, Text
from .survey import mark_to_write
from .table import Table, find_all
from .totals import rows_of_totals

EVERY_LINE = range(1, sys.maxsize)

Source = Any  # a path, "-", an open text file, a data frame, a dict of columns, or rows with names


class Reading(NamedTuple):
    delimiter: str = ""
    decimal: str = ""
    encoding: str = "utf-8-sig"
    header: Optional[bool] = None
    lines: range = EVERY_LINE
    date_order: str = ""
    na: Sequence[str] = ()
    not_na: Sequence[str] = ()
    multiply: Optional[bool] = None
    categorical: Sequence[str] = ()


def is_file(source: Source) -> bool:
    return isinstance(source, (str, os.PathLike)) or hasattr(source, "readline")


def read_table(source: Source, options: Reading, notes: Notes, digest: Any, unused: Optional[int] = None) -> Table:
    sheet = load_sheet(source, options, Purpose(unused), digest)
    table = typed_table(sheet, options)
    if is_file(source) and options.lines == EVERY_LINE and (totals := rows_of_totals(table, sheet.first_line)):
        sheet.remove(totals, "a row of totals")
        table = typed_table(sheet, options)
    notes.extend(sheet.notes)
    return table


def typed_table(sheet: Sheet, options: Reading) -> Table:
    given = Format(LABEL, options.decimal, date_order=options.date_order, gaps=options.na, kept=options.not_na)
    cells, columns = dict(zip(sheet.names, sheet.columns)), {}
    unnamed = {name for name, cell in zip(sheet.names, sheet.header) if not tidy(cell)}
    typed = typed_columns(sheet, given, options.multiply, find_all(options.categorical, sheet.names))
    for column, cell in zip(typed, sheet.header):
        if tidy(cell) not in ("", column.name):
            column = column.noting("Numbered a column that has the name of an earlier one", [column.name])
        if column.kind != EMPTY or column.name not in unnamed:
            columns[column.name] = column
    if not columns or not sheet.places.numbers:
        raise RegressionError("Every cell of the table is empty.")
    of_text = (name for name, column in columns.items() if column.kind == NUMBER and isinstance(cells[name], Text))
    columns |= without_gap_codes({name: columns[name] for name in of_text})
    dialect = sheet.separator, mark_to_write((column.format for column in columns.values()), sheet.separator)
    rows = range(len(sheet.places.numbers))
    return Table(columns, sheet.places, rows, cells, unnamed if sheet.has_header else (), dialect)


def load_sheet(source: Source, options: Reading, purpose: Purpose, digest: Any = None) -> Sheet:
    """Read the cells. The bytes of a file also go to `digest`, a hash from hashlib, if there is one."""
    if getattr(source, "closed", None) is True:
        raise RegressionError("The file has been closed. Open it again, or pass its path.")
    if not is_file(source):
        from .values import sheet_of_values

        return sheet_of_values(source)
    try:
        if hasattr(source, "readline"):
            return _read(source, options, purpose)
        file: Any = 0 if source == "-" else source
        with open(file, "rb", closefd=file != 0) as raw:
            has_mark = raw.peek(3).startswith(codecs.BOM_UTF8)
            text = io.TextIOWrapper(_hashed(raw, digest) if digest else raw, options.encoding, newline="")
            sheet = _read(text, options, purpose)
        # The mark tells a spreadsheet that text is UTF-8, so it also stands in for any other encoding.
        sheet.has_byte_order_mark = has_mark or "utf-8" not in codecs.lookup(options.encoding).name
        return sheet
    except OSError as error:
        raise cannot_read(source, error) from None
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


@long_cells_allowed
def _read(stream: Any, options: Reading, purpose: Purpose) -> Sheet:
    lines = options.lines
    lone_name = purpose.predictors[0] if purpose.predictors and len(purpose.predictors) == 1 else ""
    separator, batches = split_lines(blocks_of_lines(stream, lines), lines.start, options.delimiter, lone_name)
    return read_sheet(batches, separator, options.header, purpose._replace(one_table=lines != EVERY_LINE))


def _hashed(raw: BinaryIO, digest: Any) -> BinaryIO:
    """Return a file at its start again, once its bytes are hashed. A pipe can be read only once, so it is held."""
    file = raw if raw.seekable() else io.BytesIO(raw.read())
    start = file.tell()
    while block := file.read(1 << 20):
        digest.update(block)
    file.seek(start)
    return file
