"""Exact columns: 1.5, 2.25, 3 is held as the whole numbers 150, 225, 300 and the unit 1/100."""

import math
import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from operator import add, itemgetter, mul, sub
from typing import Any, NamedTuple, Union

from ..textbook.arithmetic import Number
from ..textbook.matrix import dot
from ..textbook.metrics import squared_error, variation
from .rounding import nearest_float

ONE = Fraction(1)


class Scaled(NamedTuple):
    """The numbers ints[0] * unit, ints[1] * unit, ..."""

    ints: Sequence[int]
    unit: Fraction

    def at(self, row: int) -> Fraction:
        return self.ints[row] * self.unit

    def take(self, rows: Sequence[int]) -> "Scaled":
        return Scaled(picked(self.ints, rows), self.unit)

    def total(self) -> Fraction:
        return sum(self.ints) * self.unit

    def span(self) -> tuple[Fraction, Fraction]:
        low, high = ends(self.ints)
        return low * self.unit, high * self.unit

    def floats(self, zero: Union[Fraction, int] = 0) -> list[float]:
        """Return the nearest floats. A value beyond their range is an infinity, and one within `zero` of 0 is 0."""
        (top, bottom), least = self.unit.as_integer_ratio(), zero and zero // self.unit
        try:
            return [value * top / bottom if abs(value) > least else 0.0 for value in self.ints]
        except OverflowError:
            return [nearest_float(value * self.unit) for value in self.ints]

    def from_one(self) -> list[float]:
        """Return 1 - value, subtracting before rounding. Less than a float could tell from 1 counts as 0."""
        top, one = self.unit.as_integer_ratio()
        return [rest if (rest := (one - value * top) / one) > 1e-18 else 0.0 for value in self.ints]

    def in_unit(self, unit: Fraction) -> Sequence[int]:
        """Return the same numbers counted in a finer unit, which must divide this one."""
        factor = int(self.unit / unit)
        return self.ints if factor == 1 else [value * factor for value in self.ints]

    def plus(self, other: "Scaled") -> "Scaled":
        unit = common_unit(self.unit, other.unit)
        return Scaled(list(map(add, self.in_unit(unit), other.in_unit(unit))), unit)

    def minus(self, other: "Scaled") -> "Scaled":
        unit = common_unit(self.unit, other.unit)
        return Scaled(list(map(sub, self.in_unit(unit), other.in_unit(unit))), unit)

    def times(self, other: "Scaled") -> "Scaled":
        return Scaled(joined([list(map(mul, self.ints, other.ints))]), self.unit * other.unit)

    def power(self, exponent: int) -> "Scaled":
        return Scaled(joined([[value**exponent for value in self.ints]]), self.unit**exponent)

    def squared_distance(self, other: "Scaled") -> Fraction:
        """Return the SSE between these numbers and the others."""
        unit = common_unit(self.unit, other.unit)
        return Fraction(squared_error(self.in_unit(unit), other.in_unit(unit))) * unit**2

    def variation(self) -> Fraction:
        """Return the sum of squares about the mean."""
        return Fraction(variation(dot(self.ints, self.ints), sum(self.ints), len(self.ints))) * self.unit**2


def common_unit(*units: Fraction) -> Fraction:
    """Return a unit that divides all of these."""
    return Fraction(1, math.lcm(*(unit.denominator for unit in units)))


def from_ratios(values: Iterable[Number]) -> Scaled:
    """Hold any exact numbers over their common denominator: 1/2, 1/3 and 2 are 3, 2 and 12 sixths."""
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return Scaled([top * (common // bottom) for top, bottom in ratios], Fraction(1, common))


def constant(value: Number, n: int) -> Scaled:
    [whole], unit = from_ratios([value])
    return Scaled([whole] * n, unit)


def from_binary(values: Sequence[float]) -> Scaled:
    """Hold finite floats at their exact binary values."""
    smallest = min(filter(None, map(abs, values)), default=1.0)
    shift = 53 - math.frexp(smallest)[1]  # a float has 53 bits, so this makes every value whole
    try:
        return Scaled(list(map(math.trunc, map(math.ldexp, values, repeat(shift)))), Fraction(2) ** -shift)
    except OverflowError:
        return from_ratios(values)


class _Compact(array):  # type: ignore[type-arg]
    """Whole numbers of up to 64 bits, in a fifth of a list's memory. It is never changed once it is built."""

    @cached_property
    def ends(self) -> tuple[int, int]:
        return min(self, default=0), max(self, default=0)


def ends(ints: Sequence[int]) -> tuple[int, int]:
    """Return the least and the greatest. Several steps ask, so a compact column remembers them."""
    return ints.ends if isinstance(ints, _Compact) else (min(ints, default=0), max(ints, default=0))


def joined(pieces: Iterable[Sequence[int]], with_ends: bool = False) -> Sequence[int]:
    """Chain lists of whole numbers, compactly if they all fit in 64 bits. Their ends are quicker to find now."""
    whole: Union[_Compact, list[int]] = _Compact("q")
    extremes: list[int] = []
    for piece in pieces:
        extremes += ends(piece) if with_ends and piece else ()
        if isinstance(whole, array) and not isinstance(piece, array):
            try:
                whole.frombytes(struct.pack(f"{len(piece)}q", *piece))  # three times as fast as extend()
                continue
            except struct.error:
                whole = whole.tolist()
        whole.extend(piece)
    if extremes and isinstance(whole, _Compact):
        whole.ends = min(extremes), max(extremes)
    return whole


def picker(rows: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """Return a function that gives [values[row] for row in rows], at the speed of C."""
    if isinstance(rows, range) and rows.step == 1:
        return itemgetter(slice(rows.start, rows.stop))
    return itemgetter(*rows) if len(rows) > 1 else lambda values: [values[row] for row in rows]


def picked(values: Sequence[Any], rows: Sequence[int]) -> Sequence[Any]:
    """Return the values in these rows."""
    chosen = picker(rows)(values)
    return joined([chosen]) if isinstance(values, (array, range)) else list(chosen)


def remover(rows: Iterable[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """Return a function that gives the values in all the other rows. It copies whole runs of them at a time."""
    ordered = sorted(rows)
    runs = itemgetter(*map(slice, [0, *(row + 1 for row in ordered)], [*ordered, None]), slice(0))

    def without(values: Sequence[Any]) -> Sequence[Any]:
        if isinstance(values, array):
            return _Compact("q", b"".join(runs(values)))
        kept = list(chain.from_iterable(runs(values)))
        return joined([kept]) if isinstance(values, range) else kept

    return without
