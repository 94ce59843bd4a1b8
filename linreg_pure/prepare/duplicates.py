"""Remove the rows that repeat an earlier one in every column, unless the file shows that its rows repeat naturally."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from ..errors import count
from ..exact.scaled import picker
from ..notes import Notes
from ..reading.columns import Column
from ..reading.formats import NUMBER
from ..reading.table import Table
from ..textbook import cleaning

Cells = Sequence[Any]  # a column's cells, in a form that is equal where their values are


def remove_duplicates(table: Table, policy: str, notes: Notes) -> Table:
    columns = _most_varied_first(table)
    repeats = _repeated_rows(columns)
    if not repeats:
        return table
    rows = count(len(repeats), "duplicate row")
    if policy == "keep":
        notes.add(f"Kept {rows}, as --duplicates keep asks")
    elif policy == "auto" and (reason := _why_rows_repeat(columns, table.n)):
        notes.add(f"Kept {rows}: {reason}. --duplicates drop removes them")
    else:
        notes.add(f"Removed {rows}", map(table.where, repeats), "--duplicates keep leaves duplicates in.")
        return table.without(repeats)
    return table


def _cells(column: Column, rows: Sequence[int] | None = None) -> Cells:
    """All gaps are alike, and no gap is like any value. A stray cell is itself."""
    own = column if rows is None else column.take(rows)
    if 1 not in own.gaps:
        return own.values
    return [
        stray if gap else value for value, gap, stray in zip(own.values, own.gaps, own.strays or [""] * len(own.gaps))
    ]


def _most_varied_first(table: Table) -> list[Column]:
    return sorted(table.columns.values(), key=lambda column: -len(set(column.values[:: table.n // 200 + 1])))


def sharing(columns: Iterable[Cells]) -> list[int]:
    """Return the positions of the rows that may equal another in all these columns. Usually there are none."""
    hashes = list(map(hash, zip(*columns)))
    if len(set(hashes)) == len(hashes):
        return []
    times = Counter(hashes)
    return [row for row, value in enumerate(hashes) if times[value] > 1]


def _repeated_rows(columns: list[Column]) -> list[int]:
    suspects = sharing(column.values if column.kind == NUMBER else _cells(column) for column in columns[:3])
    cells = dict(zip(suspects, zip(*(_cells(column, suspects) for column in columns))))
    unique = set(cleaning.remove_duplicates(suspects, cells.__getitem__))
    return [row for row in suspects if row not in unique]


def _why_rows_repeat(columns: list[Column], n: int) -> str:
    if _chance_explains_repeats(map(_cells, columns), n):
        return "with so few different values, rows repeat by chance"
    # Taking every other column first gives each half some that vary, so that few rows agree on it.
    pairs, halved = 0, [_cells(column) for column in columns[::2] + columns[1::2]]
    for found in _pairs_differing_once([], halved):
        pairs += found
        if 100 * pairs > n:
            return "many other rows differ in just one column, as replicates do"
    return ""


def _chance_explains_repeats(columns: Iterable[Cells], n: int) -> bool:
    """Tell whether independent columns would give over one identical pair, or all look like survey answers."""
    pairs = _pairs([n])
    expected, few_values = Fraction(pairs), True
    for cells in columns:
        times = Counter(cells).values()
        expected *= Fraction(_pairs(times), pairs)
        few_values = few_values and 10 * len(times) <= n
        if expected <= 1 and not few_values:
            return False
    return True


def _pairs(sizes: Iterable[int]) -> int:
    return sum(k * (k - 1) // 2 for k in sizes)


def _pairs_differing_once(same: list[Cells], rest: list[Cells]) -> Iterator[int]:
    """Count the pairs of distinct rows that agree in the `same` columns, and in all but one of the `rest`.

    Such a pair agrees on one half of the rest or on the other, and only rows that share a half need a closer look.
    """
    if len(rest) == 1:
        yield _pairs(Counter(row[1:] for row in set(zip(*rest, *same))).values())
        return
    left, right = rest[: len(rest) // 2], rest[len(rest) // 2 :]
    for agreed, open_ in ((left, right), (right, left)):
        if rows := sharing(same + agreed):
            take = picker(rows)
            distinct = list(zip(*set(zip(*map(take, open_ + agreed + same)))))
            yield from _pairs_differing_once([*distinct[len(open_) :]], [*distinct[: len(open_)]])
