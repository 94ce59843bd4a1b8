"""What the cells of a column show of its format. The decimal mark is decided here, and nowhere else."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Optional

from .cells import is_gap_among_numbers, other_mark, plain, read_number, shape_of, tidy
from .formats import MULTIPLIERS, NUMBER, Format, bare_zeros, shapes_in
from .sheet import END, Text

FIRST_LOOK = 200  # characters
USUAL_MARKS = {",": ".", ";": ","}  # for each separator that has one
# Beside a bare number, these could be a unit or a multiplier, so neither is assumed.
DOUBTFUL_UNITS = {"m", "b", "t", "mm", "mln", "mil", "mio", "mrd", "tsd", "cr", "lakh", "crore", *MULTIPLIERS}


class Survey:
    """Cells of one shape, such as $1,111, are looked at once."""

    def __init__(self, text: Text, separator: str, na: Sequence[str], most_text: int) -> None:
        self.marks: Counter[str] = Counter()  # cells that only one decimal mark can read
        self.both_ways: set[str] = set()  # the marks in cells such as 1,250
        self.groups: set[str] = set()  # the marks that are seen to group thousands
        self.whole_lengths: set[int] = set()  # of the bare whole numbers
        self.currencies: Counter[str] = Counter()
        self.units: Counter[str] = Counter()
        self.dashed = 0  # cells such as 50-
        self.text, self.is_text = text, False

        gaps = {shape_of(tidy(gap).casefold()).decode() for gap in na}
        # The first few cells usually settle the mark, and then the rest take only a glance.
        cut = text[0].find(END, FIRST_LOOK) + 1 if text else 0
        for chunk in map(plain, filter(None, [text[0][:cut], text[0][cut:], *text[1:]]) if text else ()):
            settled = [mark for mark, times in self.marks.most_common(1) if times > 1]
            if separator == "," and self.both_ways == {"."}:
                settled.append(".")
            if settled and self.units[""] and _has_only_plain_numbers(chunk, settled[0]):
                self.units[""] += chunk.count(END)
                continue
            for shape, times in Counter(shapes_in(bare_zeros(chunk), ".,")).items():
                cell = shape.decode()
                if not self._add(cell, times) and not is_gap_among_numbers(cell) and tidy(cell).casefold() not in gaps:
                    most_text -= 0 if is_endless(cell) else times
            if most_text < 0:
                self.is_text = True
                break
        if self.dashed > 1 and sum(self.units.values()) - self.dashed <= 1:  # 50-, 55- and 60- are bands
            self.is_text = True

    def _add(self, cell: str, times: int) -> bool:
        readings = {mark: number for mark in ".," if (number := read_number(cell, mark))}
        if not readings:
            return False
        mark, number = next(iter(readings.items()))
        self.currencies[number.currency] += times
        self.units[number.unit] += times
        if number.whole < 0 and cell.rstrip().endswith("-"):
            self.dashed += times
        digits = cell.rpartition("1")[0]
        if len(readings) == 1:
            self.marks[mark] += times
            self.groups.update(set(digits) & {other_mark(mark)})
        elif number != readings[","]:
            self.both_ways.add("," if "," in digits else ".")
        else:
            self.whole_lengths.add(cell.count("1"))
        return True


def _has_only_plain_numbers(chunk: str, mark: str) -> bool:
    """Once the mark is known, cells of digits and that mark have nothing more to show, unless one has it twice."""
    rest = chunk.encode(errors="replace").translate(None, b"0123456789-")
    return not rest.translate(None, b"\0" + mark.encode()) and 2 * mark.encode() not in rest


def is_endless(cell: str) -> bool:
    """Tell whether a cell is a number that no float can hold: infinity, or hundreds of digits."""
    bare = cell.strip().lstrip("+-")
    return bare.casefold() in ("inf", "infinity", "\u221e") or (len(bare) > 300 and not bare.strip(".0123456789"))


def marks_in(surveys: Iterable[Survey]) -> Counter[str]:
    """Count the numbers in a file that show each mark."""
    return sum((survey.marks for survey in surveys if not survey.is_text), Counter[str]())


def decimal_mark(column: Survey, in_file: Counter[str], separator: str) -> Optional[str]:
    """Return a column's decimal mark, "" if nothing shows one, or None if the user must say.

    The column's own unambiguous cells decide, or else the file's. But one of them may be a slip,
    so one alone never changes what a cell such as 1,250 would otherwise be taken for.
    """
    presumed = _presumed_mark(column, separator)
    is_local = sum(column.marks.values()) > (1 if column.both_ways else 0)
    votes = column.marks if is_local or (separator == "," and "," not in column.both_ways) else in_file
    if not votes:
        return presumed if column.both_ways else ""
    [(mark, most)] = votes.most_common(1)
    against = votes[other_mark(mark)]
    if not column.both_ways:
        if most == against:
            return None if is_local else ""
        return "." if separator == "," and in_file[mark] == 1 else mark
    is_vouched_for = mark == USUAL_MARKS.get(separator) and (presumed is None or bool(column.groups))
    if most > against and (mark == presumed or is_vouched_for or (most > 1 and against <= 1)):
        return mark
    return None


def _presumed_mark(column: Survey, separator: str) -> Optional[str]:
    """Return the mark of cells such as 1,250 or 1.250, where no other cell shows one."""
    is_beside_hundreds = column.whole_lengths & {2, 3} and max(column.whole_lengths) <= 3  # 950 beside 1.050
    is_doubtful = "," in column.both_ways or is_beside_hundreds or column.currencies["\u20ac"]  # as 120.000 euros is
    return None if is_doubtful and separator != "," else "."


def mark_to_write(formats: Iterable[Format], separator: str) -> str:
    """Return the mark that a file's owner expects: the one in its numbers, or else the usual one for its separator."""
    marks = Counter(format.decimal for format in formats if format.kind == NUMBER and format.decimal)
    return marks.most_common(1)[0][0] if marks else USUAL_MARKS.get(separator, ".")


def number_format(column: Survey, given: Format, multiply: bool) -> Format:
    """Return the format of a column of numbers. Its unit is the one that most of its cells have."""
    grouped = other_mark(given.decimal or ".") in column.both_ways | column.groups
    currency = next((sign for sign, _ in column.currencies.most_common() if sign), "")
    chosen = given._replace(kind=NUMBER, grouped=grouped, currency=currency)
    suffixes = set(column.units) - {""}
    if suffixes and suffixes <= set(MULTIPLIERS) and multiply:
        return chosen._replace(multiplied=True)
    unit = max(column.units, key=lambda unit: (column.units[unit], unit), default="")
    return chosen._replace(units=(unit,) if unit in ("", "%") or unit.lower() in DOUBTFUL_UNITS else (unit, ""))


def suffixes_multiply(column: Survey) -> Optional[bool]:
    """Tell whether K, M and B are multipliers rather than units, or return None if the user must say."""
    suffixes, has_currency = set(column.units) - {""}, any(column.currencies)
    if not suffixes or not suffixes <= set(MULTIPLIERS) or suffixes <= {"m", "b", "T"}:  # alone, m may be metres
        return False
    if len(suffixes) > 1:
        return None if "m" in suffixes and not has_currency else True
    numbers = (read_number(cell, ".") or read_number(cell, ",") for cell in column.text.cells())
    bare = sum(1 for number in numbers if number and number.whole and not number.unit)
    if sum(column.units.values()) - column.units[""] > 1:
        return None if bare == 1 else bare > 1
    return suffixes != {"B"} or has_currency or bool(column.marks)  # one 12B among whole numbers is a seat
