"""Rows of totals. A label makes a row a suspect, and only the arithmetic convicts it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Optional

from ..errors import RegressionError, quote
from ..exact import picker
from .cells import is_number, tidy
from .columns import Column
from .formats import EMPTY, NUMBER
from .sheet import Text, cells_of
from .table import Table

TOTAL = r"\b(sub)?totals?\b"
SUMMARY = r"(sum|overall|average|avg|mean|count|n|min(imum)?|max(imum)?|median|range|var(iance)?|sd|st\w*\W*dev\w*)\W*"


def rows_of_totals(table: Table, first_line: Optional[int] = None) -> list[int]:
    """Return the rows that only sum up the others. Given the table's first line, ask about a Total that does not."""
    names = [name for name, column in table.columns.items() if column.kind != EMPTY]
    numeric = [column for column in table.columns.values() if column.kind == NUMBER]
    if not numeric:
        return []
    labelled = next((name for name in names if table.columns[name].kind != NUMBER), names[0])
    texts = [text for name in dict.fromkeys([names[0], labelled]) if isinstance(text := table.cells[name], Text)]
    # Under a label that does not say so, it takes enough rows and columns to rule chance out.
    is_plain_to_see = len(numeric) > 1 and table.n > 4
    for text in texts:
        *above, last = cells_of(text[-1])
        ends_in_a_label = not is_number(last) and last not in above
        if ends_in_a_label or any("otal" in chunk or "OTAL" in chunk for chunk in text):
            labels = list(text.cells())
            if found := _totals(labels, numeric, ends_in_a_label and is_plain_to_see):
                return found
            is_total = re.match(r"(?i)(grand )?totals?\W*($|[:(])", tidy(last)) and labels.count(last) == 1
            if is_total and first_line and any(not column.gaps[-1] for column in numeric):
                block = len(list(takewhile(lambda label: re.search(TOTAL, label.lower()), reversed(labels))))
                line, end = table.line(table.n - 1), table.line(table.n - block) - 1
                advice = f"If it is no data, add --lines {first_line}-{end}; if it is, --lines {first_line}-{line}"
                raise RegressionError(f"The row {quote(last)} on line {line} is not the sum of the others. {advice}.")
    return []


def _totals(labels: list[str], numeric: list[Column], any_last_row: bool) -> list[int]:
    times, n = Counter(labels), len(labels)
    totals = {label for label in times if "otal" in label.lower() and re.search(TOTAL, label.lower())}
    named = [row for row, label in enumerate(labels) if label in totals] if totals else []
    end = n  # of the data: a block of summaries may follow, each with a label of its own
    for last in reversed(labels):
        if times[last] > 1 or not (last in totals or re.fullmatch(SUMMARY, tidy(last).lower())):
            break
        end -= 1
    if not named and end == n:
        is_summed = any_last_row and times[labels[-1]] == 1 and "other" not in _roles(numeric, n - 1, range(n - 1))
        return [n - 1] if is_summed and "sum" in _roles(numeric, n - 1, range(n - 1)) else []

    data = sorted(set(range(end)).difference(named))
    found = {row for row in {*named[:1], *named[-1:], *range(end, n)} if _sums_up(numeric, row, data)}
    for above, row, below in zip([-1, *named], named, [*named[1:], end]):  # a subtotal is of the rows beside it
        if _sums_up(numeric, row, range(above + 1, row)) or _sums_up(numeric, row, range(row + 1, below)):
            found.add(row)
    if max(found, default=-1) >= end:
        found.update(range(end, n))
    proven = Counter(labels[row] for row in found)
    return sorted(row for row in found if proven[labels[row]] == times[labels[row]])  # or data has that label too


def _sums_up(columns: list[Column], row: int, rows: Sequence[int]) -> bool:
    """Some columns may hold a rate or a year instead. A mean can be met by chance, so means alone need a majority."""
    roles = list(_roles(columns, row, rows)) if len(rows) > 1 else []
    return 2 * roles.count("other") < len(roles) + ("sum" in roles)


def _roles(columns: list[Column], row: int, rows: Sequence[int]) -> Iterator[str]:
    take = picker(rows)
    for column in (column for column in columns if not column.gaps[row]):
        value, total, known = column.values[row], sum(take(column.values)), take(column.gaps).count(0)
        # A mean may be shown to fewer decimals than the data.
        last_place = max(10**k for k in range(len(str(column.unit.denominator))) if value % 10**k == 0)
        # Cells shown to a few decimals may each be half a unit off the values that were added up.
        if value and abs(total - value) <= min(known // 2 if column.unit < 1 else 0, abs(value) // 500):
            yield "sum"
        else:
            yield "mean" if 2 * abs(total - value * known) <= known * last_place else "other"
