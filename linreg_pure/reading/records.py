"""Text to rows of cells: find the separator, then split a batch at a time, and keep the line of each row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, chain, islice, tee
from typing import NamedTuple, Optional, TextIO

from ..errors import RegressionError
from ..running import Borrowed, progress
from .cells import is_number, tidy

LINE_LIMIT = 1 << 20  # characters
BLOCK = 1 << 16  # characters read at a time
BATCH = 1000  # rows

Row = list[str]
SAVE_AS_CSV = "This is not a text file. If it is a workbook or an archive, save the table as CSV"

long_cells_allowed = Borrowed(csv.field_size_limit, LINE_LIMIT)
SEPARATORS = "\t;|, "  # a tie goes to the one that is least likely to occur inside a cell
NO_SEPARATOR = "\x1f"  # a control character that text does not hold
HEAD = 200  # lines to judge by: enough to get past a long preamble


class Batch(NamedTuple):
    rows: list[Row]
    lines: Sequence[int]


class Dialect(NamedTuple):
    separator: str
    padded: bool = False  # spaces may stand between a separator and an opening quote

    def split(self, lines: Iterable[str], strict: bool = False) -> Iterator[Row]:
        spaces = self.separator == " "
        if spaces:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=spaces or self.padded, strict=strict)


def blocks_of_lines(stream: TextIO, wanted: range) -> Iterator[list[str]]:
    """Yield the wanted lines, many at a time, never reading more of a line than the limit."""
    done = 0
    while done + 1 < wanted.stop and (block := stream.read(BLOCK)):
        if not isinstance(block, str):
            raise RegressionError("The file is open as bytes. Open it as text, or pass its path.")
        block += stream.readline(LINE_LIMIT + 2)
        lines = io.StringIO(block, newline="").readlines()
        if "\0" in block:
            line = done + next(i for i, text in enumerate(lines, 1) if "\0" in text)
            raise RegressionError(f"{SAVE_AS_CSV}; if it is UTF-16, add --encoding utf-16. (NUL on line {line}.)")
        done += len(lines)
        if len(lines[-1].rstrip("\r\n")) > LINE_LIMIT:
            raise RegressionError(f"The limit for a line is 1 MB, and line {done} is longer. Is this a CSV file?")
        progress("reading line", done)
        first = done - len(lines) + 1
        yield lines[max(wanted.start - first, 0) : wanted.stop - first]
    if done < wanted.start > 1:
        raise RegressionError(f"--lines starts at line {wanted.start:,}, but the file has only {done:,}.")


def batches(lines: Iterable[str], dialect: Dialect, first_line: int, size: int) -> Iterator[Batch]:
    """Yield the rows. A blank line is added at the end, so that an unclosed quote always spans lines."""
    ahead, behind = tee(chain(lines, ["\n"]))
    reader = dialect.split(ahead)
    while True:
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, size))
        except csv.Error:
            raise _unclosed(first_line + sum(map(_height, rows))) from None
        if not rows:
            return
        text = list(islice(behind, len(rows)))
        starts: Sequence[int] = range(first_line, first_line + len(rows))
        if '"' in "".join(text) and _height(list(chain.from_iterable(rows))) > 1:
            starts, height = _checked_starts(rows, chain(text, behind), dialect, first_line)
            first_line += height
        else:
            first_line += len(rows)
        yield Batch(rows, starts)


def _height(row: Row) -> int:
    """Return the number of lines that a row covers."""
    text = ",".join(row)
    return 1 + text.count("\n") + text.count("\r") - text.count("\r\n")


def _checked_starts(rows: list[Row], text: Iterator[str], dialect: Dialect, first: int) -> tuple[list[int], int]:
    """Return each row's line, and the lines covered. A stray quote must not swallow other rows."""
    starts, line = [], first
    for row in rows:
        spanned = list(islice(text, _height(row)))
        if len(spanned) > 1:
            try:
                list(dialect.split(spanned, strict=True))
            except csv.Error:
                raise _unclosed(line) from None
            if _holds_rows(spanned, len(row), dialect.separator):
                fault = (
                    f'The quote (") on line {line} makes one cell of the rows down to line {line + len(spanned) - 1}'
                )
                raise RegressionError(f"{fault}. If it is a ditto mark, write the value in its place.")
        starts.append(line)
        line += len(spanned)
    return starts, line - first


