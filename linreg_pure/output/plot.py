"""Points become a grid of characters, and the grid becomes a string."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from fractions import Fraction

from ..exact.scaled import Scaled, ends, from_ratios
from .axis import LONGEST_LABEL, axis_for
from .text import WIDTH, paragraph, shortened, width

COLUMNS = 64
DENSITY = "oO8@"  # from the emptiest cells to the fullest
CROWDED = 500  # with more points than this, a curve would be lost behind them, so it goes in front

Span = tuple[Fraction, Fraction]


def span(*columns: Scaled) -> Span:
    values = [end * column.unit for column in columns for end in ends(column.ints)]
    return min(values), max(values)


class Plot:
    def __init__(self, x: Scaled, y: Scaled, rows: int = 17, x_span: Span | None = None, y_span: Span | None = None):
        self.x_span = x_span or span(x)
        self.across = axis_for(*self.x_span, COLUMNS, spacing=LONGEST_LABEL + 1)
        self.up = axis_for(*(y_span or span(y)), rows, spacing=2)
        self.is_crowded = len(x.ints) > CROWDED
        times = Counter(zip(self.across.cells(x), self.up.cells(y)))
        limits = _density_limits(max(times.values()))
        self.grid = {cell: DENSITY[bisect_left(limits, n)] for cell, n in times.items()}
        self.legend = [
            f"{mark} {low + 1}" + f"-{high}" * (high > low + 1)
            for mark, low, high in zip(DENSITY, [0, *limits], limits)
        ]
        self.legend[-1] += " points" if len(limits) > 1 else " point"

    def curve(self, function: Callable[[Scaled], Scaled], name: str) -> None:
        """Draw y = function(x), with one dot in each column."""
        low, high = self.x_span
        x = from_ratios(min(max(self.across.value(i), low), high) for i in range(self.across.length))
        for cell in zip(self.across.cells(x), self.up.cells(function(x))):
            if self.is_crowded or cell not in self.grid:
                self.grid[cell] = "."
        self.legend.append(f". {name}")

    def mark(self, x: Fraction, y: Fraction, symbol: str, name: str) -> None:
        self.grid[self.across.cells(from_ratios([x]))[0], self.up.cells(from_ratios([y]))[0]] = symbol
        self.legend.append(f"{symbol} {name}")

    def text(self, title: str, x_name: str, y_name: str) -> str:
        x_labels, x_name = self.across.labels(shortened(x_name, 40))
        y_labels, y_name = self.up.labels(shortened(y_name, 40))
        margin = max(4, *map(len, y_labels.values())) + 1
        columns = range(self.across.length)
        lines = [paragraph(title)] if title else []
        lines.append(paragraph(y_name, "  "))
        for row in reversed(range(self.up.length)):
            edge = f"{y_labels[row]} +" if row in y_labels else "|"
            lines.append(edge.rjust(margin + 2) + "".join(self.grid.get((column, row), " ") for column in columns))
        lines.append(" " * (margin + 1) + "+" + "".join("+" if column in x_labels else "-" for column in columns))
        under = ""
        for column, label in x_labels.items():
            under = under.ljust(max(margin + 2 + column - len(label) // 2, len(under) + 1)) + label
        lines.append(under)
        lines.append(paragraph(x_name, " " * max(0, min(margin + 2 + (len(columns) - width(x_name)) // 2, WIDTH // 2))))
        lines.append(paragraph("   ".join(self.legend), "  "))
        return "\n".join(line.rstrip() for line in lines)


def _density_limits(fullest: int) -> list[int]:
    """Return the most points that each mark stands for. The limits grow by a constant factor.

    >>> _density_limits(1), _density_limits(1000)
    ([1], [1, 10, 100, 1000])
    """
    return sorted({round(fullest ** (k / (len(DENSITY) - 1))) for k in range(len(DENSITY))})
