"""Which kind is each column: numbers, labels, dates, or nothing at all?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any, NamedTuple

from ..errors import RegressionError, quote
from ..exact.scaled import ONE, Scaled, from_ratios, picked
from ..notes import Notes
from . import dates
from .cells import (
    CURRENCIES,
    GAPS,
    LONGEST_NUMBER,
    is_blank,
    is_gap_among_numbers,
    is_number,
    other_mark,
    plain,
    read_number,
    tidy,
)
from .numerals import Numerals, read_numerals, value_of
from .sheet import END, Sheet

NUMBER, LABEL, DATE, TIME, EMPTY = "number", "label", "date", "time", "empty"
BLANK_LEVEL = "(missing)"
FEW_VALUES = 10
FLIPPED = bytes.maketrans(b"\0\1", b"\1\0")
MULTIPLIER = r"[kmbt]\.?|(bn|mm|mn|mln|mil|mio|mrd|tn|tsd|cr)\.?|(thousand|[mb]illion|trillion|lakh|crore)s?"
WITH_UNIT = r"[-+]?[.,\d]*\d ?([^\d\s+?-]{1,8})"


class Column(NamedTuple):
    name: str
    kind: str
    values: Sequence[Any]  # whole numbers, with 0 in the gaps, or else labels
    gaps: bytes  # 1 for each row that has no value
    notes: Notes  # shown only if the column is used
    unit: Fraction = ONE
    problem: str = ""  # an error only if the column is used
    strays: Sequence[str] = ()  # each row's unreadable cell or "", if there are any
    measure: str = ""  # the currency or unit that the numbers were written with

    @property
    def numbers(self) -> Scaled:
        return Scaled(self.values, self.unit)

    def filled(self) -> Sequence[Any]:
        return list(self.each_filled()) if 1 in self.gaps else self.values

    def each_filled(self) -> Iterator[Any]:
        return compress(self.values, self.gaps.translate(FLIPPED))

    def gap_rows(self) -> list[int]:
        return [match.start() for match in re.finditer(b"\1", self.gaps)]

    def take(self, rows: Sequence[int]) -> Column:
        gaps = bytes(picked(self.gaps, rows)) if 1 in self.gaps else bytes(len(rows))
        return self._replace(
            values=picked(self.values, rows), gaps=gaps, strays=self.strays and picked(self.strays, rows)
        )


class _Labels(dict[str, str]):
    """Each cell's label. A cell is tidied once, and all the rows that hold it share one string."""

    def __missing__(self, cell: str) -> str:
        self[cell] = label = (not is_blank(cell) and tidy(cell)) or BLANK_LEVEL
        return label


