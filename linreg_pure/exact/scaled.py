"""Exact columns: 1.5, 2.25, 3 is held as the whole numbers 150, 225, 300 and the unit 1/100."""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import RegressionError
from ..textbook.arithmetic import Number
from ..textbook.matrix import dot
from ..textbook.metrics import variation

ONE = Fraction(1)


class Scaled(NamedTuple):
    """The numbers ints[0] * unit, ints[1] * unit, ..."""

    ints: Sequence[int]
    unit: Fraction

    def floats(self) -> list[float]:
        """Return the nearest floats. A value beyond their range becomes an infinity."""
        top, bottom = self.unit.as_integer_ratio()
        try:
            return [value * top / bottom for value in self.ints]
        except OverflowError:
            with precision(40):
                return [float(to_decimal(value * self.unit)) for value in self.ints]

    def in_unit(self, unit: Fraction) -> Sequence[int]:
        """Return the same numbers counted in a finer unit, which must divide this one."""
        factor = int(self.unit / unit)
        return self.ints if factor == 1 else [value * factor for value in self.ints]


def common_unit(*units: Fraction) -> Fraction:
    """Return a unit that divides all of these."""
    return Fraction(1, math.lcm(*(unit.denominator for unit in units)))


def from_ratios(values: Iterable[Number]) -> Scaled:
    """Hold any exact numbers over their common denominator.

    >>> from_ratios([Fraction(1, 2), Fraction(1, 3), 2])
    Scaled(ints=[3, 2, 12], unit=Fraction(1, 6))
    """
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return Scaled([top * (common // bottom) for top, bottom in ratios], Fraction(1, common))


def from_binary(values: Sequence[float]) -> Scaled:
    """Hold finite floats at their exact binary values.

    >>> from_binary([0.1, 3.0]).floats()
    [0.1, 3.0]
    """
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


def joined(pieces: Iterable[Sequence[int]]) -> Sequence[int]:
    """Chain lists of whole numbers, compactly if they all fit in 64 bits."""
    whole: _Compact | list[int] = _Compact("q")
    for piece in pieces:
        if isinstance(whole, array) and not isinstance(piece, array):
            try:
                whole.frombytes(struct.pack(f"{len(piece)}q", *piece))  # three times as fast as extend()
                continue
            except struct.error:
                whole = whole.tolist()
        whole.extend(piece)
    return whole


def picker(rows: Sequence[int]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """Return a function that gives [values[row] for row in rows], at the speed of C."""
    return itemgetter(*rows) if len(rows) > 1 else lambda values: [values[row] for row in rows]


def picked(values: Sequence[Any], rows: Sequence[int]) -> Sequence[Any]:
    """Return the values in these rows."""
    chosen = list(picker(rows)(values))
    return joined([chosen]) if isinstance(values, (array, range)) else chosen


def variation_of(column: Scaled) -> Fraction:
    """Return a column's sum of squares about its mean."""
    ints = column.ints
    return Fraction(variation(dot(ints, ints), sum(ints), len(ints))) * column.unit**2


def precision(digits: int) -> AbstractContextManager[Context]:
    """Do Decimal arithmetic to this many digits, whatever the caller's own settings are."""
    return localcontext(Context(prec=digits, Emax=MAX_EMAX, Emin=MIN_EMIN))


def to_decimal(value: int | Fraction) -> Decimal:
    """Round an exact number to the current precision."""
    return Decimal(value.numerator) / value.denominator


def to_float(value: Number) -> float:
    """Round a result to a float. This is the only rounding that shows in an answer."""
    try:
        rounded = float(value)
    except OverflowError:
        rounded = math.inf
    if math.isinf(rounded) or (value and not rounded):
        raise RegressionError("A result lies outside the range of a float. Put the data in other units.")
    return rounded + 0.0  # turns -0.0 into 0.0
