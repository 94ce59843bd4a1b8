"""What one cell says: a number, a gap, or text."""

import re
from functools import lru_cache
from typing import NamedTuple, Optional

GAPS = {"", "na", "n/a", "nan", "null", "?", "<na>"} | {
    "#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!",
}  # fmt: skip
GAPS_AMONG_NUMBERS = GAPS | {"none", ".", "..", "...", "-", "--", ":"}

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
SIGNS = {"": 1, "+": 1, "'": 1, "'+": 1, "-": -1, "'-": -1, "()": -1}  # a spreadsheet's apostrophe marks text
DIGITS_AS_ONES = bytes.maketrans(b"0123456789", b"1111111111")
DURATION = ":"  # the unit of a number such as 4:50
LONGEST_NUMBER = 400  # characters; the largest float has 309 digits


class Numeral(NamedTuple):
    """The number whole * 10^power, and what was written around it."""

    whole: int
    power: int
    currency: str = ""
    unit: str = ""  # such as kg, % or K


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
    whole = rf"{grouped}|\d+(?::[0-5]\d){{1,2}}|\d*"
    return re.compile(rf"([^\d.,]*)({whole})(?:{fraction})?(?:[eE]([-+]?\d+))?(\D*)", re.ASCII)


def read_number(cell: str, decimal: str) -> Optional[Numeral]:
    """Return the number that a cell such as ($1,234.50), 1.234,5 kg or 1:02.5 holds under this decimal mark, if any."""
    text = plain(cell).strip()
    if ",-" in text or ".-" in text:  # 120,- is a price with no cents
        text = re.sub(r"(?<=\d)[.,]-+(?=\D*$)", "", text)
    match = _pattern(decimal).fullmatch(text) if len(cell) <= LONGEST_NUMBER else None
    if not match:
        return None
    before, whole, fraction, exponent, after = match.groups("")
    around = _around(before, after) if before or after else ("", "", "")
    if around is None:
        return None
    sign, currency, unit = around
    if not (whole or fraction):
        return Numeral(0, 0, currency) if currency and sign == "-" else None  # accountants write 0 as $ -
    if ":" in whole:
        if currency or unit or exponent:
            return None
        whole, unit = str(sum(int(part) * 60**k for k, part in enumerate(reversed(whole.split(":"))))), DURATION
    digits = whole if whole.isdigit() else "".join(filter(str.isdigit, whole))
    return Numeral(SIGNS[sign] * int(digits + fraction), int(exponent or 0) - len(fraction), currency, unit)


@lru_cache(maxsize=256)
def _around(before: str, after: str) -> Optional[tuple[str, str, str]]:
    """Return the sign, the currency and the unit that stand around a number's digits."""
    word = r"(?:sq\.? ?)?(?:[^\s+?()'.,:;|-][^\s+?(),;|-]{0,9})?"  # 3+ and 7? are not numbers, and 6' is six feet
    match = re.fullmatch(rf" *({word}) *([-)]?) *(\S{{0,3}})", after)
    if not match or match[3] not in ("", "%", *CURRENCIES):
        return None
    before = "".join(before.split())
    sign = "".join(c for c in before if c in "+-('") + match[2]
    currency, unit = "".join(c for c in before if c not in "+-('"), match[1] + match[3]
    if currency == "%" and not unit:
        currency, unit = "", "%"
    elif not currency and (unit in CURRENCIES or unit[-1:] in CURRENCIES):
        currency = unit if unit in CURRENCIES else unit[-1]
        unit = unit.removesuffix(currency)
    if sign not in SIGNS or (currency and currency not in CURRENCIES):
        return None
    unit = unit.lower() if unit.lower() in ("kg", "kgs", "km", "cm", "lb", "lbs") else unit
    return sign, currency, unit.rstrip(".").removesuffix("s") if len(unit) > 2 else unit  # ms is not the plural of m


def shape_of(text: str) -> bytes:
    """Return text with every digit as 1. Cells of one shape are read alike, and there are few shapes."""
    return text.encode(errors="replace").translate(DIGITS_AS_ONES)


def is_number(cell: str, any_unit: bool = False) -> bool:
    """Tell whether a cell is a number under either decimal mark. Alone, 3rd or 5 kg could as well be a name."""
    unit = _unit_of(shape_of(cell)) if len(cell) <= LONGEST_NUMBER else None
    return unit in ("", "%", DURATION) or (any_unit and unit is not None)


@lru_cache(maxsize=1024)
def _unit_of(shape: bytes) -> Optional[str]:
    number = read_number(shape.decode(), ".") or read_number(shape.decode(), ",")
    return number.unit if number else None


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_gap_among_numbers(cell)
