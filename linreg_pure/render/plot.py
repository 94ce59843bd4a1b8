"""A chart in text: the textbook's plot, with round ticks and darker marks for crowds. A line never hides a point."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter

from ..errors import printable
from ..report.blocks import Chart, Extent, Series
from ..report.phrases import shortened
from ..textbook.plot import Grid, dots_along, framed, nearest
from .axis import LONGEST_LABEL, Axis, axis_for

COLUMNS = 64
DENSITY = "oO8@"  # from the emptiest cells to the fullest
SERIES = "ox*=%#"


def plot(chart: Chart) -> tuple[str, list[str], str, str]:
    """Return the name of the y axis, the picture, the name of the x axis, and the legend."""
    across = axis_for(chart.x.span, COLUMNS, spacing=LONGEST_LABEL + 1)
    up = axis_for(chart.y.span, 14 if chart.is_small else 17, spacing=2)

    def places(series: Series) -> list[tuple[float, float]]:
        return list(zip(across.places(series.x), up.places(series.y)))

    counts = [Counter(zip(across.cells(series.x), up.cells(series.y))) for series in chart.points]
    grid, legend = _by_density(counts[0]) if len(counts) == 1 else _by_series(counts, chart)
    step = 2 if len(grid) > COLUMNS // 2 else 3  # a few points would be lost beside a solid line
    for curve in chart.curves:
        grid = dots_along(places(curve), step) | grid
        legend["."] = curve.name
    if chart.means:
        grid.update(((nearest(x), nearest(y)), "M") for x, y in places(chart.means))
        legend["M"] = chart.means.name

    (x_labels, x_name), (y_labels, y_name) = _labels(across, chart.x), _labels(up, chart.y)
    picture = framed(grid, across.length, up.length, x_labels, y_labels)
    indent = " " * max(0, min(len(picture[-2]) - (across.length + len(x_name) + 1) // 2, 40))
    return y_name, picture, indent + x_name, "   ".join(f"{mark} {name}" for mark, name in legend.items())


def _labels(axis: Axis, extent: Extent) -> tuple[dict[int, str], str]:
    labels, name = axis.labels(shortened(printable(extent.name), 40), extent.are_dates)
    return {nearest(axis.place(value)): label for value, label in labels.items()}, name


def _by_density(times: Counter[tuple[int, int]]) -> tuple[Grid, dict[str, str]]:
    """The most points that each mark stands for grow by a constant factor, as 1, 10, 100 and 1000 do."""
    limits = sorted({round(max(times.values()) ** (k / (len(DENSITY) - 1))) for k in range(len(DENSITY))})
    labels = [f"{low + 1}-{high}" if high > low + 1 else str(high) for low, high in zip([0, *limits], limits)]
    labels[-1] += " points" if len(limits) > 1 else " point"
    return {cell: DENSITY[bisect_left(limits, n)] for cell, n in times.items()}, dict(zip(DENSITY, labels))


def _by_series(counts: list[Counter[tuple[int, int]]], chart: Chart) -> tuple[Grid, dict[str, str]]:
    """A cell shows the series that has the most points in it."""
    entries = sorted((n, cell, mark) for times, mark in zip(counts, SERIES) for cell, n in times.items())
    legend = {mark: shortened(series.name, 24) for mark, series in zip(SERIES, chart.points)}
    return {cell: mark for _, cell, mark in entries}, legend
