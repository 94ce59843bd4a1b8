"""A column of cells to exact numbers, and the decimal mark that the file uses.

A thousand cells come in a handful of shapes, such as 11.1 or $1,111. Each shape is read once, to
learn its sign and its decimal places. A cell is then just its digits, times its shape's factor.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress, count
from operator import mul
from typing import NamedTuple

from ..errors import RegressionError, quote
from ..exact.scaled import Scaled, joined
from .cells import Numeral, is_gap_among_numbers, is_number, is_text, other_mark, plain, read_number, shape_of
from .sheet import END, Sheet, cells_of

NOT_DIGITS = bytes(byte for byte in range(1, 256) if byte not in b"0123456789")
END_AS_COMMA = bytes.maketrans(END.encode(), b",")
SHORT = 60  # a number with fewer characters, and no exponent, is well within the range of a float


class Numerals(NamedTuple):
    numbers: Scaled  # 0 where the cell is not a number
    others: dict[str, list[int]]  # the rows of each cell that is not a number
    currencies: set[str]


def in_range(number: Numeral) -> bool:
    return not number.whole or 0 < abs(float(f"{number.whole}e{number.power}")) < float("inf")


def value_of(cell: str, decimal: str) -> Fraction | None:
    """Return the exact value of one cell, if it is a number that a float can hold."""
    number = read_number(cell, decimal)
    if not number or not in_range(number):
        return None
    return number.whole * Fraction(10) ** (number.power if number.whole else 0)


def read_numerals(chunks: Iterable[str], decimal: str, most_text: int) -> Numerals | None:
    """Read a column, or give up once more than `most_text` of its cells have proved to be text."""
    pieces: list[tuple[Sequence[int], int]] = []
    others: dict[str, list[int]] = {}
    currencies: set[str] = set()
    start = 0
    for chunk in map(plain, chunks):
        piece = _evenly_written(chunk, decimal)
        if piece is None:
            piece, failed = _by_shape(chunk, decimal, currencies)
            cells = cells_of(chunk) if failed else []
            for i in failed:
                others.setdefault(cells[i], []).append(start + i)
            times = Counter(cells[i] for i in failed)
            most_text -= sum(n for cell, n in times.items() if is_text(cell))
            if most_text < 0:
                return None
        pieces.append((joined([piece[0]]), piece[1]))
        start += len(piece[0])
    places = max(own for _, own in pieces)
    unit = Fraction(1, 10**places)
    ints = joined(Scaled(ints, Fraction(1, 10**own)).in_unit(unit) for ints, own in pieces)
    return Numerals(Scaled(ints, unit), others, currencies)


def _evenly_written(chunk: str, decimal: str) -> tuple[list[int], int] | None:
    """If every cell is bare digits with the same decimal places, the shapes need no reading at all."""
    shape, mark = shape_of(chunk), decimal.encode()
    places = len(shape[: shape.index(0)].partition(mark)[2])
    ending = mark + b"1" * places + b"\0"
    if shape.translate(None, b"1-\0" + (mark if places else b"")) or b"1-" in shape or b"1" * SHORT in shape:
        return None
    if places and not shape.count(0) == shape.count(ending) == shape.count(mark):
        return None
    # json reads a list of whole numbers twice as fast as int() does, once the zeros of 0.05 are gone.
    cells = b"," + chunk.encode().translate(END_AS_COMMA, mark)[:-1]
    for zero in (b",0", b"-0"):
        for _ in range(places):
            if zero not in cells:
                break
            cells = cells.replace(zero, zero[:1])
    try:
        ints = json.loads(b"[" + cells[1:] + b"]")
    except ValueError:
        return None
    return (ints, places) if ints else None


def _shapes(chunk: str, group_marks: str) -> list[bytes]:
    """Return each cell's shape. 0,123 is padded first, so that it cannot pass for grouped digits."""
    for mark in group_marks:
        if "0" + mark in chunk:
            chunk = re.sub(rf"0(?<![\d.,]0)(?=[{mark}])", "0000", chunk)
    return shape_of(chunk)[:-1].split(b"\0")


def _is_simple(shape: bytes) -> bool:
    """Tell whether a number of this shape is its digits times a factor: it has digits, and no exponent."""
    return b"1" in shape and len(shape) < SHORT and b"1e" not in shape.lower().replace(b".", b"")


