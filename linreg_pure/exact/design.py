"""The design matrix X, held as blocks of columns.

A numerical term is a block of one column. A category is a block of dummy columns, of which at
most one is not zero in any row. So the block stores only which one that is, and a product with
it becomes a lookup. The arithmetic is that of the full matrix, without the zeros.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from operator import add, getitem, mul
from typing import NamedTuple

from ..running import progress
from ..textbook import normal_equation
from ..textbook.matrix import Matrix
from .scaled import ONE, Scaled, from_ratios, joined, picker, to_decimal

INTERCEPT = "(intercept)"
CHUNK = 1024  # rows handled at a time: few enough to stay in the processor's cache
NO_COLUMN = -1  # the code of a row whose dummies are all zero; lookup lists end with a 0 for it


class Block(NamedTuple):
    """In row i, column codes[i] of the block holds values[i] * unit, and the others hold 0."""

    names: list[str]
    values: Sequence[int]
    unit: Fraction
    codes: Sequence[int] | None = None  # None for a single column
    measured: bool = False  # it may carry rounding, unlike a power or product that we built


def block_of_ones(n: int) -> Block:
    return Block([INTERCEPT], normal_equation.ones(n), ONE, measured=True)


class Design(NamedTuple):
    """The blocks of X. The first is the column of ones, even if the model leaves it out."""

    blocks: list[Block]

    @property
    def n(self) -> int:
        return len(self.blocks[0].values)

    @property
    def names(self) -> list[str]:
        return [name for block in self.blocks for name in block.names]

    @property
    def units(self) -> list[Fraction]:
        return [block.unit for block in self.blocks for _ in block.names]

    @property
    def measured(self) -> list[bool]:
        return [block.measured for block in self.blocks for _ in block.names]

    @property
    def spans(self) -> list[slice]:
        """Return the columns of X that each block covers."""
        ends = list(accumulate(len(block.names) for block in self.blocks))
        return list(map(slice, [0, *ends], ends))

    def row(self, i: int) -> list[Fraction]:
        """Return one row of X, with its dummies written out."""
        return [
            block.values[i] * block.unit * (block.codes is None or block.codes[i] == j)
            for block in self.blocks
            for j in range(len(block.names))
        ]

    def chunks(self, rows: Sequence[int], task: str) -> Iterator[list[Block]]:
        """Yield the blocks for these rows, a chunk at a time."""
        for start in range(0, len(rows), CHUNK):
            progress(task, start, len(rows))
            take = picker(rows[start : start + CHUNK])
            yield [
                block._replace(values=take(block.values), codes=block.codes and take(block.codes))
                for block in self.blocks
            ]

    def times(self, w: Sequence[Decimal], rows: Sequence[int] | None = None) -> Scaled:
        """Return X w, with the weights rounded to the current Decimal precision."""
        whole = from_ratios(weight * to_decimal(unit) for weight, unit in zip(w, self.units))
        lookups = [[*whole.ints[span], 0] for span in self.spans]
        chunks = self.chunks(range(self.n) if rows is None else rows, "predicting")
        return Scaled(joined(_times(chunk, lookups) for chunk in chunks), whole.unit)

    def predict(self, w: Sequence[Decimal], zero: Decimal) -> list[float]:
        """Return X w as floats. A value no larger than `zero` is rounding, and truly 0."""
        least = float(zero)
        return [value if abs(value) > least else 0.0 for value in self.times(w).floats()]

    def quadratic(self, C: Matrix) -> Scaled:
        """Return x^T C x for each row x of X, where C is symmetric."""
        units, spans = [to_decimal(unit) for unit in self.units], self.spans
        p = len(units)
        whole = from_ratios(C[i][j] * units[i] * units[j] for i in range(p) for j in range(p))
        rows = [whole.ints[i * p : (i + 1) * p] for i in range(p)] + [[0] * p]
        # Each pair of different blocks is visited once and counted twice.
        tables = [
            [[[v * (1 + (a != b)) for v in row[b]] + [0] for row in [*rows[a], rows[-1]]] for b in spans[: k + 1]]
            for k, a in enumerate(spans)
        ]
        chunks = self.chunks(range(self.n), "measuring leverage")
        return Scaled(joined(_quadratic(chunk, tables) for chunk in chunks), whole.unit)


def _times(blocks: list[Block], lookups: list[list[int]]) -> list[int]:
    """Return X w, given each block's weights. A block of dummies adds its row's own weight."""
    columns, weights = [], []
    for block, lookup in zip(blocks, lookups):
        if block.codes is None:
            columns.append(block.values)
            weights.append(lookup[0])
        else:
            columns.append([lookup[code] * value for code, value in zip(block.codes, block.values)])
            weights.append(1)
    return normal_equation.predict(columns, weights)


def _quadratic(blocks: list[Block], tables: list[list[Matrix]]) -> list[int]:
    """Return the sum over blocks a and b of x_a * C_ab * x_b, where tables[a][b] is C_ab."""
    total = [0] * len(blocks[0].values)
    for a, row_of_tables in zip(blocks, tables):
        if a.codes is None:
            inner = _times(blocks, [table[0] for table in row_of_tables])
        else:
            inner = [0] * len(total)
            for b, table in zip(blocks, row_of_tables):
                entries = map(getitem, map(table.__getitem__, a.codes), b.codes or [0] * len(total))
                inner = list(map(add, inner, map(mul, entries, b.values)))
        total = list(map(add, total, map(mul, inner, a.values)))
    return total
