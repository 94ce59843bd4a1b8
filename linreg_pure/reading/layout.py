"""Tell the rows of data from the titles, comments, footnotes and totals around them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import RegressionError, count, quote
from .cells import is_blank, is_number, is_text, tidy
from .header import Body, find_body, find_start, has_row_names, header_cells, is_comment, is_rule, trimmed
from .records import Batch, Row
from .sheet import Sheet
from .totals import closing_summaries, has_summary_label

CREDIT = r"(sources?|notes?)\b[^:]*:|\u00a9|copyright "
FOOTNOTE = rf"{CREDIT}|(sources?|notes?)\b|[*\u2020]|[^:]*: |(\S+ ){{5}}"


def read_sheet(batches: Iterator[Batch], separator: str, header: bool | None) -> Sheet:
    """Find the table among the rows of a file."""
    held = next((batch for batch in batches if any(map(trimmed, batch.rows))), None)
    if held is None:
        raise RegressionError("The file is empty.")
    body = find_body(held.rows)
    start, has_header = find_start(held.rows, body, header)
    below = Batch(held.rows[start + has_header :], held.lines[start + has_header :])
    if has_header:
        sheet = _named_sheet(header_cells(held.rows[start], body, separator), held.lines[start], below, body, separator)
    else:
        sheet = Sheet([""] * len(body.sample[0]), separator)
        sheet.has_header = False
        if header is None:
            sheet.notes.add("Found no header, so the columns are column1, column2, ...; --header overrides this")
    titles = [line for row, line in zip(held.rows[:start], held.lines) if trimmed(row)]
    sheet.notes.add_lines("Passed over text above the table", "line", titles)

    # The last two batches are held back, since only the end of the file shows what is a footnote.
    sorter = _Sorter(sheet, body, held.rows[start] if has_header else [])
    waiting = [below]
    for batch in batches:
        waiting.append(batch)
        if len(waiting) > 2 and any(map(any, batch.rows)):
            sorter.take(waiting.pop(0))
    last = Batch([row for b in waiting for row in b.rows], [line for b in waiting for line in b.lines])
    sorter.take(sorter.without_ending(last))
    if not sheet.lines:
        raise RegressionError(f"There are no rows of data under the header on line {held.lines[start]}.")
    return sheet


def _named_sheet(names: Row, line: int, below: Batch, body: Body, separator: str) -> Sheet:
    shifted = has_row_names(names, below.rows, body, separator)
    sheet = Sheet([""] * shifted + names, separator)
    sheet.check_names(f"line {line}")
    if shifted:
        sheet.notes.add(f"Took each row's first cell for a row name, since the header on line {line} is one cell short")
    return sheet


class _Sorter:
    """Passes the rows of data to the sheet, and sets the others aside."""

    def __init__(self, sheet: Sheet, body: Body, header: Row) -> None:
        self.sheet, self.body = sheet, body
        self.full_width = len(sheet.names)
        used = max(len(trimmed(sheet.header)), body.width)
        self.width = min(used, self.full_width)  # without the blank columns at the end
        self.header = [tidy(cell) for cell in trimmed(header)]
        self.blank_line = 0  # the latest one

    def take(self, batch: Batch) -> None:
        """Add a batch. A row of the right width with a digit where one is expected needs no closer look."""
        rows, lines = batch
        width = self.full_width
        j = next((j for j in self.body.numeric if j < width), 0)
        name = self.sheet.header[j]
        # Whatever starts with a digit, or a minus and a digit, sorts between these two strings.
        unusual = [
            i
            for i, row in enumerate(rows)
            if len(row) != width or not "-." < row[j] < ":" or row[j] == name or "#" in row[0]
        ]
        dropped: set[int] = set()
        for i in unusual:
            if self._is_data(rows[i], lines[i], opening=not self.sheet.lines and i == len(dropped)):
                rows[i] = self._fitted(rows[i], lines[i])
            else:
                dropped.add(i)
        if dropped:
            kept = [i for i in range(len(rows)) if i not in dropped]
            rows, lines = [rows[i] for i in kept], [lines[i] for i in kept]
        self.sheet.add(rows, lines)

    def _is_data(self, row: Row, line: int, opening: bool) -> bool:
        filled = trimmed(row)
        if not filled:
            self.blank_line = line
            return self.width == 1 and not opening  # with one column, this is how a gap looks
        what = self._other_use(filled, line, opening)
        if what:
            self.sheet.set_aside(row, line, what)
        return not what

    def _other_use(self, row: Row, line: int, opening: bool) -> str:
        """Say what a row is, if it is not data."""
        if self.header and tidy(row[0]) == self.header[0] and list(map(tidy, row)) == self.header:
            return "a repeat of the header"
        cells = self.body.under_numbers(row)
        has_numbers = any(map(is_number, cells))
        if is_comment(row) and (0 in self.body.numeric or not has_numbers) and self.body.numeric:
            return "a comment"
        if has_numbers:
            return ""
        if is_rule(row):
            return "a ruled line"
        words = sum(is_text(cell) and not cell.strip()[0].isdigit() for cell in cells)
        if opening and words and (words > 1 or (words == sum(map(is_text, row)) and self.width > 1)):
            return "a row of units or labels under the header"
        if words > 1 and self.blank_line == line - 1 and len(row) == self.width:
            raise RegressionError(f"A second table seems to start on line {line}. Save each table in its own file.")
        return ""

    def _fitted(self, row: Row, line: int) -> Row:
        """Return a row with exactly one cell for each column."""
        if len(row) == self.full_width:
            return row
        if len(row) >= self.width and all(map(is_blank, row[self.width :])):
            return (row + [""] * self.full_width)[: self.full_width]
        sizes = f"line {line} has {count(len(trimmed(row)), 'cell')}"
        if len(row) > self.width:
            raise RegressionError(
                f"The table has {count(self.width, 'column')}, but {sizes}. "
                f"Put quotes around any cell that holds {quote(self.sheet.separator)}, or set --delimiter."
            )
        if self.sheet.separator == " " and self.width > 1:
            raise RegressionError(
                f"The table has {self.width} columns, but {sizes}, and spaces cannot show which is absent. "
                "Write NA in each gap, and put quotes around names that hold a space, or add --no-header."
            )
        if self.width > 1:
            self.sheet.notes.add_lines("Counted the absent cells of short rows as gaps", "line", [line])
        return row + [""] * (self.full_width - len(row))

    def without_ending(self, batch: Batch) -> Batch:
        """Set aside the footnotes and totals that follow the last plain row of data."""
        rows, lines = batch
        while rows and not (rows[-1] if self.width == 1 else trimmed(rows[-1])):
            rows.pop()
        end = len(rows)
        while end and (self._signs(rows[end - 1]) or has_summary_label(rows[end - 1])):
            end -= 1
        summaries = closing_summaries(rows, end)
        if not end:
            return Batch(rows, lines[: len(rows)])
        kept, apart = list(range(end)), False
        for i in range(end, len(rows)):
            if not trimmed(rows[i]):
                apart = self.width > 1
                kept.append(i)
            elif i in summaries:
                self.sheet.set_aside(rows[i], lines[i], "a row of totals")
            elif self._signs(rows[i]) + apart >= 2:
                self.sheet.set_aside(rows[i], lines[i], "text below the table")
                apart = True
            else:
                kept.append(i)
        return Batch([rows[i] for i in kept], [lines[i] for i in kept])

    def _signs(self, row: Row) -> int:
        """Count the signs of a footnote. Any one of them can also be seen in a row of data."""
        cells = self.body.under_numbers(row)
        numbers = sum(map(is_number, cells))
        if self.width == 1 or not trimmed(row):
            return int(not trimmed(row))
        if numbers and numbers == len(self.body.numeric):  # as in "Source: census, 2020, 2021"
            return 1 + row[1].startswith(" ") if len(row) > 1 and re.match(CREDIT, row[0].lower()) else 0
        misfit = not len(trimmed(row)) <= self.width <= len(row) or sum(map(is_text, cells)) >= max(numbers, 1)
        prose = re.match(FOOTNOTE, row[0].strip(), re.IGNORECASE) is not None and numbers <= 1
        return (not numbers and bool(self.body.numeric)) + misfit + prose
