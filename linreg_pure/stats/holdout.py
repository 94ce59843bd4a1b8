"""The tutorial's recipe, in every run: gaps filled with the mean, and a check on rows that the fit has not seen."""

from __future__ import annotations

from fractions import Fraction

from ..errors import RegressionError, count
from ..exact.fit import Fit, solve
from ..exact.rounding import optional_float, to_float
from ..exact.scaled import Scaled
from ..exact.sums import Sums, Y
from ..notes import Notes
from ..prepare.encode import Encoding, commonest_level, sample_of, with_known_levels
from ..prepare.split import PARTS, PartSums, Split
from ..reading.table import Table
from ..tuples import NamedTuple

FEWEST_ROWS = 10


class Filled(NamedTuple):
    """The fit to all the rows, with the mean in each gap. It has no standard errors, since they would be false."""

    fit: Fit
    means: dict[str, Fraction]
    coefficients: dict[str, float]
    r2: float | None
    rmse: float


class Score(NamedTuple):
    rows: int
    rmse: float | None
    r2: float | None


class Holdout(NamedTuple):
    table: Table  # with the commonest level in place of any that the training rows lack
    totals: PartSums
    split: Split
    encoding: Encoding
    fit: Fit
    sums: list[Sums]  # of each part
    coefficients: dict[str, float]
    scores: dict[str, Score]

    def actual_and_predicted(self, part: str) -> tuple[Scaled, Scaled]:
        k, weights = PARTS.index(part), self.fit.weights
        (X, y, _), rows = self.totals.unfilled, self.totals.settled[k]
        others = sample_of(self.table.take(self.totals.others[k]), self.encoding)
        return y.take(rows).followed_by(others.y), X.predict(weights, rows).followed_by(others.X.predict(weights))


def fit_filled(totals: PartSums, encoding: Encoding, main: Fit, notes: Notes) -> Filled | None:
    if not encoding.means:
        return None
    try:
        is_main = main.sums.n == totals.table.n
        fit = main if is_main else solve(totals.of_all(encoding), main.intercept, with_inverse=False)
        r2, rmse = fit.r_squared(fit.sse, fit.variation()), fit.sums.rmse(fit.sse)
        return Filled(fit, encoding.means, _floats(fit.weights), optional_float(r2), to_float(rmse))
    except RegressionError:
        notes.add("There is no fit with the gaps filled: at the means, a term is undefined or too large for a float")
        return None


def _floats(numbers: dict[str, Fraction]) -> dict[str, float]:
    return {name: to_float(value) for name, value in numbers.items()}


def check_holdout(totals: PartSums, split: Split, overall: Encoding, main: Fit, notes: Notes) -> Holdout | None:
    """Fit the training rows alone, with their own means and levels, and score that fit on each part."""
    reason = _reason_for_none(totals.table.n, len(split.parts[0]), overall.size)
    if not reason:
        try:
            return _check(totals, split, overall, main, notes)
        except RegressionError:  # trouble here must not cost the estimates
            reason = "one of its figures is undefined, or too large for a float"
    notes.add(f"There is no hold-out check: {reason}")
    return None


def _reason_for_none(n: int, training: int, terms: int) -> str:
    if n < FEWEST_ROWS:
        return f"it needs {FEWEST_ROWS} rows, and there {'is' if n == 1 else 'are'} {n}"
    if training == n:
        return "--split holds no rows out"
    if training <= terms:
        return f"{count(training, 'training row')} would be too few for {count(terms, 'term')}"
    return ""


def _check(totals: PartSums, split: Split, overall: Encoding, main: Fit, notes: Notes) -> Holdout:
    encoding = totals.training
    unseen = {name: more for name, own in encoding.levels.items() if (more := len(overall.levels[name]) - len(own))}
    commonest = {name: commonest_level(totals.table, name, encoding.levels[name], split.parts[0]) for name in unseen}
    table = with_known_levels(totals.table, encoding.levels, commonest)
    sums = [totals.of_part(k, table.take(rows), encoding) for k, rows in enumerate(totals.others)]

    fit = solve(sums[0], main.intercept, with_inverse=False)
    scores = {part: _score(fit, own) for part, own in zip(PARTS, sums)}
    holdout = Holdout(table, totals, split, encoding, fit, sums, _floats(fit.weights), scores)

    if unseen:
        lead = "In the hold-out check, levels that no training row has were scored as the commonest level"
        notes.add(lead, [f"{name} ({more})" for name, more in unseen.items()])
    if left_out := [
        name for name in list(fit.sums.origins)[1:] if name not in fit.weights and name not in main.aliases
    ]:
        notes.add(f"The hold-out check left out {count(len(left_out), 'term')}, aliased in the training rows", left_out)
    return holdout


def _score(fit: Fit, sums: Sums) -> Score:
    if not sums.n:
        return Score(0, None, None)
    sse = fit.squared_error(sums)
    return Score(sums.n, to_float(sums.rmse(sse)), optional_float(fit.r_squared(sse, sums.variation(Y))))
