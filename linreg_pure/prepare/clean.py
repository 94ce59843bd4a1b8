"""Count the gaps, remove duplicate rows, and drop the rows that cannot be used."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress, filterfalse
from typing import Any

from ..errors import RegressionError, count, printable, quote
from ..notes import Notes
from ..reading.columns import LABEL, NUMBER, Column
from ..reading.table import Table
from .choose import Plan


def count_gaps(table: Table) -> dict[str, int]:
    return {name: column.gaps.count(1) for name, column in table.columns.items()}


def remove_duplicates(table: Table, policy: str, notes: Notes) -> Table:
    """Remove the rows that repeat an earlier row in every column, unless chance explains them."""
    repeats = _repeated_rows(table)
    if not repeats:
        return table
    rows = count(len(repeats), "duplicate row")
    if policy == "keep":
        notes.add(f"Kept {rows}, as --duplicates keep asks")
        return table
    if policy == "auto" and _chance_explains_repeats(table):
        notes.add(f"Kept {rows}: with so few different values, rows repeat by chance. --duplicates drop removes them")
        return table
    return _without(table, repeats, f"Removed {rows}", notes, "--duplicates keep leaves duplicates in.")


def _identity(column: Column) -> list[Sequence[Any]]:
    """Return the lists that must all agree for two cells of this column to be equal in value."""
    if 1 not in column.gaps:
        return [column.values]
    if column.kind != NUMBER:
        return [[None if gap else label for label, gap in zip(column.values, column.gaps)]]
    return [column.values, column.strays, column.gaps] if column.strays else [column.values, column.gaps]


def _sameness(values: Sequence[Any]) -> int:
    return -len(set(values[:: len(values) // 200 + 1]))


def _repeated_rows(table: Table) -> list[int]:
    lists = [values for column in table.columns.values() for values in _identity(column)]
    # Rows that differ in the few most varied columns cannot be equal, and usually that is all of them.
    varied = sorted(lists, key=_sameness)[:3]
    hashes = list(map(hash, zip(*varied)))
    if len(set(hashes)) == table.n:
        return []
    times = Counter(hashes)
    suspect = [times[value] > 1 for value in hashes]
    first: dict[tuple[Any, ...], int] = {}
    rows = zip(compress(range(table.n), suspect), zip(*(compress(values, suspect) for values in lists)))
    return [row for row, cells in rows if first.setdefault(cells, row) != row]


def _chance_explains_repeats(table: Table) -> bool:
    """Tell whether independent columns would give over one identical pair, or all look like survey answers."""
    pairs = table.n * (table.n - 1) // 2
    expected, few_values = Fraction(pairs), True
    for column in sorted(table.columns.values(), key=lambda column: _sameness(column.values)):  # to decide early
        values, *more = _identity(column)
        times = Counter(zip(values, *more) if more else values).values()
        expected *= Fraction(sum(k * (k - 1) // 2 for k in times), pairs)
        few_values = few_values and 10 * len(times) <= table.n
        if expected <= 1 and not few_values:
            return False
    return True


def drop_incomplete(table: Table, plan: Plan, policy: str, notes: Notes) -> Table:
    """Drop the rows that lack a target or a weight, and those that lack a category if they are few."""
    if plan.weights is not None:
        weights = table.columns[plan.weights].values
        if negative := [row for row, weight in enumerate(weights) if weight < 0]:
            raise RegressionError(f"The weight in {quote(plan.weights)} is negative on {table.where(negative[0])}.")
        unweighted = [row for row, weight in enumerate(weights) if not weight]
        table = _dropped(table, unweighted, "with a weight of zero, or none", notes)

    target = plan.formula.target.column
    table = _dropped(table, table.columns[target].gap_rows(), f"with no {target}, the target", notes)

    gappy = [name for name in plan.formula.predictors if 1 in table.columns[name].gaps]
    if policy == "drop":
        return _dropped(table, _gap_rows(table.columns[name] for name in gappy), "with a gap", notes)

    categories = [name for name in gappy if table.columns[name].kind == LABEL]
    lacking = _gap_rows(table.columns[name] for name in categories)
    if 10 * len(lacking) <= table.n:
        table = _dropped(table, lacking, f"with no {' or '.join(categories)}", notes)
    else:
        notes.add("Made the gap a level of its own, since dropping those rows would cost over 10%", categories)
    for name in gappy:
        if name not in categories and (gaps := table.columns[name].gaps.count(1)):
            advice = "Standard errors treat the filled values as observed; --missing drop leaves those rows out."
            notes.add("Filled gaps with the column's mean", [f"{name} ({gaps:,})"], advice)
    return table


def _gap_rows(columns: Iterable[Column]) -> list[int]:
    return sorted({row for column in columns for row in column.gap_rows()})


def _dropped(table: Table, rows: list[int], which: str, notes: Notes) -> Table:
    if len(rows) == table.n:
        raise RegressionError(f"No rows are left after dropping those {printable(which)}.")
    return _without(table, rows, f"Dropped {count(len(rows), 'row')} {which}", notes) if rows else table


def _without(table: Table, rows: list[int], lead: str, notes: Notes, advice: str = "") -> Table:
    notes.add(lead, map(table.where, rows), advice)
    gone = set(rows)
    return table.take(list(filterfalse(gone.__contains__, range(table.n))))