def _holds_rows(lines: list[str], width: int, separator: str) -> bool:
    """Tell whether two of a row's lines would each be a row, with a number in the same column, but for the quotes."""
    rows = [cells for line in lines if len(cells := line.split(separator)) == width > 1]
    return any(sum(map(is_number, column)) > 1 for column in zip(*rows))


def _unclosed(line: int) -> RegressionError:
    return RegressionError(f'A quote (") opens on line {line} and is not closed where its cell ends. Fix that cell.')


def split_lines(blocks: Iterator[list[str]], first: int, separator: str, lone_name: str) -> tuple[str, Iterator[Batch]]:
    """Return the separator and the rows. If the first line is just `lone_name`, there is one column."""
    start: list[str] = []
    for block in blocks:
        start += block
        if len(start) >= HEAD or sum(map(len, start)) > 2 * LINE_LIMIT:
            break
    announced = re.fullmatch(r'"?sep=([^"\r\n])"?[,;\s]*', start[0], re.IGNORECASE) if start else None
    if announced:
        separator = separator or announced[1]
        del start[0]
    head = _first_lines(start)
    if lone_name and not separator and head and tidy(head[0]).strip('"').casefold() == lone_name.casefold():
        separator, dialect = NO_SEPARATOR, Dialect(NO_SEPARATOR)
    else:
        dialect = _dialect(separator, head) if separator else best_dialect(head)
        separator = dialect.separator
    size = max(10, min(BATCH, LINE_LIMIT // max(map(len, head), default=1)))  # fewer rows at a time, if they are long
    return separator, batches(chain(start, chain.from_iterable(blocks)), dialect, first + bool(announced), size)


def _first_lines(lines: list[str]) -> list[str]:
    """Return the lines to judge by. Of a very wide table, a few are enough."""
    room = accumulate(map(len, lines[:HEAD]))
    return lines[: max(10, sum(size < LINE_LIMIT // 4 for size in room))]


def best_dialect(head: list[str]) -> Dialect:
    """Take the separator that gives a steady width and the most numbers."""
    text = "".join(head).replace("\t\t", "\t ")  # runs of tabs may line the columns up, as runs of spaces do
    dialects = [_dialect(separator, head) for separator in SEPARATORS if separator in text]
    found = {dialect: evidence for dialect in dialects if (evidence := _evidence(dialect, head))}
    steadiest = max((steady for _, steady, _ in found.values()), default=0)
    # Spaces occur in all sorts of text, so they need numbers and the steadiest width of all.
    likely = [d for d, (numbers, rows, _) in found.items() if d.separator != " " or (numbers and rows == steadiest)]
    return max(likely, key=found.__getitem__, default=Dialect(","))


def _dialect(separator: str, head: list[str]) -> Dialect:
    return Dialect(separator, padded=any(f'{separator} "' in line or line.startswith(' "') for line in head))


def _evidence(dialect: Dialect, head: list[str]) -> Optional[tuple[int, int, int]]:
    """Return the count of numbers, the rows of a steady width, and how narrow that is. More is better."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(filter(None, dialect.split(head)))
    widths = Counter(len(row) for row in rows[-40:] if len(row) > 1 or is_number(row[0]))
    width = max(widths, key=lambda w: (widths[w], w), default=1)
    steady = [row for row in rows if len(row) == width]
    cells = chain.from_iterable(row for row in rows[-40:] if len(row) == width)
    numbers = sum(is_number(cell, any_unit=True) for cell in cells)
    if width == 1 or (not numbers and 2 * len(steady) < len(rows)):
        return None
    return numbers, len(steady), -width
