"""The exact sums X^T X, X^T y and y^T y: all that a fit needs to know about the rows.

Most of a large run is spent here, so one idiom buys speed. Python's ints have any length, and
one long product costs less than several short ones. Several columns are therefore packed side
by side into one, like digits, and X^T times the packed column gives X^T times each of them:

    X^T (1000000 a + b) = 1000000 (X^T a) + (X^T b)

Each column's lane is wide enough that no total can spill into the next.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import add, mul
from typing import NamedTuple

from ..textbook import metrics, normal_equation
from ..textbook.arithmetic import Number
from ..textbook.matrix import Matrix
from .design import Block, Design
from .scaled import ONE, Scaled, ends

PACK_BITS = 1000  # past about this length, packing more columns together saves nothing


class Sums(NamedTuple):
    """The sum of weight * a * b over n rows, for each pair of columns a, b of [X | y]."""

    ints: list[list[int]]
    units: list[Fraction]
    weight_unit: Fraction
    n: int

    @property
    def total_weight(self) -> Fraction:
        return self.entry(0, 0)

    def entry(self, i: int, j: int) -> Fraction:
        return self.ints[i][j] * self.units[i] * self.units[j] * self.weight_unit

    def variation(self, j: int) -> Fraction:
        """Return column j's sum of squares about its mean."""
        return Fraction(metrics.variation(self.entry(j, j), self.entry(0, j), self.total_weight))

    def rmse(self, sse: Decimal) -> Decimal:
        """Return the RMSE of a squared error over these rows. With weights, their total stands for n."""
        return metrics.rmse(Fraction(sse), self.total_weight)

    def products(self, number: Callable[[Fraction], Number]) -> tuple[Matrix, list[Number], Number]:
        """Return X^T X, X^T y and y^T y in the user's units, as Decimals or as Fractions."""
        units = [number(unit) for unit in self.units]
        weighted = [unit * number(self.weight_unit) for unit in units]
        *top, bottom = [[v * b * a for v, b in zip(row, units)] for row, a in zip(self.ints, weighted)]
        return [row[:-1] for row in top], bottom[:-1], bottom[-1]


def combined(parts: Sequence[Sums]) -> Sums:
    """Return the sums over all the rows of these parts."""
    ints = [list(map(sum, zip(*rows))) for rows in zip(*(part.ints for part in parts))]
    return parts[0]._replace(ints=ints, n=sum(part.n for part in parts))


def sums_by_part(X: Design, y: Scaled, weights: Scaled | None, parts: Sequence[Sequence[int]]) -> list[Sums]:
    """Return the sums over each set of rows. Without weights, every row counts once."""
    both = Design([*X.blocks, Block(["y"], y.ints, y.unit)])
    bits = [_bits(block.values) for block in both.blocks]
    room = max(bits) + (_bits(weights.ints) if weights else 0) + X.n.bit_length() + 1
    lanes = [size + room for size in bits]
    return [_sums(both, weights, lanes, rows) for rows in parts]


def _bits(values: Sequence[int]) -> int:
    return max(map(abs, ends(values))).bit_length()


def _sums(design: Design, weights: Scaled | None, lanes: list[int], rows: Sequence[int]) -> Sums:
    spans = design.spans
    p = spans[-1].stop
    groups = list(_groups([lane * len(block.names) for lane, block in zip(lanes, design.blocks)]))
    totals = [[0] * p for _ in groups]
    extra = [Block(["weight"], *weights)] if weights else []
    for chunk in Design(design.blocks + extra).chunks(rows, "adding up"):
        row_weights = chunk.pop().values if weights else None
        for k, group in enumerate(groups):
            packed = _pack(chunk[group], lanes[group])
            if row_weights:
                packed = list(map(mul, packed, row_weights))
            # X^T X is symmetric, so the blocks after this group are left to their own groups.
            totals[k] = list(map(add, totals[k], _cross_products(chunk[: group.stop], packed)))

    ints = [[0] * p for _ in range(p)]
    for group, packed_totals in zip(groups, totals):
        columns = [(j, lane) for span, lane in zip(spans[group], lanes[group]) for j in range(p)[span]]
        for i, total in enumerate(packed_totals):
            for j, lane in columns:
                half = 1 << lane - 1  # lets a lane hold a negative total
                total, value = divmod(total + half, 1 << lane)
                ints[i][j] = ints[j][i] = value - half
    return Sums(ints, design.units, weights.unit if weights else ONE, len(rows))


def _groups(widths: list[int]) -> Iterator[slice]:
    """Divide the blocks into runs that are each packed into one column."""
    yield slice(0, 1)  # the ones: the other groups find their products with it, so it need not be packed
    start = 1
    for end in range(2, len(widths) + 1):
        if end == len(widths) or sum(widths[start : end + 1]) > PACK_BITS:
            yield slice(start, end)
            start = end


def _pack(blocks: list[Block], lanes: list[int]) -> Sequence[int]:
    """Return one column that holds all of these side by side, the first in the lowest bits."""
    packed: Sequence[int] = ()
    for block, lane in zip(blocks[::-1], lanes[::-1]):
        values = block.values
        if block.codes is not None:
            values = [value << lane * code if code >= 0 else 0 for code, value in zip(block.codes, values)]
        width = lane * len(block.names)
        packed = [(high << width) + low for high, low in zip(packed, values)] if packed else values
    return packed


def _cross_products(blocks: list[Block], v: Sequence[int]) -> list[int]:
    """Return X^T v. The product with a dummy column is the total over the rows of its level."""
    products: list[int] = []
    for block in blocks:
        if block is blocks[0]:
            products.append(sum(v))  # the product with the ones
        elif block.codes is None:
            products += normal_equation.cross_products([block.values], v)
        else:
            by_level = [0] * (len(block.names) + 1)
            for code, value, entry in zip(block.codes, block.values, v):
                by_level[code] += entry if value == 1 else entry * value
            products += by_level[:-1]
    return products
