"""An axis whose round ticks fall exactly on cells. All of it is done in fractions, so any scale works."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, Optional

from ..errors import printable
from ..exact import Scaled, constant, magnitude, nearest_float, to_digits
from ..reading import dates
from ..report.blocks import Extent, Span
from ..report.phrases import shortened

LONGEST_LABEL = 9
HALF = Fraction(1, 2)


class Axis(NamedTuple):
    """Cell i is centred on (first + i) * size, and each multiple of `every` cells has a tick."""

    size: Fraction
    first: int
    length: int
    every: int

    def value(self, cell: int) -> Fraction:
        return (self.first + cell) * self.size

    def place(self, value: Fraction) -> float:
        """Return where a value falls, in cells. One that is far outside is brought nearer."""
        return min(max(nearest_float(value / self.size - self.first), -1000), 1000)

    def places(self, numbers: Scaled) -> list[float]:
        in_cells = Scaled(numbers.ints, numbers.unit / self.size).minus(constant(self.first, len(numbers.ints)))
        return [min(max(place, -1000), 1000) for place in in_cells.floats()]

    def cells(self, numbers: Scaled) -> list[int]:
        """Return the nearest cell to each number."""
        top, bottom = (numbers.unit / self.size).as_integer_ratio()
        top, shift, bottom = 2 * top, (1 - 2 * self.first) * bottom, 2 * bottom
        return [(value * top + shift) // bottom for value in numbers.ints]

    @property
    def ticks(self) -> range:
        return range(-self.first % self.every, self.length, self.every)

    def labels(self, name: str, are_dates: bool = False) -> tuple[dict[Fraction, str], str]:
        """Return each tick's value and label, and the axis name, which takes the common part of long labels."""
        if are_dates and (calendar := _calendar_ticks(self.value(0), self.value(self.length - 1), name)):
            return calendar
        values = [self.value(cell) for cell in self.ticks]
        labels = _written(values)
        if max(map(len, labels)) > LONGEST_LABEL:
            name = f"{name} {'-' if values[0] > 0 else '+'} {labels[0].lstrip('-')}"
            labels = _written([value - values[0] for value in values])
        return dict(zip(values, labels)), name


def _written(values: list[Fraction]) -> list[str]:
    exact = [to_digits(value, 2000) for value in values]  # enough for any two floats to differ
    plain = [f"{value:f}" for value in exact]
    if max(map(len, plain)) <= LONGEST_LABEL:
        return plain
    scientific = [f"{value:e}".replace("+", "") if value else "0" for value in exact]
    return min(plain, scientific, key=lambda labels: max(map(len, labels)))


def _calendar_ticks(low: Fraction, high: Fraction, name: str) -> Optional[tuple[dict[Fraction, str], str]]:
    """Return up to five ticks on whole years, months, days, hours, minutes or seconds."""
    first, last = dates.day_of(low), dates.day_of(high)
    seconds = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200)
    for step in (*(Fraction(size, 86400) for size in seconds), *map(Fraction, (1, 2, 4, 7, 14))):
        counts = range(math.ceil(low / step), math.floor(high / step) + 1)
        if counts.stop - counts.start <= 5:
            if step >= 1:
                return {k * step: dates.shown(k * step) for k in counts}, name
            return {k * step: dates.shown(k * step)[11:] or "00:00" for k in counts}, f"{name}, from {first}"
    for months in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 2400, 6000, 12000, 24000):
        counts = range(-((12 * first.year + first.month - 1) // -months) * months, 12 * last.year + last.month, months)
        starts = (first.replace(k // 12, k % 12 + 1, 1) for k in counts[:7])
        ticks = {Fraction(dates.days_of(day)): day.isoformat()[: 4 if months >= 12 else 7] for day in starts}
        if len(ticks := {value: label for value, label in ticks.items() if value >= low}) <= 5:
            return (ticks, name) if ticks else None
    return None


def axis_for(span: Span, room: int, spacing: int) -> Axis:
    """Return the axis that best fills the room, with at least `spacing` cells from tick to tick."""
    low, high = span
    if low == high:
        margin = abs(low) / 10 or 1
        low, high = low - margin, high + margin
    axes = [axis for axis in _candidates(low, high, room, spacing) if axis.length <= room]
    return max(axes, key=lambda axis: (min(len(axis.ticks), 3), (high - low) / axis.size + len(axis.ticks)))


def _candidates(low: Fraction, high: Fraction, room: int, spacing: int) -> Iterator[Axis]:
    power = Fraction(10) ** magnitude(high - low)
    for step in (power * Fraction(tenths, 10) for tenths in (1, 2, 5, 10, 20, 50)):
        most = math.floor(step * (room - 1) / (high - low))
        for every in range(max(most - 1, spacing), most + 1):
            size = step / every
            first, last = math.floor(low / size + HALF), math.floor(high / size + HALF)
            yield Axis(size, first, last - first + 1, every)
            # Reaching out to the next ticks can be worth a few empty cells.
            first, last = first // every * every, -(-last // every) * every
            yield Axis(size, first, last - first + 1, every)


def labelled_axis(extent: Extent, room: int, spacing: int) -> tuple[Axis, dict[Fraction, str], str]:
    """Return the axis for an extent, the label at each of its ticks, and its name."""
    name = shortened(printable(extent.name), 40)
    if extent.levels:
        labels = {Fraction(-2 * i): shortened(printable(level), 14) for i, level in enumerate(extent.levels)}
        return Axis(Fraction(1), 1 - 2 * len(labels), 2 * len(labels), 2), labels, name
    axis = axis_for(extent.span, room, spacing)
    return axis, *axis.labels(name, extent.are_dates)
