"""Rows that repeat an earlier one in every column. The recipe removes them, and the estimates only proven copies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb
from typing import Any, NamedTuple

from ..errors import Notes, count
from ..reading.columns import Column
from ..reading.formats import NUMBER
from ..reading.table import Table
from ..textbook import cleaning
from .choose import Plan, reason_to_skip

Cells = Sequence[Any]  # a column's cells, in a form that is equal where their values are


class Duplicates(NamedTuple):
    found: int = 0
    leave_the_recipe: bool = False
    leave_the_estimates: bool = False


def with_repeats_marked(table: Table) -> Table:
    columns = sorted(table.columns.values(), key=lambda column: -len(set(column.values[:: table.n // 200 + 1])))
    suspects = sharing([column.values if column.kind == NUMBER else _cells(column) for column in columns[:3]])
    cells = dict(zip(suspects, zip(*(_cells(column.take(suspects)) for column in columns))))
    unique = set(cleaning.remove_duplicates(suspects, cells.__getitem__))
    return table._replace(repeats=[table.rows[row] for row in suspects if row not in unique])


def sharing(columns: list[Cells]) -> list[int]:
    """Return the positions of the rows that may equal another in all these columns. Usually there are none."""
    if not columns or len(set(map(hash, zip(*columns)))) == len(columns[0]):
        return []
    hashes = list(map(hash, zip(*columns)))
    times = Counter(hashes)
    return [row for row, value in enumerate(hashes) if times[value] > 1]


def _cells(column: Column) -> Cells:
    """All gaps are alike, and no gap is like any value. A stray cell is itself."""
    if 1 not in column.gaps:
        return column.values
    strays = column.strays or [""] * len(column.gaps)
    return [stray if gap else value for value, gap, stray in zip(column.values, column.gaps, strays)]


def judge_duplicates(table: Table, plan: Plan, policy: str, notes: Notes) -> Duplicates:
    repeats = table.positions(table.repeats)
    if not repeats:
        return Duplicates()
    rows, lines = count(len(repeats), "duplicate row"), map(table.where, repeats)
    proof = next((name for name in plan.skipped if policy == "auto" and _proves_copies(table, name, repeats)), "")
    if proof or policy == "drop":
        reason = f"since {proof} never repeats otherwise" if proof else "as --duplicates drop asks"
        notes.add(f"Removed {rows}, {reason}", lines, "--duplicates keep leaves them in." if proof else "")
        return Duplicates(len(repeats), True, True)
    if policy == "keep":
        notes.add(f"Kept {rows}, as --duplicates keep asks")
    elif _chance_explains_repeats(map(_cells, table.columns.values()), table.n):
        notes.add(f"Kept {rows}: with so few different values, rows repeat by chance. --duplicates drop removes them")
    else:
        notes.add(f"The estimates keep {rows}, since equal rows can be real", lines, "--duplicates drop removes them.")
        return Duplicates(len(repeats), leave_the_recipe=True)
    return Duplicates(len(repeats))


def _proves_copies(table: Table, name: str, repeats: list[int]) -> bool:
    """An id, a name or a timestamp does, if it stands in each repeat and no two other rows share one."""
    column = table.columns[name]
    known = column.gaps.count(0) - len(repeats)
    skip = reason_to_skip(table, name)
    is_filled = not any(column.gaps[row] for row in repeats)
    return is_filled and known > 1 and len(set(column.each_known())) == known and bool(skip and skip.is_a_name)


def _chance_explains_repeats(columns: Iterable[Cells], n: int) -> bool:
    """Tell whether rows dealt at random from these columns would repeat too, or all look like survey answers."""
    pairs = comb(n, 2)
    expected, few_values = Fraction(pairs), True
    for cells in columns:
        times = Counter(cells).values()
        expected *= Fraction(sum(comb(k, 2) for k in times), pairs)
        few_values = few_values and 10 * len(times) <= n
        if expected <= 1 and not few_values:
            return False
    return True
