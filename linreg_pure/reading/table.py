"""The typed columns of a file, found by name."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..errors import UsageError, quote, suggestion
from ..exact.scaled import picked
from .cells import tidy
from .columns import Column, ColumnReader


class Table(NamedTuple):
    columns: dict[str, Column]
    rows: Sequence[int]  # which of the sheet's rows are still here
    reader: ColumnReader

    @property
    def n(self) -> int:
        return len(self.rows)

    def line(self, row: int) -> int:
        return self.reader.sheet.lines[self.rows[row]]

    def where(self, row: int) -> str:
        return self.reader.sheet.where(self.rows[row])

    def is_unnamed(self, name: str) -> bool:
        sheet = self.reader.sheet
        return sheet.has_header and not tidy(sheet.header[sheet.position[name]])

    def take(self, rows: Sequence[int]) -> Table:
        """Return the table with only these rows, which must be in order."""
        if len(rows) == self.n:
            return self
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return Table(columns, picked(self.rows, rows), self.reader)

    def as_labels(self, name: str) -> Column:
        return self.reader.labels(self.reader.sheet.position[name]).take(self.rows)

    def as_days(self, name: str) -> Column:
        return self.reader.days(self.reader.sheet.position[name]).take(self.rows)


def matching(word: str, names: Collection[str]) -> str | None:
    """Return the name that is this word exactly, or else the only one that differs in case alone."""
    word = tidy(word)
    if word in names:
        return word
    alike = [name for name in names if name.casefold() == word.casefold()]
    return alike[0] if len(alike) == 1 else None


def find(word: str, names: Collection[str]) -> str:
    name = matching(word, names)
    if name is None:
        raise UsageError(f"There is no column {quote(word)}. {suggestion(word, names)}")
    return name


def find_all(lists: Iterable[str], names: Collection[str]) -> list[str]:
    """Return the columns named in lists such as "a,b". A name may itself hold commas.

    >>> find_all(["X, m,y"], ["x, m", "y"])
    ['x, m', 'y']
    """
    longest = 1 + max(name.count(",") for name in names)
    found = []
    for text in lists:
        pieces = text.split(",")
        while pieces:
            size = next((k for k in range(longest, 1, -1) if matching(",".join(pieces[:k]), names)), 1)
            word = ",".join(pieces[:size])
            del pieces[:size]
            if word.strip():
                found.append(find(word, names))
    return list(dict.fromkeys(found))
