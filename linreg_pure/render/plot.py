"""A chart in text: the textbook's plot, with round ticks and darker marks for crowds. A line never hides a point."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from fractions import Fraction

from ..report.blocks import Chart, Series, unbroken
from ..report.phrases import shortened
from ..textbook.plot import Grid, dots_along, framed, nearest
from .axis import LONGEST_LABEL, Axis, labelled_axis

COLUMNS = 64
DENSITY = "oO8@"  # from the emptiest cells to the fullest
SERIES = "ox*=%#"
LINES = ".-~:',"


def plot(chart: Chart) -> tuple[str, list[str], str, str]:
    """Return the name of the y axis, the picture, the name of the x axis, and the legend."""
    across, x_labels, x_name = labelled_axis(chart.x, COLUMNS - (6 if chart.y.levels else 0), LONGEST_LABEL + 1)
    up, y_labels, y_name = labelled_axis(chart.y, 14 if chart.is_small else 17, spacing=2)

    def places(series: Series) -> list[tuple[float, float]]:
        return list(zip(across.places(series.x), up.places(series.y)))

    counts = [Counter(zip(across.cells(series.x), up.cells(series.y))) for series in chart.points]
    grid, legend = _by_density(counts[0]) if len(counts) == 1 else _by_series(counts, chart)
    # A few points would be lost beside a solid line.
    step = 1 if chart.curves[1:] else 2 if len(grid) > COLUMNS // 2 else 3
    marks = dict(zip(dict.fromkeys(curve.name for curve in chart.curves), "-" if chart.y.levels else LINES))
    for curve in chart.curves:
        grid = dict.fromkeys(dots_along(places(curve), step), marks[curve.name]) | grid
    for name, mark in marks.items():
        legend[name] = f"{legend.get(name, '')} {mark}".lstrip()
    if chart.means:
        grid.update(((nearest(x), nearest(y)), "M") for x, y in places(chart.means))
        legend[chart.means.name] = "M"

    picture = framed(grid, across.length, up.length, _at_cells(x_labels, across), _at_cells(y_labels, up))
    indent = " " * max(0, min(len(picture[-2]) - (across.length + len(x_name) + 1) // 2, 40))
    entries = (unbroken(f"{mark} {shortened(name, 24)}") for name, mark in legend.items())
    return y_name, picture, indent + x_name, "   ".join(entries)


def _at_cells(labels: dict[Fraction, str], axis: Axis) -> dict[int, str]:
    return {nearest(axis.place(value)): label for value, label in labels.items()}


def _by_density(times: Counter[tuple[int, int]]) -> tuple[Grid, dict[str, str]]:
    """The most points that each mark stands for grow by a constant factor, as 1, 10, 100 and 1000 do."""
    limits = sorted({round(max(times.values()) ** (k / (len(DENSITY) - 1))) for k in range(len(DENSITY))})
    labels = [f"{low + 1}-{high}" if high > low + 1 else str(high) for low, high in zip([0, *limits], limits)]
    labels[-1] += " points" if len(limits) > 1 else " point"
    return {cell: DENSITY[bisect_left(limits, n)] for cell, n in times.items()}, dict(zip(labels, DENSITY))


def _by_series(counts: list[Counter[tuple[int, int]]], chart: Chart) -> tuple[Grid, dict[str, str]]:
    """A cell shows the series that has the most points in it."""
    entries = sorted((n, cell, mark) for times, mark in zip(counts, SERIES) for cell, n in times.items())
    legend = {series.name: mark for mark, series in zip(SERIES, chart.points)}
    return {cell: mark for _, cell, mark in entries}, legend
