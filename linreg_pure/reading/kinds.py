"""Which kind is each column: numbers, labels, dates, or nothing at all? And can its numbers be trusted?"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, Optional

from ..errors import listing, quote, shell_word
from ..exact import written
from ..running import progress
from . import dates
from .cells import DURATION, is_gap_among_numbers, other_mark, read_number, tidy
from .columns import Column, read_column
from .formats import DATE, EMPTY, LABEL, NUMBER, TIME, Format, bare_zeros, reads_both_ways, value_of
from .levels import merged_spellings
from .sheet import END, Cells, Places, Sheet, Text, Values
from .survey import Survey, decimal_mark, is_endless, marks_in, number_format, suffixes_multiply

FEW_VALUES = 10
# In one cell alone, these two faults may be slips.
MIXED = "is mixed with others: some are percentages and some are not. Write them one way"
OTHER_MARK = "has another decimal mark than the rest. Use one mark throughout, or set --decimal"
DITTO_MARKS = {'"', "\u3003", "\u201d"}


def typed_columns(sheet: Sheet, given: Format, multiply: Optional[bool], as_written: list[str]) -> Iterator[Column]:
    """Decide each column's format and read it. The other arguments hold what the options say."""
    most_text = len(sheet.places.numbers) // 10 + 1
    texts = {name: cells for name, cells in zip(sheet.names, sheet.columns) if isinstance(cells, Text)}
    surveys = {name: Survey(cells, sheet.separator, given.gaps, most_text) for name, cells in texts.items()}
    in_file = marks_in(surveys.values())
    kinds = {name: _kind_unless_numbers(cells, surveys[name], in_file) for name, cells in texts.items()}
    for j, (name, cells) in enumerate(zip(sheet.names, sheet.columns)):
        progress("reading column", j, len(sheet.names))
        if isinstance(cells, Values):
            column = _of_values(name, cells, given, sheet.places)
        elif name not in as_written and (question := _question_of_periods(name, cells, surveys[name], sheet.places)):
            column = _as_labels(name, cells, given, LABEL).asking(question)
        elif kinds[name] and (kinds[name] != TIME or DATE in kinds.values() or _shows_a_clock(cells)):
            column = _as_labels(name, cells, given, kinds[name])
        else:
            column = _of_text(name, surveys[name], in_file, given, multiply, sheet)
        if column.kind == LABEL and isinstance(cells, Text) and name not in as_written:
            column = merged_spellings(column)
        yield column if 0 in column.gaps or column.problem else column._replace(format=Format(EMPTY))


def _of_values(name: str, cells: Values, given: Format, places: Places) -> Column:
    if cells.kind != NUMBER:
        return _as_labels(name, cells, given, cells.kind)
    column = _with_problems(read_column(name, cells, given._replace(kind=NUMBER)), places)
    if cells.are_durations:
        column = column.noting("Counted durations in seconds", [name])
    units = ["", DURATION] if cells.are_durations else [""]
    return column._replace(format=column.format._replace(decimal="" if column.unit == 1 else ".", units=units))


