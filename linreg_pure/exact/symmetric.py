"""A symmetric matrix, such as X^T X, its inverse or a covariance, held exactly."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import add, mul

from ..textbook.arithmetic import context
from ..textbook.matrix import dot, times
from ..textbook.normal_equation import predict
from .scaled import ONE, common_unit, from_ratios, picker

Ints = Sequence[Sequence[int]]


class Symmetric:
    """Entry (i, j) is ints[i][j] * units[i] * units[j] * unit. Rows and columns go by the terms' names.

    In an inverse, `bits` of each entry are enough for any use of it to fill a float.
    """

    def __init__(self, names: list[str], ints: Ints, units: list[Fraction], unit: Fraction, bits: int = 0) -> None:
        self.names, self.ints, self.units, self.unit, self.bits = names, ints, units, unit, bits
        self.index = {name: i for i, name in reversed(list(enumerate(names)))}

    def entry(self, a: str, b: str) -> Fraction:
        i, j = self.index[a], self.index[b]
        return self.ints[i][j] * self.units[i] * self.units[j] * self.unit

    def cut(self, names: list[str]) -> "Symmetric":
        """Return just these rows and columns, in this order."""
        if names == self.names:
            return self
        take = picker([self.index[name] for name in names])
        return Symmetric(names, [take(row) for row in take(self.ints)], list(take(self.units)), self.unit, self.bits)

    def times(self, factor: Fraction) -> "Symmetric":
        return Symmetric(self.names, self.ints, self.units, self.unit * factor, self.bits)

    def applied_to(self, vector: Mapping[str, Fraction]) -> dict[str, Fraction]:
        """Return this matrix times a vector. A name that the vector lacks counts as 0."""
        ints, unit = from_ratios(vector.get(name, 0) * scale for name, scale in zip(self.names, self.units))
        products = zip(self.names, times(self.ints, ints), self.units)
        return {name: product * scale * unit * self.unit for name, product, scale in products}

    def of_rows(self, rows: Mapping[str, Mapping[str, Fraction]]) -> "Symmetric":
        """Return L A L^T, where A is this matrix and L has these rows. For one row x, that is x^T A x."""
        part = self.cut([name for name in self.names if any(x[name] for x in rows.values())])
        L = [from_ratios(x[name] * scale for name, scale in zip(part.names, part.units)) for x in rows.values()]
        halves = [times(part.ints, x.ints) for x in L]
        return Symmetric(list(rows), [times(halves, x.ints) for x in L], [x.unit for x in L], self.unit)

    def plus(self, other: "Symmetric") -> "Symmetric":
        units, unit = list(map(common_unit, self.units, other.units)), common_unit(self.unit, other.unit)
        rows = zip(self._in_units(units, unit), other._in_units(units, unit))
        return Symmetric(self.names, [list(map(add, a, b)) for a, b in rows], units, unit)

    def _in_units(self, units: list[Fraction], unit: Fraction) -> Ints:
        if (units, unit) == (self.units, self.unit):
            return self.ints
        factors, overall = [int(old / new) for old, new in zip(self.units, units)], int(self.unit / unit)
        return [[v * b * a for v, b in zip(row, factors)] for row, f in zip(self.ints, factors) for a in [f * overall]]

    def rounded(self, units: Sequence[Fraction], bits: int) -> tuple[Ints, Fraction]:
        """Return entry (i, j) * units[i] * units[j] as whole numbers of one unit, each good to so many bits."""
        scales, scale = from_ratios(old * new for old, new in zip(self.units, units))
        diagonal = [self.ints[i][i] * a * a for i, a in enumerate(scales)]
        shift = max(0, min(filter(None, diagonal), default=0).bit_length() - bits)
        ints = [[v * a * b >> shift for v, b in zip(row, scales)] for row, a in zip(self.ints, scales)]
        return ints, self.unit * scale**2 * 2**shift

    def to_text(self, digits: int) -> list[str]:
        """Return each row as decimals with spaces between them."""
        rules = context(digits)
        product = rules.multiply
        *units, unit = (rules.divide(*value.as_integer_ratio()) for value in [*self.units, self.unit])
        return [
            " ".join([rules.to_sci_string(product(product(v, b), a)) for v, b in zip(row, units)])
            for row, a in zip(self.ints, (product(scale, unit) for scale in units))
        ]


def from_decimals(names: list[str], rows: list[list[Decimal]], digits: int) -> Symmetric:
    """Hold a matrix of decimals. No entry is larger than the diagonal allows, so that sets the units."""
    powers = [(row[i].adjusted() - digits) // 2 if row[i] else 0 for i, row in enumerate(rows)]
    shifted = context(digits).scaleb
    ints = [[int(shifted(v, -a - b)) for v, b in zip(row, powers)] for row, a in zip(rows, powers)]
    return Symmetric(names, ints, [Fraction(10) ** power for power in powers], ONE, digits * 10 // 3)


class Sandwich(Symmetric):
    """The product V = B M B, where B is the inverse of X^T X. All but its diagonal is found on demand."""

    def __init__(self, bread: Symmetric, filling: Symmetric, XtX: Symmetric) -> None:
        self.names, self.index, self.units, self._bread, self._XtX = bread.names, bread.index, bread.units, bread, XtX
        self.filling = filling.cut(bread.names)
        middle, unit = self.filling.rounded(bread.units, 2 * bread.bits)
        self.unit, self.bits = unit * bread.unit**2, bread.bits
        # Between the dummies of one category M is zero, and those products are passed over.
        sparse = [(picker(list(compress(range(len(row)), row))), list(filter(None, row))) for row in middle]
        self._half = [[dot(take(row), values) for take, values in sparse] for row in bread.ints]

    def entry(self, a: str, b: str) -> Fraction:
        i, j = self.index[a], self.index[b]
        whole: int = dot(self._half[i], self._bread.ints[j])
        return whole * self.units[i] * self.units[j] * self.unit

    def cut(self, names: list[str]) -> Symmetric:
        places = [self.index[name] for name in names]
        lower = [[dot(self._half[i], self._bread.ints[j]) for j in places[: k + 1]] for k, i in enumerate(places)]
        ints = [[*row, *(below[k] for below in lower[k + 1 :])] for k, row in enumerate(lower)]
        return Symmetric(names, ints, [self.units[i] for i in places], self.unit, self.bits)

    @cached_property
    def ints(self) -> Ints:  # type: ignore[override]
        """Return all of V. As X^T X V = M B, the rows of one category's dummies follow from the few other rows."""
        A, p = self._XtX.cut(self.names), len(self.names)
        apart: list[int] = []  # columns that are 0 against each other
        for j in sorted(range(p), key=lambda j: -A.ints[j].count(0)):
            if not any(A.ints[j][k] for k in apart):
                apart.append(j)
        if not 0 < 4 * len(rest := sorted(set(range(p)).difference(apart))) < p:
            return self.cut(self.names).ints
        scales, scale = from_ratios(map(mul, A.units, self.units))
        rows = {k: times(self._half, self._bread.ints[k]) for k in rest}
        for j in apart:
            known = predict([rows[k] for k in rest], [A.ints[j][k] * scales[k] for k in rest])
            factor = int(1 / (scales[j] * scale**2 * A.unit * self._bread.unit))
            rows[j] = [(MB[j] * factor - v) // (A.ints[j][j] * scales[j]) for MB, v in zip(self._half, known)]
        return [rows[j] for j in range(p)]
