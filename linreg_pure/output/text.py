"""Figures, paragraphs and tables, in 80 columns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..errors import printable

WIDTH = 80
GLUE = "\ue000"  # stands for a space at which a line should not break


def figure(value: float | None, digits: int = 6) -> str:
    """Return a number to so many significant digits, without an exponent where that is easier to read.

    >>> figure(25792.2002), figure(12345678.9), figure(0.000012345678), figure(None)
    ('25792.2', '12345679', '1.23457e-05', 'n/a')
    """
    if value is None:
        return "n/a"
    return f"{value:.0f}" if 10**digits - 1 < abs(value) < 1e10 else f"{value:.{digits}g}"


def share(value: float | None) -> str:
    """Return an R^2, with enough digits that only a perfect fit shows as 1.

    >>> share(0.95695), share(0.9999991)
    ('0.9569', '0.999999')
    """
    return next((text for digits in range(4, 17) if (text := figure(value, digits)) != "1"), "1")


def p_value(p: float | None) -> str:
    return "<1e-300" if p is not None and p < 1e-300 else figure(p, 3 if p and p >= 0.001 else 2)


def p_clause(p: float | None) -> str:
    """Return a p-value as it stands in a sentence.

    >>> p_clause(0.0312), p_clause(0.0)
    ('p = 0.0312', 'p < 1e-300')
    """
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def width(text: str) -> int:
    """Return the columns that text takes on a terminal: two for a Chinese character, none for an accent."""
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    return sum(0 if category(c) in ("Mn", "Me") else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _cut(text: str, room: int) -> int:
    """Return how many characters of text fit in so many columns."""
    size = min(room, len(text))
    while width(text[:size]) > room:
        size -= 1
    return size


def shortened(text: str, room: int) -> str:
    """Return a user's text made safe to print, without its middle if it is too long."""
    text = printable(text)
    if width(text) <= room:
        return text
    end = _cut(text[::-1], (room - 2) // 2)
    return text[: _cut(text, (room - 1) // 2)] + ".." + text[len(text) - end :]


def unbroken(text: str) -> str:
    return text.replace(" ", GLUE)


def paragraph(text: str, first: str = "", rest: str | None = None) -> str:
    """Return text wrapped to the page, with a prefix on its first line and an indent on the others."""
    rest = " " * len(first) if rest is None else rest
    lines, line, fresh = [], first, True
    for word in text.split(" "):
        word = printable(word.replace(GLUE, " "))
        if not fresh and width(line) + 1 + width(word) > WIDTH:
            lines.append(line)
            line, fresh = rest, True
        line += word if fresh else " " + word
        fresh = False
        while len(line) > WIDTH or width(line) > WIDTH:
            size = _cut(line, WIDTH)
            lines.append(line[:size])
            line = rest + line[size:]
    return "\n".join([*lines, line])


def heading(title: str) -> str:
    title = shortened(title, WIDTH)
    return f"{title}\n{'-' * width(title)}"


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> str:
    """Align rows whose first cell is a name. A long name gets its own line, and a wide table is continued below.

    >>> print(table([["", "n"], ["train", "18"]], indent=""))
            n
    train  18
    """
    rows = [[printable(cell) for cell in row] for row in rows]
    sizes = [max(map(width, column)) for column in zip(*rows)]
    room = WIDTH - len(indent)
    fitting = 1 + sum(min(sizes[0], 11) + sum(sizes[1 : k + 1]) + 2 * k <= room for k in range(1, len(sizes)))
    if 1 < fitting < len(sizes):
        return sections(
            [table([row[:fitting] for row in rows], indent), table([[r[0], *r[fitting:]] for r in rows], indent)]
        )
    names = min(sizes[0], room - sum(sizes[1:]) - 2 * len(sizes[1:]))
    lines = []
    for name, *cells in rows:
        if width(name) > names:
            lines.append(paragraph(name, indent))
            name = ""
        padded = (" " * (size + 2 - width(cell)) + cell for size, cell in zip(sizes[1:], cells))
        lines.append((indent + name + " " * (names - width(name)) + "".join(padded)).rstrip())
    return "\n".join(lines)


def sections(parts: Iterable[str]) -> str:
    """Join the parts that are not empty, with a blank line between them."""
    return "\n\n".join(filter(None, parts))
