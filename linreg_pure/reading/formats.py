"""A column's format: decided once from all its cells, saved with the model, and used again for new rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from ..tuples import NamedTuple
from .cells import Numeral, is_gap_among_numbers, other_mark, plain, read_number, shape_of, tidy
from .dates import FIRST_YEAR
from .sheet import END, Text

NUMBER, LABEL, DATE, TIME, EMPTY = "number", "label", "date", "time", "empty"
FIRST_LOOK = 200  # characters
MULTIPLIERS = {
    **dict.fromkeys(["K", "k", "thousand"], 3),
    **dict.fromkeys(["M", "m", "mn", "million"], 6),
    **dict.fromkeys(["B", "b", "bn", "billion"], 9),
    **dict.fromkeys(["T", "tn", "trillion"], 12),
}
# Beside a bare number, these could be a unit or a multiplier, so neither is assumed.
DOUBTFUL_UNITS = {"m", "b", "t", "mm", "mln", "mil", "mio", "mrd", "tsd", "cr", "lakh", "crore", *MULTIPLIERS}


class Format(NamedTuple):
    kind: str
    decimal: str = ""  # the mark, or "" if there were only whole numbers
    grouped: bool = False  # whether 1,250 may be a thousand and more
    currency: str = ""
    units: Sequence[str] = ("",)  # what may follow a number
    multiplied: bool = False  # whether K, M and B multiply
    date_order: str = ""  # "" if no date left it in doubt
    first_year: int = FIRST_YEAR
    gaps: Sequence[str] = ()  # more ways to write a gap: the --na values and the gap codes

    def numeral(self, cell: str) -> Numeral | None:
        """Return the number in a cell, if the cell fits this format."""
        number = read_number(cell, self.decimal or ".")
        if not number or (number.currency and self.currency and number.currency != self.currency):
            return None
        if (not self.decimal or not (self.grouped or self.decimal in cell)) and reads_both_ways(cell):
            return None
        if self.multiplied and number.unit in MULTIPLIERS:
            return number._replace(power=number.power + MULTIPLIERS[number.unit])
        return number if number.unit in self.units or not (number.whole or number.unit) else None

    def gap_values(self) -> set[Fraction]:
        return {value for text in self.gaps if (value := typed_value(text, self.decimal)) is not None}

    def gap_texts(self) -> set[str]:
        return {tidy(text).casefold() for text in self.gaps}


def value_of(number: Numeral | None) -> Fraction | None:
    """Return a numeral's exact value, if a float can hold it."""
    if not number or (number.whole and not 0 < abs(float(f"{number.whole}e{number.power}")) < float("inf")):
        return None
    return number.whole * Fraction(10) ** (number.power if number.whole else 0)


def typed_value(text: str, decimal: str) -> Fraction | None:
    """Return a number that was typed as an option or a label. If only the other mark reads it, that will do."""
    decimal = decimal or "."
    number = read_number(text, decimal) or read_number(text, other_mark(decimal))
    return value_of(number) if number and number.unit in ("", "%") else None


def reads_both_ways(cell: str) -> bool:
    """Tell whether a cell, such as 1,250, is one number with a decimal point and another with a decimal comma."""
    with_point, with_comma = read_number(cell, "."), read_number(cell, ",")
    return bool(with_point and with_comma) and with_point != with_comma


def shapes_in(chunk: str, group_marks: str) -> list[bytes]:
    """Return each cell's shape. 0,123 and 012,345 are padded first, so that they cannot pass for grouped digits."""
    if any(mark in chunk for mark in group_marks):
        chunk = re.sub(rf"0(?<![\d.,]0)(?=\d{{0,2}}[{group_marks}]\d\d)", "0000", chunk)
    return shape_of(chunk)[:-1].split(b"\0")


