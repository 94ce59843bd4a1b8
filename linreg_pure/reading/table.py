"""The typed columns of a file, found by name."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, Optional

from ..errors import RegressionError, UsageError, quote, suggestion
from ..exact import picked, remover
from .cells import DURATION, tidy
from .columns import Column, read_column
from .formats import DATE, LABEL, NUMBER, TIME
from .kinds import as_dates, with_durations_noted
from .levels import merged_spellings
from .sheet import Cells, Places


class Table(NamedTuple):
    columns: dict[str, Column]
    places: Places  # of the rows as they were read
    rows: Sequence[int]  # which of those are still here
    cells: dict[str, Cells]  # each column as it was written, in case it is wanted as another kind
    unnamed: Collection[str] = ()  # the columns whose header cell is blank
    dialect: tuple[str, str] = (",", ".")  # the separator and the decimal mark that the file's owner expects
    repeats: Sequence[int] = ()  # the rows, as they were read, that equal an earlier one in every column

    @property
    def n(self) -> int:
        return len(self.rows)

    def line(self, row: int) -> int:
        return self.places.numbers[self.rows[row]]

    def where(self, row: int) -> str:
        return self.places.of(self.rows[row])

    def positions(self, rows: Iterable[int]) -> list[int]:
        """Return where some of the rows, as they were read, stand now. Those that have gone are left out."""
        places = ((bisect_left(self.rows, row), row) for row in rows)
        return [place for place, row in places if place < self.n and self.rows[place] == row]

    def take(self, rows: Sequence[int]) -> "Table":
        """Return the table with only these rows."""
        return self._reduced(lambda values: picked(values, rows))

    def without(self, rows: Collection[int]) -> "Table":
        return self._reduced(remover(rows)) if rows else self

    def without_repeats(self) -> "Table":
        return self.without(self.positions(self.repeats))

    def _reduced(self, keep: Callable[[Sequence[Any]], Sequence[Any]]) -> "Table":
        columns = {name: column.reduced(keep) for name, column in self.columns.items()}
        return self._replace(columns=columns, rows=keep(self.rows))

    def usable(self, name: str, kind: str = "") -> Column:
        """Return a column that is about to be used, in its own kind or as labels or numbers."""
        column = self.columns[name]
        if kind == LABEL and column.kind != LABEL:
            labels = read_column(name, self.cells[name], column.format._replace(kind=LABEL))
            column = self._still_here(merged_spellings(labels))
        elif column.kind == DATE:
            column = self._still_here(as_dates(column, self.cells[name], self.places))
        elif kind == NUMBER and column.kind in (LABEL, TIME):  # 0012 looked like a code, and 03:45 like a time of day
            format = column.format._replace(kind=NUMBER, units=[DURATION if column.kind == TIME else ""])
            cells = self.cells[name]
            numbers = self._still_here(with_durations_noted(read_column(name, cells, format), cells))
            column = column if any(numbers.strays) else numbers
        if column.problem:
            raise RegressionError(column.problem)
        return column

    def _still_here(self, column: Column) -> Column:
        return column if self.n == len(column.gaps) else column.take(self.rows)


def matching(word: str, names: Collection[str]) -> Optional[str]:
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
    """Return the columns named in lists such as "a,b". A name may itself hold commas."""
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
