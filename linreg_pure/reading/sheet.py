"""The cells of the table, column by column, before they are given a type."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, Union

from ..errors import Notes
from ..exact import joined, written
from .cells import tidy
from .records import BATCH, Row

END = "\0"  # follows each cell of a chunk; it is the one character that no cell can hold


class Text(list[str]):
    """A column of a file. Each item is a chunk of a thousand cells, which takes a tenth of their memory."""

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(map(cells_of, self))


class Values(NamedTuple):
    """A column from Python that is not text. A gap is None."""

    items: Sequence[Any]
    kind: str
    levels: Sequence[str] = ()  # in their order, if the column says that it is a category
    are_plain: bool = False  # ints and floats alone, none of them a gap or beyond a float's range
    are_durations: bool = False  # which are given as seconds

    def cells(self) -> Iterator[str]:
        return map(as_cell, self.items)


Cells = Union[Text, Values]


def chunk_of(cells: Iterable[str]) -> str:
    return END.join(cells) + END


def cells_of(chunk: str) -> list[str]:
    return chunk[:-1].split(END)


def text_of(cells: Sequence[str]) -> Text:
    return Text(chunk_of(cells[i : i + BATCH]) for i in range(0, len(cells), BATCH))


def as_cell(value: Any) -> str:
    """Return a value from Python as a file would hold it."""
    if hasattr(value, "denominator") and not (value.denominator == 1 and abs(value) < 1e300):
        return written(value, 40)
    return "" if value is None else str(value).replace(END, "\\x00")


class Places(NamedTuple):
    """Where each row stands in the input."""

    word: str  # what a message calls a position: line or row
    numbers: Sequence[int]

    def of(self, row: int) -> str:
        return f"{self.word} {self.numbers[row]}"


class Sheet:
    def __init__(self, header: Row, separator: str = ",", place: str = "line", has_header: bool = True) -> None:
        self.header, self.separator, self.has_header = header, separator, has_header
        self.names = distinct(tidy(cell) or f"column{j}" for j, cell in enumerate(header, 1))
        self.columns: list[Any] = [Text() for _ in header]
        self.lines = array("q")
        self.places = Places(place, self.lines)
        self.aside: dict[int, Row] = {}  # rows below the header that are not data, by line
        self.first_line = 1
        self.has_byte_order_mark = False
        self.notes = Notes()

    def add(self, chunks: Iterable[str], lines: Sequence[int]) -> None:
        for column, chunk in zip(self.columns, chunks):
            column.append(chunk)
        self.lines.extend(joined([lines]))

    def set_aside(self, row: Row, line: int, what: str) -> None:
        self.aside[line] = row
        self.notes.add(f"Passed over {what}", [f"line {line}"])

    def remove(self, rows: Collection[int], what: str) -> None:
        """Set aside rows that have been added."""
        removed: dict[int, Row] = {row: [] for row in sorted(rows)}
        for j, column in enumerate(self.columns):
            cells = list(column.cells())
            for row, its_cells in removed.items():
                its_cells.append(cells[row])
            self.columns[j] = text_of([cell for row, cell in enumerate(cells) if row not in removed])
        for row, its_cells in removed.items():
            self.set_aside(its_cells, self.lines[row], what)
        for row in reversed(removed):
            del self.lines[row]


def distinct(names: Iterable[str]) -> list[str]:
    """Return the names with a number after each that comes again: a, b, a (2)."""
    times: dict[str, int] = {}
    for name in names:
        numbered = name
        while numbered in times:
            times[name] += 1
            numbered = f"{name} ({times[name]})"
        times[numbered] = 1
    return list(times)
