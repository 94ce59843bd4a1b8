"""Where does the table start, and what are its columns called?"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, Optional

from .cells import is_blank, is_gap_among_numbers, is_number, is_text, tidy
from .records import Row

SETTING = "title|report|date|exported|created|author|operator|user|device|instrument|station|project|file"
SENTENCE = r"\w (the|of|in|and|for|from|with|by|on|at|is|are|was|were) |[a-z]{4}\.$"
TITLE = r"^\W*[A-Z][a-z]+( [a-z]{3,}){2,}$"  # which is a header only if it stands last
SAMPLE = 30  # rows that show what the body of the table looks like


class Body(NamedTuple):
    """What a row of data looks like."""

    sample: list[Row]
    width: int  # up to the last column that most rows fill
    numeric: list[int]  # the columns that hold numbers, the fullest first
    separator: str

    def under_numbers(self, row: Row) -> list[str]:
        return [row[j] for j in self.numeric if j < len(row)]

    def holds_data(self, row: Row) -> bool:
        cells = self.under_numbers(row)
        return sum(map(is_number, cells)) > sum(map(is_text, cells)) and 2 * len(row) > self.width

    def names_in(self, row: Row) -> int:
        """Count the columns of numbers that a row could be naming. A first column may go without."""
        cells = self.under_numbers(row)
        words = list(filter(is_text, cells))
        if any(map(is_number, cells)):  # beside numbers, <0.5 or 7? is a stray cell and no name
            words = [word for word in words if not re.fullmatch(r"\W*[\d.,]+\S?\s*", word)]
        names = len(words) + self._years_in(row) or (len(cells) if _is_numbered_by_pandas(row) else 0)
        if not cells:  # R's header is one cell short, and may not reach the only column of numbers
            return len(row) < self.width and all(map(is_text, row))
        return names + (names > 0 and 0 in self.numeric and is_blank(row[0]))

    def _years_in(self, row: Row) -> int:
        """Years are names if they stand beside text, and run in a series or have no years below them."""
        numbers = [j for j in sorted(self.numeric) if j < len(row) and is_number(row[j])]
        if all(map(is_number, row)) or not all(re.fullmatch(r"(1[89]|2[01])\d\d", row[j].strip()) for j in numbers):
            return 0
        steps = {int(row[b]) - int(row[a]) for a, b in zip(numbers, numbers[1:])}
        in_series = len(numbers) > 1 and (steps <= {1, 2, 5, 10} or steps <= {-1, -2, -5, -10})
        below = [other[j].strip() for other in self.sample if other is not row for j in numbers]
        like_years = sum(re.fullmatch(r"[12]\d{3}", cell) is not None for cell in below)
        is_unlike_the_data = not like_years or (in_series and (len(numbers) > 2 or 2 * like_years < len(below)))
        return len(numbers) if is_unlike_the_data else 0

    def is_named_by(self, row: Row) -> bool:
        return self.names_in(row) >= len(self.numeric)


def _is_numbered_by_pandas(row: Row) -> bool:
    return len(row) > 2 and [cell.strip() for cell in row] == ["", *map(str, range(len(row) - 1))]


def trimmed(row: Row) -> Row:
    """Return a row without the blank cells at its end."""
    end = len(row)
    while end and is_blank(row[end - 1]):
        end -= 1
    return row[:end]


def is_comment(row: Row) -> bool:
    return (
        row == ["%"] or bool(row) and row[0].lstrip().startswith(("#", "//", "% ")) and not is_gap_among_numbers(row[0])
    )


def is_rule(row: Row) -> bool:
    """Tell whether a row is a drawn line, such as ---,--- or a code fence."""
    text = "".join(row).strip()
    return text.startswith("```") or (not text.strip("-=_+:| ") and any(len(cell.strip()) > 2 for cell in row))


def _is_prose(row: Row) -> bool:
    return any(cell.startswith(" ") for cell in row[1:]) or row[0].endswith(":") or ": " in row[0]


def find_body(rows: list[Row], separator: str) -> Body:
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
    return Body(sample, ends[len(ends) // 2], sorted(numeric, key=lambda j: -numbers[j]), separator)


def find_start(rows: list[Row], body: Body, header: Optional[bool], wanted: Sequence[str]) -> tuple[int, bool]:
    """Return the table's first row, and whether that row is a header."""
    if starts := [i + 1 for i, row in enumerate(rows) if len(row) == 1 and row[0].strip().lower() == "@data"]:
        return min(starts[0], len(rows) - 1), bool(header)  # an ARFF file says where its table starts
    data = list(islice((i for i, row in enumerate(rows) if body.holds_data(row)), SAMPLE))
    full = [i for i, row in enumerate(rows[: data[-1] + 1] if data else rows) if _is_full_width(row, body)]
    if not data or not full:
        uncommented = [i for i in full if not is_comment(rows[i])] or full
        return (uncommented or [next(i for i, row in enumerate(rows) if trimmed(row))])[0], header is not False

    first = next((i for i in data if not is_comment(rows[i])), data[0])
    candidates = [i for i in full if i <= first and body.names_in(rows[i])]
    if body.separator == " " and not header and sum(map(is_comment, rows[:first])) > 1:
        looks = {i: SENTENCE if i == first - 1 else f"{SENTENCE}|{TITLE}" for i in candidates if is_comment(rows[i])}
        candidates = [i for i in candidates if not (i in looks and re.search(looks[i], " ".join(rows[i])))]
    if not any(body.is_named_by(rows[i]) for i in candidates):
        # Settings such as "Samples,100" look like data, but a whole header follows them.
        later = [i for i in full if first < i <= data[len(data) // 2] and body.is_named_by(rows[i])]
        candidates += [i for i in later if len(body.numeric) > 1 or not trimmed(rows[i - 1])]
    if candidates and header is not False:
        return max(candidates, key=lambda i: _merits(rows, i, body, wanted)), True  # of equals, the second gives units
    while first - 1 in full and not is_comment(rows[first - 1]):
        first -= 1
    return first, bool(header)


def _is_full_width(row: Row, body: Body) -> bool:
    """A lone first cell above a wider table is a title, and so is a sentence. A comment must fit exactly."""
    width = len(trimmed(row))
    if is_comment(row) and not body.holds_data(row):
        return body.width <= len(trimmed(header_cells(row, body))) <= len(body.sample[0])
    return width >= min(2, body.width or 1) and not is_rule(row) and not (_is_prose(row) and width < body.width - 1)


def _merits(rows: list[Row], i: int, body: Body, wanted: Sequence[str]) -> tuple[int, ...]:
    """Return what speaks for a row as the header, the weightiest first."""
    row, cells = rows[i], trimmed(rows[i])
    return (
        len({name.casefold() for name in wanted} & {tidy(cell).casefold() for cell in row}),
        body.names_in(row),
        len(cells) <= len(body.sample[0]) or is_comment(row),  # it is no wider than the table
        not is_comment(row),
        not _is_prose(row) and not (0 in body.numeric and re.fullmatch(SETTING, row[0].strip().lower())),
        sum(not body.names_in(above) or any(map(is_number, above)) for above in rows[:i]),  # it is in the last block
        len(cells) == len(set(cells)),
        i if row[0].split()[:1] == ["#"] else 0,  # it is the last of the comments
    )


def header_cells(row: Row, body: Body) -> Row:
    """Return a header's names, without a comment mark. Between spaces, a bracketed unit joins its name."""
    cells = list(row)
    if body.separator == " ":
        cells = cells[1:] if cells[0] in ("#", "//") and len(cells) > 1 else cells
        for j in reversed(range(1, len(cells)) if len(cells) > body.width else ()):
            if cells[j].startswith(("(", "[")):
                cells[j - 1 : j + 1] = [" ".join(cells[j - 1 : j + 1])]
    cells[0] = re.sub(r"^\s*#+\s*(?=\w)(?!of\b)", "", cells[0])
    return cells


def has_row_names(header: Row, rows: list[Row], body: Body) -> bool:
    """R writes a name in front of each row, with no header cell above it."""
    rows = [row for row in rows if len(trimmed(row)) > 1] if len(header) == body.width - 1 else []
    if not rows or any(len(trimmed(row)) != body.width for row in rows):
        return False
    names = [row[0].strip() for row in rows]
    # With commas, other numbers may be half of a cell such as 120,000. Spaces leave no such doubt.
    are_counts = (
        all(map(str.isdigit, names)) if body.separator == " " else names == [str(i + 1) for i in range(len(names))]
    )
    return len(set(names)) == len(names) and (are_counts or not any(map(is_number, names)))
