"""Divide the rows into training, validation and test rows, and add up each part once for all the fits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import filterfalse
from random import Random

from ..exact.sums import Sample, Sums
from ..notes import Notes
from ..reading.formats import DATE
from ..reading.table import Table
from ..textbook import cleaning
from ..tuples import NamedTuple
from .clean import has_gaps, rows_with_gaps
from .encode import Encoding, narrowed, sample_of
from .terms import Formula

PARTS = ("train", "validation", "test")


class Splitting(NamedTuple):
    """The options for the split."""

    split: Sequence[int] = (60, 20, 20)
    seed: int | None = None
    no_shuffle: bool = False


class Split(NamedTuple):
    parts: Sequence[Sequence[int]]  # the rows of each
    how: str


def split_rows(table: Table, formula: Formula, options: Splitting) -> Split:
    """A series is checked on its latest rows, since a shuffle would put tomorrow among the training rows."""
    rows, shares = range(table.n), "/".join(map(str, options.split))
    dates = [name for name in formula.predictors if table.columns[name].kind == DATE]
    if options.no_shuffle:
        return Split(cleaning.split(rows, options.split), f"{shares}, in file order")
    if dates and options.seed is None:
        column = table.columns[dates[0]]
        by_date = sorted(rows, key=lambda row: (not column.gaps[row], column.values[row]))
        return Split(cleaning.split(by_date, options.split), f"{shares}, in order of {dates[0]}")
    # Of Python's generators, only random() gives the same numbers in every version.
    seed = options.seed or 0
    return Split(cleaning.split(rows, options.split, Random(seed).random), f"{shares}, shuffled with seed {seed}")


class PartSums(NamedTuple):
    """Most rows give the same row of X in every fit, so they are added up once.

    The others have a gap, or a level that the training rows lack. Each fit adds those up for itself.
    """

    table: Table
    unfilled: Sample
    training: Encoding  # what the training rows alone show
    settled: Sequence[Sequence[int]]  # those rows of each part
    sums: list[Sums]  # and their sums
    others: list[list[int]]

    def of_part(self, part: int, others: Table, encoding: Encoding) -> Sums:
        return _with_others(self.sums[part], others, encoding)

    def of_all(self, encoding: Encoding, without: Iterable[int] = ()) -> Sums:
        others = self.table.take(sorted(set().union(*self.others).difference(without)))
        return _with_others(reduce(Sums.plus, self.sums), others, encoding)

    def for_estimates(self, table: Table, overall: Encoding, notes: Notes) -> tuple[Encoding, Sample, Sums]:
        """Return the encoding, X and y, and the sums of a table that holds either all the rows or the complete ones."""
        if table.n == self.table.n:
            return (
                overall,
                sample_of(table, overall) if has_gaps(table, overall.formula) else self.unfilled,
                self.of_all(overall),
            )
        encoding = narrowed(overall, table, range(table.n))
        lost = [
            f"{name}={level}"
            for name, own in overall.levels.items()
            for level in own
            if level not in encoding.levels[name]
        ]
        if lost:
            advice = "--missing mean keeps them, but gives no standard errors."
            notes.add("No complete row has these levels, so the model cannot predict them", lost, advice)
        gappy = rows_with_gaps(self.table, overall.formula.predictors)
        return encoding, sample_of(table, encoding), self.of_all(encoding, without=gappy)


def _with_others(settled: Sums, others: Table, encoding: Encoding) -> Sums:
    """Fill and encode the other rows as this fit does, and add their sums to the settled ones."""
    sample = sample_of(others, encoding)
    sums = settled.cut(sample.X.names)
    return sums.plus(sample.sums()) if others.n else sums


def add_up(table: Table, split: Split, encoding: Encoding, training: Encoding) -> PartSums:
    unfilled = sample_of(table, encoding, fill=False)
    unsettled = set(rows_with_gaps(table, encoding.formula.predictors))
    for name, levels in encoding.levels.items():
        if unseen := set(levels).difference(training.levels[name]):
            unsettled.update(row for row, label in enumerate(table.columns[name].values) if label in unseen)
    settled = [list(filterfalse(unsettled.__contains__, rows)) if unsettled else rows for rows in split.parts]
    others = [list(filter(unsettled.__contains__, rows)) if unsettled else [] for rows in split.parts]
    return PartSums(table, unfilled, training, settled, list(map(unfilled.sums, settled)), others)
