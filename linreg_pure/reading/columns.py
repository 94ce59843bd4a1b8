"""A column's cells, read in a given format. Fitted rows and new rows both come through here."""

import math
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from itertools import compress
from typing import Any, NamedTuple, Union

from ..errors import Notes, shell_word
from ..exact import ONE, Scaled, figure, from_ratios, joined, nearest_float, picked
from ..exact.given import vector
from . import dates
from .cells import GAPS, is_blank, is_gap_among_numbers, tidy
from .formats import BLANK_LEVEL, DATE, LABEL, NUMBER, Format, typed_value
from .numerals import Others, read_numerals
from .sheet import Cells, Text, Values, as_cell, text_of

FLIPPED = bytes.maketrans(b"\0\1", b"\1\0")


class Column(NamedTuple):
    name: str
    format: Format
    values: Sequence[Any]  # whole numbers, with 0 in the gaps, or else labels
    gaps: bytes  # 1 for each row that has no value
    unit: Fraction = ONE
    strays: Sequence[str] = ()  # each row's cell if it does not fit the format, or else ""; empty if all fit
    levels: Sequence[str] = ()  # their order, where it is not that of the alphabet
    notes: Notes = Notes()  # shown only if the column is used
    problem: str = ""  # an error only if the column is used
    zones: Sequence[int] = ()  # each date's minutes ahead of UTC, if any has a zone

    @property
    def kind(self) -> str:
        return self.format.kind

    @property
    def numbers(self) -> Scaled:
        return Scaled(self.values, self.unit)

    @property
    def as_written(self) -> Scaled:
        """Return dates by their own clocks, which is what their month and their weekday go by."""
        return self.numbers.plus(Scaled(self.zones, Fraction(1, 24 * 60))) if self.zones else self.numbers

    def known(self) -> Sequence[Any]:
        """Return the values that are not gaps."""
        return list(self.each_known()) if 1 in self.gaps else self.values

    def each_known(self) -> Iterator[Any]:
        return compress(self.values, self.gaps.translate(FLIPPED))

    def gap_rows(self) -> list[int]:
        return rows_marked(self.gaps)

    def shown(self, row: int, digits: int = 6) -> str:
        if self.gaps[row]:
            return "(gap)"
        return shown(self.numbers.at(row), self.format, digits) if self.kind in (NUMBER, DATE) else self.values[row]

    def take(self, rows: Sequence[int]) -> "Column":
        return self.reduced(lambda values: picked(values, rows))

    def reduced(self, keep: Callable[[Sequence[Any]], Sequence[Any]]) -> "Column":
        """Return the column with only the rows that a function keeps of any list."""
        values = keep(self.values)
        gaps = bytes(keep(self.gaps)) if 1 in self.gaps else bytes(len(values))
        strays, zones = self.strays and keep(self.strays), self.zones and keep(self.zones)
        return self._replace(values=values, gaps=gaps, strays=strays, zones=zones)

    def noting(self, lead: str, items: Sequence[object], advice: str = "") -> "Column":
        notes = Notes()
        notes.extend(self.notes)
        notes.add(lead, items, advice)
        return self._replace(notes=notes)

    def asking(self, question: str) -> "Column":
        return self._replace(problem=f"{question}. Or leave the column out with --ignore {shell_word(self.name)}.")


def single(name: str, format: Format, value: Union[Fraction, float]) -> Column:
    """Return a column of one number."""
    ints, unit = from_ratios([value])
    return Column(name, format, ints, bytes(1), unit)


def shown(value: Fraction, format: Format, digits: int = 6) -> str:
    """Return one of a column's values for people to read. They are shown dates, not counts of days."""
    return dates.shown(value) if format.kind == DATE else figure(value, digits)


def rows_marked(mask: bytes) -> list[int]:
    return [match.start() for match in re.finditer(b"\1", mask)]


def either(masks: Sequence[bytes], n: int) -> bytes:
    """Return 1 for each row that any of these masks has 1 for."""
    bits = 0
    for mask in masks:
        bits |= int.from_bytes(mask, "big") if 1 in mask else 0
    return bits.to_bytes(n, "big")


