"""Tell the rows of data from the titles, comments and footnotes around them."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Optional

from ..errors import RegressionError, check_size, count, quote
from .cells import is_blank, is_number, is_text, shape_of, tidy
from .dates import is_date, period_of
from .header import Body, find_body, find_start, has_row_names, header_cells, is_comment, is_rule, trimmed
from .records import Batch, Row
from .sheet import END, Sheet, chunk_of

CREDIT = r"(sources?|notes?)\b[^:]*:|\u00a9|copyright "
FOOTNOTE = rf"{CREDIT}|(sources?|notes?)\b|[*\u2020]|[^:]*: |(\S+ ){{5}}"
CODE = r"(?i)\b(series|code|id|no|number|key)\b"
RARE = 4  # a # marks a comment if at most one row in this many starts with one


class Purpose(NamedTuple):
    """What the table is wanted for."""

    unused: Optional[int] = None  # if all but so many columns are to be fitted, too many can be refused at once
    predictors: Optional[Sequence[str]] = None  # if its rows are to be predicted, every one counts
    one_table: bool = False  # if --lines has chosen it


def read_sheet(batches: Iterator[Batch], separator: str, header: Optional[bool], purpose: Purpose) -> Sheet:
    """Find the table among the rows of a file."""
    held = next((batch for batch in batches if any(map(trimmed, batch.rows))), None)
    if held is None:
        raise RegressionError("The file is empty.")
    body = find_body(held.rows, separator)
    if purpose.unused is not None:
        check_size(sum(len({row[j] for row in body.sample}) > 1 for j in body.numeric) - purpose.unused)
    start, has_header = find_start(held.rows, body, header, purpose.predictors or ())
    below = Batch(held.rows[start + has_header :], held.lines[start + has_header :])
    if has_header:
        names = header_cells(held.rows[start], body)
        is_short = has_row_names(names, below.rows, body)
        sheet = Sheet(["", *names] if is_short else names, separator)
        if is_short:
            sheet.notes.add("Took each row's first cell for a row name, since the header is one cell short")
    else:
        sheet = Sheet([""] * len(body.sample[0]), separator, has_header=False)
        if header is None:
            sheet.notes.add("Found no header, so the columns are column1, column2, ...; --header overrides this")
    titles = (f"line {line}" for row, line in zip(held.rows[:start], held.lines) if trimmed(row))
    sheet.notes.add("Passed over text above the table", titles, "--lines chooses the lines to read.")

    # The last two batches are held back, since only the end of the file shows what is a footnote.
    sheet.first_line = held.lines[start]
    sorter = _Sorter(sheet, body, held.rows[start] if has_header else [], purpose.one_table)
    if purpose.predictors is None and not purpose.one_table:
        commented = sum(is_comment(row) and body.holds_data(row) for row in below.rows if row and "#" in row[0])
        sorter.rows_are_commented_out = RARE * commented <= max(len(below.rows), RARE)
        sorter.may_have_codes = body.width > 1 and all(period_of(row[0]) for row in body.sample[-3:])
    waiting = [sorter.without_opening(below)]
    for batch in batches:
        waiting.append(batch)
        if len(waiting) > 2 and any(map(any, batch.rows)):
            sorter.take(waiting.pop(0))
    last = Batch([row for b in waiting for row in b.rows], [line for b in waiting for line in b.lines])
    sorter.take(sorter.without_ending(last))
    if not sheet.lines:
        raise RegressionError(f"There are no rows of data under the header on line {held.lines[start]}.")
    return sheet


class _Sorter:
    """Passes the rows of data to the sheet, and sets the others aside."""

    def __init__(self, sheet: Sheet, body: Body, header: Row, one_table: bool) -> None:
        self.sheet, self.body, self.first_line, self.one_table = sheet, body, sheet.first_line, one_table
        self.full_width = len(sheet.names)
        self.width = min(max(len(trimmed(sheet.header)), body.width), self.full_width)  # less the blank columns
        self.header = [tidy(cell) for cell in trimmed(header)]
        self.key = next((j for j in body.numeric if j < self.full_width), 0)  # the surest to hold a number
        self.rows_are_commented_out = self.may_have_codes = False
        self.blank_lines = [-1, -1]  # the latest two
        self.title_line = -1
        self.data_line = sys.maxsize  # the first that is sure to hold data

    def without_opening(self, batch: Batch) -> Batch:
        """Set aside the units and other metadata between the header and the first row of data."""
        data = (line for row, line in zip(*batch) if self._is_plainly_data(row))
        start, self.data_line = 0, next(data, self.data_line)
        for row, line in zip(*batch):
            if trimmed(row):
                if not self._is_metadata(row):
                    break
                self.sheet.set_aside(row, line, "a row of units or labels under the header")
            start += 1
        return Batch(batch.rows[start:], batch.lines[start:])

    def _is_plainly_data(self, row: Row) -> bool:
        return self.body.holds_data(row) and not is_comment(row) and not any(map(is_text, self.body.under_numbers(row)))

    def _is_metadata(self, row: Row) -> bool:
        """Metadata has no number and no date, and has words where the data has numbers, or else only dashes."""
        cells = self.body.under_numbers(row)
        if self.may_have_codes and not re.search(r"\d", row[0]) and not is_comment(row) and self._holds_only_codes(row):
            return True
        if self.width == 1 or is_comment(row) or is_rule(row) or any(map(is_number, cells)):
            return False
        has_words = any(map(_is_word, cells)) or not "".join(row).strip("- ")
        return has_words and not any(is_date(tidy(cell)) for cell in row)

    def _holds_only_codes(self, row: Row) -> bool:
        """A number is a series code if its row says so, or if it has two digits more than any below it."""
        below = [other for other in self.body.sample if other is not row]
        pairs = [(row[j], other[j]) for j in self.body.numeric if j < len(row) and is_number(row[j]) for other in below]
        return bool(re.search(CODE, row[0])) or all(a.isdigit() and len(a) > len(b.split(".")[0]) + 1 for a, b in pairs)

    def take(self, batch: Batch) -> None:
        """Add a batch. A row of the right width with a number where one is expected needs no closer look."""
        rows, lines = batch
        width, j = self.full_width, self.key
        name = self.sheet.header[j]
        if set(map(len, rows)) == {width}:
            chunks = list(map(chunk_of, zip(*rows)))
            if _are_all_numbers(chunks[j]) and not is_number(name) and not any(mark in chunks[0] for mark in "#/%"):
                return self.sheet.add(chunks, lines)
        unusual = [
            i
            for i, row in enumerate(rows)
            if len(row) != width or not row[j].lstrip("-$ ")[:1].isdigit() or row[j] == name or row[0][:1] in "#/% "
        ]
        dropped = {i for i in unusual if not self._is_data(rows[i], lines[i])}
        for i in unusual:
            rows[i] = rows[i] if i in dropped else self._fitted(rows[i], lines[i])
        if dropped:
            kept = [i for i in range(len(rows)) if i not in dropped]
            rows, lines = [rows[i] for i in kept], [lines[i] for i in kept]
        self.sheet.add(map(chunk_of, zip(*rows)), lines)

    def _is_data(self, row: Row, line: int) -> bool:
        filled = trimmed(row)
        if not filled:
            self.title_line += self.title_line == line - 1  # a blank line under a title belongs to it
            self.blank_lines = [self.blank_lines[1], line]
            return self.width == 1  # with one column, this is how a gap looks
        if is_comment(row) and self.body.numeric and (self.rows_are_commented_out or not self.body.holds_data(row)):
            what = "a comment"
        elif is_rule(row) and not self.body.holds_data(row):
            what = "a ruled line"
        elif self._starts_another_table(filled, line):
            above = f"--lines {self.first_line}-{line - 1 - (self.title_line == line - 1)} or "
            advice = f"Read one table at a time, as with {above if self.data_line < line else ''}--lines {line}-"
            raise RegressionError(f"A second table, or a header in another order, starts on line {line}. {advice}")
        elif tidy(filled[0]) in self.header[:1] and list(map(tidy, filled)) == self.header:
            what = "a repeat of the header"
        else:
            self.title_line = line if self._is_title(filled) else self.title_line
            return True
        self.sheet.set_aside(row, line, what)
        return False

    def _is_title(self, row: Row) -> bool:
        return len(row) == 1 < self.width and _is_word(row[0])

    def _starts_another_table(self, row: Row, line: int) -> bool:
        """A header in another order does. So do a title or new header after a break, and any header under a title."""
        if not all(is_text(cell) or is_blank(cell) or tidy(cell) in self.header for cell in row):
            return False
        names = list(map(tidy, row))
        if names != self.header and sorted(names) == sorted(self.header):
            return True
        words = sum(map(_is_word, self.body.under_numbers(row)))
        is_double_spaced = self.blank_lines[0] == line - 3 and self.blank_lines[1] == line - 1
        is_after_break = self.blank_lines[1] == line - 1 and not is_double_spaced and names != self.header
        is_under_title = self.title_line == line - 1 and len(row) > 1 and words > 0
        return not self.one_table and (is_under_title or (is_after_break and (words > 1 or self._is_title(row))))

    def _fitted(self, row: Row, line: int) -> Row:
        """Return a row with exactly one cell for each column."""
        if len(row) == self.full_width:
            return row
        if len(row) >= self.width and all(map(is_blank, row[self.width :])):
            return (row + [""] * self.full_width)[: self.full_width]
        sizes = f"The table has {count(self.width, 'column')}, but line {line} has {count(len(trimmed(row)), 'cell')}"
        lines = "choose the table with --lines."
        if line > self.data_line + 1:
            lines = f"stop above it with --lines {self.first_line}-{line - 1}."
        elif line < self.data_line < sys.maxsize:
            lines = f"start at the data with --lines {self.data_line}-"
        if len(row) > self.width:
            advice = f"Put quotes around any cell that holds {quote(self.sheet.separator)}, set --delimiter"
            raise RegressionError(f"{sizes}. {advice}, or {lines}")
        if self.sheet.separator == " " and self.width > 1:
            advice = f"Write NA in each gap and put quotes around names that hold a space, or {lines}"
            raise RegressionError(f"{sizes}, and spaces cannot show which is absent. {advice}")
        if self.width > 1:
            self.sheet.notes.add("Counted the absent cells of short rows as gaps", [f"line {line}"])
        return row + [""] * (self.full_width - len(row))

    def without_ending(self, batch: Batch) -> Batch:
        """Set aside the footnotes that follow the last plain row of data."""
        rows, lines = batch
        while rows and not (rows[-1] if self.width == 1 else trimmed(rows[-1])):
            rows.pop()
        end = len(rows)
        while end and self._footnote_signs(rows[end - 1]):
            end -= 1
        if not end:
            return Batch(rows, lines[: len(rows)])
        kept, apart = list(range(end)), False
        for i in range(end, len(rows)):
            if not trimmed(rows[i]):
                apart = self.width > 1
                kept.append(i)
            elif self._footnote_signs(rows[i]) + apart >= 2:
                self.sheet.set_aside(rows[i], lines[i], "text below the table")
                apart = True
            else:
                kept.append(i)
        return Batch([rows[i] for i in kept], [lines[i] for i in kept])

    def _footnote_signs(self, row: Row) -> int:
        """Count the signs of a footnote. It takes two, since any one can also be seen in a row of data."""
        if self.width == 1 or not trimmed(row):
            return int(not trimmed(row))
        cells = self.body.under_numbers(row)
        numbers = sum(is_number(cell, any_unit=True) for cell in cells)
        if numbers and numbers == len(self.body.numeric):  # as in "Source: census, 2020, 2021"
            gives_credit = len(row) > 1 and re.match(CREDIT, row[0].lower()) is not None
            return gives_credit + (gives_credit and row[1].startswith(" "))
        lacks_numbers = not numbers and bool(self.body.numeric)
        is_misshapen = not len(trimmed(row)) <= self.width <= len(row) or sum(map(is_text, cells)) >= max(numbers, 1)
        reads_as_prose = re.match(FOOTNOTE, row[0].strip(), re.IGNORECASE) is not None and numbers <= 1
        return lacks_numbers + is_misshapen + reads_as_prose


def _is_word(cell: str) -> bool:
    return is_text(cell) and not cell.strip()[0].isdigit()


def _are_all_numbers(chunk: str) -> bool:
    """Tell quickly whether every cell of a chunk ends in a digit, and holds only what plain numbers do."""
    shape = shape_of(chunk)
    return shape.count(b"1\0") == chunk.count(END) and not shape.translate(None, b"1-+.,e$ \0")
