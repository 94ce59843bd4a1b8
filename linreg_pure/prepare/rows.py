"""The rows of each fit. The estimates take the complete ones, as R's lm does.

The tutorial's recipe cleans its rows and splits them in three. They are added up once, for all the fits.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import filterfalse
from random import Random
from typing import NamedTuple, Optional

from ..errors import Notes, RegressionError, check_size, count, quote, shell_word
from ..exact import Sample, Sums
from ..reading.dates import why_unread
from ..reading.formats import BLANK_LEVEL, DATE, LABEL
from ..reading.table import Table
from ..textbook import cleaning
from .choose import is_nearly_unique
from .clean import gappiest, has_gaps, rows_lacking_a_category, rows_with_gaps
from .duplicates import Duplicates
from .encode import Encoding, learn_encoding, sample_of
from .terms import Formula

Encoded = tuple[Table, Encoding, Sample]

PARTS = ("train", "validation", "test")


def encode_for_estimates(usable: Table, formula: Formula, policy: str, notes: Notes) -> Encoded:
    """Take the complete rows. If they are no more than the terms, or filling is asked for, fill the gaps instead."""
    _refuse_unique_labels(usable, formula)
    gappy, worst = rows_with_gaps(usable, formula.predictors), gappiest(usable, formula.predictors)
    table = usable.without(gappy)
    encoding = learn_encoding(table, formula)
    if gappy and (policy == "mean" or table.n <= encoding.size):
        if policy != "mean":
            lead = f"Only {table.n:,} of {count(usable.n, 'row')} are complete. The most gaps are in"
            notes.add(lead, worst[:3], "Leave such columns out with --ignore, or out of the formula.")
        table = usable.without(rows_lacking_a_category(usable, formula, notes))
        encoding = learn_encoding(table, formula)
        if has_gaps(table, formula):
            filled = [f"{name} ({table.columns[name].gaps.count(1):,})" for name in gappiest(table, worst)]
            notes.add("Filled gaps", filled, "Standard errors, tests and intervals would be false, so there are none.")
    elif gappy:
        notes.add(f"Left {count(len(gappy), 'row')} with a gap out of the estimates", map(usable.where, gappy))
        lead = "No complete row has these levels, so the model cannot predict them"
        for name, levels in encoding.levels.items():
            lost = [f"{name}={level}" for level in sorted(set(usable.columns[name].each_known()).difference(levels))]
            notes.add(lead, lost, "--missing mean keeps them, but gives no standard errors.")
    for column in (usable.columns[name] for name in worst if name in encoding.levels):
        gap = column.values[column.gaps.index(1)]
        advice = "--not-na=" if gap == BLANK_LEVEL else f"--not-na {shell_word(gap)}"
        lead = f"Took {'a blank' if gap == BLANK_LEVEL else quote(gap)} for a gap, and not for a level"
        notes.add(lead, [column.name], f"To make it a level, add {advice}")
    check_size(encoding.size, table.n, encoding.numerical or formula.predictors)
    return table, encoding, sample_of(table, encoding)


def _refuse_unique_labels(table: Table, formula: Formula) -> None:
    for factor in formula.factors:
        column = table.columns.get(factor.name)
        if column and column.kind == LABEL and is_nearly_unique(column) and table.n > 1:
            if fault := why_unread(column.known()[:100]):
                raise RegressionError(f"{quote(factor.name)} has unreadable dates: {fault}. Write them as 2021-01-31.")
            found = f"{quote(factor.name)} has {len(set(column.values)):,} labels in {count(table.n, 'row')}"
            advice = f"Leave it out of the formula, or add --ignore {shell_word(factor.name)}."
            raise RegressionError(f"{found}. With a dummy for nearly every row, any data would fit. {advice}")


class Splitting(NamedTuple):
    split: Sequence[int] = (60, 20, 20)
    seed: Optional[int] = None
    no_shuffle: bool = False


class Split(NamedTuple):
    parts: Sequence[Sequence[int]]  # the rows of each
    how: str
    date: str = ""  # the column that gave their order, if any did


def split_rows(table: Table, formula: Formula, options: Splitting) -> Split:
    """A series is checked on its latest rows, since a shuffle would put tomorrow among the training rows."""
    rows, shares = range(table.n), "/".join(map(str, options.split))
    dates = [name for name in formula.predictors if table.columns[name].kind == DATE]
    if options.no_shuffle:
        return Split(cleaning.split(rows, options.split), f"{shares}, in file order")
    if dates and options.seed is None:
        column = table.columns[dates[0]]
        by_date = sorted(rows, key=lambda row: (not column.gaps[row], column.values[row]))
        return Split(cleaning.split(by_date, options.split), f"{shares}, in order of {dates[0]}", dates[0])
    # Of Python's generators, only random() gives the same numbers in every version.
    seed = options.seed or 0
    return Split(cleaning.split(rows, options.split, Random(seed).random), f"{shares}, shuffled with seed {seed}")


class Subtotal(NamedTuple):
    """Most rows give the same row of X in every fit, so they are added up once."""

    sums: Sums
    rest: list[int]  # the rows, as they were read, that each fit must add for itself


def add_up(table: Table, encoding: Encoding, reusing: Subtotal) -> Sums:
    """Return X^T X and X^T y for a table that holds all the subtotal's rows."""
    rest = sample_of(table.take(table.positions(reusing.rest)), encoding)
    if not reusing.sums.origins.keys() >= set(rest.X.names):
        return sample_of(table, encoding).sums()
    sums = reusing.sums.cut(rest.X.names)
    return sums.plus(rest.sums()) if rest.X.n else sums


