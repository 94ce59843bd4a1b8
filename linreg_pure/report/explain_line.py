"""The working for one predictor: m and c from the sums of deviations."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ..exact.line import exact_line
from ..exact.scaled import Scaled, constant
from ..pipeline import Run
from ..textbook import metrics, simple
from .blocks import Block, Table, Working, sentence
from .working import Step, elided, operand, outcome, show, worked


def line_steps(run: Run) -> Iterator[Step]:
    x_name, x, y, n = run.sample.X.names[1], run.sample.X.blocks[1].numbers, run.sample.y, run.table.n
    x_bar, y_bar, s1, s2, m, c = exact_line(x, y)
    dx, dy = x.minus(constant(x_bar, n)), y.minus(constant(y_bar, n))
    y_hat = run.residuals.fitted
    r, explained = y.minus(y_hat), y_hat.minus(constant(y_bar, n))

    names = {"x": x_name, "y": run.plan.formula.target.name}
    renamed = [f" {symbol} is {name}." for symbol, name in names.items() if name != symbol]
    yield "Take the means", [
        sentence(f"There are n = {n} rows.{''.join(renamed)}"),
        Working([
            worked("x_bar", "sum(x) / n", f"{operand(x.total())} / {n}", x_bar),
            worked("y_bar", "sum(y) / n", f"{operand(y.total())} / {n}", y_bar),
        ]),
    ]  # fmt: skip
    yield "Add up the deviations", [
        sentence("dx = x - x_bar and dy = y - y_bar"),
        _added_up({"x": x, "y": y, "dx": dx, "dy": dy, "dx * dy": dx.times(dy), "dx^2": dx.power(2)}),
        Working([worked("s1", "sum(dx * dy)", "", s1), worked("s2", "sum(dx^2)", "", s2)]),
    ]  # fmt: skip
    slope = worked("m", "s1 / s2", f"{operand(s1)} / {operand(s2)}", m)
    intercept = worked("c", "y_bar - m * x_bar", f"{operand(y_bar)} - {operand(m)} * {operand(x_bar)}", c)
    yield "Find the slope and the intercept", [Working([slope, intercept])]

    columns = {"x": x, "y": y, "y_hat": y_hat, "r": r, "r^2": r.power(2), "dy^2": dy.power(2)}
    formulas = sentence(f"y_hat = m * x + c = {operand(m)} * x + {operand(c)}, and r = y - y_hat")
    yield "Find the fitted values and the residuals", [formulas, _added_up(columns)]

    sse, sst, ssr = columns["r^2"].total(), columns["dy^2"].total(), explained.power(2).total()
    chains = [worked("SSE", "sum(r^2)", "", sse), worked("SST", "sum(dy^2)", "", sst)]
    blocks = scores([*chains, worked("SSR", "sum((y_hat - y_bar)^2)", "", ssr)], sse, sst, n, "n")
    if sst:
        verdict = "agrees" if ssr / sst == metrics.r_squared(sse, sst) else "differs, so this is not the best line"
        quotient = f"SSR / SST = {operand(ssr)} / {operand(sst)} = {outcome(ssr / sst)}"
        blocks.append(sentence(f"The other form {verdict}: {quotient}"))
    yield "Score the fit", blocks

    for asked, row, *_ in run.predictions:
        numbers, value = f"{operand(m)} * {operand(row[x_name])} + {operand(c)}", simple.predict(m, c, row[x_name])
        yield f"Predict for {asked}", [Working([worked("y_hat", "m * x + c", numbers, value)])]


def _added_up(columns: dict[str, Scaled]) -> Table:
    rows = elided(len(columns["x"].ints), lambda i: ["", *(show(column.at(i)) for column in columns.values())])
    return Table([["", *columns], *rows, ["total", *(show(column.total()) for column in columns.values())]])


def scores(chains: list[list[str]], sse: Fraction, sst: Fraction, n: Fraction | int, n_name: str) -> list[Block]:
    """Return these sums of squares, followed by RMSE and R^2."""
    rmse = worked("RMSE", f"sqrt(SSE / {n_name})", f"sqrt({operand(sse)} / {operand(n)})", metrics.rmse(sse, n))
    if not sst:
        return [Working([*chains, rmse]), sentence("R^2 is undefined, since SST is 0.")]
    r2 = worked("R^2", "1 - SSE / SST", f"1 - {operand(sse)} / {operand(sst)}", metrics.r_squared(sse, sst))
    return [Working([*chains, rmse, r2])]