class ColumnReader:
    """Reads the columns of a sheet under one decimal mark and one set of --na values."""

    def __init__(self, sheet: Sheet, decimal: str, na: Sequence[str], date_order: str | None) -> None:
        self.sheet, self.decimal, self.date_order = sheet, decimal, date_order
        self.n = len(sheet.lines)
        self.na_text = {tidy(text).casefold() for text in na}
        values = (value_of(text, decimal if read_number(text, decimal) else other_mark(decimal)) for text in na)
        self.na_values = {value for value in values if value is not None}

    def guess(self, j: int) -> Column:
        """A column is numerical if 90% of its filled cells are numbers, or all but one of four or more."""
        most_text = self.n if self.na_text else self.n // 10 + 1
        numerals = read_numerals(self.sheet.chunks[j], self.decimal, most_text)
        if numerals:
            numbers = self.n - sum(map(len, numerals.others.values()))
            strays = self._strays(numerals)
            text = sum(len(rows) for cell, rows in strays.items() if not _is_unusable_number(cell))
            filled = numbers + sum(map(len, strays.values()))
            if not filled:
                return self.labels(j)._replace(kind=EMPTY, gaps=b"\1" * self.n)
            if 10 * text <= filled or (text == 1 and filled >= 4):
                return self._unless_open_ended(j, self._numbers(j, numerals), strays)
        column = self.labels(j)
        return self._with_unit(j, column) or column._replace(kind=_kind_of_text(column))

    def numbers(self, j: int, measure: str = "") -> Column:
        """Read a column as numbers, whatever else it holds. Its cells may end with this unit, and no other."""
        chunks = self.sheet.chunks[j]
        if measure and measure not in CURRENCIES:
            plural = "s?" if len(measure) > 1 else ""  # ms is not the plural of m
            chunks = [re.sub(rf"(?<=\d)\s*{re.escape(measure)}{plural}\s*(?={END})", "", chunk) for chunk in chunks]
        numerals = read_numerals(chunks, self.decimal, self.n)
        assert numerals  # it never gives up when every cell may be text
        if measure in CURRENCIES:
            numerals.currencies.add(measure)
        return self._numbers(j, numerals)._replace(measure=measure)

    def labels(self, j: int) -> Column:
        """Read a column as categories. A gap keeps its spelling, in case it turns out to be a level."""
        label = _Labels()
        values = list(map(label.__getitem__, self.sheet.cells(j)))
        gaps = set(filter(self._is_gap_label, label.values()))
        mask = bytes(map(gaps.__contains__, values)) if gaps else bytes(self.n)
        return Column(self.sheet.names[j], LABEL, values, mask, Notes())

    def days(self, j: int) -> Column:
        """Read a column of dates as numbers."""
        column = self.labels(j)
        read = dates.read_dates(column.name, dict.fromkeys(column.filled()), self.date_order)
        scaled = from_ratios(value or 0 for value in read.values())
        whole = dict(zip(read, scaled.ints))
        strays: dict[str, list[int]] = {}
        for row, label in enumerate(column.values):
            if label in read and read[label] is None:
                strays.setdefault(label, []).append(row)
        column.notes.add("Counted dates in days since 1970-01-01", [quote(column.name)])
        gaps = bytes(read.get(label) is None for label in column.values)
        column = column._replace(values=[whole.get(label, 0) for label in column.values], gaps=gaps, unit=scaled.unit)
        return self._noting_strays(column._replace(kind=NUMBER), strays, "dates")

    def _is_gap_label(self, label: str) -> bool:
        folded = label.casefold()
        if folded in GAPS or folded in self.na_text or label == BLANK_LEVEL:
            return True
        return bool(self.na_values) and value_of(label, self.decimal) in self.na_values

    def _strays(self, numerals: Numerals) -> dict[str, list[int]]:
        """Return the cells that are neither numbers nor gaps, with their rows."""
        strays: dict[str, list[int]] = {}
        for cell, rows in numerals.others.items():
            if not is_gap_among_numbers(cell) and tidy(cell).casefold() not in self.na_text:
                strays.setdefault(tidy(cell), []).extend(rows)
        return strays

    def _numbers(self, j: int, numerals: Numerals) -> Column:
        ints, unit = numerals.numbers
        gaps = bytearray(self.n)
        for cell, rows in numerals.others.items():
            if not (numerals.currencies and cell.strip() == "-" and "-" not in self.na_text):  # that dash is 0
                for row in rows:
                    gaps[row] = 1
        codes = {int(value / unit) for value in self.na_values if value % unit == 0}
        if codes and not codes.isdisjoint(ints):
            gaps = bytearray(gap or value in codes for gap, value in zip(gaps, ints))
            ints = [0 if gap else value for gap, value in zip(gaps, ints)]
        strays = self._strays(numerals)
        name = self.sheet.names[j]
        column = Column(name, NUMBER, ints, bytes(gaps), Notes(), unit, self._problem(name, numerals, strays))
        return self._noting_strays(column._replace(measure=min(numerals.currencies, default="")), strays, "numbers")

    def _noting_strays(self, column: Column, strays: dict[str, list[int]], wanted: str) -> Column:
        if not strays:
            return column
        by_row = [""] * self.n
        for cell, rows in strays.items():
            for row in rows:
                by_row[row] = cell
        shown = (f"{quote(cell)} ({column.name}, {self.sheet.where(row)})" for row, cell in enumerate(by_row) if cell)
        column.notes.add(f"Counted as gaps the cells that are not {wanted}", shown)
        return column._replace(strays=by_row)

    def _problem(self, name: str, numerals: Numerals, strays: dict[str, list[int]]) -> str:
        """Say why these numbers cannot be trusted, if they cannot."""
        unusable = [cell for cell in strays if _is_unusable_number(cell)]
        foreign = [cell for cell in unusable if value_of(cell, other_mark(self.decimal)) is not None]
        for cell in unusable:
            found = f"{quote(cell)} ({quote(name)}, {self.sheet.where(strays[cell][0])})"
            if cell not in foreign:
                return f"{found} is too long or outside the range of a float. Correct it, or make it a gap with --na."
            if len(foreign) > 1 or len(strays[cell]) > 1:
                return (
                    f"The decimal mark is taken to be {quote(self.decimal)}, but {found} uses the other. "
                    "Use one mark throughout, set --decimal, or --ignore the column."
                )
        if len(numerals.currencies) > 1:
            return f"{quote(name)} mixes currencies ({' and '.join(sorted(numerals.currencies))}). Convert them to one."
        return ""

    def _unless_open_ended(self, j: int, column: Column, strays: dict[str, list[int]]) -> Column:
        """A stray such as 3+ or <0.5 that repeats is a real value. Filling it with the mean would be wrong."""
        for cell, rows in strays.items():
            if len(rows) > 1 and any(map(str.isdigit, cell)) and not column.problem:
                if len(set(column.filled())) + len(strays) <= FEW_VALUES:
                    return self.labels(j)
                return column._replace(
                    problem=f"{quote(column.name)} holds numbers, but also {quote(cell)} {len(rows)} times (first on "
                    f"{self.sheet.where(rows[0])}). Replace it with a number, or make it a gap with --na {quote(cell)}."
                )
        return column

    def _with_unit(self, j: int, labels: Column) -> Column | None:
        """Read 5 kg, 7.5 kg, ... as numbers, if they share the unit and are too varied to be categories."""
        filled = labels.filled()
        match = next(filter(None, (re.fullmatch(WITH_UNIT, label) for label in filled[:3])), None)
        if not match or len(set(filled)) <= min(FEW_VALUES, len(filled) // 2):
            return None
        if re.fullmatch(MULTIPLIER, match[1].lower()) and any(map(is_number, filled)):
            return None  # beside a bare 950, the k of 1.2k is part of the value
        column = self.numbers(j, match[1].removesuffix("s") if len(match[1]) > 3 else match[1])
        column.notes.add("Read as numbers, without their unit", [f"{column.name} ({column.measure})"])
        return None if column.strays else column


def _is_unusable_number(cell: str) -> bool:
    """Tell whether a stray is a number after all: infinite, too long, or with the other decimal mark."""
    endless = cell.lstrip("+-").casefold() in ("inf", "infinity", "\u221e")
    return endless or is_number(cell) or (len(cell) > LONGEST_NUMBER and not cell.strip("+-.0123456789"))


def _kind_of_text(column: Column) -> str:
    sample = column.filled()[:30]
    allowed = max(len(sample) // 10, len(sample) >= 4)  # strays, as among numbers
    if any(map(str.isdigit, "".join(sample[:2]))):
        for kind, test in ((DATE, dates.is_date), (TIME, dates.is_time)):
            if sum(not test(label) for label in sample) <= allowed:
                return kind
    return LABEL if sample else EMPTY


def merged_spellings(column: Column, decimal: str) -> Column:
    """Make one level of labels that differ only in case, or that are the same number."""
    labels = set(column.values)
    filled = set(column.filled()) if 1 in column.gaps else labels
    keys = level_keys(labels, filled, decimal)
    if len(set(keys.values())) == len(keys) or len({keys[label] for label in filled}) == 1 < len(filled):
        return column  # with one level left, as for AA, Aa and aa, the case must be what matters
    spellings: dict[object, list[str]] = {}
    for label, _ in Counter(column.values).most_common():
        spellings.setdefault(keys[label], []).append(label)
    merged = [
        f"{quote(other)} as {quote(usual)} ({column.name})" for usual, *others in spellings.values() for other in others
    ]
    notes = Notes()
    notes.add("Merged other spellings of a label", merged)
    usual = {label: spellings[key][0] for label, key in keys.items()}
    return column._replace(values=list(map(usual.__getitem__, column.values)), notes=notes)


def level_keys(labels: Iterable[str], filled: Iterable[str], decimal: str) -> dict[str, tuple[int, Any]]:
    """Return what orders and identifies each label: its value if all are numbers, or else its letters."""
    values: dict[str, Fraction] = {}
    for label in filled:
        value = value_of(label, decimal)
        if value is None:
            values = {}
            break
        values[label] = value
    return {label: (0, values[label]) if label in values else (1, _letters(label)) for label in labels}


def _letters(label: str) -> str:
    """Return a label without what varies in typing it: case, full-width forms and a closing full stop."""
    letters = plain(label).casefold()
    return letters[:-1] if letters.endswith(".") and letters[-2:-1].isalpha() else letters


def matching_level(label: str, levels: Sequence[str], decimal: str) -> str | None:
    """Return the level that is this label exactly, or else the only one with its letters or its value."""
    if label in levels:
        return label
    value = value_of(label, decimal)
    alike = [
        level
        for level in levels
        if _letters(level) == _letters(label) or (value is not None and value_of(level, decimal) == value)
    ]
    return alike[0] if len(alike) == 1 else None


def require_usable(column: Column) -> Column:
    if column.problem:
        raise RegressionError(column.problem)
    return column
