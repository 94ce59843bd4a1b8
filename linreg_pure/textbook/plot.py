"""A scatter plot in plain text. Points become a grid of characters, and the grid becomes lines."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .arithmetic import Number

COLUMNS, ROWS = 61, 15

Point = tuple[Number, Number]
Grid = dict[tuple[int, int], str]  # the character at each (column, row); row 0 is at the bottom


class Scale(NamedTuple):
    """Spreads the values from low to high over so many cells."""

    low: Number
    high: Number
    cells: int

    def place(self, value: Number) -> float:
        return float((value - self.low) / (self.high - self.low or 1) * (self.cells - 1))

    def labels(self) -> dict[int, str]:
        values = [self.low, (self.low + self.high) / 2, self.high]
        return {nearest(self.place(value)): f"{float(value):g}" for value in values}


def scatter(series: Mapping[str, Sequence[Point]], line: Sequence[Point] = ()) -> str:
    """Return a plot of each series of points under its own mark, over a dotted line."""
    xs, ys = zip(*line, *(point for points in series.values() for point in points))
    across, up = Scale(min(xs), max(xs), COLUMNS), Scale(min(ys), max(ys), ROWS)
    grid = dots_along([(across.place(x), up.place(y)) for x, y in line], step=2)
    for mark, points in series.items():
        for x, y in points:
            grid[nearest(across.place(x)), nearest(up.place(y))] = mark
    return "\n".join(framed(grid, COLUMNS, ROWS, across.labels(), up.labels()))


def nearest(place: float) -> int:
    return math.floor(place + 0.5)


def dots_along(places: Sequence[tuple[float, float]], step: int) -> Grid:
    """Join some places from left to right, with a dot in every so many columns.

    >>> dots_along([(0, 0), (4, 2)], step=2)
    {(0, 0): '.', (2, 1): '.', (4, 2): '.'}
    """
    dots = {}
    for (x0, y0), (x1, y1) in zip(places, places[1:]):
        for column in range(math.ceil(x0), math.floor(x1) + 1):
            if column % step == 0:
                dots[column, nearest(y0 + (y1 - y0) * (column - x0) / (x1 - x0 or 1))] = "."
    return dots


def framed(grid: Grid, columns: int, rows: int, x_labels: dict[int, str], y_labels: dict[int, str]) -> list[str]:
    """Return the grid as lines of text, with an axis on its left and one under it.

    >>> print(*framed({(0, 0): "o", (2, 1): "x"}, 3, 2, {1: "5"}, {1: "9"}), sep="\\n")
        9 +  x
          |o
          +-+-
            5
    """
    margin = max([4, *map(len, y_labels.values())]) + 1
    lines = []
    for row in reversed(range(rows)):
        edge = f"{y_labels[row]} +" if row in y_labels else "|"
        lines.append(edge.rjust(margin + 2) + "".join(grid.get((column, row), " ") for column in range(columns)))
    lines.append(" " * (margin + 1) + "+" + "".join("+" if column in x_labels else "-" for column in range(columns)))
    under = ""
    for column, label in x_labels.items():
        under = under.ljust(max(margin + 2 + column - len(label) // 2, len(under) + 1)) + label
    return [line.rstrip() for line in (*lines, under)]
