"""--describe in words and tables: the first rows, each column, and the correlations."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from ..errors import count, listing
from ..exact import figure
from ..reading.columns import Column
from ..reading.formats import NUMBER
from ..reading.table import Table as Rows
from ..stats.describe import KINDS, QUARTILES, Description
from .blocks import Block, Heading, Paragraph, Table, items
from .phrases import LIST_LIMIT, shortened

FIRST_ROWS = 5
MOST_COLUMNS = 100
WIDEST_GRID = 8  # of correlations
HEIGHTS = "_.:oO@"
FIGURES = ("mean", "sd", *QUARTILES)


def description(found: Description) -> list[Block]:
    table, summary = found.table, dict(islice(found.summary.items(), MOST_COLUMNS))
    title = [f"A look at {count(table.n, 'row')} and {count(len(table.columns), 'column')}"]
    if len(summary) < len(table.columns):
        title.append(f"These are the first {MOST_COLUMNS} columns. --json has them all.")
    shown = [table.columns[name] for name in summary]
    blocks: list[Block] = [Paragraph(title, "opening")]
    blocks += [Heading("First rows"), rows_table(table, shown, range(min(FIRST_ROWS, table.n)))]
    blocks += [Heading("Columns"), columns_table(shown)]
    if numbers := [_number_row(name, s) for name, s in summary.items() if "mean" in s]:
        footer = "A histogram has ten equal steps from min to max. _ is no rows, and . : o O @ are more and more."
        blocks += [Heading("Numbers"), Table([["column", *FIGURES, "histogram"], *numbers], footer=footer)]
    if others := [_values(name, s) for name, s in summary.items() if s["known"] and "mean" not in s]:
        blocks += [Heading("Categories and dates"), items(others)]
    if len(found.correlations) > 1:
        blocks += [Heading("Correlations"), _correlations(found)]
    notes = found.notes.sentences(LIST_LIMIT)
    return [*blocks, Heading("Data"), items(notes)] if notes else blocks


def rows_table(table: Rows, columns: list[Column], rows: Sequence[int], corner: str = "") -> Table:
    cells = [[table.where(i), *(shortened(column.shown(i, 15), 20) for column in columns)] for i in rows]
    return Table([[corner, *(shortened(column.name, 24) for column in columns)], *cells])


def columns_table(columns: list[Column]) -> Table:
    rows = [[c.name, KINDS.get(c.kind, c.kind), f"{c.gaps.count(1):,}", _format(c)] for c in columns]
    width = 4 if any(row[3] for row in rows) else 3
    return Table([row[:width] for row in [["column", "kind", "gaps", "format"], *rows]])


def _format(column: Column) -> str:
    format = column.format
    signs = {
        "decimal comma": format.decimal == ",",
        "thousands grouped": format.grouped,
        "K, M, B": format.multiplied,
        format.currency or format.units[0]: format.currency or format.units[0],
    }
    return ", ".join(sign for sign, is_seen in signs.items() if is_seen) if column.kind == NUMBER else format.date_order


def _number_row(name: str, found: dict[str, Any]) -> list[str]:
    """The figures have four digits, or as many more as it takes to tell the ends apart."""
    digits = next((k for k in range(4, 15) if figure(found["min"], k - 1) != figure(found["max"], k - 1)), 4)
    bars = (HEIGHTS[math.ceil((len(HEIGHTS) - 1) * n / max(found["histogram"]))] for n in found["histogram"])
    return [name, *(figure(found[key], 4 if key == "sd" else digits) for key in FIGURES), "".join(bars)]


def _values(name: str, found: dict[str, Any]) -> str:
    if "first" in found:
        return f"{name} runs from {found['first']} to {found['last']}."
    levels = [f"{shortened(level, 30)} ({n:,})" for level, n in found["levels"].items()]
    return f"{name} has {count(len(levels), 'value')}: {listing(levels, LIST_LIMIT)}."


def _correlations(found: Description) -> Table:
    r = found.correlations
    footer = "Near 1 or -1, two columns lie close to a line. Near 0, they may still make a curve."

    def shown(a: str, b: str) -> str:
        return "n/a" if r[a][b] is None else f"{r[a][b]:.2f}"

    def strongest(pairs: Iterator[tuple[str, str]]) -> list[tuple[str, str]]:
        return sorted(pairs, key=lambda pair: -abs(r[pair[0]][pair[1]] or 0))

    if found.target in r:
        rows = [[a, shown(a, b)] for a, b in strongest((name, found.target) for name in r if name != found.target)]
        return Table([["column", f"with {found.target}"], *rows], footer=footer)
    if len(r) > WIDEST_GRID:
        rows = [[f"{a} and {b}", shown(a, b)] for a, b in strongest(combinations(r, 2))[:10]]
        return Table([["pair", "r"], *rows], "The strongest pairs. --target COL gives each column's with COL.", footer)
    rows = [[f"{i}. {a}", *(shown(a, b) for b in r)] for i, a in enumerate(r, 1)]
    return Table([["", *(f"{i + 1}." for i in range(len(r)))], *rows], footer=footer)


def summary_columns(found: Description) -> dict[str, Any]:
    blanks = dict.fromkeys(["kind", "known", "gaps", *FIGURES]) | {"first": "", "last": ""}
    return {"column": list(found.summary), **{k: [s.get(k, blanks[k]) for s in found.summary.values()] for k in blanks}}


def summary_figures(found: Description) -> dict[str, Any]:
    return {"summary": found.summary, "correlations": found.correlations, "notes": found.notes.sentences()}
