"""A column of cells to exact numbers.

A thousand cells come in a handful of shapes, such as 11.1 or $1,111. Each shape is read once, to
learn its sign and its decimal places. A cell is then just its digits, times its shape's factor.
"""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, compress, count, islice
from operator import mul
from typing import Optional

from ..exact import Scaled, joined
from .cells import DIGITS_AS_ONES, other_mark, plain
from .formats import Format, shapes_in, value_of
from .sheet import END, Text, cells_of

NOT_DIGITS = bytes(byte for byte in range(1, 256) if byte not in b"0123456789")
END_AS_COMMA = bytes.maketrans(END.encode(), b",")
SHORT = 60  # a number with fewer characters, and no exponent, is well within the range of a float

Others = dict[str, list[int]]  # the rows of each cell that is not a number
Piece = tuple[list[int], int, Others]  # whole numbers, their decimal places, and the other cells


def read_numerals(text: Text, format: Format) -> tuple[Scaled, Others]:
    """Return a column's numbers, with 0 for each cell that does not fit the format, and those cells."""
    pieces: list[tuple[Sequence[int], int]] = []
    others: Others = {}
    start = 0
    for chunk in map(plain, text):
        ints, places, failed = _evenly_written(chunk, format, islice(others, 2)) or _by_shape(chunk, format)
        for cell, rows in failed.items():
            others.setdefault(cell, []).extend(start + row for row in rows)
        pieces.append((joined([ints], with_ends=True), places))
        start += len(ints)
    unit = Fraction(1, 10 ** max((places for _, places in pieces), default=0))
    alike = (Scaled(ints, Fraction(1, 10**places)).in_unit(unit) for ints, places in pieces)
    return Scaled(joined(alike, with_ends=True), unit), others


def _evenly_written(chunk: str, format: Format, gaps: Iterable[str]) -> Optional[Piece]:
    """If every cell is bare digits with the same decimal places, or a known gap, the shapes need no reading."""
    mark = format.decimal or END
    places = len(chunk.partition(mark)[2].partition(END)[0]) if format.decimal else 0
    stand_in = "1" + mark + "1" * places if places else "1"
    others: Others = {}
    for gap in gaps:
        chunk, others[gap] = _replaced(chunk, gap, stand_in)

    text, point = chunk.encode(errors="replace"), mark.encode() if places else b""
    shape, cells = text.translate(DIGITS_AS_ONES), text.translate(END_AS_COMMA, point)
    if "" not in format.units or shape.translate(None, b"1-\0" + point) or b"1" * SHORT in shape:
        return None
    marks = len(text) - len(cells)
    if places and marks != shape.count(point + b"1" * places + b"\0"):
        return None
    ints = _whole_numbers(b"," + cells[:-1], places)
    if not ints or (places and len(ints) != marks):
        return None
    for rows in others.values():
        for row in rows:
            ints[row] = 0
    return ints, places, others


def _whole_numbers(cells: bytes, places: int) -> list[int]:
    """Read ,1,2,3 with json, which is twice as fast as int(). It refuses the zeros left of 0.05, so those must go."""
    with suppress(ValueError):
        return json.loads(b"[%b]" % cells[1:])  # type: ignore[no-any-return]
    if cells.count(b"-") == cells.count(b",-"):
        for zero in (b",0", b"-0"):
            for _ in range(places):
                cells, before = cells.replace(zero, zero[:1]), cells
                if len(cells) == len(before):
                    break
        with suppress(ValueError):
            return json.loads(b"[%b]" % cells[1:])  # type: ignore[no-any-return]
    return []


def _replaced(chunk: str, cell: str, stand_in: str) -> tuple[str, list[int]]:
    """Return the chunk with a stand-in for each of these cells, and their rows."""
    # Each match uses up the END before the next cell, so of two such cells in a row the second is missed at first.
    marked = (END + chunk).replace(END + cell + END, END + "\1" + END).replace(END + cell + END, END + "\1" + END)
    if "\1" in chunk:
        return chunk, []
    between = marked[1:].split("\1")
    return stand_in.join(between), list(accumulate(piece.count(END) for piece in between[:-1]))


def _by_shape(chunk: str, format: Format) -> Piece:
    shapes = shapes_in(chunk, other_mark(format.decimal or "."))
    distinct = set(shapes)
    simple = {shape: number for shape in distinct if _is_simple(shape) and (number := format.numeral(shape.decode()))}

    # Any other cell is read by itself.
    rest = distinct.difference(simple)
    unusual: Others = {}
    cells = cells_of(chunk) if rest else []
    for row in compress(count(), map(rest.__contains__, shapes)) if rest else ():
        unusual.setdefault(cells[row], []).append(row)
    alone = {cell: number for cell in unusual if (number := format.numeral(cell)) and value_of(number) is not None}

    places = max([0, *(-number.power for number in (*simple.values(), *alone.values()) if number.whole)])
    factors = dict.fromkeys(distinct, 0)
    factors.update((s, (-1 if n.whole < 0 else 1) * 10 ** (places + n.power)) for s, n in simple.items())
    digits = chunk.encode(errors="replace").translate(None, NOT_DIGITS)[:-1].split(b"\0")
    for rows in unusual.values():
        for row in rows:
            digits[row] = b"0"
    ints = list(map(mul, map(int, digits), map(factors.__getitem__, shapes)))
    for cell, number in alone.items():
        for row in unusual.pop(cell):
            ints[row] = number.whole and number.whole * 10 ** (places + number.power)
    return ints, places, unusual


def _is_simple(shape: bytes) -> bool:
    """Tell whether a number of this shape is its digits times a factor: it has no exponent and no colon."""
    has_exponent = b"1e" in shape.lower().replace(b".", b"")
    return b"1" in shape and len(shape) < SHORT and not has_exponent and b":" not in shape
