"""The charts of the default report."""

from collections.abc import Sequence
from fractions import Fraction

from ..exact import Y, from_ratios
from ..pipeline import Run, model_of
from ..prepare.encode import encode, fill_gaps, mean_of, sample_of
from ..prepare.evaluate import as_category
from ..reading.columns import Column
from ..reading.formats import DATE, LABEL
from ..stats.covariance import standard_errors
from ..stats.holdout import Holdout
from ..stats.residuals import some_rows
from ..stats.tails import t_critical
from .blocks import Block, Chart, Extent, Series, Span, extent, straight
from .phrases import percent

STEPS = 128  # along a curve
FEW = 6  # levels, which each get a mark and a line
MOST_GROUPS = 20
UNDER = Fraction(3, 5)  # how far a mean is drawn under its points: in text, that is the next line


def of_some_rows(rows: Sequence[int], n: int) -> str:
    return f" ({len(rows):,} of {n:,} rows)" if len(rows) < n else ""


def pictures(run: Run) -> list[Block]:
    """Return the pictures of the data that suit this model, if any do."""
    formula, _, _, levels = run.encoding
    numbers = [name for name in formula.predictors if run.table.columns[name].kind != LABEL]
    categories = [name for name in formula.predictors if name not in numbers]
    charts: list[Block] = []
    if len(numbers) == 1 and len(categories) <= 1 and all(0 < len(levels.get(name, ())) <= FEW for name in categories):
        charts.append(_fitted_curves(run, numbers[0], "".join(categories)))
    are_all_categories = all(factor.name in categories for factor in formula.factors)
    leading = list(run.findings.importance)[:2] if are_all_categories else []
    return charts + [_groups(run, name) for name in run.means or leading if len(levels[name]) <= MOST_GROUPS]


def _fitted_curves(run: Run, name: str, category: str) -> Chart:
    """Return the points and the fit along one number or date: for each level, if there is a category too."""
    columns, (_, y, row_weights) = fill_gaps(run.table.columns, run.encoding.means), run.sample
    column, target, rows = columns[name], columns[Y], some_rows(run.table.n, columns[name].numbers, y)
    groups = {"": rows}
    if category:
        labels, rows = columns[category].values, _with_every_level(rows, run, category)
        groups = {level: [row for row in rows if labels[row] == level] for level in run.encoding.levels[category]}
    points = [Series(level, column.numbers.take(its), y.take(its)) for level, its in groups.items()]
    ahead = [(a.columns[name].numbers.at(0), a.prediction.value) for a in run.predictions if 0 in a.columns[name].gaps]
    ahead = ahead if column.kind == DATE and not category else []
    curves = [_curve(run, column, series, category, [x for x, _ in ahead]) for series in points]
    if ahead:
        points = [points[0]._replace(name="actual"), straight("prediction", *zip(*ahead))]

    middle = None
    if not run.encoding.levels:
        x_bar = column.numbers.times(row_weights).total() / row_weights.total() if row_weights else mean_of(column)
        middle = straight("point of means", [x_bar], [run.fit.sums.mean(Y)])
    across = extent(name, *(series.x for series in points), are_dates=column.kind == DATE)
    up = Extent(target.name, _covering(points, curves), target.kind == DATE)
    title = f"{target.name} against {name}{category and ', by '}{category}{of_some_rows(rows, run.table.n)}"
    return Chart(title, across, up, points, curves, middle)


def _with_every_level(rows: Sequence[int], run: Run, category: str) -> list[int]:
    return sorted({*rows, *map(run.table.columns[category].values.index, run.encoding.levels[category])})


def _curve(run: Run, column: Column, points: Series, category: str, ahead: list[Fraction]) -> Series:
    """Return the fit across some points, and on to any dates ahead."""
    formula, _, _, levels = run.encoding
    least, most = points.x.span()
    low, high = min([least, *ahead]), max([most, *ahead])
    xs = {low + (high - low) * i / STEPS for i in range(STEPS + 1)}
    if formula.derived_categories:  # the fit jumps from month to month, so it is drawn where there are rows
        xs = {x for x in xs if not least <= x <= most}.union(ahead, map(points.x.at, range(len(points.x.ints))))
    along, n = from_ratios(sorted(xs)), len(xs)
    columns = {column.name: column._replace(values=along.ints, unit=along.unit, gaps=bytes(n), zones=())}
    if category:
        columns[category] = run.table.columns[category]._replace(values=[points.name] * n, gaps=bytes(n))
    columns.update((factor.name, as_category(factor, columns, n)) for factor in formula.derived_categories)
    X, undefined = encode(columns, run.encoding, n)
    unseen = (i for name in levels for i, label in enumerate(columns[name].values) if label not in levels[name])
    rows = sorted(set(range(n)).difference(unseen, *undefined.values()))

    is_line = [factor.name for factor in formula.factors] == [column.name]
    name = points.name or ("fitted line" if is_line else "fitted curve")
    curve = Series(name, along.take(rows), X.predict(run.fit.weights, rows))
    if not run.covariance:
        return curve
    errors = standard_errors(X.coarse(run.fit.inverse), run.covariance)
    t = t_critical(run.covariance.df, run.summary.level)
    band = f"{percent(run.summary.level)} band for the mean"
    return curve._replace(reach=[t * errors[i] for i in rows], reach_name=band)


def _groups(run: Run, category: str) -> Chart:
    """Return a row of points for each level, and under it the mean and its interval."""
    from ..model.means import Means

    means = (run.means.get(category) or Means(model_of(run), category)).levels
    place = {level: -2 * i for i, level in enumerate(means)}
    labels, target = run.table.columns[category].values, run.table.columns[Y]
    rows = _with_every_level(some_rows(run.table.n, run.sample.y), run, category)
    points = Series("", run.sample.y.take(rows), from_ratios(place[labels[row]] for row in rows))
    known = [(m.mean, place[level] - UNDER) for level, m in means.items() if m.mean is not None]
    name = "mean, other things equal" if run.encoding.formula.factors[1:] else "mean"
    middles = straight(name, *zip(*known)) if known else None
    ends = [([m.low, m.high], place[level] - UNDER) for level, m in means.items() if m.low is not None]
    intervals = [straight(f"{percent(run.summary.level)} interval", xs, [y, y]) for xs, y in ends]
    across = extent(target.name, *(s.x for s in (points, middles, *intervals) if s), are_dates=target.kind == DATE)
    up = Extent(category, (Fraction(1 - 2 * len(means)), Fraction(0)), levels=list(means))
    title = f"{target.name} by {category}{of_some_rows(rows, run.table.n)}"
    return Chart(title, across, up, [points], intervals, middles)


def _covering(points: list[Series], curves: list[Series]) -> Span:
    """Make room for the curves, but not for more than the points' own height again."""
    least, most = extent("", *(series.y for series in points)).span
    low, high = extent("", *(series.y for series in points + curves)).span
    return max(low, 2 * least - most), min(high, 2 * most - least)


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
