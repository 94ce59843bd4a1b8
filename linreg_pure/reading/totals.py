"""Rows of totals, known by their labels or by their sums."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..exact.scaled import picker
from .cells import is_blank, tidy
from .columns import Column
from .formats import EMPTY, NUMBER
from .records import Row
from .sheet import Cells, Text, cells_of
from .table import Table

TOTAL = r"(grand |sub-?)?(totals?|sum|overall|average|avg|mean)( \(.*\))?[:.]?"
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
    """Return the rows that add up the others: one labelled Total anywhere, and a last one with any label or none."""
    names = [name for name, column in table.columns.items() if column.kind != EMPTY]
    if not names:
        return []
    numeric = [column for column in table.columns.values() if column.kind == NUMBER]
    labelled = next((name for name in names if table.columns[name].kind != NUMBER), names[0])
    named = sorted({row for name in {names[0], labelled} for row in _rows_labelled_total(table.cells[name])})

    last = table.n - 1
    others: Sequence[int] = sorted(set(range(table.n)).difference(named)) if named else range(last)
    # Beside a label that says so, some columns may hold a rate or a year instead of a sum.
    found = [
        row for row, above in zip(named, [-1, *named]) if 2 * _share_summed(numeric, row, range(above + 1, row)) >= 1
    ]
    found += [
        row
        for row, below in zip(named, [*named[1:], table.n])
        if _share_summed(numeric, row, range(row + 1, below)) == 1
    ]
    found += [row for row in {*named[:1], *named[-1:]} if 2 * _share_summed(numeric, row, others) >= 1]
    # Under any other label, it takes enough rows and columns to rule chance out.
    is_plain_to_see = table.columns[labelled].kind != NUMBER and len(numeric) > 1 and table.n > 4
    text = table.cells[labelled]
    if (
        isinstance(text, Text)
        and (is_blank(cells_of(text[-1])[-1]) or is_plain_to_see)
        and _all_summed(numeric, last, others)
    ):
        found.append(last)
    return sorted(set(found))


def _rows_labelled_total(cells: Cells) -> list[int]:
    if not isinstance(cells, Text) or not any("total" in chunk.lower() for chunk in cells):
        return []
    return [row for row, cell in enumerate(cells.cells()) if re.search(r"\b(sub)?totals?\b", cell.lower())]


def _share_summed(columns: list[Column], row: int, rows: Sequence[int]) -> float:
    """Return the share of a row's numbers that are their column's sum or mean, or 0 if none is a sum."""
    roles = list(_roles(columns, row, rows))
    return 1 - roles.count("other") / len(roles) if "sum" in roles and len(rows) > 1 else 0


def _all_summed(columns: list[Column], row: int, rows: Sequence[int]) -> bool:
    """Most last rows are data, and their first number shows it."""
    return "other" not in _roles(columns, row, rows) and _share_summed(columns, row, rows) == 1


def _roles(columns: list[Column], row: int, rows: Sequence[int]) -> Iterator[str]:
    for column in (column for column in columns if not column.gaps[row]):
        value, total = column.values[row], sum(picker(rows)(column.values))
        # Cells shown to a few decimals may each be half a unit off the values that were added up.
        if value and abs(total - value) <= min((column.unit < 1) * len(rows) // 2, abs(value) // 500):
            yield "sum"
        else:
            yield "mean" if 2 * abs(total - value * len(rows)) <= len(rows) else "other"
