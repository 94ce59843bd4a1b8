"""Rows of totals, known by their labels or by their sums."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .cells import is_blank, tidy
from .columns import EMPTY, NUMBER, Column
from .records import Row
from .sheet import cells_of
from .table import Table

TOTAL = r"(grand |sub-?)?(totals?|sum|average|avg|mean)( \(.*\))?[:.]?"
SUMMARY = rf"{TOTAL}|(count|n|min(imum)?|max(imum)?|median|range|var(iance)?|sd|st(an)?d\w*\W*(dev\w*)?)[:.]?"
RATINGS = {"good", "poor", "high", "low", "excellent"}  # beside these, Average is one more rating


def _label(row: Row) -> tuple[int, str]:
    return next(((j, tidy(cell).casefold()) for j, cell in enumerate(row) if not is_blank(cell)), (0, ""))


def has_summary_label(row: Row) -> bool:
    return len(row) > 1 and re.fullmatch(SUMMARY, _label(row)[1]) is not None


def closing_summaries(rows: list[Row], start: int) -> set[int]:
    """Return the rows from `start` on that sum the others up. A label that the data uses too is a category."""
    found = {}
    for i in (i for i in range(start, len(rows)) if has_summary_label(rows[i])):
        j, label = _label(rows[i])
        used = {tidy(row[j]).casefold() for row in rows[:start] if j < len(row)}
        if label not in used and not (label == "average" and used & RATINGS):
            found[i] = label
    # Min or N may be a name, so such rows go only in the company of a Total or an Average.
    return set(found) if any(re.fullmatch(TOTAL, label) for label in found.values()) else set()


def rows_of_sums(table: Table) -> list[int]:
    """Return the rows that add up the others: subtotals anywhere, and a last row with a blank or unusual label."""
    sheet, columns = table.reader.sheet, [column for column in table.columns.values() if column.kind != EMPTY]
    if not columns:
        return []
    numeric = [column for column in columns if column.kind == NUMBER]
    labels = next((column for column in columns if column.kind != NUMBER), columns[0])
    j = sheet.position[labels.name]
    named = []
    if any("total" in chunk.lower() for chunk in sheet.chunks[j]):
        named = [row for row, cell in enumerate(sheet.cells(j)) if re.search(r"\b(sub)?totals?\b", cell.lower())]

    others: Sequence[int] = sorted(set(range(table.n)).difference(named)) if named else range(table.n - 1)
    found = [row for row, above in zip(named, [-1, *named]) if _adds_up(numeric, row, range(above + 1, row))]
    found += [row for row in {*named[:1], *named[-1:]} if _adds_up(numeric, row, others)]
    last = table.n - 1
    # Under any other label, it takes enough rows and columns to rule chance out.
    is_plain_to_see = labels.kind != NUMBER and len(numeric) > 1 and table.n > 4
    if (is_blank(cells_of(sheet.chunks[j][-1])[-1]) or is_plain_to_see) and _adds_up(numeric, last, others):
        found.append(last)
    return sorted(set(found))


def _adds_up(columns: list[Column], row: int, rows: Sequence[int]) -> bool:
    """Tell whether each number in a row is its column's sum or mean over these rows, and some are sums."""
    has_sum = False
    for column in (column for column in columns if not column.gaps[row]):
        value, total = column.values[row], sum(map(column.values.__getitem__, rows))
        # Cells shown to a few decimals may each be half a unit off the values that were added up.
        if abs(total - value) <= min((column.unit < 1) * len(rows) // 2, abs(value) // 500):
            has_sum = has_sum or value != 0
        elif 2 * abs(total - value * len(rows)) > len(rows):
            return False
    return has_sum and len(rows) > 1
