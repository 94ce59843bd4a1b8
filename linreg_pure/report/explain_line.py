"""The working for one predictor: m and c from the sums of deviations."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ..exact.line import exact_line
from ..exact.scaled import Scaled
from ..exact.sums import Y
from ..pipeline import Run
from ..textbook import metrics, simple
from .blocks import Block, Table, Working, sentence
from .working import Step, elided, operand, outcome, show, worked


def is_a_line(run: Run) -> bool:
    X, _, row_weights = run.sample
    return len(X.names) == len(run.fit.weights) == 2 and X.blocks[1].codes is None and not row_weights


def line_steps(run: Run) -> Iterator[Step]:
    block, y, n = run.sample.X.blocks[1], run.sample.y, run.table.n
    x = Scaled(block.values, block.unit)
    x_bar, y_bar, s1, s2, m, c = exact_line(x, y)
    sum_x, sum_y = n * x_bar, n * y_bar

    def deviations(i: int) -> list[str]:
        xi, yi = x.at(i), y.at(i)
        return ["", *map(show, (xi, yi, xi - x_bar, yi - y_bar, *simple.deviation_sums([xi], [yi], x_bar, y_bar)))]

    def residuals(i: int) -> list[str]:
        xi, yi = x.at(i), y.at(i)
        y_hat = simple.predict(m, c, xi)
        return ["", *map(show, (xi, yi, y_hat, yi - y_hat, (yi - y_hat) ** 2, (yi - y_bar) ** 2))]

    names = {"x": block.names[0], "y": run.plan.formula.target.name}
    renamed = [f" {symbol} is {name}." for symbol, name in names.items() if name != symbol]
    yield "Take the means", [
        sentence(f"There are n = {n} rows.{''.join(renamed)}"),
        Working([
            worked("x_bar", "sum(x) / n", f"{operand(sum_x)} / {n}", x_bar),
            worked("y_bar", "sum(y) / n", f"{operand(sum_y)} / {n}", y_bar),
        ]),
    ]  # fmt: skip
    yield "Add up the deviations", [
        sentence("dx = x - x_bar and dy = y - y_bar"),
        Table([
            ["", "x", "y", "dx", "dy", "dx * dy", "dx^2"],
            *elided(n, deviations),
            ["total", *map(show, (sum_x, sum_y, 0, 0, s1, s2))],
        ]),
        Working([worked("s1", "sum(dx * dy)", "", s1), worked("s2", "sum(dx^2)", "", s2)]),
    ]  # fmt: skip
    yield "Find the slope and the intercept", [
        Working([
            worked("m", "s1 / s2", f"{operand(s1)} / {operand(s2)}", m),
            worked("c", "y_bar - m * x_bar", f"{operand(y_bar)} - {operand(m)} * {operand(x_bar)}", c),
        ])
    ]  # fmt: skip

    sst, ssr = run.fit.sums.variation(Y), simple.explained_variation(m, s1)
    sse = sst - ssr
    yield "Find the fitted values and the residuals", [
        sentence(f"y_hat = m * x + c = {operand(m)} * x + {operand(c)}, and r = y - y_hat"),
        Table([
            ["", "x", "y", "y_hat", "r", "r^2", "dy^2"],
            *elided(n, residuals),
            ["total", *map(show, (sum_x, sum_y, sum_y, 0, sse, sst))],
        ]),
    ]  # fmt: skip
    chains = [worked("SSE", "sum(r^2)", "", sse), worked("SST", "sum(dy^2)", "", sst)]
    chains.append(worked("SSR", "sum((y_hat - y_bar)^2) = m * s1", f"{operand(m)} * {operand(s1)}", ssr))
    blocks = scores(chains, sse, sst, n, "n")
    if sst:
        blocks.append(
            sentence(f"The other form agrees: SSR / SST = {operand(ssr)} / {operand(sst)} = {outcome(ssr / sst)}")
        )
    yield "Score the fit", blocks

    for asked, row, _ in run.answers:
        numbers = f"{operand(m)} * {operand(row[names['x']])} + {operand(c)}"
        yield (
            f"Predict for {asked}",
            [Working([worked("y_hat", "m * x + c", numbers, simple.predict(m, c, row[names["x"]]))])],
        )


def scores(chains: list[list[str]], sse: Fraction, sst: Fraction, n: Fraction | int, n_name: str) -> list[Block]:
    """Return these sums of squares, followed by RMSE and R^2."""
    rmse = worked("RMSE", f"sqrt(SSE / {n_name})", f"sqrt({operand(sse)} / {operand(n)})", metrics.rmse(sse, n))
    if not sst:
        return [Working([*chains, rmse]), sentence("R^2 is undefined, since SST is 0.")]
    r2 = worked("R^2", "1 - SSE / SST", f"1 - {operand(sse)} / {operand(sst)}", metrics.r_squared(sse, sst))
    return [Working([*chains, rmse, r2])]
