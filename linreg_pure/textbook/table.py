"""Load a tidy CSV file: a row of names, commas between the cells, and the target in the last column."""

import csv
import re
from fractions import Fraction
from itertools import islice
from typing import Any

from .errors import RegressionError
from .matrix import Matrix, transpose

GAPS = {"", "na", "n/a", "nan", "null", "?"}
NUMBER = r"[-+]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d\d?)?"
MOST_ROWS = 25_000  # fractions are exact, but slow


def load_table(path: str) -> tuple[list[str], Matrix]:
    """Return the names of the columns, and the rows under them."""
    with open(path, newline="", encoding="utf-8-sig") as file:
        lines = list(islice(filter(None, csv.reader(file)), MOST_ROWS + 2))
    if len(lines) > MOST_ROWS + 1:
        raise RegressionError(f"The file has over {MOST_ROWS:,} rows, which is too many for fractions.")
    if len(lines) < 2 or len(lines[0]) < 2 or any(len(line) != len(lines[0]) for line in lines):
        raise RegressionError("The file is not rows of two or more cells with commas between them, all of one length.")
    names, *rows = ([read_cell(text) for text in line] for line in lines)
    check_tidy(names, rows)
    return names, rows


def read_cell(text: str) -> Any:
    """Return a cell as None for a gap, as an exact number, or else as a label.

    >>> read_cell("NA"), read_cell("2.5"), read_cell(" north")
    (None, Fraction(5, 2), 'north')
    """
    text = text.strip()
    if text.lower() in GAPS:
        return None
    return Fraction(text) if re.fullmatch(NUMBER, text) else text


def check_tidy(names: list[Any], rows: Matrix) -> None:
    if not all(isinstance(name, str) for name in names):
        raise RegressionError("The first row does not give each column a name.")
    for name, column in zip(names, transpose(rows)):
        known = [cell for cell in column if cell is not None]
        labels = [cell for cell in known if isinstance(cell, str)]
        if not known or 0 < len(labels) < len(known) or not "".join([name, *labels]).isprintable():
            raise RegressionError(f"The column {name!r} holds neither plain numbers alone nor plain labels alone.")
    if any(isinstance(row[-1], str) for row in rows):
        raise RegressionError(f"The last column, {names[-1]!r}, is the target, so it must hold numbers.")
