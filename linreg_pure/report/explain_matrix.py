"""The working for several predictors: the normal equation, and each pivot of its inverse."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..exact.design import INTERCEPT
from ..exact.sums import Y
from ..pipeline import Run
from ..textbook import gauss_jordan, normal_equation
from ..textbook.arithmetic import Number
from ..textbook.matrix import dot, identity
from .blocks import Block, Paragraph, Table, Working, sentence
from .explain_line import scores
from .phrases import shortened
from .working import Step, elided, operand, show, sum_of_products, worked

MOST_TERMS = 6  # a wider model is shown by its first terms, and without the pivots


def matrix_steps(run: Run) -> Iterator[Step]:
    fit, is_weighted = run.fit, bool(run.sample.row_weights)
    kept, entry = list(fit.weights), fit.sums.matrix.entry
    if not kept:
        return
    shown = kept[:MOST_TERMS]
    XtX, Xty = [[entry(a, b) for b in shown] for a in shown], [entry(a, Y) for a in shown]
    Xt = "X^T W" if is_weighted else "X^T"

    yield "Write down X and y", _design(run, shown)
    meaning = "Entry (i, j) is column i times column j" + (", times the row's weight" if is_weighted else "")
    yield f"Add up {Xt} X and {Xt} y", [
        sentence(f"{meaning}, added up over the rows."),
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
        pivots = [sentence(f"The {len(kept)} pivots are too wide to print. This is the corner of their result.")]
        inverse = [[fit.inverse.entry(a, b) for b in shown] for a in shown]
        w, products = list(fit.weights.values()), [""] * len(shown)
    yield f"Invert {Xt} X by Gauss-Jordan elimination", [*pivots, _matrix(f"({Xt} X)^-1", inverse)]

    yield f"Multiply: w = ({Xt} X)^-1 {Xt} y", [
        Working([worked(f"w{i + 1}", "", products[i], w[i]) for i in range(len(shown))]),
        Table([["term", "", "weight"], *elided(len(w), lambda i: [kept[i], f"w{i + 1}", show(w[i])], 20)]),
    ]  # fmt: skip

    for asked, row in [answer[:2] for answer in run.predictions] or [(run.table.where(0), run.sample.X.row(0))]:
        x = [row[name] for name in kept]
        numbers = sum_of_products(x[:MOST_TERMS], w) + (" + ..." if len(kept) > MOST_TERMS else "")
        yield f"Predict for {asked}", [Working([worked("y_hat", "x1 * w1 + x2 * w2 + ...", numbers, dot(x, w))])]
    yield "Score the fit", _scores(run, w, Xt)


def _design(run: Run, shown: list[str]) -> list[Block]:
    X, y, row_weights = run.sample
    extra, p = [y, row_weights] if row_weights else [y], len(run.fit.weights)

    def row(i: int) -> list[str]:
        values = X.row(i)
        return ["", *(show(values[name]) for name in shown), *(show(column.at(i)) for column in extra)]

    about = "X starts with ones, whose weight is the bias." if run.fit.intercept else "X has no column of ones."
    about += f" y is {run.plan.formula.target.name}."
    if row_weights:
        about += " W is the diagonal matrix of the rows' weights."
    if len(shown) < p:
        about += f" X has {p} columns, and only the first {len(shown)} are shown from here on. "
        about += f"To see every step, narrow the model to {MOST_TERMS} terms with --features or --formula."
    names = ["ones" if name == INTERCEPT else shortened(name, 20) for name in shown]
    return [sentence(about), Table([["", *names, *["y", "W"][: len(extra)]], *elided(X.n, row)])]


def _matrix(title: str, rows: Sequence[Sequence[Number]], bar: int | None = None) -> Table:
    halves = [(map(show, row[:bar]), ["|", *map(show, row[bar:])] if bar else []) for row in rows]
    cells = [[f"R{i}", *left, *right] for i, (left, right) in enumerate(halves, 1)]
    return Table(cells, title, has_header=False)


def _pivots(rows: gauss_jordan.Rows, Xt: str) -> list[Block]:
    """Reduce [X^T X | I] in place, and return each state of it. The pivots of X^T X lie on its diagonal."""
    blocks: list[Block] = [_matrix(f"Start from [{Xt} X | I].", rows, len(rows))]
    for k, pivot, factors in gauss_jordan.eliminate(rows, lambda _, k: k):
        operations = [f"  R{k + 1} <- R{k + 1} / {operand(pivot)}"]
        for i, factor in factors.items():
            operations.append(f"  R{i + 1} <- R{i + 1} {'-' if factor > 0 else '+'} {operand(abs(factor))} * R{k + 1}")
        blocks += [Paragraph([f"Pivot {k + 1}:", *operations]), _matrix("", rows, len(rows))]
    return blocks


def _scores(run: Run, w: list[Fraction], Xt: str) -> list[Block]:
    fit, entry = run.fit, run.fit.sums.matrix.entry
    n, total = ("sum(W)", "sum(W * {})") if run.sample.row_weights else ("n", "sum({})")
    yty, sst, squares = entry(Y, Y), fit.variation(), total.format("y^2")
    explained = dot(w, [entry(name, Y) for name in fit.weights])
    sse = yty - explained if len(w) <= MOST_TERMS else fit.sse
    formula = f"{total.format('(y - y_hat)^2')} = {squares} - w . {Xt} y"
    chains = [worked("SSE", formula, f"{operand(yty)} - {operand(explained)}", sse)]
    if not fit.intercept:
        remark = sentence("Without an intercept, SST is taken about zero, and R^2 is uncentred.")
        return [remark, *scores([*chains, worked("SST", squares, "", sst)], sse, sst, fit.sums.total_weight, n)]
    numbers = f"{operand(yty)} - {operand(entry(INTERCEPT, Y))}^2 / {operand(fit.sums.total_weight)}"
    chains.append(worked("SST", f"{squares} - {total.format('y')}^2 / {n}", numbers, sst))
    return scores(chains, sse, sst, fit.sums.total_weight, n)
