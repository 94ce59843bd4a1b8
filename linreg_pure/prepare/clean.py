"""Count the gaps, take the columns that the model uses, and drop the rows that cannot be used."""

from collections.abc import Sequence
from typing import Optional

from ..errors import Notes, RegressionError, UsageError, check_size, count, printable, quote, shell_word
from ..exact import Y, picked
from ..reading.cells import is_text
from ..reading.columns import Column, either, rows_marked
from ..reading.formats import EMPTY, LABEL, NUMBER, TIME, Format
from ..reading.levels import named_level, sorted_levels
from ..reading.table import Table
from . import terms
from .choose import Plan, is_nearly_unique
from .evaluate import as_category, check_labels, evaluate, undefined_rows
from .terms import Expression, Formula

# A cleaned table holds the row weights, the clusters and y (under the name Y) as more columns.
# The leading space keeps these names apart from those of a file, which never have one.
ROW_WEIGHT, CLUSTER = " weight", " cluster"
DEFINED_IF = {**dict.fromkeys(["log", "log10", "log2"], "> 0"), "sqrt": ">= 0", "/": "!= 0"}


def count_gaps(table: Table) -> dict[str, int]:
    return {name: column.gaps.count(1) for name, column in table.columns.items()}


def keep_where(table: Table, condition: Optional[str], notes: Notes) -> Table:
    """Keep the rows of which a condition is true. Where a gap leaves it unknown, it is not."""
    if condition is None:
        return table
    from .parser import parse_expression

    expression = parse_expression(condition, table.columns, "--where")
    if not expression.is_condition:
        raise UsageError(f'--where needs a condition such as "age >= 30", and {quote(expression.name)} is not one.')
    lines = Column(terms.LINE, Format(NUMBER), picked(table.places.numbers, table.rows), bytes(table.n))
    with_lines = table._replace(columns={terms.LINE: lines, **table.columns})
    outcome = evaluate(expression, _inputs(with_lines, expression, notes), table.n)
    kept = [row for row, true in enumerate(outcome.numbers.ints) if true and not outcome.unknown[row]]
    if not kept:
        raise RegressionError(f"No row meets --where {quote(condition)}.")
    unknown = f"A gap left it unknown in {outcome.unknown.count(1):,}." if 1 in outcome.unknown else ""
    notes.add(f"Kept the {len(kept):,} of {count(table.n, 'row')} where {condition.strip()}", advice=unknown)
    return table.take(kept)


def _inputs(table: Table, expression: Expression, notes: Notes) -> dict[str, Column]:
    columns = {x: table.usable(x, NUMBER if table.columns[x].kind == TIME else "") for x in expression.columns}
    columns.update((name, table.usable(name, LABEL)) for name in list(columns) if columns[name].kind in (TIME, EMPTY))
    check_labels(expression, columns)
    for column in columns.values():
        notes.extend(column.notes)
    return columns


def select_columns(table: Table, plan: Plan, notes: Notes) -> Table:
    """Return the table with only the columns that the plan uses, each as numbers or as labels."""
    formula = plan.formula
    used = {name: _predictor(table, name, name in formula.references) for name in formula.predictors}
    if any(part.is_condition for part in formula.target.parts()):
        used |= _inputs(table, formula.target, notes)
    else:
        used.update((name, _numerical(table, name, "The target")) for name in formula.target.columns)
    for factor in formula.factors:
        check_labels(factor, used)
    for factor in formula.derived_categories:
        _column_of(factor, table._replace(columns=used))  # refuses an undefined value
        used[factor.name] = as_category(factor, used, table.n)
    for factor in formula.factors:
        if factor.name in used and used[factor.name].kind == LABEL:
            column = used[factor.name] if factor.arguments else _with_ticks(used[factor.name])
            used[factor.name] = _with_levels(column, formula.references.get(factor.name))
    for column in used.values():
        notes.extend(column.notes)
    if plan.row_weight:
        inputs = table._replace(columns=_inputs(table, plan.row_weight, notes))
        used = {**inputs.columns, **used, ROW_WEIGHT: _column_of(plan.row_weight, inputs)}
    if plan.cluster:
        used[CLUSTER] = table.usable(plan.cluster, LABEL)
    return table._replace(columns=used, cells={})


def _with_ticks(column: Column) -> Column:
    """Beside a single label, as in a column of ticks, a gap can only be the other level."""
    if 1 not in column.gaps or len(set(column.each_known())) != 1:
        return column
    blank = column.values[column.gaps.index(1)]
    labels = [blank if gap else label for label, gap in zip(column.values, column.gaps)]
    column = column._replace(values=labels, gaps=bytes(len(labels)))
    return column.noting("Took a gap for the other level of a category that has only one label", [column.name])


def _with_levels(column: Column, reference: Optional[str]) -> Column:
    """Settle the order of a category's levels, once for every fit."""
    check_size(len(set(column.values)) - 1)
    first = [] if reference is None else [named_level(reference, column)]
    return column._replace(levels=list(dict.fromkeys(first + sorted_levels(column))))


def _predictor(table: Table, name: str, as_labels: bool) -> Column:
    kind = table.columns[name].kind
    if as_labels and kind != EMPTY:
        return table.usable(name, LABEL)
    if kind == LABEL:  # if 0100, 0200, ... hardly repeat, they are numbers after all
        return table.usable(name, NUMBER if is_nearly_unique(table.columns[name]) else LABEL)
    return _numerical(table, name, "The column")


