"""--explain: the calculation, step by step. The figures come from the textbook's functions, as exact fractions."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..errors import LOOK, count, listing
from ..exact import INTERCEPT, Fit, is_a_line, written
from ..pipeline import Run
from ..prepare.clean import ROW_WEIGHT, gappiest, has_gaps
from ..prepare.encode import Encoding, sample_of
from ..prepare.rows import Recipe
from ..reading.table import Table as Rows
from ..stats.holdout import Holdout
from .blocks import Block, Heading, Paragraph, Table, Working, items, sentence
from .describe import columns_table, rows_table
from .phrases import shortened
from .working import DIGITS, Step, elided, line_steps, matrix_steps, operand, show, worked

OPENING = "The working. Long numbers are rounded to 8 digits or more for printing, so a calculator may differ a little."
GLOSSARY = [
    "The degrees of freedom are the rows less the terms: each weight uses up one row, and the rest measure the noise.",
    "A standard error is how much a weight would vary between samples like this one.",
    "t is a weight divided by its standard error: how many of those it stands from 0.",
    "p is how often chance alone would give a t that far from 0, if the true weight were 0. Under 0.05 is the usual "
    "bar for a clear effect. A larger p does not show that there is none.",
    "F tests all the predictors at once: the variation explained per term, over what is left per degree of freedom. "
    "Chance gives about 1.",
]


def explain(run: Run) -> list[Block]:
    is_filled = has_gaps(run.table, run.plan.formula)
    steps = [_first_look(run), *_cleaning(run), *(_filling(run) if is_filled else ())]
    steps += line_steps(run) if is_a_line(run.sample, run.fit) else matrix_steps(run)
    steps += [*(() if is_filled else _filling(run)), *(_holdout(run.recipe, run.holdout) if run.holdout else ())]
    steps.append(("Read the table of estimates", [items(GLOSSARY)]))
    blocks: list[Block] = [Paragraph([OPENING], "opening")]
    for i, (title, body) in enumerate(steps, 1):
        blocks += [Heading(f"Step {i}. {title}"), *body]
    return blocks


def _first_look(run: Run) -> Step:
    columns = list(run.loaded.columns.values())
    size = f"{count(run.loaded.n, 'row')} and {count(len(columns), 'column')}. {LOOK}"
    return "Look at the data", [sentence(size), columns_table(columns[:30])]


def _cleaning(run: Run) -> Iterator[Step]:
    encoding, done = run.encoding, []
    if left_out := run.loaded.n - run.table.n:
        done.append(f"Left out {count(left_out, 'row')}, for the reasons that the report gives under Data.")
    if run.plan.skipped:
        done.append(f"Did not use {listing(list(run.plan.skipped))}.")
    for name, levels in encoding.levels.items():
        done.append(f"{name} has the levels {listing(levels)}. A dummy such as {name}={levels[-1]} is 1 or 0.")
    if any(f"{name}={levels[0]}" not in run.sample.X.names for name, levels in encoding.levels.items()):
        done.append("A row with 0 in all of a category's dummies is at its first level, so that level needs none.")
    if run.fit.aliases:
        done.append(f"Left out {listing(list(run.fit.aliases))}: with it, X^T X would have no inverse.")
    if done:
        shown = done if len(done) <= 14 else [*done[:12], f"... and {len(done) - 12} more steps like these."]
        examples = _before_and_after(run, run.table, run.encoding, range(min(3, run.table.n)))
        yield "Clean and encode", [items(shown), *examples]


def _before_and_after(run: Run, table: Rows, encoding: Encoding, rows: Sequence[int]) -> list[Block]:
    """Show some rows as they were read, and as they go into X."""
    few = table.take(rows)
    predictors, X = encoding.formula.predictors, sample_of(few, encoding).X
    gappy = gappiest(few, predictors)
    columns = [few.columns[name] for name in [*dict.fromkeys(gappy + predictors)][:6]]
    kept = [name for name in X.names[1:] if name not in run.fit.aliases]
    terms = sorted(kept, key=lambda name: name not in gappy)[:8]
    after = [["after", *(shortened(name, 20) for name in terms)]]
    after += [[few.where(i), *(show(row[name]) for name in terms)] for i in range(few.n) for row in [X.row(i)]]
    return [rows_table(few, columns, range(few.n), "before"), Table(after)]


def _means(table: Rows, means: Mapping[str, Fraction]) -> list[Block]:
    chains = []
    for name, mean in list(means.items())[:12]:
        known = table.columns[name].gaps.count(0)
        numbers = f"{operand(mean * known)} / {known}" if known else ""
        chains.append(worked(f"mean of {shortened(name, 24)}", "", numbers, mean))
    return [Working(chains)]


def _filling(run: Run) -> Iterator[Step]:
    table, means = run.recipe.table, run.recipe.encoding.means
    if not (run.filled and means):
        return
    fit = run.filled.fit
    rows = sorted({table.columns[name].gaps.index(1) for name in list(means)[:6]})
    blocks = [sentence("Each gap takes the mean of the values that its column does have."), *_means(table, means)]
    blocks += _before_and_after(run, table, run.recipe.encoding, rows)
    if fit is not run.fit:
        blocks.append(_weights(fit, f"The steps above, on all {count(fit.sums.n, 'row')} filled in this way, give:"))
    yield "Fill the gaps with the mean", blocks


def _weights(fit: Fit, caption: str) -> Table:
    rows = [["bias" if name == INTERCEPT else name, written(weight, DIGITS)] for name, weight in fit.weights.items()]
    return Table([["term", "weight"], *elided(len(rows), rows.__getitem__, 20)], caption)


def _holdout(recipe: Recipe, holdout: Holdout) -> Iterator[Step]:
    sizes = ", ".join(f"{score.rows:,} {part}" for part, score in holdout.scores.items())
    blocks: list[Block] = [sentence(f"The rows are split: {sizes}.")]
    if means := recipe.training.means:
        blocks.append(sentence("All gaps take the means of the training rows, so that the others cannot leak in."))
        blocks += _means(holdout.table.take(recipe.split.parts[0]), means)
    blocks.append(_weights(holdout.fit, "The same steps, on the training rows alone, give:"))
    chains = []
    for part, sums in zip(holdout.scores, holdout.sums):
        if sums.n:
            sse = holdout.fit.squared_error(sums)
            chains.append(worked(part, "", f"sqrt({operand(sse)} / {operand(sums.total_weight)})", sums.rmse(sse)))
    total = "total row weight" if ROW_WEIGHT in holdout.table.columns else "n"
    yield "Check on held-out rows", [*blocks, sentence(f"On each part, RMSE = sqrt(SSE / {total}):"), Working(chains)]
