"""Points become a grid of characters, and the grid becomes lines of text. A line never hides a point."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter

from ..errors import printable
from ..report.blocks import Chart, Curve
from ..report.phrases import shortened
from .axis import LONGEST_LABEL, Axis, axis_for

COLUMNS = 64
DENSITY = "oO8@"  # from the emptiest cells to the fullest

Grid = dict[tuple[int, int], str]


def plot(chart: Chart) -> tuple[str, list[str], str, str]:
    """Return the name of the y axis, the picture, the name of the x axis, and the legend."""
    across = axis_for(chart.x.span, COLUMNS, spacing=LONGEST_LABEL + 1)
    up = axis_for(chart.y.span, 14 if chart.is_small else 17, spacing=2)
    times = Counter(zip(across.cells(chart.x.numbers), up.cells(chart.y.numbers)))
    limits = density_limits(max(times.values()))
    grid = {cell: DENSITY[bisect_left(limits, n)] for cell, n in times.items()}
    legend = [f"{mark} {label}" for mark, label in zip(DENSITY, density_labels(limits))]

    if chart.mark:
        x, y, _ = chart.mark
        grid[_nearest(across.place(x)), _nearest(up.place(y))] = "M"
    if chart.curve:
        step = 2 if len(times) > COLUMNS // 2 else 3  # a few points would be lost beside a solid line
        grid = {**_dots(chart.curve, across, up, step), **grid}
        legend.append(f". {chart.curve.name}")
    legend += [f"M {chart.mark[2]}"] if chart.mark else []

    x_labels, x_name = _labels(across, chart.x.name, chart.x.are_dates)
    y_labels, y_name = _labels(up, chart.y.name, chart.y.are_dates)
    margin = max([4, *map(len, y_labels.values())]) + 1
    columns = range(across.length)
    lines = []
    for row in reversed(range(up.length)):
        edge = f"{y_labels[row]} +" if row in y_labels else "|"
        lines.append(edge.rjust(margin + 2) + "".join(grid.get((column, row), " ") for column in columns))
    lines.append(" " * (margin + 1) + "+" + "".join("+" if column in x_labels else "-" for column in columns))
    under = ""
    for column, label in x_labels.items():
        under = under.ljust(max(margin + 2 + column - len(label) // 2, len(under) + 1)) + label
    indent = " " * max(0, min(margin + 2 + (across.length - len(x_name)) // 2, 40))
    return y_name, [line.rstrip() for line in (*lines, under)], indent + x_name, "   ".join(legend)


def _nearest(place: float) -> int:
    return math.floor(place + 0.5)


def _labels(axis: Axis, name: str, are_dates: bool) -> tuple[dict[int, str], str]:
    labels, name = axis.labels(shortened(printable(name), 40), are_dates)
    return {_nearest(axis.place(value)): label for value, label in labels.items()}, name


def _dots(curve: Curve, across: Axis, up: Axis, step: int) -> Grid:
    """Put a dot on the curve in every so many columns."""
    xs, ys = [across.place(v * curve.x.unit) for v in curve.x.ints], [up.place(v * curve.y.unit) for v in curve.y.ints]
    dots = {}
    for column in range(_nearest(xs[0]), _nearest(xs[-1]) + 1, step):
        i = min(max(bisect_left(xs, column), 1), len(xs) - 1)
        along = min(max((column - xs[i - 1]) / (xs[i] - xs[i - 1] or 1), 0), 1)
        dots[column, _nearest(ys[i - 1] + along * (ys[i] - ys[i - 1]))] = "."
    return dots


def density_limits(fullest: int) -> list[int]:
    """Return the most points that each mark stands for. The limits grow by a constant factor.

    >>> density_limits(1), density_limits(1000)
    ([1], [1, 10, 100, 1000])
    """
    return sorted({round(fullest ** (k / (len(DENSITY) - 1))) for k in range(len(DENSITY))})


def density_labels(limits: list[int]) -> list[str]:
    labels = [f"{low + 1}" + f"-{high}" * (high > low + 1) for low, high in zip([0, *limits], limits)]
    return [*labels[:-1], labels[-1] + (" points" if len(limits) > 1 else " point")]