class Survey:
    """What the cells of a column show of its format. Cells of one shape, such as $1,111, are looked at once."""

    def __init__(self, text: Text, comma_separated: bool, na: Sequence[str], most_text: int) -> None:
        self.marks: Counter[str] = Counter()  # cells that only one decimal mark can read
        self.both_ways: set[str] = set()  # the marks in cells such as 1,250
        self.whole_lengths: set[int] = set()  # of the bare whole numbers
        self.currencies: Counter[str] = Counter()
        self.units: Counter[str] = Counter()
        self.groups: set[str] = set()  # the marks that are seen to group thousands
        self.is_text = False

        gaps = {shape_of(tidy(gap).casefold()).decode() for gap in na}
        # The first few cells usually settle the mark, and then the rest take only a glance.
        cut = text[0].find(END, FIRST_LOOK) + 1 if text else 0
        for chunk in map(plain, filter(None, [text[0][:cut], text[0][cut:], *text[1:]]) if text else ()):
            known = self.mark or "." * (comma_separated and bool(self.both_ways))
            if known and self.units[""] and _has_only_plain_numbers(chunk, known):
                self.units[""] += chunk.count(END)
                continue
            for shape, times in Counter(shapes_in(chunk, ".,")).items():
                cell = shape.decode()
                if not self._add(cell, times) and not is_gap_among_numbers(cell) and tidy(cell).casefold() not in gaps:
                    most_text -= times * (not is_endless(cell))
            if most_text < 0:
                self.is_text = True
                break

    def _add(self, cell: str, times: int) -> bool:
        readings = {mark: number for mark in ".," if (number := read_number(cell, mark))}
        if not readings:
            return False
        mark, number = next(iter(readings.items()))
        self.currencies[number.currency] += times
        self.units[number.unit] += times
        digits = cell.rpartition("1")[0]
        if len(readings) == 1:
            self.marks[mark] += times
            self.groups.update(other_mark(mark) * (other_mark(mark) in digits))
        elif number != readings[","]:
            self.both_ways.add("," if "," in digits else ".")
        else:
            self.whole_lengths.add(cell.count("1"))
        return True

    @property
    def mark(self) -> str:
        """Return the decimal mark that most of the unambiguous cells show, if there are any."""
        return "" if not self.marks else "," if self.marks[","] > self.marks["."] else "."


def _has_only_plain_numbers(chunk: str, mark: str) -> bool:
    """Once the mark is known, cells of digits and that mark have nothing more to show, unless one has it twice."""
    rest = chunk.encode(errors="replace").translate(None, b"0123456789-")
    return not rest.translate(None, b"\0" + mark.encode()) and 2 * mark.encode() not in rest


def is_endless(cell: str) -> bool:
    """Tell whether a cell is a number that no float can hold: infinity, or hundreds of digits."""
    bare = cell.strip().lstrip("+-")
    return bare.casefold() in ("inf", "infinity", "\u221e") or (len(bare) > 300 and not bare.strip(".0123456789"))


def decimal_mark(own: Survey, in_file: Counter[str], comma_separated: bool) -> str | None:
    """Return a column's decimal mark, "" if nothing shows one, or None if its cells could be read two ways.

    The column's own unambiguous cells decide, or else those of the file's other columns.
    """
    if own.mark:
        return own.mark
    agreed = "".join(in_file) if len(in_file) == 1 else ""
    if "," in own.both_ways:
        return agreed or ("." if comma_separated else None)
    if not own.both_ways:
        return agreed
    # A point is taken for the grouping of thousands only on good evidence, and never between commas.
    if comma_separated or agreed == ".":
        return "."
    if in_file:
        return "," if agreed and in_file[","] > 1 else None
    is_beside_hundreds = own.whole_lengths & {2, 3} and max(own.whole_lengths) <= 3  # 950 beside 1.050
    return None if is_beside_hundreds or own.currencies["\u20ac"] else "."  # 120.000 euros is seldom 120


def number_format(own: Survey, decimal: str) -> Format:
    """Return the format of a column of numbers. Its unit is the one that most of its cells have."""
    grouped = other_mark(decimal) in own.both_ways | own.groups
    currency = next((sign for sign, _ in own.currencies.most_common() if sign), "")
    suffixes = set(own.units) - {""}
    chosen = Format(NUMBER, decimal, grouped, currency)
    # Alone, m is as likely to be metres, and a single 12B among whole numbers to be a seat.
    is_doubtful = suffixes <= {"m", "b", "T"} or (
        suffixes == {"B"} and own.units["B"] == 1 and not currency and not own.marks
    )
    if len(own.units) > 1 and suffixes <= set(MULTIPLIERS) and not is_doubtful:
        return chosen._replace(multiplied=True)
    unit = max(own.units, key=lambda unit: (own.units[unit], unit), default="")
    return chosen._replace(units=(unit,) if unit in ("", "%") or unit.lower() in DOUBTFUL_UNITS else (unit, ""))
