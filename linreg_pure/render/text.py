"""Blocks as text, in 80 columns. A chart is the textbook's plot, with round ticks and darker marks for crowds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Optional

from ..errors import printable
from ..report.blocks import GLUE, Bars, Block, Chart, Heading, Paragraph, Series, Table, Working, unbroken
from ..report.phrases import shortened
from ..textbook.plot import Grid, dots_along, framed, nearest
from .axis import LONGEST_LABEL, labelled_axis

WIDTH = 80
BAR = 10
INDENT = "  "
# For each role of a paragraph: what stands before a line, and before the rest of it when it wraps.
PREFIXES = {"": (INDENT, INDENT), "opening": ("", ""), "equation": (INDENT, 3 * INDENT), "items": ("  - ", 2 * INDENT)}
COLUMNS = 64
DENSITY = "oO8@"  # from the emptiest cells to the fullest
SERIES = "ox*=%#"
LINES = ".-~:',"


def render(blocks: Iterable[Block]) -> str:
    text = ""
    for block in blocks:
        if shown := _block(block):
            text += shown + ("\n" if isinstance(block, Heading) else "\n\n")
    return text.rstrip("\n")


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        title = printable(block.text)
        title = title[: _cut(title, WIDTH)]
        return f"{title}\n{'-' * width(title)}"
    if isinstance(block, Paragraph):
        first, rest = PREFIXES[block.role]
        lines = []
        for line, command in zip_longest(block.lines, block.commands):
            more = INDENT if line.startswith(" ") else ""
            lines.append(wrapped(line.lstrip(), first + more, rest + more))
            if command:
                lines.append(f"{rest}Try {printable(command)}")
        return "\n".join(lines)
    if isinstance(block, Table):
        caption, footer = (wrapped(text, INDENT) if text else "" for text in (block.caption, block.footer))
        return "\n".join(filter(None, [caption, table(block.rows, INDENT if block.has_header else 2 * INDENT), footer]))
    if isinstance(block, Working):
        return "\n".join(map(chain, block.chains))
    return plot(block) if isinstance(block, Chart) else bars(block)


def bars(block: Bars) -> str:
    names = [shortened(printable(name), 20) for name, *_ in block.rows]
    room, figures = max(map(width, names)), max(len(figure) for _, _, figure, _ in block.rows)
    lines = [wrapped(block.caption, INDENT)]
    for name, (_, length, figure, remark) in zip(names, block.rows):
        start = f"    {name}{' ' * (room - width(name))}  {'#' * round(BAR * length):{BAR}} {figure:>{figures}}  "
        lines.append(wrapped(remark, start, " " * min(width(start), WIDTH // 2)))
    return "\n".join([*lines, wrapped(block.footer, 2 * INDENT)]).rstrip()


def chain(stages: Sequence[str]) -> str:
    """Return a = b = c on one line, or else with each stage on its own."""
    line = " = ".join(stages)
    if len(INDENT + line) <= WIDTH:
        return wrapped(line, INDENT)
    name = printable(stages[0])
    under = " " * (len(name) + 3) + "= "
    return "\n".join(wrapped(stage, under if i else f"  {name} = ") for i, stage in enumerate(stages[1:]))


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


def wrapped(text: str, first: str = "", rest: Optional[str] = None) -> str:
    """Return text wrapped to the page, with a prefix on its first line and an indent on the others."""
    rest = " " * len(first) if rest is None else rest
    lines, line, fresh = [], first, True
    for word in text.split(" "):
        word = printable(word.replace(GLUE, " "))
        if not fresh and width(line) + 1 + width(word) > WIDTH:
            lines.append(line.rstrip())
            line, fresh = rest, True
        line += word if fresh else " " + word
        fresh = False
        while len(line) > WIDTH or width(line) > WIDTH:
            size = _cut(line, WIDTH)
            lines.append(line[:size])
            line = rest + line[size:]
    return "\n".join([*lines, line])


def table(rows: Sequence[Sequence[str]], indent: str) -> str:
    """Align rows whose first cell is a name. A long name gets its own line, and a wide table is continued below."""
    rows = [[printable(cell) for cell in row] for row in rows]
    sizes = [max(map(width, column)) for column in zip(*rows)]
    room = WIDTH - len(indent)
    fitting = 1 + sum(min(sizes[0], 11) + sum(sizes[1 : k + 1]) + 2 * k <= room for k in range(1, len(sizes)))
    if 1 < fitting < len(sizes):
        cut = rows[0].index("|", 2) if "|" in rows[0][2:fitting] else fitting  # [A | B] breaks at its bar
        return table([row[:cut] for row in rows], indent) + "\n\n" + table([[r[0], *r[cut:]] for r in rows], indent)
    names = min(sizes[0], room - sum(sizes[1:]) - 2 * len(sizes[1:]))
    lines = []
    for name, *cells in rows:
        if width(name) > names:
            lines.append(wrapped(name, indent))
            name = ""
        padded = (" " * (size + 2 - width(cell)) + cell for size, cell in zip(sizes[1:], cells))
        lines.append((indent + name + " " * (names - width(name)) + "".join(padded)).rstrip())
    return "\n".join(lines)


def plot(chart: Chart) -> str:
    """Return the title, the name of the y axis, the picture, the name of the x axis, and the legend."""
    across, x_labels, x_name = labelled_axis(chart.x, COLUMNS - (6 if chart.y.levels else 0), LONGEST_LABEL + 1)
    up, y_labels, y_name = labelled_axis(chart.y, 14 if chart.is_small else 17, spacing=2)

    def places(series: Series) -> list[tuple[float, float]]:
        return list(zip(across.places(series.x), up.places(series.y)))

    counts = [Counter(zip(across.cells(series.x), up.cells(series.y))) for series in chart.points]
    grid, legend = _by_density(counts[0]) if len(counts) == 1 else _by_series(counts, chart)
    # A few points would be lost beside a solid line.
    step = 1 if chart.curves[1:] else 2 if len(grid) > COLUMNS // 2 else 3
    marks = dict(zip(dict.fromkeys(curve.name for curve in chart.curves), "-" if chart.y.levels else LINES))
    for curve in chart.curves:
        grid = dict.fromkeys(dots_along(places(curve), step), marks[curve.name]) | grid
    for name, mark in marks.items():
        legend[name] = f"{legend.get(name, '')} {mark}".lstrip()
    if chart.means:
        grid.update(((nearest(x), nearest(y)), "M") for x, y in places(chart.means))
        legend[chart.means.name] = "M"

    x_ticks = {nearest(across.place(value)): label for value, label in x_labels.items()}
    y_ticks = {nearest(up.place(value)): label for value, label in y_labels.items()}
    picture = framed(grid, across.length, up.length, x_ticks, y_ticks)
    indent = " " * max(0, min(len(picture[-2]) - (across.length + len(x_name) + 1) // 2, 40))
    entries = (unbroken(f"{mark} {shortened(name, 24)}") for name, mark in legend.items())
    lines = [wrapped(y_name, INDENT), *picture, wrapped(x_name, indent), wrapped("   ".join(entries), INDENT)]
    return "\n".join(map(str.rstrip, [wrapped(chart.title), *lines] if chart.title else lines))


def _by_density(times: Counter[tuple[int, int]]) -> tuple[Grid, dict[str, str]]:
    """The most points that each mark stands for grow by a constant factor, as 1, 10, 100 and 1000 do."""
    limits = sorted({round(max(times.values()) ** (k / (len(DENSITY) - 1))) for k in range(len(DENSITY))})
    labels = [f"{low + 1}-{high}" if high > low + 1 else str(high) for low, high in zip([0, *limits], limits)]
    labels[-1] += " points" if len(limits) > 1 else " point"
    return {cell: DENSITY[bisect_left(limits, n)] for cell, n in times.items()}, dict(zip(labels, DENSITY))


def _by_series(counts: list[Counter[tuple[int, int]]], chart: Chart) -> tuple[Grid, dict[str, str]]:
    """A cell shows the series that has the most points in it."""
    entries = sorted((n, cell, mark) for times, mark in zip(counts, SERIES) for cell, n in times.items())
    legend = {series.name: mark for mark, series in zip(SERIES, chart.points)}
    return {cell: mark for _, cell, mark in entries}, legend
