"""The exact sums X^T X, X^T y and y^T y: all that a fit needs to know about the rows.

Most of a large run is spent here, so several columns are packed into the lanes of one. X^T times
the packed column then gives X^T times each of them:

    X^T (1000000 a + b) = 1000000 (X^T a) + (X^T b)
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain, repeat
from operator import add, mul
from typing import NamedTuple, Optional

from ..textbook import metrics, normal_equation
from .design import INTERCEPT, NO_COLUMN, Block, Design, Origin, block_of
from .lanes import unpack
from .scaled import ONE, Scaled
from .symmetric import Symmetric

RowWeights = Optional[Sequence[int]]

Y = ""  # the target's name among the sums; no term can have it
PACK_BYTES = 160  # past about this length, packing more columns together saves nothing
MOST_PACKED_DUMMIES = 40  # a larger category would be mostly empty lanes, so it is tallied instead


class Sums(NamedTuple):
    """The sum of row_weight * a * b over n rows, for each pair of columns a, b of [X | y]."""

    matrix: Symmetric
    origins: dict[str, Origin]  # of the columns of X, in order
    n: int
    log_row_weights: float  # their sum, which the likelihood needs

    @property
    def total_weight(self) -> Fraction:
        return self.matrix.entry(INTERCEPT, INTERCEPT)

    def columns_of(self, terms: Iterable[str]) -> list[str]:
        """Return the columns of X that some terms of the formula stand for."""
        wanted = set(terms)
        return [name for name, origin in self.origins.items() if origin.term in wanted]

    def mean(self, name: str) -> Fraction:
        return self.matrix.entry(INTERCEPT, name) / self.total_weight

    def variation(self, name: str) -> Fraction:
        """Return a column's sum of squares about its mean."""
        j = self.matrix.index[name]
        return self.whole_variation(name) * self.matrix.units[j] ** 2 * self.matrix.unit

    def whole_variation(self, name: str) -> Fraction:
        """Return the same in the matrix's own units. The ones are its first column."""
        ints, j = self.matrix.ints, self.matrix.index[name]
        return Fraction(metrics.variation(ints[j][j], ints[0][j], ints[0][0]))

    def rmse(self, sse: Fraction) -> Fraction:
        """Return the RMSE of a squared error over these rows. With row weights, their total stands for n."""
        return Fraction(metrics.rmse(sse, self.total_weight))

    def plus(self, other: "Sums") -> "Sums":
        """Return the sums over the rows of both."""
        if not (self.n and other.n):
            return self if self.n else other
        logs = self.log_row_weights + other.log_row_weights
        return Sums(self.matrix.plus(other.matrix), self.origins, self.n + other.n, logs)

    def cut(self, names: Iterable[str]) -> "Sums":
        """Return the sums of a model with only these terms, in this order. The ones stay in front."""
        origins = {name: self.origins[name] for name in (INTERCEPT, *names)}
        return self._replace(matrix=self.matrix.cut([*origins, Y]), origins=origins)


class Sample(NamedTuple):
    """Rows that are ready to fit. Without row weights, every row counts once."""

    X: Design
    y: Scaled
    row_weights: Optional[Scaled] = None

    def take(self, rows: Sequence[int]) -> "Sample":
        return Sample(self.X.take(rows), self.y.take(rows), self.row_weights and self.row_weights.take(rows))

    def sums(self, rows: Optional[Sequence[int]] = None) -> Sums:
        """Return the sums over these rows, or over all of them."""
        rows = range(self.X.n) if rows is None else rows
        origins = {name: block.origin for block in reversed(self.X.blocks) for name in block.names}
        logs = math.fsum(map(math.log, self.row_weights.take(rows).floats())) if self.row_weights else 0.0
        return Sums(self.products(rows), {name: origins[name] for name in self.X.names}, len(rows), logs)

    def products(self, rows: Optional[Sequence[int]] = None) -> Symmetric:
        """Return the matrix alone: [X | y]^T [X | y]."""
        both = Design([*self.X.blocks, block_of(Y, self.y)])
        ints = _products(both, self.row_weights, range(both.n) if rows is None else rows)
        units = [block.unit for block in both.blocks for _ in block.names]
        return Symmetric(both.names, ints, units, self.row_weights.unit if self.row_weights else ONE)


