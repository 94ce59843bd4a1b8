"""The tutorial's recipe, in every run: gaps filled with the mean, and a check on rows that the fit has not seen."""

from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple, Optional

from ..errors import RegressionError, count
from ..exact import Fit, Sums, Y, optional_float, picked, solve, to_float
from ..prepare.clean import has_gaps
from ..prepare.rows import PARTS, Recipe, add_up
from ..reading.table import Table

FEWEST_ROWS = 10


class Filled(NamedTuple):
    """The fit to all the rows, with the mean in each gap. It has no standard errors, since they would be false."""

    fit: Fit
    figures: dict[str, Any]  # its coefficients, r2 and rmse


class Score(NamedTuple):
    rows: int
    rmse: Optional[float]
    r2: Optional[float]


class Holdout(NamedTuple):
    table: Table  # with the commonest level in place of any that the training rows lack
    fit: Fit
    sums: list[Sums]  # of each part
    coefficients: dict[str, float]
    scores: dict[str, Score]


def fit_filled(recipe: Recipe, main: Fit, of_main: Table) -> Optional[Filled]:
    """Fit all the recipe's rows, if it filled a gap or removed a duplicate."""
    if not (recipe.has_lost_duplicates or has_gaps(recipe.table, recipe.encoding.formula)):
        return None
    try:
        fit = main
        if recipe.table.rows != of_main.rows:
            fit = solve(add_up(recipe.table, recipe.encoding, recipe.subtotal), main.intercept, with_inverse=False)
        r2, rmse = fit.r_squared(fit.sse, fit.variation()), fit.sums.rmse(fit.sse)
        return Filled(fit, {"coefficients": _floats(fit.weights), "r2": optional_float(r2), "rmse": to_float(rmse)})
    except RegressionError:
        recipe.notes.add("There is no fit with the gaps filled: at the means, a term is undefined or too large")
        return None


def _floats(numbers: dict[str, Fraction]) -> dict[str, float]:
    return {name: to_float(value) for name, value in numbers.items()}


def check_holdout(recipe: Recipe, main: Fit) -> Optional[Holdout]:
    """Fit the training rows alone, with their own means and levels, and score that fit on each part."""
    n, training, terms = recipe.table.n, len(recipe.split.parts[0]), recipe.encoding.size
    if n < FEWEST_ROWS:
        reason = f"it needs {FEWEST_ROWS} rows, and there {'is' if n == 1 else 'are'} {n}"
    elif training == n:
        reason = "--split holds no rows out"
    elif training <= terms:
        reason = f"{count(training, 'training row')} would be too few for {count(terms, 'term')}"
    else:
        try:
            return _check(recipe, main)
        except RegressionError:  # trouble here must not cost the estimates
            reason = "one of its figures is undefined, or too large for a float"
    recipe.notes.add(f"There is no hold-out check: {reason}")
    return None


def _check(recipe: Recipe, main: Fit) -> Holdout:
    table = _with_known_levels(recipe)
    sums = [add_up(table, recipe.training, part) for part in recipe.parts]
    fit = solve(sums[0], main.intercept, with_inverse=False)
    scores = {name: _score(fit, part) for name, part in zip(PARTS, sums)}
    left_out = [name for name in list(fit.sums.origins)[1:] if name not in fit.weights and name not in main.aliases]
    recipe.notes.add(f"Left out {count(len(left_out), 'term')}, aliased in the training rows", left_out)
    return Holdout(table, fit, sums, _floats(fit.weights), scores)


def _with_known_levels(recipe: Recipe) -> Table:
    columns = dict(recipe.table.columns)
    for name, levels in recipe.training.levels.items():
        if unseen := set(recipe.encoding.levels[name]).difference(levels):
            labels = columns[name].values
            commonest = max(levels, key=Counter(picked(labels, recipe.split.parts[0])).__getitem__)
            columns[name] = columns[name]._replace(values=[commonest if label in unseen else label for label in labels])
            lead = "Levels that no training row has were scored as the commonest level"
            recipe.notes.add(lead, [f"{name} ({len(unseen)})"])
    return recipe.table._replace(columns=columns)


def _score(fit: Fit, sums: Sums) -> Score:
    if not sums.n:
        return Score(0, None, None)
    sse = fit.squared_error(sums)
    return Score(sums.n, to_float(sums.rmse(sse)), optional_float(fit.r_squared(sse, sums.variation(Y))))
