"""An axis whose round ticks fall exactly on cells. All of it is done in fractions, so any scale works."""

from __future__ import annotations

import math
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..exact.scaled import Scaled, precision, to_decimal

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

    def cells(self, numbers: Scaled) -> list[int]:
        """Return the nearest cell to each number."""
        top, bottom = (numbers.unit / self.size).as_integer_ratio()
        top, shift, bottom = 2 * top, (1 - 2 * self.first) * bottom, 2 * bottom
        return [(value * top + shift) // bottom for value in numbers.ints]

    @property
    def ticks(self) -> range:
        return range(-self.first % self.every, self.length, self.every)

    def labels(self, name: str) -> tuple[dict[int, str], str]:
        """Return each tick's label, and the axis name. If the labels are long, the name takes their common part."""
        values = [self.value(cell) for cell in self.ticks]
        labels = _written(values)
        if max(map(len, labels)) > LONGEST_LABEL:
            name = f"{name} {'-' if values[0] > 0 else '+'} {labels[0].lstrip('-')}"
            labels = _written([value - values[0] for value in values])
        return dict(zip(self.ticks, labels)), name


def _written(values: list[Fraction]) -> list[str]:
    with precision(2000):
        exact = [to_decimal(value).normalize() for value in values]
    plain = [f"{value:f}" for value in exact]
    if max(map(len, plain)) <= LONGEST_LABEL:
        return plain
    scientific = [f"{value:e}".replace("+", "") if value else "0" for value in exact]
    return min(plain, scientific, key=lambda labels: max(map(len, labels)))


def axis_for(low: Fraction, high: Fraction, room: int, spacing: int) -> Axis:
    """Return the axis that best fills the room, with at least `spacing` cells from tick to tick.

    >>> axis_for(Fraction(1), Fraction(5), 41, 10).labels("x")
    ({0: '1', 10: '2', 20: '3', 30: '4', 40: '5'}, 'x')
    """
    if low == high:
        margin = abs(low) / 10 or 1
        low, high = low - margin, high + margin
    axes = [axis for axis in _candidates(low, high, room, spacing) if axis.length <= room]
    return max(axes, key=lambda axis: (min(len(axis.ticks), 3), (high - low) / axis.size + len(axis.ticks)))


def _candidates(low: Fraction, high: Fraction, room: int, spacing: int) -> Iterator[Axis]:
    with precision(5):
        magnitude = Fraction(Decimal(1).scaleb(to_decimal(high - low).adjusted()))
    for step in (magnitude * Fraction(tenths, 10) for tenths in (1, 2, 5, 10, 20, 50)):
        most = math.floor(step * (room - 1) / (high - low))
        for every in range(max(most - 1, spacing), most + 1):
            size = step / every
            first, last = math.floor(low / size + HALF), math.floor(high / size + HALF)
            yield Axis(size, first, last - first + 1, every)
            # Reaching out to the next ticks can be worth a few empty cells.
            first, last = first // every * every, -(-last // every) * every
            yield Axis(size, first, last - first + 1, every)