class Recipe(NamedTuple):
    table: Table
    has_lost_duplicates: bool
    encoding: Encoding  # learned from all its rows
    split: Split
    training: Encoding  # learned from the training rows alone
    parts: list[Subtotal]
    subtotal: Subtotal  # of the three parts together
    cleaning: Notes  # what was done before the split
    notes: Notes  # and after it


def prepare_recipe(usable: Table, estimates: Encoded, duplicates: Duplicates, options: Splitting) -> Recipe:
    """Remove the duplicates, drop the rows that lack a category, split, and learn the means and the levels."""
    complete, encoding, sample = estimates
    formula, notes = encoding.formula, Notes()
    copies = usable.positions(usable.repeats) if duplicates.leave_the_recipe else []
    if has_lost_duplicates := bool(copies) or duplicates.leave_the_estimates:
        notes.add(f"Removed {count(len(copies) or duplicates.found, 'duplicate row')}")
    unique = usable.without(copies)
    lacking = rows_lacking_a_category(unique, formula, notes)
    table = unique.without(lacking)
    split = split_rows(table, formula, options)
    training = learn_encoding(table, formula, split.parts[0])

    encoding = encoding if table is complete else learn_encoding(table, formula)
    sample = sample if table is complete else sample_of(table, encoding, fill=False)
    special = set(rows_with_gaps(table, formula.predictors))  # and those with a level that the training rows lack
    for name, levels in encoding.levels.items():
        if unseen := set(levels).difference(training.levels[name]):
            special.update(row for row, label in enumerate(table.columns[name].values) if label in unseen)
    parts = [_subtotal(table, sample, rows, special) for rows in split.parts]
    rest = [*(usable.rows[row] for row in copies), *(unique.rows[row] for row in lacking)]
    rest += [row for part in parts for row in part.rest]
    subtotal = Subtotal(reduce(Sums.plus, (part.sums for part in parts)), rest)
    return Recipe(table, has_lost_duplicates, encoding, split, training, parts, subtotal, notes, Notes())


def _subtotal(table: Table, sample: Sample, rows: Sequence[int], special: set[int]) -> Subtotal:
    if not special:
        return Subtotal(sample.sums(rows), [])
    rest = [table.rows[row] for row in rows if row in special]
    return Subtotal(sample.sums(list(filterfalse(special.__contains__, rows))), rest)
