"""A column's format: decided once from all its cells, saved with the model, and used again for new rows."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Optional

from .cells import Numeral, other_mark, read_number, shape_of, tidy
from .dates import FIRST_YEAR

NUMBER, LABEL, DATE, TIME, EMPTY = "number", "label", "date", "time", "empty"
BLANK_LEVEL = "(missing)"
MULTIPLIERS = {
    **dict.fromkeys(["K", "k", "thousand"], 3),
    **dict.fromkeys(["M", "m", "mn", "million"], 6),
    **dict.fromkeys(["B", "b", "bn", "billion"], 9),
    **dict.fromkeys(["T", "tn", "trillion"], 12),
}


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
    kept: Sequence[str] = ()  # the --not-na values, which are neither gap codes nor gaps among labels

    def numeral(self, cell: str) -> Optional[Numeral]:
        """Return the number in a cell, if the cell fits this format."""
        number = read_number(bare_zeros(cell), self.decimal or ".")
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

    def kept_labels(self) -> set[str]:
        return {tidy(text).casefold() or BLANK_LEVEL for text in self.kept}


def value_of(number: Optional[Numeral]) -> Optional[Fraction]:
    """Return a numeral's exact value, if a float can hold it."""
    if not number or (number.whole and not 0 < abs(float(f"{number.whole}e{number.power}")) < float("inf")):
        return None
    return number.whole * Fraction(10) ** number.power if number.whole and number.power else Fraction(number.whole)


def typed_value(text: str, decimal: str) -> Optional[Fraction]:
    """Return a number that was typed as an option or a label. If only the other mark reads it, that will do."""
    decimal = decimal or "."
    number = read_number(text, decimal) or read_number(text, other_mark(decimal))
    return value_of(number) if number and number.unit in ("", "%") else None


def reads_both_ways(cell: str) -> bool:
    """Tell whether a cell, such as 1,250, is one number with a decimal point and another with a decimal comma."""
    with_point = read_number(cell, ".") if "." in cell or "," in cell or not cell.isascii() else None
    return with_point is not None and read_number(cell, ",") not in (None, with_point)


def bare_zeros(text: str) -> str:
    """Return text with each 0.00 or 0,000 as 0. A zero is the same under either mark, so it shows neither."""
    return re.sub(r"0(?<![\d.,]0)[.,]0+(?![\d.,])", "0", text)


def shapes_in(chunk: str, group_marks: str) -> list[bytes]:
    """Return each cell's shape. 0,123 and 012,345 are padded first, so that they cannot pass for grouped digits."""
    if any(mark in chunk for mark in group_marks):
        chunk = re.sub(rf"0(?<![\d.,:]0)(?=\d{{0,2}}[{group_marks}]\d\d)", "0000", chunk)
    return shape_of(chunk)[:-1].split(b"\0")
