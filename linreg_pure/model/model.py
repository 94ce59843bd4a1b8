"""A model apart from the rows that it came from, and new rows read in its formats.

A new cell that does not fit costs only its own row.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, Optional

from ..errors import RegressionError, listing, quote, shell_word
from ..exact import Design, Fit, Scaled, Weights, alias_tolerance, nearest_float
from ..prepare.choose import Plan
from ..prepare.clean import ROW_WEIGHT
from ..prepare.encode import Encoding, encode, fill_gaps, mean_of
from ..prepare.evaluate import as_category
from ..prepare.terms import Expression
from ..reading import dates
from ..reading.cells import GAPS, other_mark, tidy
from ..reading.columns import Column, read_column, shown
from ..reading.formats import BLANK_LEVEL, DATE, LABEL, NUMBER, Format, reads_both_ways
from ..reading.levels import matching_level, merged_spellings
from ..reading.sheet import Cells, Sheet, Text
from ..reading.source import Reading
from ..reading.survey import USUAL_MARKS, Survey, decimal_mark
from ..reading.table import Table, matching
from ..stats.covariance import Covariance, residual_variance
from ..stats.summary import Summary


class Alias(NamedTuple):
    """In every fitted row, X times this combination was zero, to within the tolerance."""

    combination: Weights
    tolerance: Fraction


class Model(NamedTuple):
    encoding: Encoding
    formats: dict[str, Format]  # of the columns behind the predictors, the target and the row weights
    ranges: dict[str, tuple[Fraction, Fraction]]
    weights: Weights
    aliases: dict[str, Alias]
    covariance: Optional[Covariance]
    variance: Optional[Fraction]  # of a new row about its mean, at a row weight of 1
    row_weight: Optional[Expression]  # what the fitted rows were weighted by
    level: Fraction  # of the intervals, in percent
    zero: Fraction  # a smaller prediction is rounding
    digits: int  # how many it takes to write the weights down without loss


def make_model(table: Table, encoding: Encoding, plan: Plan, fit: Fit, summary: Summary) -> Model:
    columns, formula, row_weight = table.columns, plan.formula, plan.row_weight
    lightest = columns[ROW_WEIGHT].numbers.span()[0] if ROW_WEIGHT in columns else Fraction(1)
    names = [*formula.predictors, *formula.target.columns, *(row_weight.columns if row_weight else ())]
    return Model(
        encoding=encoding._replace(means={name: mean_of(columns[name]) for name in encoding.numerical}),
        formats={name: columns[name].format for name in names},
        ranges={name: Scaled(columns[name].known() or [0], columns[name].unit).span() for name in encoding.numerical},
        weights=fit.weights,
        aliases={name: Alias(r, alias_tolerance(fit, name, lightest)) for name, r in fit.aliases.items()},
        covariance=summary.covariance,
        variance=residual_variance(fit) if fit.df else None,
        row_weight=row_weight,
        level=summary.level,
        zero=fit.zero,
        digits=fit.digits,
    )


class Remarks:
    """Notes by row. Each starts with our own words, so that none can start a spreadsheet formula."""

    def __init__(self) -> None:
        self.notes: dict[int, list[str]] = defaultdict(list)
        self.unanswered: set[int] = set()
        self.filled: dict[str, list[int]] = {}  # each column's rows with a gap

    def warn(self, rows: Iterable[int], note: str) -> None:
        for row in rows:
            if row not in self.unanswered:
                self.notes[row].append(note)

    def refuse(self, rows: Iterable[int], reason: str) -> None:
        fresh = [row for row in rows if row not in self.unanswered]
        self.unanswered.update(fresh)
        self.notes.update((row, [f"no prediction: {reason}"]) for row in fresh)


class NewRows(NamedTuple):
    columns: dict[str, Column]  # as they were read
    X: Design
    remarks: Remarks


def read_new_rows(model: Model, sheet: Sheet, options: Reading) -> NewRows:
    encoding, n, remarks = model.encoding, len(sheet.places.numbers), Remarks()
    columns = {name: read_new_column(model, sheet, name, options) for name in encoding.formula.predictors}
    ready = dict(columns)
    for name, column in columns.items():
        _refuse_strays(column, remarks)
        if column.kind == LABEL and name not in encoding.levels:
            ready[name] = merged_spellings(column)
            remarks.refuse(column.gap_rows(), f"{quote(name)} has a gap")
    ready.update((factor.name, as_category(factor, ready, n)) for factor in encoding.formula.derived_categories)
    ready.update((name, _known_labels(ready[name], levels, remarks)) for name, levels in encoding.levels.items())
    for name in encoding.means:
        _warn_of_numbers(columns[name], model, remarks)
    X, undefined = encode(fill_gaps(ready, encoding.means), encoding, n)
    for factor, rows in undefined.items():
        remarks.refuse(rows, f"{quote(factor.name)} is undefined")
    for name in model.row_weight.columns if model.row_weight else ():
        if name not in columns and matching(name, sheet.names):
            columns[name] = read_new_column(model, sheet, name, options)
    return NewRows(columns, X, remarks)


def read_new_column(model: Model, sheet: Sheet, name: str, options: Reading) -> Column:
    found = matching(name, set(sheet.names))
    if found is None:
        have = listing([quote(other) for other in sheet.names])
        raise RegressionError(f"The model needs a column {quote(name)}, but the new rows have only {have}.")
    if f"{found} (2)" in sheet.names and f"{name} (2)" not in model.formats and sheet.header.count(found) > 1:
        raise RegressionError(f"Two columns are named {quote(found)}. Give each its own name.")
    cells = sheet.columns[sheet.names.index(found)]
    return read_column(name, cells, _format_for(cells, model.formats[name], sheet.separator, options))


def _format_for(cells: Cells, saved: Format, separator: str, options: Reading) -> Format:
    """An option overrules the saved format. The new cells decide only what the fitted ones could not show."""
    decimal, order = options.decimal or saved.decimal, options.date_order or saved.date_order
    if isinstance(cells, Text) and saved.kind == NUMBER and not decimal:
        survey = Survey(cells, separator, (), most_text=sum(map(len, cells)))
        if survey.marks or separator == ",":
            decimal = decimal_mark(survey, survey.marks, separator) or ""
    if saved.kind == DATE and not order:
        orders = dates.possible_orders([date for cell in set(cells.cells()) if (date := dates.parse(tidy(cell)))])
        order = orders[0] if len(orders) == 1 else ""
    # Where the fitted numbers were never grouped, 1,250 is a thousand and more only if the new file is of that kind.
    grouped = saved.grouped or bool(options.decimal) or USUAL_MARKS.get(separator) == decimal
    lifted = {tidy(text).replace(",", ".") for text in options.not_na}
    gaps = [text for text in (*saved.gaps, *options.na) if text.replace(",", ".") not in lifted]
    multiplied = saved.multiplied if options.multiply is None else options.multiply
    return saved._replace(decimal=decimal, grouped=grouped, multiplied=multiplied, date_order=order, gaps=gaps)


def _refuse_strays(column: Column, remarks: Remarks) -> None:
    format, other = column.format, other_mark(column.format.decimal or ".")
    the_other_way = format._replace(decimal=other, grouped=True)
    for row, cell in enumerate(column.strays):
        if not cell:
            continue
        advice = ""
        if format.kind == DATE and dates.is_date(cell):
            advice = "; --date-order gives the order of its parts"
        elif format.kind == NUMBER and the_other_way.numeral(cell) and not format.numeral(cell):
            advice = f"; if that is how the new numbers are written, add --decimal {shell_word(other)}"
            if reads_both_ways(cell):
                advice = "; it could have decimals or thousands, and --decimal says which"
        remarks.refuse([row], f"cannot read {quote(cell)} in {quote(column.name)}{advice}")


def _warn_of_numbers(column: Column, model: Model, remarks: Remarks) -> None:
    name = column.name
    remarks.filled[name] = column.gap_rows()
    remarks.warn(remarks.filled[name], f"filled the gap in {quote(name)} with its mean, so there is no interval")
    low, high = model.ranges[name]
    least, most = math.ceil(low / column.unit), math.floor(high / column.unit)
    beyond = [row for row, value in enumerate(column.values) if not least <= value <= most and not column.gaps[row]]
    outside = [row for row in beyond if not float(low) <= nearest_float(column.numbers.at(row)) <= float(high)]
    span = f"{shown(low, column.format)} to {shown(high, column.format)}"
    remarks.warn(outside, f"outside the range fitted for {quote(name)} ({span})")


def _known_labels(column: Column, levels: list[str], remarks: Remarks) -> Column:
    """Any gap is the level that gaps were given in the fitted rows, if they had one."""
    gap_texts = GAPS | column.format.gap_texts()
    gap_levels = [level for level in levels if level == BLANK_LEVEL or level.casefold() in gap_texts]
    gap_levels = [level for level in gap_levels if level.casefold() not in column.format.kept_labels()]
    known = {}
    for label, gap in set(zip(column.values, column.gaps)):
        stand_in = gap_levels[0] if gap and len(gap_levels) == 1 else None
        known[label] = matching_level(label, levels, column.format.decimal) or stand_in
    for row, label in enumerate(column.values):
        if not known[label]:
            reason = "has a gap" if column.gaps[row] else f"had no level {quote(label)} in the fitted rows"
            remarks.refuse([row], f"{quote(column.name)} {reason}")
    return column._replace(values=[known[label] or levels[0] for label in column.values])
