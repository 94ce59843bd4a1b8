"""Turn columns into X and y: fill gaps with the mean, and give each level of a category a dummy column."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from typing import NamedTuple, Optional

from ..errors import RegressionError, check_size, quote
from ..exact import NO_COLUMN, ONE, Block, Design, Origin, Sample, Scaled, Y, block_of_ones, common_unit, picker
from ..reading.columns import Column
from ..reading.formats import LABEL
from ..reading.table import Table
from ..textbook.simple import mean
from .clean import ROW_WEIGHT, require_defined
from .evaluate import Columns, evaluate, undefined_rows
from .terms import Expression, Formula, Term, name_of

Levels = dict[str, list[str]]


class Encoding(NamedTuple):
    """What is learned from the rows being fitted, and then applied to any other row."""

    formula: Formula
    numerical: list[str]  # the columns that are used as numbers
    means: dict[str, Fraction]  # of those that may have a gap to fill
    levels: Levels  # by factor; the reference level comes first

    @property
    def size(self) -> int:
        """Return the number of terms."""
        sizes = (math.prod(map(len, dummies.values())) for dummies in coded_levels(self))
        return self.formula.intercept + sum(sizes)


def learn_encoding(table: Table, formula: Formula, rows: Optional[Sequence[int]] = None) -> Encoding:
    """Find each category's levels, and the mean of each numerical predictor that has gaps, in these rows or in all."""
    take = picker(range(table.n) if rows is None else rows)
    numerical, levels = [], {}
    for factor in formula.factors:
        column = table.columns.get(factor.name)
        if column and column.kind == LABEL:
            seen = set(take(column.values))
            levels[factor.name] = [level for level in column.levels if level in seen]
        else:
            numerical += [name for name in factor.columns if table.columns[name].kind != LABEL]
    means = {name: mean_of(table.columns[name].reduced(take)) for name in numerical if 1 in table.columns[name].gaps}
    return Encoding(formula, list(dict.fromkeys(numerical)), means, levels)


def mean_of(column: Column) -> Fraction:
    """Return the mean of the values that are there. Each gap holds 0, so only the count needs correcting."""
    n, known = len(column.gaps), column.gaps.count(0)
    return Fraction(mean(column.values) * n, known) * column.unit if known else Fraction(0)


def fill_gaps(columns: Columns, means: Mapping[str, Fraction]) -> dict[str, Column]:
    """Return the columns with the means in their gaps. Each is counted in a unit that makes its mean whole."""
    filled = dict(columns)
    for name, column_mean in means.items():
        column = columns[name]
        if 1 in column.gaps:
            unit = common_unit(column.unit, column_mean)
            values, filling = list(column.numbers.in_unit(unit)), int(column_mean / unit)
            for row in column.gap_rows():
                values[row] = filling
            filled[name] = column._replace(values=values, unit=unit, gaps=bytes(len(values)))
    return filled


def sample_of(table: Table, encoding: Encoding, fill: bool = True) -> Sample:
    """Return X and y. Without filling, nothing is checked, and the rows that have a gap must not be used."""
    table = table._replace(columns=fill_gaps(table.columns, encoding.means)) if fill else table
    X, undefined = encode(table.columns, encoding, table.n)
    for factor, rows in undefined.items() if fill else ():
        require_defined(factor, rows, table)
    row_weights = table.columns.get(ROW_WEIGHT)
    return Sample(X, table.columns[Y].numbers, row_weights.numbers if row_weights else None)


def encode(columns: Columns, encoding: Encoding, n: int) -> tuple[Design, dict[Expression, list[int]]]:
    """Return X, with a column of ones in front, and the rows in which each factor is undefined."""
    check_size(encoding.size)
    outcomes = {f: evaluate(f, columns, n) for f in encoding.formula.factors if f.name not in encoding.levels}
    numbers = {factor: outcome.numbers for factor, outcome in outcomes.items()}
    ones = block_of_ones(n)
    terms = zip(encoding.formula.terms, coded_levels(encoding))
    blocks = [_block(term, dummies, numbers, columns, ones) for term, dummies in terms]
    X = Design([ones, *(block for block in blocks if block.names)])
    for name, times in Counter(X.names).items():
        if times > 1:
            raise RegressionError(f"Two terms are both named {quote(name)}. Rename a column, or add it to --ignore.")
    return X, {factor: undefined_rows(factor, outcome, columns) for factor, outcome in outcomes.items()}


def coded_levels(encoding: Encoding) -> list[Levels]:
    """Return, for each term, the levels of each of its categories that get a dummy.

    Dummies for all the levels add up to what is left of the term without that category: for a
    category alone, the column of ones. If the model holds that already, X^T X would have no
    inverse. So then the first level gets no dummy, and the others are measured from it, as in R.
    """
    coded = []
    earlier: list[set[Expression]] = []
    has_ones = encoding.formula.intercept
    for term in encoding.formula.terms:
        dummies = {}
        for factor in term:
            if factor.name in encoding.levels:
                rest, levels = set(term) - {factor}, encoding.levels[factor.name]
                is_covered = has_ones and (not rest or any(rest <= other for other in earlier))
                dummies[factor.name] = levels[1:] if is_covered else levels
                has_ones = True
        coded.append(dummies)
        earlier.append(set(term))
    return coded


def _block(term: Term, dummies: Levels, numbers: dict[Expression, Scaled], columns: Columns, ones: Block) -> Block:
    """Multiply out a term. Its numbers give one product, and its categories say which column holds it."""
    product: Optional[Scaled] = None
    codes: Optional[list[int]] = None
    names: list[list[str]] = [[]]
    for factor in term:
        if factor in numbers:
            product = product.times(numbers[factor]) if product else numbers[factor]
            names = [[*name, factor.name] for name in names]
        else:
            levels, step = dummies[factor.name], len(names)
            places = _dummy_of_each_row(columns[factor.name].values, levels)
            if codes is not None:
                places = [a + step * b if min(a, b) >= 0 else NO_COLUMN for a, b in zip(codes, places)]
            codes = places
            names = [[*name, f"{factor.name}={level}"] for level in levels for name in names]
    is_built = product is not None and (len(term) > 1 or term[0].is_product)
    values, unit = product or (ones.values, ONE)
    origin = Origin(name_of(term), measured=not is_built, dummy=codes is not None)
    return Block([":".join(name) for name in names], origin, values, unit, codes)


def _dummy_of_each_row(labels: Sequence[str], levels: list[str]) -> list[int]:
    """Return the place of each row's 1 among the dummy columns, which is all that one-hot encoding has to say."""
    place = {level: j for j, level in enumerate(levels)}
    return list(map(place.get, labels, repeat(NO_COLUMN)))
