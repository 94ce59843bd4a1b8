"""Where does the table start, and what are its columns called?"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from .cells import is_blank, is_gap_among_numbers, is_number, is_text
from .records import Row

SETTING = "title|report|date|exported|created|author|operator|user|device|instrument|station|project|file"
SAMPLE = 30  # rows that show what the body of the table looks like


class Body(NamedTuple):
    """What a row of data looks like."""

    sample: list[Row]
    width: int  # up to the last column that most rows fill
    numeric: list[int]  # the columns that hold numbers, the fullest first

    def under_numbers(self, row: Row) -> list[str]:
        return [row[j] for j in self.numeric if j < len(row)]

    def holds_data(self, row: Row) -> bool:
        cells = self.under_numbers(row)
        return sum(map(is_number, cells)) > sum(map(is_text, cells)) and 2 * len(row) > self.width


def trimmed(row: Row) -> Row:
    """Return a row without the blank cells at its end."""
    end = len(row)
    while end and is_blank(row[end - 1]):
        end -= 1
    return row[:end]


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].lstrip().startswith(("#", "//")) and not is_gap_among_numbers(row[0])


def is_rule(row: Row) -> bool:
    """Tell whether a row is a drawn line, such as ---,--- or a code fence."""
    text = "".join(row).strip()
    return text.startswith("```") or (not text.strip("-=_+:| ") and any(len(cell.strip()) > 2 for cell in row))


def find_body(rows: list[Row]) -> Body:
    """Judge by the last rows of the first batch that hold numbers: titles do not reach so far."""
    filled = [row for row in rows[-10 * SAMPLE :] if any(row)] or rows
    sample = [row for row in filled[-2 * SAMPLE :] if any(map(is_number, row))] or filled
    widths = Counter(map(len, sample))
    length = max(widths, key=lambda w: (widths[w], w))
    sample = [row for row in sample if len(row) == length][-SAMPLE:]
    columns = list(zip(*sample))
    numbers = [sum(map(is_number, column)) for column in columns]
    numeric = [j for j, column in enumerate(columns) if numbers[j] and numbers[j] >= sum(map(is_text, column))]
    ends = sorted(len(trimmed(row)) for row in sample)
    return Body(sample, ends[len(ends) // 2], sorted(numeric, key=lambda j: -numbers[j]))


def find_start(rows: list[Row], body: Body, header: bool | None) -> tuple[int, bool]:
    """Return the table's first row, and whether that row is a header."""
    data: list[int] = []
    for i, row in enumerate(rows):
        if body.holds_data(row) and len(data) < SAMPLE:
            data.append(i)
        elif len(data) == SAMPLE:
            break
    full = [i for i, row in enumerate(rows[: data[-1] + 1] if data else rows) if _is_full_width(row, body)]
    if not data or not full:
        plain_rows = [i for i in full if not is_comment(rows[i])] or full
        return (plain_rows or [next(i for i, row in enumerate(rows) if trimmed(row))])[0], header is not False

    first = next((i for i in data if not is_comment(rows[i])), data[0])
    if header is not False:
        candidates = [i for i in full if i <= first and _names_over_numbers(rows[i], body)]
        if not any(_covers_numbers(rows[i], body) for i in candidates):
            # Settings such as "Samples,100" look like data, but a whole header follows them.
            later = [i for i in full if first < i <= data[len(data) // 2] and _covers_numbers(rows[i], body)]
            candidates += [i for i in later if len(body.numeric) > 1 or not trimmed(rows[i - 1])]
        if candidates:
            return max(candidates, key=lambda i: _likelihood(rows, i, body)), True
    while first - 1 in full and not is_comment(rows[first - 1]):
        first -= 1
    return first, bool(header)


def _is_full_width(row: Row, body: Body) -> bool:
    """A lone first cell above a wider table is a title, and so is a sentence with a comma in it."""
    width = len(trimmed(row))
    return width >= min(2, body.width or 1) and not is_rule(row) and not (_is_prose(row) and width < body.width - 1)


def _is_prose(row: Row) -> bool:
    return any(cell.startswith(" ") for cell in row[1:]) or row[0].endswith(":") or ": " in row[0]


def _names_over_numbers(row: Row, body: Body) -> int:
    """Count the cells that stand above numbers and are text, or are years above other numbers."""
    above = [j for j in body.numeric if j < len(row)]
    words = [row[j] for j in above if is_text(row[j])]
    if any(is_number(row[j]) for j in above):  # beside numbers, <0.5 or 7? is a stray cell and no name
        words = [word for word in words if not re.fullmatch(r"\W*[\d.,]+\S?\s*", word)]
    names = len(words)
    if len(row) > 2 and [cell.strip() for cell in row] == ["", *map(str, range(len(row) - 1))]:
        return len(above)  # how pandas writes a table without names
    years = [j for j in above if re.fullmatch(r"(1[89]|2[01])\d\d", row[j].strip())]
    if years and len(years) == sum(is_number(row[j]) for j in above) and not all(map(is_number, row)):
        values = [int(row[j]) for j in sorted(years)]
        steps = {b - a for a, b in zip(values, values[1:])}
        in_series = len(years) > 2 and (steps <= {1, 2, 5, 10} or steps <= {-1, -2, -5, -10})
        below = [other[j].strip() for other in body.sample if other is not row for j in years]
        if in_series or not any(re.fullmatch(r"[12]\d{3}", cell) for cell in below):
            names += len(years)
    return names or (len(row) < body.width and not above and all(map(is_text, row)))


def _covers_numbers(row: Row, body: Body) -> bool:
    return _names_over_numbers(row, body) >= len(body.numeric) - (0 in body.numeric and is_blank(row[0]))


def _likelihood(rows: list[Row], i: int, body: Body) -> tuple[int, ...]:
    """Rank the lines that could be the header. Of two equals the first wins: the second gives units."""
    row = rows[i]
    cells = [cell for cell in trimmed(row) if cell != "#"]
    # A row that is no row of names ends a block of titles, and the block nearest the data wins.
    breaks_above = sum(not _names_over_numbers(above, body) or any(map(is_number, above)) for above in rows[:i])
    return (
        _names_over_numbers(row, body) + (0 in body.numeric and is_blank(row[0])),
        len(cells) <= len(body.sample[0]),
        not is_comment(row),
        not _is_prose(row) and not (0 in body.numeric and re.fullmatch(SETTING, row[0].strip().lower())),
        breaks_above,
        len(cells) == len(set(cells)),
        i if is_comment(row) else -i,
    )


def header_cells(row: Row, body: Body, separator: str) -> Row:
    """Return a header's names, without a comment mark. Between spaces, a bracketed unit joins its name."""
    cells = list(row)
    if separator == " " and len(cells) > body.width:
        cells = cells[cells[0] == "#" :]
        for j in reversed(range(1, len(cells))):
            if cells[j].startswith(("(", "[")):
                cells[j - 1 : j + 1] = [" ".join(cells[j - 1 : j + 1])]
    cells[0] = re.sub(r"^\s*#+\s*(?=\w)(?!of\b)", "", cells[0])
    return cells


def has_row_names(header: Row, rows: list[Row], body: Body, separator: str) -> bool:
    """R writes a name in front of each row, with no header cell above it."""
    rows = [row for row in rows if len(trimmed(row)) > 1]
    if len(header) != body.width - 1 or any(len(trimmed(row)) != body.width for row in rows):
        return False
    names = [row[0].strip() for row in rows]
    # With commas, other numbers may be half of a cell such as 120,000. Spaces leave no such doubt.
    are_counts = all(map(str.isdigit, names)) if separator == " " else names == [str(i + 1) for i in range(len(names))]
    return len(set(names)) == len(names) and (are_counts or not any(map(is_number, names)))
