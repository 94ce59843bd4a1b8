"""The rows of the estimates: the complete ones, as R's lm has them."""

from __future__ import annotations

from typing import NamedTuple

from ..errors import RegressionError, check_size, count, quote, shell_word
from ..exact.sums import Sample
from ..notes import Notes
from ..reading.dates import why_unread
from ..reading.formats import BLANK_LEVEL, LABEL
from ..reading.table import Table
from .choose import is_nearly_unique
from .clean import gappiest, has_gaps, rows_lacking_a_category, rows_with_gaps
from .encode import Encoding, learn_encoding, sample_of
from .terms import Formula


class Encoded(NamedTuple):
    table: Table
    encoding: Encoding
    sample: Sample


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
        _note_lost_levels(usable, encoding, notes)
    for column in (usable.columns[name] for name in worst if name in encoding.levels):
        gap = column.values[column.gaps.index(1)]
        advice = "--not-na=" if gap == BLANK_LEVEL else f"--not-na {shell_word(gap)}"
        lead = f"Took {'a blank' if gap == BLANK_LEVEL else quote(gap)} for a gap, and not for a level"
        notes.add(lead, [column.name], f"To make it a level, add {advice}")
    check_size(encoding.size, table.n, encoding.numerical or formula.predictors)
    return Encoded(table, encoding, sample_of(table, encoding))


def _note_lost_levels(usable: Table, encoding: Encoding, notes: Notes) -> None:
    lead = "No complete row has these levels, so the model cannot predict them"
    for name, levels in encoding.levels.items():
        if lost := [f"{name}={level}" for level in sorted(set(usable.columns[name].each_known()).difference(levels))]:
            notes.add(lead, lost, "--missing mean keeps them, but gives no standard errors.")


def _refuse_unique_labels(table: Table, formula: Formula) -> None:
    for factor in formula.factors:
        column = table.columns.get(factor.name)
        if column and column.kind == LABEL and is_nearly_unique(column) and table.n > 1:
            if fault := why_unread(column.known()[:100]):
                raise RegressionError(f"{quote(factor.name)} has unreadable dates: {fault}. Write them as 2021-01-31.")
            raise RegressionError(
                f"{quote(factor.name)} has {len(set(column.values)):,} labels in {count(table.n, 'row')}. With a dummy "
                "for nearly every row, any data would fit. Leave it out of the formula, "
                f"or add --ignore {shell_word(factor.name)}."
            )
