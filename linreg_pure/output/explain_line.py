"""The working for one predictor: m and c from the sums of deviations."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from ..textbook import metrics, simple
from .text import paragraph, table
from .working import elided, operand, outcome, show, worked

if TYPE_CHECKING:
    from ..result import Result
    from .explain import Step


def line_steps(result: Result, line: simple.Working) -> Iterator[Step]:
    fit = result.steps.fit
    X, y, n = fit.problem.X, fit.problem.y, fit.sums.n
    x_bar, y_bar, s1, s2, m, c = line
    sum_x, sum_y = fit.sums.entry(0, 1), fit.sums.entry(0, -1)

    def point(i: int) -> tuple[Fraction, Fraction]:
        return X.row(i)[1], y.ints[i] * y.unit

    def deviations(i: int) -> list[str]:
        xi, yi = point(i)
        return ["", *map(show, (xi, yi, xi - x_bar, yi - y_bar, *simple.deviation_sums([xi], [yi], x_bar, y_bar)))]

    def residuals(i: int) -> list[str]:
        xi, yi = point(i)
        y_hat = simple.predict(m, c, xi)
        return ["", *map(show, (xi, yi, y_hat, yi - y_hat, (yi - y_hat) ** 2, (yi - y_bar) ** 2))]

    names = {"x": X.names[1], "y": result.steps.plan.formula.target.name}
    renamed = [f" {symbol} is {name}." for symbol, name in names.items() if name != symbol]
    yield "Take the means", [
        paragraph(f"There are n = {n} rows.{''.join(renamed)}", "  "),
        worked("x_bar", "sum(x) / n", f"{operand(sum_x)} / {n}", x_bar)
        + "\n"
        + worked("y_bar", "sum(y) / n", f"{operand(sum_y)} / {n}", y_bar),
    ]  # fmt: skip
    yield "Add up the deviations", [
        "  dx = x - x_bar and dy = y - y_bar",
        table([
            ["", "x", "y", "dx", "dy", "dx * dy", "dx^2"],
            *elided(n, deviations),
            ["total", *map(show, (sum_x, sum_y, 0, 0, s1, s2))],
        ]),
        worked("s1", "sum(dx * dy)", "", s1) + "\n" + worked("s2", "sum(dx^2)", "", s2),
    ]  # fmt: skip
    yield "Find the slope and the intercept", [
        worked("m", "s1 / s2", f"{operand(s1)} / {operand(s2)}", m)
        + "\n"
        + worked("c", "y_bar - m * x_bar", f"{operand(y_bar)} - {operand(m)} * {operand(x_bar)}", c)
    ]  # fmt: skip

    sst, ssr = fit.sums.variation(-1), simple.explained_variation(m, s1)
    sse = sst - ssr
    yield "Find the fitted values and the residuals", [
        paragraph(f"y_hat = m * x + c = {operand(m)} * x + {operand(c)}, and r = y - y_hat", "  "),
        table([
            ["", "x", "y", "y_hat", "r", "r^2", "dy^2"],
            *elided(n, residuals),
            ["total", *map(show, (sum_x, sum_y, sum_y, 0, sse, sst))],
        ]),
    ]  # fmt: skip
    scores = [worked("SSE", "sum(r^2)", "", sse), worked("SST", "sum(dy^2)", "", sst)]
    scores += [worked("SSR", "sum((y_hat - y_bar)^2) = m * s1", f"{operand(m)} * {operand(s1)}", ssr)]
    scores += score_lines(sse, sst, n, "n")
    if sst:
        scores.append(
            paragraph(
                f"The other form agrees: SSR / SST = {operand(ssr)} / {operand(sst)} = {outcome(ssr / sst)}", "  "
            )
        )
    yield "Score the fit", ["\n".join(scores)]

    for answer in result.answers:
        x = answer.row[1]
        numbers = f"{operand(m)} * {operand(x)} + {operand(c)}"
        yield f"Predict for {answer.asked}", [worked("y_hat", "m * x + c", numbers, simple.predict(m, c, x))]


def score_lines(sse: Fraction, sst: Fraction, n: Fraction | int, n_name: str) -> list[str]:
    rmse = worked("RMSE", f"sqrt(SSE / {n_name})", f"sqrt({operand(sse)} / {operand(n)})", metrics.rmse(sse, n))
    if not sst:
        return [rmse, "  R^2 is undefined, since SST is 0."]
    return [rmse, worked("R^2", "1 - SSE / SST", f"1 - {operand(sse)} / {operand(sst)}", metrics.r_squared(sse, sst))]