def read_column(name: str, cells: Cells, format: Format) -> Column:
    """A cell that does not fit the format becomes a gap, and is kept among the strays."""
    if format.kind == LABEL:
        return _labels(name, cells, format)
    zones: list[int] = []
    if isinstance(cells, Values) and cells.kind == format.kind:
        numbers, others = _typed(cells)
        zones = list(map(dates.zone_of, cells.items)) if cells.kind == DATE else []
    elif format.kind == DATE:
        numbers, others, zones = _days(cells, format)
    else:
        numbers, others = read_numerals(cells if isinstance(cells, Text) else text_of(list(cells.cells())), format)

    n, gap_texts = len(numbers.ints), format.gap_texts()
    gaps, strays = bytearray(n), list[str]()
    for cell, rows in others.items():
        is_named = tidy(cell).casefold() in gap_texts
        if format.currency and cell.strip() == "-" and not is_named:  # among amounts of money, that is 0
            continue
        for row in rows:
            gaps[row] = 1
        if rows and not is_named and not is_gap_among_numbers(cell):
            strays = strays or [""] * n
            for row in rows:
                strays[row] = tidy(cell)
    column = Column(name, format, numbers.ints, bytes(gaps), numbers.unit, strays, zones=zones if any(zones) else ())
    return without_values(column, format.gap_values()) if format.kind == NUMBER else column


def without_values(column: Column, values: Collection[Fraction]) -> Column:
    """Make gaps of these numbers. A column from Python may hold the nearest float in place of one."""
    wholes = {form / column.unit for value in values for form in (value, Fraction(float(value)))}
    codes = {int(whole) for whole in wholes if whole.denominator == 1}
    if not codes or codes.isdisjoint(column.values):
        return column
    gaps = either([column.gaps, bytes(map(codes.__contains__, column.values))], len(column.gaps))
    return column._replace(values=joined([[0 if gap else v for gap, v in zip(gaps, column.values)]]), gaps=gaps)


class _Labels(dict[str, str]):
    """Each cell's label. A cell is tidied once, and all the rows that hold it share one string."""

    def __missing__(self, cell: str) -> str:
        self[cell] = label = (not is_blank(cell) and tidy(cell)) or BLANK_LEVEL
        return label


def _labels(name: str, cells: Cells, format: Format) -> Column:
    """A gap keeps its spelling, in case it turns out to be a level."""
    label = _Labels()
    values = list(map(label.__getitem__, cells.cells()))
    texts, numbers = format.gap_texts() | (GAPS if isinstance(cells, Text) else set()), format.gap_values()
    gaps = {text for text in label.values() if text == BLANK_LEVEL or text.casefold() in texts}
    gaps.update(text for text in label.values() if numbers and typed_value(text, format.decimal) in numbers)
    gaps = {text for text in gaps if text.casefold() not in format.kept_labels()}
    mask = bytes(map(gaps.__contains__, values)) if gaps else bytes(len(values))
    return Column(name, format, values, mask, levels=[] if isinstance(cells, Text) else list(map(tidy, cells.levels)))


def _days(cells: Cells, format: Format) -> tuple[Scaled, Others, list[int]]:
    rows = list(cells.cells())
    parsed = {cell: dates.parse(tidy(cell)) for cell in set(rows)}
    days = {cell: written and written.days(format.date_order, format.first_year) for cell, written in parsed.items()}
    ints, unit = from_ratios(value or 0 for value in days.values())
    whole = dict(zip(days, ints))
    others: Others = {}
    for row, cell in enumerate(rows):
        if days[cell] is None:
            others.setdefault(cell, []).append(row)
    zones = [written.zone if written else 0 for written in map(parsed.__getitem__, rows)]
    return Scaled(joined([list(map(whole.__getitem__, rows))]), unit), others, zones


def _typed(cells: Values) -> tuple[Scaled, Others]:
    items = cells.items
    others: Others = {}
    if cells.kind == DATE:
        items = [item and dates.days_of(item) for item in items]
    if not cells.are_plain:
        items = list(items)
        for row, item in enumerate(items):
            if item is None or (item and not 0 < abs(item if type(item) is float else nearest_float(item)) < math.inf):
                others.setdefault(as_cell(item), []).append(row)
                items[row] = 0
    ints, unit = vector(items, "A column") if items else ([], ONE)
    return Scaled(joined([ints], with_ends=True), unit), others