def _numerical(table: Table, name: str, role: str) -> Column:
    column = table.usable(name, NUMBER)
    if column.kind == EMPTY:
        raise RegressionError(f"{role} {quote(name)} is empty.")
    if column.kind in (LABEL, TIME):
        row = next((i for i, label in enumerate(column.values) if not column.gaps[i] and is_text(label)), 0)
        advice = "" if all(map(is_text, column.known()[:100])) else " If that means a gap, add it with --na."
        advice = " Write times as 16:45:00, without am, pm or a zone." if column.kind == TIME and not advice else advice
        if role == "The target" and len(set(column.known())) == 2:
            share = f"{terms.column(name).quoted().name} == {terms.in_quotes(column.values[row])} ~ ."
            advice = f" For the share of that, add --formula {shell_word(share)}"
        found = f"{table.where(row)} has {quote(column.values[row])}"
        raise RegressionError(f"{role} {quote(name)} must hold numbers, but {found}.{advice}")
    return column


def _column_of(expression: Expression, table: Table) -> Column:
    outcome = evaluate(expression, table.columns, table.n)
    require_defined(expression, undefined_rows(expression, outcome, table.columns), table)
    format = Format(NUMBER) if expression.arguments else table.columns[expression.text].format
    return Column(expression.name, format, outcome.numbers.ints, outcome.unknown, outcome.numbers.unit)


def require_defined(expression: Expression, undefined: Sequence[int], table: Table) -> None:
    if not undefined:
        return
    row, name = undefined[0], terms.column(expression.columns[-1]).quoted().name
    values = ", ".join(f"{name} is {table.columns[name].shown(row)}" for name in expression.columns)
    *others, last = expression.arguments
    is_simple = last.operation == "column" and not any(other.columns for other in others)  # as log(x) and 1/x are
    test = DEFINED_IF.get(expression.operation) if is_simple else None
    advice = f"--where {shell_word(f'{name} {test}')}" if test else "--where"
    fault = f"{quote(expression.name)} is undefined on {table.where(row)}, where {values}"
    raise RegressionError(f"{fault}. Leave such rows out with {advice}.")


def drop_unusable(table: Table, plan: Plan, policy: str, notes: Notes) -> Table:
    """Drop the rows that no fit can use: those that lack the target, a weight or a cluster. Then add y."""
    formula = plan.formula
    if plan.row_weight:
        given = table.columns[ROW_WEIGHT]
        unweighted = [row for row, (value, gap) in enumerate(zip(given.values, given.gaps)) if gap or not value]
        table = _dropped(table, unweighted, "with a weight of zero, or none", notes)
        if negative := [row for row, weight in enumerate(table.columns[ROW_WEIGHT].values) if weight < 0]:
            raise RegressionError(f"The weight in {quote(given.name)} is negative on {table.where(negative[0])}.")
    target = " or ".join(gappiest(table, formula.target.columns))
    table = _dropped(table, rows_with_gaps(table, formula.target.columns), f"with no {target}, the target", notes)
    if plan.cluster:
        table = _dropped(table, rows_with_gaps(table, [CLUSTER]), f"with no {plan.cluster}, the cluster", notes)

    if policy == "drop":
        table = _dropped(table, rows_with_gaps(table, formula.predictors), "with a gap", notes)
    return table._replace(columns={**table.columns, Y: _column_of(formula.target, table)})


def rows_lacking_a_category(table: Table, formula: Formula, notes: Notes) -> list[int]:
    """Return the rows to drop before filling. If they are over a tenth, they stay, and a gap is a level of its own."""
    labelled = [name for name in (*formula.predictors, *formula.references) if name in table.columns]
    gappy = gappiest(table, [name for name in dict.fromkeys(labelled) if table.columns[name].kind == LABEL])
    # A gap can be a level only of a plain category: there is no such month, and no answer to a comparison.
    plain = [name for name in gappy if terms.column(name) in formula.factors]
    if 10 * len(rows_with_gaps(table, plain)) > table.n:
        notes.add("Dropping the rows that lack a category would cost over 10%, so a gap is its own level in", plain)
        gappy = [name for name in gappy if name not in plain]
    rows = rows_with_gaps(table, gappy)
    notes.add(f"Dropped {count(len(rows), 'row')} with no {' or '.join(gappy)}", map(table.where, rows))
    return rows


def gappiest(table: Table, names: Sequence[str]) -> list[str]:
    """Return those of these columns that have gaps, the one with the most first."""
    gaps = count_gaps(table)
    return sorted((name for name in names if gaps[name]), key=lambda name: -gaps[name])


def has_gaps(table: Table, formula: Formula) -> bool:
    return any(1 in table.columns[name].gaps for name in formula.predictors)


def rows_with_gaps(table: Table, names: Sequence[str]) -> list[int]:
    return rows_marked(either([table.columns[name].gaps for name in names], table.n))


def _dropped(table: Table, rows: list[int], which: str, notes: Notes) -> Table:
    if len(rows) == table.n:
        raise RegressionError(f"No rows are left after dropping those {printable(which)}.")
    notes.add(f"Dropped {count(len(rows), 'row')} {which}", map(table.where, rows))
    return table.without(rows)
