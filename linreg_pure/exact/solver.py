"""Solve the normal equation in Decimal, with as many digits as the problem turns out to need.

Elimination subtracts nearly equal numbers when columns are nearly dependent, and the digits that
they share are lost. The loss is measured, and if it was larger than allowed for, the work is
redone with more digits. What is left is always well beyond the 17 digits of a float.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..running import progress
from ..textbook import gauss_jordan, normal_equation
from ..textbook.matrix import Matrix
from .scaled import precision, to_decimal
from .sums import Sums

ALIAS_SHARE = Decimal("1e-8")  # a measured column with less of its spread left than this is aliased
ZERO = Decimal(0)


class Solution(NamedTuple):
    """Lists run over all the columns of X. A column that is left out has zeros."""

    kept: list[int]
    weights: list[Decimal]
    inverse: Matrix  # of X^T X; empty if it was not asked for
    aliases: dict[int, list[Decimal]]  # for an aliased column, weights r that make X r zero
    digits: int  # the precision of the arithmetic
    lost: int  # how many of those digits elimination used up
    zero: Decimal  # a prediction smaller than this is rounding, and truly 0

    @property
    def noise(self) -> Decimal:
        return _noise(self.digits, self.lost)

    def squared_error(self, sums: Sums) -> Decimal:
        """Return the SSE of these weights on the rows that the sums cover."""
        with precision(2 * self.digits):
            sse: Decimal = normal_equation.squared_error(*sums.products(to_decimal), self.weights)
            return sse if sse > self.zero**2 * to_decimal(sums.total_weight) else ZERO


def solve(sums: Sums, measured: Sequence[bool], intercept: bool, with_inverse: bool = True) -> Solution:
    """Find the least-squares weights, leaving out each column that earlier ones explain."""
    p = len(measured)
    with precision(20):
        # A column far from zero, such as a timestamp, is known in advance to lose its leading digits.
        varying = [j for j in range(p) if sums.variation(j)]
        lost = max((to_decimal(sums.entry(j, j) / sums.variation(j)).adjusted() + 1 for j in varying), default=1)
    while True:
        digits = _digits_needed(sums, measured, lost)
        with precision(digits):
            solution = _attempt(sums, measured, intercept, with_inverse, digits, lost)
        lost = solution.lost
        if _digits_needed(sums, measured, lost) <= digits:
            return solution


def _digits_needed(sums: Sums, measured: Sequence[bool], lost: int) -> int:
    lengths = [sums.ints[j][j].bit_length() * 3 // 10 for j in range(len(measured) + 1)]
    # The loss is paid twice, in the inverse and again in using it. The last digit of y must count.
    digits = 22 + lost + max(lost, lengths[-1] // 2)
    # Telling that nothing at all remains of a power or product takes every digit that it has.
    digits += max((length for length, rough in zip(lengths[1:], measured[1:]) if not rough), default=0)
    if len(measured) <= 50:
        digits += 30  # on a small problem a wide margin costs no time
    return -(-digits // 19) * 19  # Decimal computes with 19 digits at a time


def _noise(digits: int, lost: int) -> Decimal:
    """Return a generous bound on the relative rounding error."""
    return Decimal(f"1e{lost + 4 - digits}")


class _Diagonal:
    """The pivot rule for X^T X. Its k-th pivot is the sum of squares that is left of column k."""

    def __init__(self, squares: list[Decimal], floors: list[Decimal], digits: int, lost: int) -> None:
        self.squares, self.floors, self.digits, self.lost = squares, floors, digits, lost
        self.kept: list[int] = []

    def __call__(self, rows: Matrix, k: int) -> int | None:
        progress("solving", k, len(rows))
        left = rows[k][k]
        if left <= max(self.floors[k], self.squares[k] * _noise(self.digits, self.lost)):
            return None
        self.lost = max(self.lost, (self.squares[k] / left).adjusted() + 1)
        self.kept.append(k)
        return k


def _attempt(
    sums: Sums, measured: Sequence[bool], intercept: bool, with_inverse: bool, digits: int, lost: int
) -> Solution:
    XtX, Xty, yty = sums.products(to_decimal)
    columns = range(len(XtX))
    squares = [XtX[j][j] for j in columns]
    floors = [ALIAS_SHARE**2 * to_decimal(sums.variation(j)) * measured[j] for j in columns]
    if not intercept:
        floors[0] = squares[0]  # so the column of ones is passed over
    rule = _Diagonal(squares, floors, digits, lost)

    inverse: Matrix = []
    aliases = {}
    if with_inverse:
        reduced = gauss_jordan.invert(XtX, rule)
        kept = set(rule.kept)
        inverse = [[Decimal(v) if i in kept else ZERO for v in row] for i, row in enumerate(reduced)]
        # The row of an aliased column records the combination of columns that cancelled it.
        aliases = {j: list(map(Decimal, reduced[j])) for j in columns[1:] if j not in kept}
        w = normal_equation.weights(inverse, Xty)
        lost = max([rule.lost, *((squares[j] * inverse[j][j]).adjusted() + 1 for j in kept)])
    else:
        solved = gauss_jordan.solve(XtX, Xty, rule)
        w = [solved[j] if j in rule.kept else ZERO for j in columns]
        lost = rule.lost

    effects = [abs(weight) * square.sqrt() for weight, square in zip(w, squares)]
    rounding = max(yty.sqrt(), *effects) * _noise(digits, lost)
    w = [weight if effect > rounding else ZERO for weight, effect in zip(w, effects)]
    return Solution(rule.kept, w, inverse, aliases, digits, lost, rounding / squares[0].sqrt())
