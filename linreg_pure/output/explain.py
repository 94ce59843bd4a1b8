"""--explain: the calculation, step by step. The figures come from the textbook's functions, as exact fractions."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from ..errors import count, listing
from ..exact.scaled import ends
from ..holdout import Holdout
from ..reading.columns import LABEL, NUMBER, Column
from .explain_line import line_steps
from .explain_matrix import matrix_steps
from .text import heading, paragraph, sections, shortened, table
from .working import elided, operand, outcome, show, worked

if TYPE_CHECKING:
    from ..result import Result, Steps

Step = tuple[str, list[str]]  # a title, and the paragraphs under it


def explain(result: Result) -> str:
    steps = result.steps
    recipe = line_steps(result, steps.fit.line) if steps.fit.line else matrix_steps(result)
    every = [_first_look(steps), *_cleaning(steps), *recipe, *(_holdout(steps.holdout) if steps.holdout else ())]
    opening = (
        "The working. Numbers are exact where they are short, and otherwise are rounded to 8 digits or more for "
        "printing only, so a calculator may differ in the last places."
    )
    numbered = (f"{heading(f'Step {i}. {title}')}\n{sections(body)}" for i, (title, body) in enumerate(every, 1))
    return sections([paragraph(opening), *numbered])


def _first_look(steps: Steps) -> Step:
    columns = list(steps.loaded.columns.values())

    def row(j: int) -> list[str]:
        return [shortened(columns[j].name, 24), columns[j].kind, str(steps.gaps[columns[j].name]), _range(columns[j])]

    size = f"  {count(steps.loaded.n, 'row')} and {count(len(columns), 'column')}."
    return "Look at the data", [size, table([["column", "kind", "gaps", "range"], *elided(len(columns), row, 30)])]


def _range(column: Column) -> str:
    filled = column.filled()
    if column.kind == NUMBER and filled:
        return " to ".join(show(end * column.unit) for end in ends(filled))
    return count(len(set(filled)), "value")


def _cleaning(steps: Steps) -> Iterator[Step]:
    encoding, used = steps.encoding, steps.table
    done = []
    if steps.duplicates_removed:
        done.append(f"Removed {count(steps.duplicates_removed, 'duplicate row')}.")
    if dropped := steps.loaded.n - steps.duplicates_removed - used.n:
        done.append(f"Dropped {count(dropped, 'incomplete row')}.")
    if steps.plan.skipped:
        done.append(f"Did not use {listing(list(steps.plan.skipped))}.")
    for name, mean in encoding.means.items():
        if filled := 1 in used.columns[name].gaps and used.columns[name].filled():
            done.append(
                f"Filled {name}'s gaps with its mean, {operand(mean * len(filled))} / {len(filled)} = {outcome(mean)}."
            )
    for name, levels in encoding.levels.items():
        done.append(f"{name} has the levels {listing(levels)}. A dummy such as {name}={levels[-1]} is 1 or 0.")
    if encoding.levels and encoding.formula.intercept:
        done.append("A first level gets no dummy where the dummies would add up to a column that X has already.")
    if steps.fit.aliased:
        done.append(f"Left out {listing(steps.fit.aliased)}: earlier terms explain it, so X^T X would have no inverse.")
    if done:
        shown = done if len(done) <= 14 else [*done[:12], f"... and {len(done) - 12} more steps like these."]
        yield "Clean and encode", ["\n".join(paragraph(line, "  - ") for line in shown), *_before_and_after(steps)]


def _before_and_after(steps: Steps) -> list[str]:
    """Show the first rows, and the first with a gap, as they were read and as they go into X."""
    used, X = steps.table, steps.fit.problem.X
    columns = [used.columns[name] for name in steps.plan.formula.predictors][:6]
    rows = sorted({*range(min(3, used.n)), *(column.gaps.index(1) for column in columns if 1 in column.gaps)})
    terms = [j for j in steps.fit.solution.kept if j][:8]

    def cell(column: Column, i: int) -> str:
        if column.kind == LABEL:
            return shortened(column.values[i], 16)
        return "(gap)" if column.gaps[i] else show(Fraction(column.values[i] * column.unit))

    before = [
        ["before", *(shortened(c.name, 16) for c in columns)],
        *([used.where(i), *(cell(c, i) for c in columns)] for i in rows),
    ]
    after = [["after", *(shortened(X.names[j], 20) for j in terms)]]
    after += [[used.where(i), *(show(values[j]) for j in terms)] for i in rows for values in [X.row(i)]]
    return [table(before), table(after)]


def _holdout(holdout: Holdout) -> Iterator[Step]:
    names, solution = holdout.problem.X.names, holdout.solution
    sizes = ", ".join(f"{score.rows:,} {part}" for part, score in holdout.scores.items())
    opening = f"The rows are split: {sizes}. The same steps, on the training rows alone and with their own means, give:"
    weights = [[names[j] if j else "bias", show(solution.weights[j])] for j in solution.kept]
    lines = [f"  On each part, RMSE = sqrt(SSE / {'total row weight' if holdout.problem.row_weights else 'n'}):"]
    for part, sums in zip(holdout.scores, holdout.sums):
        if sums.n:
            sse = solution.squared_error(sums)
            numbers = f"sqrt({operand(sse)} / {operand(sums.total_weight)})"
            lines.append(worked(f"{part:10}", "", numbers, sums.rmse(sse)))
    yield (
        "Check on held-out rows",
        [
            paragraph(opening, "  "),
            table([["term", "weight"], *elided(len(weights), weights.__getitem__, 20)]),
            "\n".join(lines),
        ],
    )
