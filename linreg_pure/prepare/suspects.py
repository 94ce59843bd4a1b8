"""Things in the data that deserve a second look. They change nothing, and only add notes."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..notes import Notes
from ..reading.columns import Column
from ..reading.table import Table

CODE = r"-?(9{2,}|[1-9]0{2,}|9{2,}[78])|-[19]"


def note_row_counters(table: Table, predictors: list[str], notes: Notes) -> None:
    """Beside other predictors, a column that only counts the rows is seldom meant to be one."""
    if len(predictors) < 2 or table.n < 10:
        return
    for column in map(table.columns.__getitem__, predictors):
        start = column.values[0]
        if column.unit == 1 and start in (0, 1) and all(v == i for i, v in enumerate(column.values, start)):
            notes.add("Used a column that only counts the rows", [column.name], "--ignore leaves it out.")


def note_gap_codes(table: Table, ranges: Mapping[str, tuple[int, int]], notes: Notes) -> None:
    """A round number that repeats, far from all the others, is often a logger's way to write a gap."""
    for name, ends in ranges.items():
        column = table.columns[name]
        for end in ends:
            value = end * column.unit
            if value.denominator == 1 and re.fullmatch(CODE, str(value)) and _is_far(column, end):
                advice = f"If it stands for a gap, add --na {value}."
                notes.add(f"The value {value} repeats far from the others in", [name], advice)


def _is_far(column: Column, end: int) -> bool:
    others = set(column.filled()) - {end}
    if len(others) < 4 or column.values.count(end) < 2:
        return False
    low, high = min(others), max(others)
    return max(low - end, end - high) > high - low or (end * column.unit <= -99 and low >= 0)