def _positions(shapes: list[bytes], wanted: set[bytes]) -> list[int]:
    return list(compress(count(), map(wanted.__contains__, shapes))) if wanted else []


def _by_shape(chunk: str, decimal: str, currencies: set[str]) -> tuple[tuple[list[int], int], list[int]]:
    """Return the cells as whole numbers with their decimal places, and the positions of non-numbers."""
    shapes = _shapes(chunk, other_mark(decimal))
    distinct = set(shapes)
    numerals = {shape: number for shape in distinct if (number := read_number(shape.decode(), decimal))}
    currencies.update(number.currency for number in numerals.values() if number.currency)
    simple = {s: number for s, number in numerals.items() if _is_simple(s)}

    # Any other number is read by itself.
    unusual = _positions(shapes, distinct.difference(simple))
    cells = cells_of(chunk) if len(simple) < len(numerals) else []
    alone = {i: n for i in unusual if shapes[i] in numerals and (n := read_number(cells[i], decimal)) and in_range(n)}

    places = max([0, *(-number.power for number in (*simple.values(), *alone.values()) if number.whole)])
    factors = dict.fromkeys(distinct, 0)
    factors.update((s, (-1 if n.whole < 0 else 1) * 10 ** (places + n.power)) for s, n in simple.items())
    digits = chunk.encode(errors="replace").translate(None, NOT_DIGITS)[:-1].split(b"\0")
    for i in unusual:
        digits[i] = b"0"
    ints = list(map(mul, map(int, digits), map(factors.__getitem__, shapes)))
    for i, number in alone.items():
        ints[i] = number.whole and number.whole * 10 ** (places + number.power)
    return (ints, places), [i for i in unusual if i not in alone]


def decimal_mark(sheet: Sheet, earlier: str = ".") -> str:
    """Return the mark that the unambiguous numbers show, such as 1,5 or 1,234.5.

    If an earlier file of the same data used the comma, 1.200 is in doubt too.
    """
    is_plain_csv = sheet.separator == "," and (earlier == "." or len(sheet.names) > 1 or sheet.place != "line")
    doubtful = [
        j
        for j, chunks in enumerate(sheet.chunks)
        if (earlier == "," or _may_use_comma(chunks, sheet.separator)) and _is_numeric(chunks)
    ]
    if not doubtful:
        return "."
    numeric = [chunks for chunks in sheet.chunks if _is_numeric(chunks)]
    for across in zip(*numeric):
        votes: Counter[str] = Counter()
        for shape, times in Counter(_shapes(plain("".join(across)), ".,")).items():
            votes["".join(mark for mark in ".," if read_number(shape.decode(), mark))] += times
        if votes["."] or votes[","]:
            return "," if votes[","] > votes["."] else "."
    if not is_plain_csv:
        for j in doubtful:
            for row, cell in enumerate(sheet.cells(j)):
                if is_number(cell) and value_of(cell, ".") != value_of(cell, ","):
                    raise RegressionError(
                        f"{quote(cell)} ({quote(sheet.names[j])}, {sheet.where(row)}) could have decimals or "
                        "thousands. Add --decimal , if one and a half is 1,5 in this file, or --decimal . if it is 1.5."
                    )
    return "."


def _may_use_comma(chunks: list[str], separator: str) -> bool:
    """Commas raise the question. So do 1.234.567, and 950 beside 1.050 between semicolons."""
    shape = b"\0" + shape_of(chunks[0])
    mixed = separator == ";" and b"\x00111\0" in shape and b"1.111\0" in shape
    return mixed or b".111." in shape or any("," in chunk for chunk in chunks)


def _is_numeric(chunks: list[str]) -> bool:
    """Judge by the first filled cells. A comma in a column of text says nothing about numbers."""
    for chunk in chunks:
        cells = [cell for cell in chunk.split(END, 50)[:-1] if not is_gap_among_numbers(cell)]
        cells = cells or [cell for cell in set(cells_of(chunk)) if not is_gap_among_numbers(cell)]
        if cells:
            return 2 * sum(map(is_number, cells)) > len(cells)
    return False
