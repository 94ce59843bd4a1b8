"""The working for several predictors: the normal equation, and each pivot of its inverse."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from ..fitting import Fit
from ..textbook import gauss_jordan, normal_equation
from ..textbook.arithmetic import Number
from ..textbook.matrix import Matrix, dot, identity
from .explain_line import score_lines
from .text import paragraph, shortened, table
from .working import elided, operand, show, sum_of_products, worked

if TYPE_CHECKING:
    from ..result import Result
    from .explain import Step

MOST_TERMS = 6  # a wider model is shown by its first terms, and without the pivots


def matrix_steps(result: Result) -> Iterator[Step]:
    fit = result.steps.fit
    kept = fit.solution.kept
    if not kept:
        return
    shown = kept[:MOST_TERMS]
    XtX = [[fit.sums.entry(i, j) for j in shown] for i in shown]
    Xty = [fit.sums.entry(i, -1) for i in shown]
    Xt = "X^T W" if fit.problem.row_weights else "X^T"

    yield "Write down X and y", _design(fit, shown, result.steps.plan.formula.target.name)
    meaning = "Entry (i, j) is column i times column j" + ", times the row's weight" * bool(fit.problem.row_weights)
    yield f"Add up {Xt} X and {Xt} y", [
        paragraph(f"{meaning}, added up over the rows.", "  "),
        _matrix(f"{Xt} X", XtX),
        _matrix(f"{Xt} y", [[value] for value in Xty]),
    ]  # fmt: skip

    if len(kept) <= MOST_TERMS:
        rows = gauss_jordan.beside(XtX, identity(len(kept)))
        pivots = _pivots(rows, Xt)
        inverse = [row[len(kept) :] for row in rows]
        w = normal_equation.weights(inverse, Xty)
        products = [sum_of_products(row, Xty) for row in inverse]
    else:
        pivots = [paragraph(f"The {len(kept)} pivots are too wide to print. This is the corner of their result.", "  ")]
        inverse = [[fit.solution.inverse[i][j] for j in shown] for i in shown]
        w = [Fraction(fit.solution.weights[j]) for j in kept]
        products = [""] * len(shown)
    yield f"Invert {Xt} X by Gauss-Jordan elimination", [*pivots, _matrix(f"({Xt} X)^-1", inverse)]

    names = [fit.problem.X.names[j] for j in kept]
    yield f"Multiply: w = ({Xt} X)^-1 {Xt} y", [
        "\n".join(worked(f"w{i + 1}", "", products[i], w[i]) for i in range(len(shown))),
        table([["term", "", "weight"], *elided(len(w), lambda i: [names[i], f"w{i + 1}", show(w[i])], 20)]),
    ]  # fmt: skip

    first = (result.steps.table.where(0), fit.problem.X.row(0))
    for asked, row in [(answer.asked, answer.row) for answer in result.answers] or [first]:
        x = [row[j] for j in kept]
        numbers = sum_of_products(x[:MOST_TERMS], w) + " + ..." * (len(kept) > MOST_TERMS)
        yield f"Predict for {asked}", [worked("y_hat", "x1 * w1 + x2 * w2 + ...", numbers, dot(x, w))]
    yield "Score the fit", ["\n".join(_scores(fit, w, Xt))]


def _design(fit: Fit, shown: list[int], target: str) -> list[str]:
    X, y, weights, intercept = fit.problem
    extra = [y, weights] if weights else [y]

    def row(i: int) -> list[str]:
        values = X.row(i)
        return ["", *(show(values[j]) for j in shown), *(show(column.ints[i] * column.unit) for column in extra)]

    about = "X starts with a column of ones, whose weight is the bias." if intercept else "X has no column of ones."
    about += f" y is {target}."
    if weights:
        about += " W is the diagonal matrix of the rows' weights."
    if len(shown) < len(fit.solution.kept):
        about += (
            f" X has {len(fit.solution.kept)} columns, and only the first {len(shown)} are shown from here on. "
            f"To see every step, narrow the model to {MOST_TERMS} terms with --features or --formula."
        )
    names = [shortened(X.names[j], 20) if j else "ones" for j in shown]
    return [paragraph(about, "  "), table([["", *names, *["y", "W"][: len(extra)]], *elided(X.n, row)], indent="")]


def _matrix(title: str, rows: Sequence[Sequence[Number]]) -> str:
    return f"  {title}\n" + table([[f"R{i}", *map(show, row)] for i, row in enumerate(rows, 1)], "    ")


def _pivots(rows: Matrix, Xt: str) -> list[str]:
    """Reduce [X^T X | I] in place, and return each state of it. The pivots of X^T X lie on its diagonal."""
    parts = [f"  Start from [{Xt} X | I].\n" + _augmented(rows)]
    for k, pivot, factors in gauss_jordan.eliminate(rows, lambda _, k: k):
        operations = [f"R{k + 1} <- R{k + 1} / {operand(pivot)}"] + [
            f"R{i + 1} <- R{i + 1} {'-' if factor > 0 else '+'} {operand(abs(factor))} * R{k + 1}"
            for i, factor in factors.items()
        ]
        parts.append("\n".join([f"  Pivot {k + 1}:", *(f"    {line}" for line in operations), "", _augmented(rows)]))
    return parts


def _augmented(rows: Matrix) -> str:
    """Return [A | B] side by side, or with B below if they are too wide."""
    p = len(rows)
    left = [[f"R{i}", *map(show, row[:p])] for i, row in enumerate(rows, 1)]
    right = [["|", *map(show, row[p:])] for row in rows]
    text = table([a + b for a, b in zip(left, right)], "    ")
    if len(text.splitlines()) == p:
        return text
    return table(left, "    ") + "\n\n" + table([[a[0], *b] for a, b in zip(left, right)], "    ")


def _scores(fit: Fit, w: list[Fraction], Xt: str) -> list[str]:
    sums, kept = fit.sums, fit.solution.kept
    weighted = bool(fit.problem.row_weights)
    n, total = ("sum(W)", "sum(W * {})") if weighted else ("n", "sum({})")
    yty, sum_y = sums.entry(-1, -1), sums.entry(0, -1)
    explained = dot(w, [sums.entry(j, -1) for j in kept])
    sse = yty - explained if len(kept) <= MOST_TERMS else Fraction(fit.sse)
    squares = total.format("y^2")
    formula = f"{total.format('(y - y_hat)^2')} = {squares} - w . {Xt} y"
    lines = [worked("SSE", formula, f"{operand(yty)} - {operand(explained)}", sse)]
    sst = fit.variation(-1)
    if fit.problem.intercept:
        numbers = f"{operand(yty)} - {operand(sum_y)}^2 / {operand(sums.total_weight)}"
        lines.append(worked("SST", f"{squares} - {total.format('y')}^2 / {n}", numbers, sst))
    else:
        lines.append("  Without an intercept, SST is taken about zero, and R^2 is uncentred.")
        lines.append(worked("SST", squares, "", sst))
    return lines + score_lines(sse, sst, sums.total_weight, n)
