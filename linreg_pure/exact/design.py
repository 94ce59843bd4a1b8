"""The design matrix X, held as blocks of columns.

A numerical term is a block of one column. A category is a block of dummy columns, of which at
most one is not zero in any row. So the block stores only which one that is, and a product with
it becomes a lookup. The arithmetic is that of the full matrix, without the zeros.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from operator import add, getitem, mul
from typing import NamedTuple, Optional

from ..running import progress
from ..textbook import normal_equation
from .lanes import pack
from .scaled import ONE, Scaled, ends, from_ratios, joined, picker
from .symmetric import Ints, Symmetric

INTERCEPT = "(intercept)"
CHUNK = 1024  # rows handled at a time: few enough to stay in the processor's cache
NO_COLUMN = -1  # the code of a row whose dummies are all zero; lookup lists end with a 0 for it


class Origin(NamedTuple):
    """Where a column of X comes from."""

    term: str  # as the formula has it: zone, for the column zone=north
    measured: bool = True  # it may carry rounding, unlike a power or product that we built
    dummy: bool = False


class Block(NamedTuple):
    """In row i, column codes[i] of the block holds values[i] * unit, and the others hold 0."""

    names: list[str]
    origin: Origin
    values: Sequence[int]
    unit: Fraction
    codes: Optional[Sequence[int]] = None  # None for a single column

    @property
    def numbers(self) -> Scaled:
        return Scaled(self.values, self.unit)

    @property
    def largest(self) -> int:
        """Return a bound on the size of its values."""
        return 1 if self.names == [INTERCEPT] else max(1, *map(abs, ends(self.values)))


def block_of(name: str, numbers: Scaled) -> Block:
    return Block([name], Origin(name), *numbers)


def block_of_ones(n: int) -> Block:
    return block_of(INTERCEPT, Scaled(normal_equation.ones(n), ONE))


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
    def units(self) -> dict[str, Fraction]:
        return {name: block.unit for block in reversed(self.blocks) for name in block.names}

    def row(self, i: int) -> dict[str, Fraction]:
        """Return one row of X, with its dummies written out."""
        return {
            name: block.numbers.at(i) if block.codes is None or block.codes[i] == j else Fraction(0)
            for block in self.blocks
            for j, name in enumerate(block.names)
        }

    def take(self, rows: Sequence[int]) -> "Design":
        take = picker(rows)
        return Design([b._replace(values=take(b.values), codes=b.codes and take(b.codes)) for b in self.blocks])

    def coarse(self, C: Symmetric) -> "Design":
        """Return X without the bits that could not count in x^T C x, as long as its rows are like the fitted ones."""
        cuts = [(b, max(b.largest.bit_length() - 2 * C.bits, 0)) for b in self.blocks]
        return Design([b._replace(values=[v >> k for v in b.values], unit=b.unit * 2**k) if k else b for b, k in cuts])

    def chunks(self, rows: Sequence[int], task: str) -> Iterator[list[Block]]:
        """Yield the blocks for these rows, a chunk at a time."""
        for start in range(0, len(rows), CHUNK):
            progress(task, start, len(rows))
            yield self.take(rows[start : start + CHUNK]).blocks

    def predict(self, weights: Mapping[str, Fraction], rows: Optional[Sequence[int]] = None) -> Scaled:
        """Return X w, exactly. Every prediction and every fitted value comes from here."""
        units = self.units
        whole = from_ratios(weight * units[name] for name, weight in weights.items())
        w = [*whole.ints, 0]
        lookups = [[w[j] for j in places] for places in self._places(list(weights))]
        chunks = self.chunks(range(self.n) if rows is None else rows, "predicting")
        return Scaled(joined(_times(chunk, lookups) for chunk in chunks), whole.unit)

    def quadratic(self, C: Symmetric) -> Scaled:
        """Return x^T C x for each row x of X."""
        units, places = self.units, self._places(C.names)
        ints, unit = C.rounded([units[name] for name in C.names], C.bits)
        rows = [*([*row, 0] for row in ints), [0] * (len(ints) + 1)]
        # C is symmetric, so each pair of different blocks is visited once and counted twice.
        tables = [
            [[[rows[i][j] * (1 if a is b else 2) for j in b] for i in a] for b in places[: k + 1]]
            for k, a in enumerate(places)
        ]
        # For the blocks of one column, every row of C is taken at once, each in a lane of its own.
        singles = [a for a, block in enumerate(self.blocks) if block.codes is None]
        sizes = [block.largest for block in self.blocks]
        most = sum(max(map(abs, table[0])) * sizes[a] * size for a in singles for size, table in zip(sizes, tables[a]))
        width = (most + sum(sizes)).bit_length() // 8 + 1
        lookups = [
            [pack([tables[a][b][0][j] for a in singles if a >= b], width) for j in range(len(columns))]
            for b, columns in enumerate(places)
        ]
        chunks = self.chunks(range(self.n), "measuring leverage")
        totals = (list(map(add, _over_singles(part, lookups, width), _over_dummies(part, tables))) for part in chunks)
        return Scaled(joined(totals), unit)

    def _places(self, names: list[str]) -> list[list[int]]:
        """Return where each block's columns stand among these names. A name that two blocks share counts once."""
        place = {name: j for j, name in enumerate(names)}
        return [[*(place.pop(name, NO_COLUMN) for name in block.names), NO_COLUMN] for block in self.blocks]


def _times(blocks: list[Block], lookups: Ints) -> list[int]:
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


def _over_singles(blocks: list[Block], lookups: Ints, width: int) -> list[int]:
    """Return the sum of x_a * (C x)_a over the blocks of one column. The last block has the lowest lane of C x."""
    Cx, lane = _times(blocks, lookups), 8 * width
    total = [0] * len(Cx)
    for k, block in enumerate(block for block in reversed(blocks) if block.codes is None):
        shift = k * lane
        total = [so_far + x * (packed >> shift) for so_far, x, packed in zip(total, block.values, Cx)]
    half, mask = 1 << lane - 1, (1 << lane) - 1
    return [(value + half & mask) - half for value in total]  # the higher lanes hold nothing of use


def _over_dummies(blocks: list[Block], tables: Sequence[Sequence[Ints]]) -> list[int]:
    """Return the sum of x_a * C_ab * x_b over the blocks a of dummies, where tables[a][b] is C_ab."""
    total = [0] * len(blocks[0].values)
    for a, row_of_tables in zip(blocks, tables):
        if a.codes is not None:
            inner = [0] * len(total)
            for b, table in zip(blocks, row_of_tables):
                entries = map(getitem, map(table.__getitem__, a.codes), b.codes or [0] * len(total))
                inner = list(map(add, inner, map(mul, entries, b.values)))
            total = list(map(add, total, map(mul, inner, a.values)))
    return total
