"""--describe: each column as it was read, and how the numbers go together. Nothing is fitted."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, Optional

from ..errors import Notes, RegressionError
from ..exact import Design, Sample, Scaled, block_of, block_of_ones, picker, root, to_float
from ..prepare.choose import Choices, reason_to_skip
from ..reading import dates
from ..reading.columns import Column, read_column
from ..reading.formats import DATE, LABEL, NUMBER, Format
from ..reading.table import Table, find, find_all
from ..textbook.matrix import dot

DOUBTFUL = "doubtful"
KINDS = {NUMBER: "numerical", LABEL: "categorical"}
QUARTILES = ("min", "q1", "median", "q3", "max")
BINS = 10
MOST_CORRELATED = 200  # columns


class Description(NamedTuple):
    table: Table
    summary: dict[str, dict[str, Any]]
    correlations: dict[str, dict[str, Optional[float]]]
    target: Optional[str]
    notes: Notes


def describe(table: Table, choices: Choices, notes: Notes) -> Description:
    features, ignored = find_all(choices.features, table.columns), find_all(choices.ignore, table.columns)
    categorical = find_all(choices.categorical, table.columns)
    target = choices.target and find(choices.target, table.columns)
    names = [name for name in table.columns if name == target or (name in (features or [name]) and name not in ignored)]
    columns = {name: _as_read(table, name, LABEL if name in categorical else "", notes) for name in names}
    skips = {name: reason_to_skip(table, name) for name in names if name not in (target, *features, *categorical)}
    notes.add("Beside other predictors, a fit skips", [f"{name} ({s.reason})" for name, s in skips.items() if s])

    numbers = sorted((name for name in names if columns[name].kind == NUMBER), key=lambda name: name != target)
    if len(numbers) > MOST_CORRELATED:
        notes.add(f"Correlated only the first {MOST_CORRELATED} numerical columns", advice="--features chooses others.")
    found = correlations([columns[name] for name in numbers[:MOST_CORRELATED]]) if numbers else {}
    summary = {name: summary_of(column) for name, column in columns.items()}
    return Description(table._replace(columns=columns), summary, found, target, notes)


def _as_read(table: Table, name: str, kind: str, notes: Notes) -> Column:
    """Return a column as a fit would take it. If that raises a question, note it, and return the bare cells."""
    try:
        column = table.usable(name, kind)
    except RegressionError as question:
        notes.add(str(question).removesuffix("."))
        return read_column(name, table.cells[name], Format(LABEL)).take(table.rows)._replace(format=Format(DOUBTFUL))
    notes.extend(column.notes)
    return column


def summary_of(column: Column) -> dict[str, Any]:
    n = column.gaps.count(0)
    found = {"kind": KINDS.get(column.kind, column.kind), "known": n, "gaps": len(column.gaps) - n}
    if column.kind not in (NUMBER, DATE) or not n:
        return {**found, "levels": dict(Counter(column.each_known()).most_common())}
    known = Scaled(column.known(), column.unit)
    ordered = Scaled(sorted(known.ints), known.unit)
    if column.kind == DATE:
        return {**found, "first": dates.shown(ordered.at(0)), "last": dates.shown(ordered.at(-1))}
    return {
        **found,
        "mean": to_float(known.total() / n),
        "sd": to_float(root(known.variation() / (n - 1))) if n > 1 else None,
        **{name: to_float(_quantile(ordered, Fraction(k, 4))) for k, name in enumerate(QUARTILES)},
        "histogram": _histogram(ordered.ints),
    }


def _quantile(ordered: Scaled, share: Fraction) -> Fraction:
    """Return the value that stands a share of the way along, between its two neighbours. This is R's default."""
    below, rest = divmod(share * (len(ordered.ints) - 1), 1)
    return ordered.at(below) + rest * (ordered.at(below + bool(rest)) - ordered.at(below))


def _histogram(ordered: Sequence[int]) -> list[int]:
    """Return the count in each of ten equal steps from the least value to the greatest."""
    low, width = ordered[0], Fraction(ordered[-1] - ordered[0], BINS)
    edges = [*(bisect_left(ordered, low + k * width) for k in range(BINS)), len(ordered)]
    return [end - start for start, end in zip(edges, edges[1:])]


def correlations(columns: list[Column]) -> dict[str, dict[str, Optional[float]]]:
    """Return r for each pair, on the rows that have both. A gap holds 0, so it adds nothing to their products."""
    *blocks, last = (block_of(str(j), column.numbers) for j, column in enumerate(columns))
    sums = Sample(Design([block_of_ones(len(last.values)), *blocks]), last.numbers).products().ints
    in_gaps = [picker(column.gap_rows()) for column in columns]

    def total_and_spread(i: int, j: int, n: int) -> tuple[int, int]:
        """Return the sum of column i, and n times its variation, without the rows where column j has a gap."""
        lost = in_gaps[j](columns[i].values)
        total = sums[0][i + 1] - sum(lost)
        return total, n * (sums[i + 1][i + 1] - dot(lost, lost)) - total * total

    found: dict[str, dict[str, Optional[float]]] = {column.name: {} for column in columns}
    for (i, a), (j, b) in combinations_with_replacement(enumerate(columns), 2):
        n = a.gaps.count(0) - in_gaps[j](a.gaps).count(0)
        (a_total, a_spread), (b_total, b_spread) = total_and_spread(i, j, n), total_and_spread(j, i, n)
        together, spreads = n * sums[i + 1][j + 1] - a_total * b_total, a_spread * b_spread
        found[a.name][b.name] = found[b.name][a.name] = float(together / root(spreads)) if spreads else None
    return found
