"""Which kind is each column: numbers, labels, dates, or nothing at all? And can its numbers be trusted?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, takewhile

from ..errors import quote, shell_word
from ..exact.rounding import nearest_float, written
from ..exact.scaled import ends
from ..running import progress
from . import dates
from .cells import is_gap_among_numbers, is_number, other_mark, read_number, tidy
from .columns import Column, read_column, without_values
from .formats import (
    DATE,
    EMPTY,
    LABEL,
    NUMBER,
    TIME,
    Format,
    Survey,
    decimal_mark,
    is_endless,
    number_format,
    reads_both_ways,
    typed_value,
    value_of,
)  # fmt: skip
from .levels import merged_spellings
from .sheet import Cells, Places, Sheet, Text, Values

FEW_VALUES = 10
DITTO_MARKS = {'"', "\u3003", "\u201d"}
GAP_CODE = r"-?9{2,}(\.9+)?|-9(\.9+)?|-[1-9]0{2,}"


def typed_columns(sheet: Sheet, given: Format, not_na: Sequence[str]) -> Iterator[Column]:
    """Decide each column's format and read it. `given` holds what the options say."""
    n, comma_separated = len(sheet.places.numbers), sheet.separator == ","
    surveys = {
        j: Survey(cells, comma_separated, given.gaps, most_text=n // 10 + 1)
        for j, cells in enumerate(sheet.columns)
        if isinstance(cells, Text)
    }
    in_file = sum((survey.marks for survey in surveys.values() if not survey.is_text), Counter[str]())
    for j, (name, cells) in enumerate(zip(sheet.names, sheet.columns)):
        progress("reading column", j, len(sheet.names))
        if isinstance(cells, Values):
            column = _of_values(name, cells, given, sheet.places)
        else:
            decimal = given.decimal or decimal_mark(surveys[j], in_file, comma_separated)
            is_odd_one_out = surveys[j].mark == "." and in_file[","] > 0
            column = _of_text(name, cells, surveys[j], given, decimal, is_odd_one_out, sheet.places)
        if 0 not in column.gaps and not column.problem:
            column = column._replace(format=Format(EMPTY))
        yield _without_gap_codes(column, not_na) if column.kind == NUMBER else column


def _of_values(name: str, cells: Values, given: Format, places: Places) -> Column:
    if cells.kind != NUMBER:
        return _as_labels(name, cells, given, cells.kind)
    column = _with_problems(read_column(name, cells, given._replace(kind=NUMBER)), places)
    return column._replace(format=column.format._replace(decimal="." * (column.unit != 1)))


def _of_text(
    name: str, text: Text, survey: Survey, given: Format, decimal: str | None, is_odd_one_out: bool, places: Places
) -> Column:
    """A column is numerical if 90% of its filled cells are numbers, or all but one of four or more."""
    # 20210131 looks like a number, and so does 10.2021, but not in a file whose other numbers have decimal commas.
    could_be_dates = survey.is_text or set(survey.units) != {""} or 8 in survey.whole_lengths or is_odd_one_out
    kind = _kind_of_dates(text) if could_be_dates else ""
    as_labels = given._replace(decimal=given.decimal if survey.is_text else decimal or "")
    if kind or survey.is_text or _are_codes(text, survey):
        return _as_labels(name, text, as_labels, kind or LABEL)

    format = number_format(survey, "." if decimal is None else decimal)._replace(gaps=given.gaps)
    column = read_column(name, text, format)
    strays = Counter(filter(None, column.strays))
    words = sum(times for cell, times in strays.items() if not _fault_of(cell, format))
    filled = column.gaps.count(0) + sum(strays.values())
    is_mostly_numbers = 10 * words <= filled or (words == 1 and filled >= 4)
    has_unit = format.units[0] not in ("", "%")
    # With few values, 3+ or 36 months is the name of a group.
    if not is_mostly_numbers or (
        (has_unit or _open_ended(strays, format))
        and len(set(column.each_known())) + len(strays) <= (min(FEW_VALUES, filled // 2) if has_unit else FEW_VALUES)
    ):
        return _as_labels(name, text, as_labels, LABEL)

    column = column.noting("Read as numbers, without their unit", [f"{name} ({format.units[0]})"] * has_unit)
    if format.multiplied:
        row, cell = max(enumerate(text.cells()), key=lambda own: not column.gaps[own[0]] and not is_number(own[1]))
        example = f"{name} ({quote(cell)} as {written(column.numbers.at(row))})"
        column = column.noting("Read K, M and B as thousands, millions and billions", [example])
    if decimal is None:
        row, cell = next((row, cell) for row, cell in enumerate(text.cells()) if reads_both_ways(cell))
        return column._replace(
            problem=f"{quote(cell)} ({quote(name)}, {places.of(row)}) could have decimals or thousands. "
            "Add --decimal , if one and a half is 1,5 in this file, or --decimal . if it is 1.5."
        )
    return _with_problems(column, places)


def _as_labels(name: str, cells: Cells, format: Format, kind: str) -> Column:
    """Dates and times stay as labels until they are asked for, since most are never used."""
    column = read_column(name, cells, format._replace(kind=LABEL))
    if kind == LABEL and isinstance(cells, Text):
        column = merged_spellings(column)
        if not DITTO_MARKS.isdisjoint(column.values):
            advice = f"Write the value in place of each, or add --ignore {shell_word(name)}."
            column = column._replace(problem=f"{quote(name)} has ditto marks. {advice}")
    return column._replace(format=format._replace(kind=kind))


def _kind_of_dates(text: Text) -> str:
    known = (tidy(cell) for cell in text.cells() if not is_gap_among_numbers(cell))
    sample = list(islice(known, 30))
    allowed = max(len(sample) // 10, len(sample) >= 4)  # strays, as among numbers
    if any(map(str.isdigit, "".join(sample[:2]))) and not (len(sample) > 1 and all(map(dates.is_season, sample))):
        for kind, test in ((DATE, _is_likely_date), (TIME, dates.is_time)):
            if sum(not test(label) for label in sample) <= allowed:
                return kind
    return ""


def _is_likely_date(label: str) -> bool:
    """Eight bare digits are a date only within living centuries."""
    return dates.is_date(label) and (not label.isdigit() or label[:2] in ("18", "19", "20", "21"))


def _are_codes(text: Text, survey: Survey) -> bool:
    """Tell whether whole numbers are postcodes or the like: four or more digits, with a zero in front."""
    if survey.marks or survey.both_ways or max(survey.whole_lengths, default=0) < 4:
        return False
    return any(re.search(r"\0 *0\d{3,} *\0", "\0" + chunk) for chunk in text)


def _fault_of(cell: str, format: Format) -> str:
    """Say what is wrong with a stray that is a number after all, and so must not just become a gap."""
    number = read_number(cell, format.decimal or ".")
    if is_endless(cell) or (number and number.unit in format.units and value_of(number) is None):
        return "is too long or outside the range of a float. Correct it, make it a gap with --na"
    if number and number.currency not in ("", format.currency):
        return f"is not in {format.currency} like the others. Convert the currencies to one"
    if number and {number.unit, format.units[0]} == {"", "%"}:
        return "is mixed with others: some are percentages and some are not. Write them one way"
    if not number and (other := read_number(cell, other_mark(format.decimal or "."))) and other.unit in format.units:
        return f"does not have the decimal mark {quote(format.decimal)}. Use one mark throughout, set --decimal"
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
        advice = f"Replace it with a number, make it a gap with --na {quote(cell)}"
        faults[cell] = f"stands {strays[cell]} times among numbers. {advice}"
    # One cell typed with the other mark, or without its %, is a slip like any other stray.
    is_slip = sum(strays[cell] for cell in faults) == 1 and column.gaps.count(0) >= 3
    for cell, fault in faults.items():
        if not (is_slip and fault.startswith(("does not", "is mixed"))):
            found = f"{quote(cell)} ({quote(column.name)}, {places.of(column.strays.index(cell))})"
            return column._replace(problem=f"{found} {fault}, or add --ignore {shell_word(column.name)}.")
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
            return column._replace(
                problem=f"In {quote(name)}, the day and {parts} of {quote(cell)} could be either way round. "
                f"Add {choices}."
            )
        if not format.date_order and dates.lacks_years(every):
            return column._replace(
                problem=f"In {quote(name)}, the number in {quote(next(iter(parsed)))} could be a day or a year. "
                "Add --date-order mdy if it is the year, or else write the years in."
            )
        order = "".join(orders)
        format = format._replace(date_order=order, first_year=dates.first_year_of(every, order))
    column = with_strays_noted(read_column(name, cells, format), places)
    return column.noting("Counted dates in days since 1970-01-01", [quote(name)])


def _without_gap_codes(column: Column, not_na: Sequence[str]) -> Column:
    """Make gaps of values such as -99.99 or 9999 that repeat, far outside the rest of their column."""

    def text(whole: int) -> str:
        return repr(nearest_float(whole * column.unit)).removesuffix(".0")

    def looks_like_code(whole: int) -> bool:
        return re.fullmatch(GAP_CODE, text(whole)) is not None

    if not any(map(looks_like_code, ends(column.values))):
        return column
    times = Counter(column.each_known())
    ordered = sorted(times)
    suspects = [*takewhile(looks_like_code, ordered), *takewhile(looks_like_code, reversed(ordered))]
    rest = [whole for whole in ordered if whole not in suspects]
    kept = {typed_value(value, column.format.decimal) for value in not_na}
    are_prices = 2 * sum(text(whole).endswith("9") for whole in rest[:100]) > len(rest[:100])  # 49.99, 79.99, 99.99
    for whole in dict.fromkeys(suspects):
        code = Fraction(text(whole))
        if times[whole] > 1 and code not in kept and _is_far(whole, rest, code) and not (are_prices and code > 0):
            spelled = written(code).replace(".", column.format.decimal or ".")
            column = without_values(column, [code])._replace(
                format=column.format._replace(gaps=[*column.format.gaps, spelled])
            )
            lead = f"Took {spelled} for a gap, since it repeats far from the other values"
            column = column.noting(lead, [f"{column.name} ({times[whole]:,})"], f"--not-na {spelled} keeps it.")
    return column


def _is_far(whole: int, rest: list[int], code: Fraction) -> bool:
    """Far is further than the rest are wide; ten times as far if they are only two or three values."""
    if len(rest) < 2:
        return False
    low, high = rest[0], rest[-1]
    return max(low - whole, whole - high) > (high - low) * (1 if len(rest) > 3 else 10) or (
        code <= -99 and low >= 0 and len(rest) > 3
    )
