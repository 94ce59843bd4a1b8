"""The charts of the default report."""

from __future__ import annotations

from collections.abc import Sequence

from ..exact.scaled import Scaled, from_ratios
from ..exact.sums import Y
from ..pipeline import Run
from ..prepare.encode import encode, fill_gaps, mean_of, sample_of
from ..reading.formats import DATE
from ..stats.covariance import standard_errors
from ..stats.holdout import Holdout
from ..stats.residuals import some_rows
from ..stats.tails import t_critical
from .blocks import Block, Chart, Extent, Series, Span, extent, straight
from .phrases import percent

STEPS = 128  # along a curve


def of_some_rows(rows: Sequence[int], n: int) -> str:
    return f" ({len(rows):,} of {n:,} rows)" if len(rows) < n else ""


def fitted_curve(run: Run) -> list[Block]:
    """With one numerical predictor: the points, the fit and the point of means."""
    formula, numerical, means, levels = run.encoding
    if len(formula.predictors) != 1 or levels or not numerical:
        return []
    [name], target = numerical, formula.target.name
    column, (_, y, row_weights) = fill_gaps(run.table.columns, means)[name], run.sample
    across = extent(name, column.numbers, are_dates=column.kind == DATE)
    low, high = across.span
    along = from_ratios(low + (high - low) * i / STEPS for i in range(STEPS + 1))
    steps = column._replace(values=along.ints, unit=along.unit, gaps=bytes(STEPS + 1), zones=())
    X, undefined = encode({name: steps}, run.encoding, STEPS + 1)
    defined = sorted(set(range(STEPS + 1)).difference(*undefined.values()))
    is_line = [factor.name for factor in formula.factors] == [name]
    curve = Series(
        "fitted line" if is_line else "fitted curve", along.take(defined), X.predict(run.fit.weights, defined)
    )
    if run.covariance:
        errors, t = standard_errors(X, run.covariance), t_critical(run.covariance.df, run.summary.level)
        band = f"{percent(run.summary.level)} band for the mean"
        curve = curve._replace(reach=[t * errors[i] for i in defined], reach_name=band)

    x_bar = column.numbers.times(row_weights).total() / row_weights.total() if row_weights else mean_of(column)
    middle = straight("point of means", [x_bar], [run.fit.sums.mean(Y)])
    up = Extent(target, _covering(y, curve), run.table.columns[Y].kind == DATE)
    rows = some_rows(run.table.n, column.numbers, y)
    points = Series("", column.numbers.take(rows), y.take(rows))
    return [Chart(f"{target} against {name}{of_some_rows(rows, run.table.n)}", across, up, [points], [curve], middle)]


def _covering(y: Scaled, curve: Series) -> Span:
    """Make room for the curve, but not for more than the points' own height again."""
    (least, most), (low, high) = y.span(), curve.y.span()
    return max(min(least, low), 2 * least - most), min(max(most, high), 2 * most - least)


def predicted_against_actual(run: Run, holdout: Holdout) -> list[Block]:
    target, are_dates = run.plan.formula.target.name, run.table.columns[Y].kind == DATE
    charts: list[Block] = []
    wild = {line for alert in run.findings.alerts if alert.kind == "row" for line in alert.about}
    for part, every in zip(("Validation", "Test"), run.recipe.split.parts[1:]):
        if every:
            rows = [every[i] for i in some_rows(len(every), most=500)]
            rows += [row for row in every if holdout.table.line(row) in wild and row not in rows] if wild else []
            X, actual, _ = sample_of(holdout.table.take(rows), run.recipe.training)
            predicted = X.predict(holdout.fit.weights)
            (least, most), both = actual.span(), extent("", actual, predicted).span
            if least == most and (both[1] - both[0]) * 10**7 <= abs(most):  # rounding must not pass for a spread
                both = least, most
            across, up = (Extent(f"{which} {target}", both, are_dates) for which in ("actual", "predicted"))
            points, diagonal = Series("", actual, predicted), straight("predicted = actual", both, both)
            title = f"{part} rows: predicted against actual{of_some_rows(rows, len(every))}"
            charts.append(Chart(title, across, up, [points], [diagonal], is_small=True))
    return charts
