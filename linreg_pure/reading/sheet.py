"""The cells of the table, column by column, before they are given a type."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from ..errors import RegressionError, quote
from ..notes import Notes
from .cells import tidy
from .records import BATCH, Row

END = "\0"  # follows each cell of a chunk; it is the one character that no cell can hold


class Sheet:
    """Untyped cells. A chunk joins a thousand cells of a column, in a tenth of their memory."""

    def __init__(self, header: Row, separator: str = ",", place: str = "line") -> None:
        self.header = header
        self.names = [tidy(cell) or f"column{j}" for j, cell in enumerate(header, 1)]
        self.position = {name: j for j, name in enumerate(self.names)}
        self.separator = separator
        self.place = place  # what a message calls a position in the input
        self.has_header = True
        self.chunks: list[list[str]] = [[] for _ in header]
        self.lines = array("q")
        self.aside: dict[int, Row] = {}  # rows below the header that are not data, by line
        self.notes = Notes()

    def add(self, rows: Sequence[Row], lines: Sequence[int]) -> None:
        for chunks, cells in zip(self.chunks, zip(*rows)):
            chunks.append(END.join(cells) + END)
        self.lines.extend(lines)

    def set_aside(self, row: Row, line: int, what: str) -> None:
        self.aside[line] = row
        self.notes.add_lines(f"Passed over {what}", self.place, [line])

    def remove(self, rows: Collection[int], what: str) -> None:
        """Set aside rows that have been added."""
        removed: dict[int, Row] = {row: [] for row in sorted(rows)}
        for j in range(len(self.names)):
            cells = list(self.cells(j))
            for row, own in removed.items():
                own.append(cells[row])
            kept = [cell for row, cell in enumerate(cells) if row not in removed]
            self.chunks[j] = [END.join(kept[i : i + BATCH]) + END for i in range(0, len(kept), BATCH)]
        for row, own in removed.items():
            self.set_aside(own, self.lines[row], what)
        self.lines = array("q", (line for row, line in enumerate(self.lines) if row not in removed))

    def cells(self, j: int) -> Iterator[str]:
        return chain.from_iterable(map(cells_of, self.chunks[j]))

    def where(self, row: int) -> str:
        return f"{self.place} {self.lines[row]}"

    def check_names(self, where: str) -> None:
        for name, times in Counter(self.names).items():
            if times > 1:
                raise RegressionError(f"{times} columns are named {quote(name)} ({where}). Give each its own name.")


def cells_of(chunk: str) -> list[str]:
    return chunk[:-1].split(END)
