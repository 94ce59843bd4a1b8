"""Run the textbook's Gauss-Jordan on a matrix like X^T X, with as many bits as it turns out to need.

The matrix is first scaled by powers of two, so that its diagonal is near 1. Its entries are then
fixed-point numbers, and each row is packed into one long int: Ri - factor * Rk is one product.

Elimination subtracts nearly equal numbers when columns are nearly dependent, and the bits that
they share are lost. The loss is watched, and if it passes what was allowed for, the work starts
again with more. What is left is always well beyond the 53 bits of a float.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Optional

from ..running import progress
from ..textbook import gauss_jordan
from .lanes import pack, repeated, unpack
from .symmetric import Ints

KEPT_BITS = 64  # a float's 53, and a margin
USUAL_LOSS = 24  # enough for ordinary data, such as a column of years, so that one pass will do
SMALL = 50  # with no more columns than this, a wide margin costs no time
WIDE_MARGIN = 100
NOISE_BITS = 12  # a thousand steps may each add a few units of rounding
SHEDDING = 8  # finished lanes are dropped once in so many steps, since that costs a pass too


class Reduction(NamedTuple):
    """The right half of [A | B] after elimination, in units of 2^-bits, where A was scaled as below."""

    kept: dict[int, int]  # each column that was cleared, and its pivot
    right: list[list[int]]
    exponents: list[int]  # row and column j of A were divided by 2^exponents[j]
    bits: int
    lost: int

    @property
    def noise(self) -> Fraction:
        """Return a generous bound on the relative rounding error."""
        return Fraction(1, 1 << self.bits - self.lost - NOISE_BITS)


def exponents_of(A: Ints) -> list[int]:
    """Return the power of two that brings each row and column of A to a diagonal near 1."""
    return [(row[j].bit_length() + 1) // 2 for j, row in enumerate(A)]


def reduce(A: Ints, floors: Sequence[Fraction], resolution: int, lost: int, with_b: bool = False) -> Reduction:
    """Return the reduction of [A | I]. With `with_b`, it is of [A | b], where b is the last row and column of A.

    Going left to right, column j is passed over if no more than floors[j] is left of its diagonal.
    `resolution` is how many bits below the diagonal must count, and `lost` a first guess at the loss.
    """
    lost = max(lost, USUAL_LOSS)
    while True:
        bits = KEPT_BITS + lost + max(lost, resolution) + (WIDE_MARGIN if len(floors) <= SMALL else 0)
        outcome = _attempt(A, floors, with_b, bits, lost)
        if outcome.lost <= lost:
            return outcome
        lost = outcome.lost * 3 // 2


def _attempt(A: Ints, floors: Sequence[Fraction], with_b: bool, bits: int, allowed: int) -> Reduction:
    """Return the reduction in so many bits, or an unfinished one as soon as it has lost more than is allowed."""
    p, exponents = len(floors), exponents_of(A)
    beside = 1 if with_b else p
    layout = _Layout(p + beside, bits, headroom=allowed + p.bit_length() + 3)
    rows = []
    for i, e in enumerate(exponents[:p]):
        scaled = [(value << 2 * bits) >> (e + f) for value, f in zip(A[i], exponents[: p + with_b])]
        packed = pack(scaled, layout.width)
        if not with_b:
            packed = (packed << layout.lane * p) + (1 << 2 * bits + layout.lane * (p - 1 - i))
        rows.append(_PackedRow(packed, i, layout))

    lost = 1

    def diagonal(rows: gauss_jordan.Rows, k: int) -> Optional[int]:
        """Return k, since X^T X needs no row swaps, or None if too little is left of column k's sum of squares."""
        progress("solving", k, p)
        left, (top, bottom) = rows[k][k], floors[k].as_integer_ratio()
        is_above_noise = left >= 1 << (lost + NOISE_BITS)
        is_above_floor = (left * bottom) << (2 * exponents[k]) > top << bits  # both in A's own units
        return k if is_above_noise and is_above_floor else None

    kept = {}
    for k, pivot, factors in gauss_jordan.eliminate(rows, diagonal):
        kept[k] = pivot
        # A step adds factor^2 / pivot to the inverse. Its size is the loss, and must stay within the lanes.
        largest = max([1 << bits, *map(abs, factors.values())])
        lost = max(lost, (largest * largest // pivot).bit_length() - bits)
        if lost > allowed:
            return Reduction(kept, [], exponents, bits, lost)
    return Reduction(kept, [unpack(row.rounded(p), beside, layout.width) for row in rows], exponents, bits, lost)


class _Layout:
    """A lane has 2 * bits after the point, since it must hold the product of two numbers with `bits` each."""

    def __init__(self, count: int, bits: int, headroom: int) -> None:
        self.bits, self.width = bits, (2 * bits + headroom + 7) // 8
        self.lane = 8 * self.width
        self.sign = 1 << self.lane - bits - 1  # the top bit of a rounded entry
        self.nudges = repeated((self.sign << bits) + (1 << bits - 1), count, self.width)
        self.masks = repeated(2 * self.sign - 1, count, self.width)
        self.signs = repeated(self.sign, count, self.width)
        self.shifts = [self.lane * (count - 1 - k) + bits - 1 for k in range(count)]
        self.mask = 4 * self.sign - 1
        self.unfinished = 0  # a mask of the lanes that are still wanted, or 0 to keep them all


class _PackedRow:
    """Stands in for gauss_jordan.Row. Entries are read, and used as multipliers, rounded to `bits` bits."""

    __slots__ = ("packed", "place", "layout", "multiplier", "zeros")

    def __init__(self, packed: int, place: int, layout: _Layout) -> None:
        self.packed, self.place, self.layout = packed, place, layout

    def __getitem__(self, k: int) -> int:
        layout = self.layout
        twice = (self.packed >> layout.shifts[k]) & layout.mask  # with one more bit, to round by
        if not twice:
            return 0
        entry = ((twice + 1) // 2) % (2 * layout.sign)
        return entry - 2 * layout.sign if entry >= layout.sign else entry

    def rounded(self, start: int) -> int:
        """Return the lanes from `start` on, all rounded at once."""
        layout = self.layout
        dropped = start * layout.lane
        return ((self.packed + layout.nudges) >> layout.bits & layout.masks >> dropped) - (layout.signs >> dropped)

    def __truediv__(self, pivot: int) -> "_PackedRow":
        # No step reads the diagonal again, or anything left of it, and the far end of I is still zeros.
        # None of those is worked on, and every so often the other rows shed them too.
        layout, start = self.layout, self.place + 1
        layout.unfinished = (1 << layout.lane * (len(layout.shifts) - start)) - 1 if start % SHEDDING == 0 else 0
        self.packed = self.rounded(start) * ((1 << 2 * layout.bits) // pivot)
        whole = self.rounded(start)
        self.zeros = max((whole & -whole).bit_length() - 1, 0)
        self.multiplier = whole >> self.zeros
        return self

    def __rmul__(self, factor: int) -> int:
        return factor * self.multiplier << self.zeros

    def __isub__(self, product: int) -> "_PackedRow":
        self.packed -= product
        if self.layout.unfinished:
            self.packed &= self.layout.unfinished
        return self