def _products(design: Design, row_weights: Optional[Scaled], rows: Sequence[int]) -> list[list[int]]:
    """Return the sum of row_weight * a * b for each pair of columns, as whole numbers."""
    # The large categories go first. Each block meets those before it, so they never have to be packed.
    starts = [0, *accumulate(len(block.names) for block in design.blocks)]
    large = [k for k, block in enumerate(design.blocks) if len(block.names) > MOST_PACKED_DUMMIES]
    order = [*large, *(k for k in range(len(design.blocks)) if k not in large)]
    blocks, columns = [design.blocks[k] for k in order], [range(starts[k], starts[k + 1]) for k in order]
    bits = [block.largest.bit_length() for block in blocks]
    room = (block_of(Y, row_weights).largest.bit_length() if row_weights else 0) + len(rows).bit_length() + 1
    groups = list(_groups(blocks, len(large), bits, room))

    ints = [[0] * starts[-1] for _ in range(starts[-1])]
    totals = [[0] * starts[-1] for _ in groups]
    for chunk in Design(blocks + ([block_of(Y, row_weights)] if row_weights else [])).chunks(rows, "adding up"):
        chunk_weights = chunk.pop().values if row_weights else None
        for a in range(len(large)):
            for b in range(a + 1):
                _tally(ints, chunk[a], columns[a], chunk[b], columns[b], chunk_weights)
        for k, (group, width) in enumerate(groups):
            totals[k] = list(map(add, totals[k], _group_products(chunk, group, width, chunk_weights)))

    for (group, width), packed_totals in zip(groups, totals):
        every = iter(packed_totals)
        for k in range(group.stop):
            packed_so_far = slice(group.start, k + 1) if k >= group.start else group
            met = list(chain.from_iterable(columns[packed_so_far]))
            for i, total in zip(columns[k], every):
                for j, value in zip(met, unpack(total, len(met), width)):
                    ints[i][j] = ints[j][i] = value
    return ints


def _group_products(blocks: list[Block], group: slice, width: int, chunk_weights: RowWeights) -> list[int]:
    """Return each column's product with a packed group, up to the group's end.

    X^T X is symmetric, so a block in the group meets only those that are packed by the time it is.
    """
    packed: Sequence[int] = ()
    within = []
    for block in blocks[group]:
        packed = _packed_onto(packed, block, width, chunk_weights)
        within += _cross_products(block, packed)
    return [total for block in blocks[: group.start] for total in _cross_products(block, packed)] + within


def _groups(blocks: list[Block], start: int, bits: list[int], room: int) -> Iterator[tuple[slice, int]]:
    """Yield the runs of blocks that are each packed into one column, with the width of their lanes."""

    def width(stop: int) -> int:
        return (max(bits[start:stop]) + max(bits[:stop]) + room + 7) // 8

    for stop in range(start + 1, len(blocks) + 1):
        lanes = sum(len(block.names) for block in blocks[start : stop + 1])
        # The ones stand alone: the other groups find their products with it.
        if stop == len(blocks) or blocks[start].names == [INTERCEPT] or lanes * width(stop + 1) > PACK_BYTES:
            yield slice(start, stop), width(stop)
            start = stop


def _packed_onto(packed: Sequence[int], block: Block, width: int, chunk_weights: RowWeights) -> Sequence[int]:
    """Return the packed column with more lanes, for this block times the row weights."""
    values, shift = block.values, 8 * width * len(block.names)
    if chunk_weights:
        values = list(map(mul, values, chunk_weights))
    if block.codes is not None:
        places = [*(1 << place for place in reversed(range(0, shift, 8 * width))), 0]
        values = [places[code] * value for code, value in zip(block.codes, values)]
    return [(high << shift) + low for high, low in zip(packed, values)] if packed else values


def _cross_products(block: Block, v: Sequence[int]) -> list[int]:
    """Return X^T v for one block. The product with a dummy column is the total over the rows of its level."""
    if block.names == [INTERCEPT]:
        return [sum(v)]
    if block.codes is None:
        return normal_equation.cross_products([block.values], v)
    by_level = [0] * (len(block.names) + 1)
    for code, value, entry in zip(block.codes, block.values, v):
        by_level[code] += entry if value == 1 else entry * value
    return by_level[:-1]


def _tally(ints: list[list[int]], a: Block, rows: range, b: Block, columns: range, chunk_weights: RowWeights) -> None:
    """Return nothing, but add the products of two blocks of dummies to `ints`. Each row adds to just one."""
    for i, j, x, z, weight in zip(a.codes or (), b.codes or (), a.values, b.values, chunk_weights or repeat(1)):
        if i != NO_COLUMN != j:
            i, j = rows[i], columns[j]
            ints[i][j] = ints[j][i] = ints[i][j] + weight * x * z


def products_of_group_totals(X: Design, multipliers: Scaled, groups: Sequence[object]) -> Symmetric:
    """Return U^T U, where U has a row for each group: the total of multiplier * x over the group's rows."""
    totals: list[dict[object, int]] = []  # the columns of U, without their zeros
    for block in X.blocks:
        by_level: list[dict[object, int]] = [{} for _ in range(len(block.names) + 1)]
        for code, group, value in zip(block.codes or repeat(0), groups, map(mul, block.values, multipliers.ints)):
            column = by_level[code]
            column[group] = column.get(group, 0) + value
        totals += by_level[:-1]

    ints = [[0] * len(totals) for _ in totals]
    for i, a in enumerate(totals):
        for j, b in enumerate(totals[: i + 1]):
            few, many = (a, b) if len(a) < len(b) else (b, a)
            ints[i][j] = ints[j][i] = sum(map(mul, few.values(), map(many.get, few, repeat(0))))
    units = [block.unit for block in X.blocks for _ in block.names]
    return Symmetric(X.names, ints, units, multipliers.unit**2)
