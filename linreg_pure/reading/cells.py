"""What one cell says: a number, a gap, or text."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

GAPS = {"", "na", "n/a", "nan", "null", "?", "<na>"} | {
    "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!",
}  # fmt: skip
GAPS_AMONG_NUMBERS = GAPS | {"none", ".", "..", "...", "-", "--"}

# Typographic minus signs, apostrophes and spaces, and the full-width forms of East Asian keyboards.
PLAIN_FORMS = {
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"), ""),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    0x2019: "'",
    0xFFE5: "\u00a5",
}
CURRENCIES = {*"$\u20ac\u00a3\u00a5\u20b9\u20a9\u20bd\u20ba\u20aa\u20ab\u0e3f\u20a6\u20b1", "z\u0142", "K\u010d"} | {
    "US$", "R$", "A$", "C$", "HK$", "NZ$", "USD", "EUR", "GBP", "CHF", "JPY", "INR", "CAD", "AUD", "kr", "Rs",
}  # fmt: skip
SIGNS = {"": 1, "+": 1, "'": 1, "-": -1, "'-": -1, "()": -1}
DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1111111111")
LONGEST_NUMBER = 400  # characters; the largest float has 309 digits


class Numeral(NamedTuple):
    """The number whole * 10^power, and the currency sign that it was written with."""

    whole: int
    power: int
    currency: str


def plain(cell: str) -> str:
    return cell if cell.isascii() else cell.translate(PLAIN_FORMS)


def tidy(cell: str) -> str:
    """Return a name or label with single spaces, and with each accented letter spelled one way."""
    if not cell.isascii():
        from unicodedata import normalize

        cell = normalize("NFC", cell.replace("\ufeff", "").replace("\u200b", ""))
    return " ".join(cell.split())


def is_blank(cell: str) -> bool:
    """Tell whether a cell is empty, or holds only the separators that some exports pad with."""
    return not cell.strip().strip(",;")


def is_gap_among_numbers(cell: str) -> bool:
    return plain(cell).strip().casefold() in GAPS_AMONG_NUMBERS or is_blank(cell)


def other_mark(decimal: str) -> str:
    return "," if decimal == "." else "."


@lru_cache(maxsize=2)
def _pattern(decimal: str) -> re.Pattern[str]:
    group = other_mark(decimal)
    grouped = rf"[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}(?<=,...)"
    fraction = r"\.(\d*)" if decimal == "." else r",(\d+)"
    return re.compile(rf"([^\d.,]*)({grouped}|\d*)(?:{fraction})?(?:[eE]([-+]?\d+))?(\D*)", re.ASCII)


def read_number(cell: str, decimal: str) -> Numeral | None:
    """Return the number that a cell holds under this decimal mark, if it holds one.

    >>> read_number("($1,234.50)", ".")
    Numeral(whole=-123450, power=-2, currency='$')
    >>> read_number("1.234,5 %", ",")
    Numeral(whole=12345, power=-1, currency='')
    >>> read_number("2024_01", ".") is None
    True
    """
    match = _pattern(decimal).fullmatch(plain(cell).strip()) if len(cell) <= LONGEST_NUMBER else None
    if not match:
        return None
    before, whole, fraction, exponent, after = match.groups("")
    sign = currency = ""
    if before or after:
        around = "".join((before + after).split())
        sign = "".join(c for c in around if c in "+-()'")
        currency = "".join(c for c in around if c not in sign)
        if currency == "%":
            currency = ""
        elif currency and currency not in CURRENCIES:
            return None
        if sign in ("+", "'") and sign not in before:
            return None  # 3+ means three or more, and 6' is six feet
    if not (whole or fraction):
        return Numeral(0, 0, currency) if currency and sign == "-" else None  # accountants write 0 as $ -
    if sign not in SIGNS:
        return None
    digits = whole if whole.isdigit() else "".join(filter(str.isdigit, whole))
    return Numeral(SIGNS[sign] * int(digits + fraction), int(exponent or 0) - len(fraction), currency)


def shape_of(text: str) -> bytes:
    """Return text with every digit as 1. Cells of one shape are read alike, and there are few shapes."""
    return text.encode(errors="replace").translate(DIGITS_AS_ONES)


def is_number(cell: str) -> bool:
    """Tell whether a cell is a number under either decimal mark."""
    return len(cell) <= LONGEST_NUMBER and _is_number_shape(shape_of(cell))


@lru_cache(maxsize=1024)
def _is_number_shape(shape: bytes) -> bool:
    return any(read_number(shape.decode(), decimal) for decimal in ".,")


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_gap_among_numbers(cell)
