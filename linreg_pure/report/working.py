"""The working of the fit itself: m and c from the sums of deviations, or the normal equation with each pivot.

Numbers are exact where they are short, and long tables lose their middle.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Optional

from ..exact import INTERCEPT, Scaled, Y, constant, exact_line, magnitude, to_digits, written
from ..exact.rounding import LONGEST_WHOLE
from ..pipeline import Run
from ..textbook import gauss_jordan, metrics, normal_equation, simple
from ..textbook.arithmetic import Number
from ..textbook.matrix import dot, identity
from .blocks import Block, Paragraph, Table, Working, sentence, unbroken
from .phrases import shortened

DIGITS = 8
SHORT = 13  # a decimal with no more digits than this is shown in full

Step = tuple[str, list[Block]]  # a title, and what stands under it
MOST_TERMS = 6  # a wider model is shown by its first terms, and without the pivots


def show(value: Number) -> str:
    """Return a decimal: exact if that is short, and otherwise to 8 significant digits or more."""
    exact = Fraction(value)
    # A large number keeps three decimals, or the difference of two timestamps could not be followed.
    whole_digits = magnitude(exact) + 1
    digits = max(DIGITS, whole_digits + 3) if whole_digits <= LONGEST_WHOLE else DIGITS
    return written(exact) if Fraction(to_digits(exact, max(digits, SHORT))) == exact else written(exact, digits)


def operand(value: Number) -> str:
    """Return a number for use inside a formula, bracketed if it is negative."""
    return f"({show(value)})" if value < 0 else show(value)


def outcome(value: Number) -> str:
    """Return a result, after the fraction that it is, if that is as simple as 4/13."""
    exact, text = Fraction(value), show(value)
    return f"{exact} = {text}" if Fraction(text) != exact and 0 < exact < 1 and exact.denominator < 20 else text


def worked(name: str, formula: str, numbers: str, value: Number) -> list[str]:
    """Return the formula, then the formula with the numbers in it, then the result."""
    return [stage for stage in (name, formula, numbers, outcome(value)) if stage]


def sum_of_products(a: Sequence[Number], b: Sequence[Number]) -> str:
    return " + ".join(unbroken(f"{operand(left)} * {operand(right)}") for left, right in zip(a, b))


def elided(n: int, row: Callable[[int], list[str]], most: int = 12) -> list[list[str]]:
    """Return all n rows of a short table, or the two ends of a long one."""
    if n <= most:
        return [row(i) for i in range(n)]
    return [*map(row, range(most // 2)), ["..."] * len(row(0)), *map(row, range(n - 2, n))]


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
    blocks = _rmse_and_r2([*chains, worked("SSR", "sum((y_hat - y_bar)^2)", "", ssr)], sse, sst, n, "n")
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


def _rmse_and_r2(chains: list[list[str]], sse: Fraction, sst: Fraction, n: Number, n_name: str) -> list[Block]:
    """Return these sums of squares, followed by RMSE and R^2."""
    rmse = worked("RMSE", f"sqrt(SSE / {n_name})", f"sqrt({operand(sse)} / {operand(n)})", metrics.rmse(sse, n))
    if not sst:
        return [Working([*chains, rmse]), sentence("R^2 is undefined, since SST is 0.")]
    r2 = worked("R^2", "1 - SSE / SST", f"1 - {operand(sse)} / {operand(sst)}", metrics.r_squared(sse, sst))
    return [Working([*chains, rmse, r2])]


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


def _matrix(title: str, rows: Sequence[Sequence[Number]], bar: Optional[int] = None) -> Table:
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
        return [remark, *_rmse_and_r2([*chains, worked("SST", squares, "", sst)], sse, sst, fit.sums.total_weight, n)]
    numbers = f"{operand(yty)} - {operand(entry(INTERCEPT, Y))}^2 / {operand(fit.sums.total_weight)}"
    chains.append(worked("SST", f"{squares} - {total.format('y')}^2 / {n}", numbers, sst))
    return _rmse_and_r2(chains, sse, sst, fit.sums.total_weight, n)
