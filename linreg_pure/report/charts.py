"""The charts of the default report."""

from __future__ import annotations

from fractions import Fraction
from itertools import repeat

from ..exact.scaled import Scaled, from_ratios
from ..exact.sums import Y
from ..pipeline import Run, model_of
from ..prepare.encode import encode, fill_gaps, mean_of, sample_of
from ..reading.formats import DATE
from ..stats.holdout import Holdout
from ..textbook.matrix import dot
from .blocks import Block, Chart, Curve, Quantity, quantity
from .phrases import percent

STEPS = 128  # along a curve


def fitted_curve(run: Run, with_band: bool) -> list[Block]:
    """With one numerical predictor: the points, the fit and the point of means."""
    formula, numerical, means, levels = run.encoding
    if len(formula.predictors) != 1 or levels or not numerical:
        return []
    [name] = numerical
    column, (_, y, row_weights) = fill_gaps(run.table.columns, means)[name], run.sample
    low, high = column.numbers.span()
    along = from_ratios(low + (high - low) * i / STEPS for i in range(STEPS + 1))
    X, undefined = encode(
        {name: column._replace(values=along.ints, unit=along.unit, gaps=bytes(STEPS + 1), zones=())},
        run.encoding,
        STEPS + 1,
    )
    defined = sorted(set(range(STEPS + 1)).difference(*undefined.values()))
    is_line = [factor.name for factor in formula.factors] == [name]
    curve = Curve(
        "fitted line" if is_line else "fitted curve", along.take(defined), X.predict(run.fit.weights).take(defined)
    )
    if with_band and run.covariance:
        from ..model.predict import reaches

        [band] = reaches(model_of(run), X, [repeat(0)])
        curve = curve._replace(
            band_name=f"{percent(run.summary.level)} band for the mean", band=[band[i] for i in defined]
        )

    x_bar = (
        Fraction(dot(column.values, row_weights.ints), sum(row_weights.ints)) * column.unit
        if row_weights
        else mean_of(column)
    )
    target = formula.target.name
    across = quantity(name, column.numbers, are_dates=column.kind == DATE)
    up = _covering(target, y, curve)._replace(are_dates=run.table.columns[Y].kind == DATE)
    return [Chart(f"{target} against {name}", across, up, curve, (x_bar, run.fit.sums.mean(Y), "point of means"))]


def _covering(name: str, y: Scaled, curve: Curve) -> Quantity:
    """Make room for the curve and its band, but not for more than the points' own height again."""
    (least, most), heights = y.span(), [curve.y.at(i) for i in range(len(curve.y.ints))]
    reach = [Fraction(value) for value in curve.band if value < float("inf")] or [Fraction(0)] * len(heights)
    low = max(min(least, *(height - own for height, own in zip(heights, reach))), 2 * least - most)
    high = min(max(most, *(height + own for height, own in zip(heights, reach))), 2 * most - least)
    return Quantity(name, y, (low, high))


def predicted_against_actual(run: Run, holdout: Holdout) -> list[Block]:
    target, are_dates = run.plan.formula.target.name, run.table.columns[Y].kind == DATE
    charts: list[Block] = []
    for part, rows in zip(("Validation", "Test"), run.recipe.split.parts[1:]):
        if rows:
            X, actual, _ = sample_of(holdout.table.take(rows), run.recipe.training)
            predicted = X.predict(holdout.fit.weights)
            (least, most), both = actual.span(), quantity("", actual, predicted).span
            if least == most and (both[1] - both[0]) * 10**7 <= abs(most):  # rounding must not pass for a spread
                both = least, most
            across = Quantity(f"actual {target}", actual, both, are_dates)
            up = Quantity(f"predicted {target}", predicted, both, are_dates)
            diagonal = Curve("predicted = actual", from_ratios(both), from_ratios(both))
            charts.append(Chart(f"{part} rows: predicted against actual", across, up, diagonal, is_small=True))
    return charts