def _of_text(name: str, survey: Survey, in_file: Counter[str], given: Format, multiply: Any, sheet: Sheet) -> Column:
    """A column is numerical if 90% of its filled cells are numbers, or all but one of four or more."""
    text, decimal = survey.text, given.decimal or decimal_mark(survey, in_file, sheet.separator)
    multiply = suffixes_multiply(survey) if multiply is None else multiply
    given = given._replace(decimal="." if decimal is None else decimal)
    format = number_format(survey, given, multiply is not False)
    column = read_column(name, text, format)
    strays = Counter(filter(None, column.strays))
    words = sum(times for cell, times in strays.items() if not _fault_of(cell, format))
    filled = column.gaps.count(0) + sum(strays.values())
    is_mostly_numbers = 10 * words <= filled or (words == 1 and filled >= 4)
    has_unit = format.units[0] not in ("", "%", DURATION)
    # With few values, 3+ or 36 months is the name of a group.
    few = min(FEW_VALUES, filled // 2) if has_unit else FEW_VALUES
    are_groups = (has_unit or _open_ended(strays, format)) and len(set(column.each_known())) + len(strays) <= few
    if are_groups or not is_mostly_numbers:
        return _as_labels(name, text, given, LABEL)

    if decimal is None:
        return column.asking(_question_of_marks(name, text, sheet.places))
    if multiply is None:
        return column.asking(_question_of_suffixes(name, text, sheet.places))
    if has_unit:
        column = column.noting("Read as numbers, without their unit", [f"{name} ({format.units[0]})"])
    if format.multiplied:
        lead = "Read K, M and B as thousands, millions and billions"
        column = column.noting(lead, [_example(column, text)], "See --no-multiply.")
    if format.decimal == sheet.separator and (survey.marks or survey.both_ways):
        column = column.noting("Read the comma as a decimal mark", [name], "See --decimal.")
    if format.currency and any(cell.strip() == "-" and not gap for cell, gap in zip(text.cells(), column.gaps)):
        column = column.noting("Read a dash among amounts of money as 0", [name], "--na - makes it a gap.")
    return _with_problems(with_durations_noted(column, text), sheet.places)


def _example(column: Column, text: Cells) -> str:
    """Return a cell that has more than digits in it, and the number that it was read as."""
    for row, cell in enumerate(text.cells()):
        if not column.gaps[row] and re.search(r"\d.*[^\d.,]", cell):
            return f"{column.name} ({quote(cell)} as {written(column.numbers.at(row))})"
    return column.name


def with_durations_noted(column: Column, text: Cells) -> Column:
    lead, advice = "Counted durations in the unit of their last part", "--categorical makes labels of them."
    return column.noting(lead, [_example(column, text)], advice) if DURATION in column.format.units else column


def _question_of_marks(name: str, text: Text, places: Places) -> str:
    """Show the first cell of each sort: one that reads both ways, and one that only each mark can read."""
    firsts: dict[tuple[bool, ...], str] = {}
    for row, cell in enumerate(map(bare_zeros, text.cells())):
        sort = tuple(read_number(cell, mark) is None for mark in ".,")
        if sort not in firsts and (sum(sort) == 1 or reads_both_ways(cell)):
            firsts[sort] = f"{quote(cell)} ({places.of(row)})"
    advice = 'If one and a half is 1,5 in this file, add --decimal ","; if it is 1.5, add --decimal "."'
    return f"In {quote(name)}, {' beside '.join(firsts.values())} could have decimals or thousands. {advice}"


def _question_of_suffixes(name: str, text: Text, places: Places) -> str:
    firsts: dict[str, str] = {}
    for row, cell in enumerate(text.cells()):
        if (number := read_number(cell, ".") or read_number(cell, ",")) and number.whole:
            firsts.setdefault(number.unit, f"{quote(cell)} ({places.of(row)})")
    advice = "If the letters mean thousands and millions, add --multiply; if they are units, add --no-multiply"
    return f"In {quote(name)}, {' beside '.join(firsts.values())} could have units or multipliers. {advice}"


def _as_labels(name: str, cells: Cells, format: Format, kind: str) -> Column:
    """Dates and times stay as labels until they are asked for, since most are never used."""
    column = read_column(name, cells, format._replace(kind=LABEL))._replace(format=format._replace(kind=kind))
    if isinstance(cells, Text) and not DITTO_MARKS.isdisjoint(column.values):
        return column.asking(f"{quote(name)} has ditto marks. Write the value in place of each")
    return column


def _kind_unless_numbers(text: Text, survey: Survey, in_file: Counter[str]) -> str:
    """Return the kind of a column that is plainly not one of numbers, or else ""."""
    # 20210131 looks like a number, and so does 10.2021, but not in a file whose other numbers have decimal commas.
    is_odd_one_out = set(survey.marks) == {"."} and in_file[","] > 1
    if survey.is_text or set(survey.units) != {""} or 8 in survey.whole_lengths or is_odd_one_out:
        known = (tidy(cell) for cell in text.cells() if not is_gap_among_numbers(cell))
        sample = list(islice(known, 30))
        allowed = max(len(sample) // 10, len(sample) >= 4)  # strays, as among numbers
        if any(map(str.isdigit, "".join(sample[:2]))) and not (len(sample) > 1 and all(map(dates.is_season, sample))):
            for kind, test in ((DATE, _is_likely_date), (TIME, dates.is_time)):
                if sum(not test(label) for label in sample) <= allowed:
                    return kind
    return LABEL if survey.is_text or _are_codes(text, survey) else ""


def _shows_a_clock(text: Text) -> bool:
    """4:50 could be a duration. Only a clock has am or pm, a zone or a zero before the hour, or passes midnight."""
    cells = END + "".join(text)
    passes_midnight = END + "0:" in cells and END + "23:" in cells
    return passes_midnight or bool(re.search(r"(?i)\0 *(0\d|[\d:.]+ ?[apzug+-]|\d\d\.\d\d\.)", cells))


def _question_of_periods(name: str, text: Text, survey: Survey, places: Places) -> str:
    """Years, quarters and months in one column are several series. Offer the lines of the longest."""
    if set(survey.units) == {""} and not survey.is_text or dates.period_of(text[0].partition(END)[0]) in ("", "day"):
        return ""
    periods = {cell: dates.period_of(cell) for cell in set(text.cells())}
    by_period = groupby(enumerate(text.cells()), lambda pair: periods[pair[1]])
    runs = [(period, [row for row, _ in run]) for period, run in by_period]
    if len(mixed := [f"{period}s" for period, n in Counter(periods.values()).items() if period and n > 1]) < 2:
        return ""
    period, rows = max(runs, key=lambda run: len(run[1]) if run[0] else 0)
    lines = f"--lines {places.numbers[rows[0]]}-{places.numbers[rows[-1]]}"
    total = sum(len(run) for kind, run in runs if kind == period)
    return f"{quote(name)} mixes {listing(mixed)}. Read one kind: {lines} has {len(rows)} of the {total} {period}s"


def _is_likely_date(label: str) -> bool:
    """Eight bare digits are a date only within living centuries."""
    return dates.is_date(label) and (not label.isdigit() or label[:2] in ("18", "19", "20", "21"))


def _are_codes(text: Text, survey: Survey) -> bool:
    """Tell whether whole numbers are postcodes or the like: four or more digits, with a zero in front."""
    if survey.marks or survey.both_ways or max(survey.whole_lengths, default=0) < 4:
        return False
    return any(re.search(r"\0 *0\d{3,} *\0", "\0" + chunk) for chunk in text)


def _fault_of(cell: str, format: Format) -> str:
    """Return what is wrong with a stray that is a number after all, and so must not just become a gap."""
    number = read_number(cell, format.decimal or ".")
    if is_endless(cell) or (number and number.unit in format.units and value_of(number) is None):
        return "is too long or outside the range of a float. Correct it, or make it a gap with --na"
    if number and number.currency not in ("", format.currency):
        return f"is not in {format.currency} like the others. Convert the currencies to one"
    if number and {number.unit, format.units[0]} == {"", "%"}:
        return MIXED
    if not number and (other := read_number(cell, other_mark(format.decimal or "."))) and other.unit in format.units:
        return OTHER_MARK
    return ""


def _open_ended(strays: Counter[str], format: Format) -> list[str]:
    """A stray such as 3+ or <0.5 that repeats is a real value. Making it a gap would be wrong."""
    repeated = (cell for cell, times in strays.items() if times > 1)
    return [cell for cell in repeated if any(map(str.isdigit, cell)) and not _fault_of(cell, format)]


def _with_problems(column: Column, places: Places) -> Column:
    """Note the strays, and say why the numbers cannot be trusted, if they cannot."""
    strays = Counter(filter(None, column.strays))
    faults = {cell: fault for cell in strays if (fault := _fault_of(cell, column.format))}
    for cell in _open_ended(strays, column.format):
        advice = f"Replace it with a number, or make it a gap with --na {shell_word(cell)}"
        faults[cell] = f"stands {strays[cell]} times among numbers. {advice}"
    is_alone = sum(strays[cell] for cell in faults) == 1 and column.gaps.count(0) >= 3
    for cell, fault in faults.items():
        if not (is_alone and fault in (MIXED, OTHER_MARK)):
            place = places.of(column.strays.index(cell))
            return column.asking(f"{quote(cell)} ({quote(column.name)}, {place}) {fault}")
    return with_strays_noted(column, places)


def with_strays_noted(column: Column, places: Places) -> Column:
    shown = [f"{quote(cell)} ({column.name}, {places.of(row)})" for row, cell in enumerate(column.strays) if cell]
    return column.noting(f"Counted as gaps the cells that are not {column.kind}s", shown)


def as_dates(column: Column, cells: Cells, places: Places) -> Column:
    """Decide the order of a date column's parts from all its cells, and read it."""
    format, name = column.format, column.name
    if isinstance(cells, Text):
        parsed = {cell: written for cell in dict.fromkeys(cells.cells()) if (written := dates.parse(tidy(cell)))}
        every = list(parsed.values())
        orders = [format.date_order] if format.date_order else dates.possible_orders(every)
        if len(orders) > 1:
            cell = next(cell for cell, written in parsed.items() if written.days(orders[0]) != written.days(orders[1]))
            parts, choices = "year" if "ymd" in orders else "month", " or ".join(f"--date-order {o}" for o in orders)
            doubt = f"In {quote(name)}, the day and {parts} of {quote(cell)} could be either way round"
            return column.asking(f"{doubt}. Add {choices}")
        if not format.date_order and dates.lacks_years(every):
            doubt = f"In {quote(name)}, the number in {quote(next(iter(parsed)))} could be a day or a year"
            return column.asking(f"{doubt}. Add --date-order mdy if it is the year, or else write the years in")
        order = "".join(orders)
        format = format._replace(date_order=order, first_year=dates.first_year_of(every, order))
    column = with_strays_noted(read_column(name, cells, format), places)
    return column.noting("Counted dates in days since 1970-01-01", [quote(name)])
