"""Turn columns into X and y: fill gaps with the mean, and give each level of a category a dummy column."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from ..errors import RegressionError, UsageError, quote, suggestion
from ..exact.design import NO_COLUMN, Block, Design, block_of_ones
from ..exact.scaled import ONE, Scaled, common_unit, from_binary, joined, picked
from ..reading.columns import LABEL, Column, level_keys, matching_level
from ..reading.table import Table
from ..textbook.simple import mean
from .terms import Factor, Formula, Term, check_size


class Encoding(NamedTuple):
    """What is learned from the rows being fitted, and then applied to any other row."""

    formula: Formula
    means: dict[str, Fraction]
    levels: dict[str, list[str]]  # the reference level comes first


def learn_encoding(table: Table, formula: Formula) -> Encoding:
    means, levels = {}, {}
    for name in formula.predictors:
        column = table.columns[name]
        if column.kind == LABEL:
            levels[name] = _levels(column, formula.references.get(name), table.reader.decimal)
        else:
            means[name] = _mean(column)
    encoding = Encoding(formula, means, levels)
    _check(table, encoding)
    return encoding


def relearn_encoding(table: Table, whole: Encoding, rows: Sequence[int]) -> Encoding:
    """Learn the means and levels again from some rows alone, so that the others cannot leak in."""
    means, levels = dict(whole.means), {}
    for name in means:
        if 1 in table.columns[name].gaps:
            means[name] = _mean(table.columns[name].take(rows))
    for name, known in whole.levels.items():
        seen = set(picked(table.columns[name].values, rows))
        levels[name] = [level for level in known if level in seen]
    return Encoding(whole.formula, means, levels)


def _mean(column: Column) -> Fraction:
    return Fraction(mean(column.filled() or [0])) * column.unit


def _levels(column: Column, reference: str | None, decimal: str) -> list[str]:
    labels = set(column.values)
    check_size(len(labels) - 1)
    filled = set(column.filled())
    keys = level_keys(labels, filled, decimal)
    levels = sorted(labels, key=lambda label: (keys[label], label))
    if reference is None:
        return levels
    first = matching_level(reference, levels, decimal)
    if first is None:
        raise UsageError(f"{quote(column.name)} has no level {quote(reference)}. {suggestion(reference, levels)}")
    return [first, *(level for level in levels if level != first)]


def _check(table: Table, encoding: Encoding) -> None:
    formula = encoding.formula
    for factor in (formula.target, *formula.factors):
        column = table.columns[factor.column]
        if column.kind == LABEL and factor != Factor(column.name):
            raise UsageError(f"{quote(factor.name)} needs numbers, but {quote(column.name)} is a category.")
        if undefined := undefined_rows(factor, column):
            row = undefined[0]
            value = "0" if column.values[row] == 0 else "negative"
            raise RegressionError(
                f"{quote(factor.name)} is undefined on {table.where(row)}, where the value is {value}."
            )
    check_size(number_of_terms(encoding), table.n)


def number_of_terms(encoding: Encoding) -> int:
    sizes = (math.prod(map(len, dummies.values())) for dummies in coded_levels(encoding))
    return encoding.formula.intercept + sum(sizes)


def undefined_rows(factor: Factor, column: Column) -> list[int]:
    if not factor.function:
        return []
    return [row for row, value in enumerate(column.values) if not factor.allows(value) and not column.gaps[row]]


def coded_levels(encoding: Encoding) -> list[dict[str, list[str]]]:
    """Return, for each term, the levels of each of its categories that get a dummy.

    Dummies for all the levels add up to what is left of the term without that category: for a
    category alone, the column of ones. If the model holds that already, X^T X would have no
    inverse. So then the first level gets no dummy, and the others are measured from it, as in R.
    """
    coded = []
    earlier: list[set[Factor]] = []
    has_ones = encoding.formula.intercept
    for term in encoding.formula.terms:
        dummies = {}
        for factor in term:
            if factor.column in encoding.levels:
                rest = set(term) - {factor}
                covered = has_ones and (not rest or any(rest <= other for other in earlier))
                dummies[factor.column] = encoding.levels[factor.column][covered:]
                has_ones = True
        coded.append(dummies)
        earlier.append(set(term))
    return coded


def encode(columns: Mapping[str, Column], encoding: Encoding, n: int) -> Design:
    """Return X, with a column of ones in front."""
    numbers = {
        factor: transformed(fill_gaps(columns[factor.column], encoding.means[factor.column]), factor)
        for factor in encoding.formula.factors
        if factor.column in encoding.means
    }
    ones = block_of_ones(n)
    terms = zip(encoding.formula.terms, coded_levels(encoding))
    blocks = [_block(term, dummies, numbers, columns, ones) for term, dummies in terms]
    return Design([ones, *(block for block in blocks if block.names)])


def fill_gaps(column: Column, value: Fraction) -> Scaled:
    if 1 not in column.gaps:
        return column.numbers
    unit = common_unit(column.unit, value)
    factor, filler = int(column.unit / unit), int(value / unit)
    filled = [number * factor for number in column.values]
    for row in column.gap_rows():
        filled[row] = filler
    return Scaled(joined([filled]), unit)


def transformed(numbers: Scaled, factor: Factor) -> Scaled:
    """Return a column's logarithm, square root or power. Where that is undefined, it gets 0."""
    if factor.function:
        function = math.log if factor.function == "log" else math.sqrt
        return from_binary([function(value) if value > 0 else 0.0 for value in numbers.floats()])
    if factor.power == 1:
        return numbers
    return Scaled(joined([[value**factor.power for value in numbers.ints]]), numbers.unit**factor.power)


def _block(
    term: Term, dummies: dict[str, list[str]], numbers: dict[Factor, Scaled], columns: Mapping[str, Column], ones: Block
) -> Block:
    """Multiply out a term. Its numbers give one product, and its categories say which column holds it."""
    values, unit = ones.values, ONE
    codes: list[int] | None = None
    names: list[list[str]] = [[]]
    for factor in term:
        if factor in numbers:
            more = numbers[factor]
            values = more.ints if values is ones.values else joined([list(map(mul, values, more.ints))])
            unit *= more.unit
            names = [[*name, factor.name] for name in names]
        else:
            levels = dummies[factor.column]
            own = one_hot(columns[factor.column].values, levels)
            step = len(names)
            codes = (
                own if codes is None else [a + step * b if min(a, b) >= 0 else NO_COLUMN for a, b in zip(codes, own)]
            )
            names = [[*name, f"{factor.column}={level}"] for level in levels for name in names]
    measured = len(term) == 1 and term[0].power == 1
    return Block([":".join(name) for name in names], values, unit, codes, measured or values is ones.values)


def one_hot(labels: Sequence[str], levels: list[str]) -> list[int]:
    """Return which dummy is 1 in each row. For a label without a dummy, none is.

    >>> one_hot(["b", "a", "c"], ["b", "c"]) == [0, NO_COLUMN, 1]
    True
    """
    code = {level: j for j, level in enumerate(levels)}
    return [code.get(label, NO_COLUMN) for label in labels]


def with_known_levels(column: Column, known: list[str], rows: Sequence[int]) -> tuple[Column, int]:
    """Replace unknown labels with the commonest label of these rows, and count them."""
    unknown = set(column.values).difference(known)
    if not unknown:
        return column, 0
    times = Counter(picked(column.values, rows))
    commonest = max(known, key=times.__getitem__)
    replaced = column._replace(values=[commonest if label in unknown else label for label in column.values])
    return replaced, len(unknown)
