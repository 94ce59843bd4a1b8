"""Which character divides the cells?"""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, chain

from .cells import is_number, tidy
from .records import BATCH, LINE_LIMIT, Batch, Dialect, Row, batches

SEPARATORS = "\t;|, "  # a tie goes to the one that is least likely to occur inside a cell
NO_SEPARATOR = "\x1f"  # a control character that text does not hold
HEAD = 200  # lines to judge by: enough to get past a long preamble


def split_lines(
    blocks: Iterator[list[str]], first_line: int, separator: str | None, lone_name: str
) -> tuple[str, Iterator[Batch]]:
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
    return separator, batches(chain(start, chain.from_iterable(blocks)), dialect, first_line + bool(announced), size)


def _first_lines(lines: list[str]) -> list[str]:
    """Return the lines to judge by. Of a very wide table, a few are enough."""
    room = accumulate(map(len, lines[:HEAD]))
    return lines[: max(10, sum(size < LINE_LIMIT // 4 for size in room))]


def best_dialect(head: list[str]) -> Dialect:
    """Take the separator that gives a steady width and the most numbers.

    >>> best_dialect(["x, m;y", "1,5;2", "2,5;4"]).separator
    ';'
    """
    text = "".join(head).replace("\t\t", "\t ")  # runs of tabs may line the columns up, as runs of spaces do
    dialects = [_dialect(separator, head) for separator in SEPARATORS if separator in text]
    found = {dialect: evidence for dialect in dialects if (evidence := _evidence(dialect, head))}
    steadiest = max((steady for _, steady, _ in found.values()), default=0)
    # Spaces occur in all sorts of text, so they need numbers and the steadiest width of all.
    likely = [d for d, (numbers, rows, _) in found.items() if d.separator != " " or (numbers and rows == steadiest)]
    return max(likely, key=found.__getitem__, default=Dialect(","))


def _dialect(separator: str, head: list[str]) -> Dialect:
    return Dialect(separator, padded=any(f'{separator} "' in line or line.startswith(' "') for line in head))


def _evidence(dialect: Dialect, head: list[str]) -> tuple[int, int, int] | None:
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
