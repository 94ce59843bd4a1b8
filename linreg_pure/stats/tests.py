"""F tests of several weights at once: of the whole fit, of each term, and of what the model leaves out."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any, NamedTuple, Optional

from ..exact import INTERCEPT, ONE, ZERO, Fit, Sample, Y, distance_from_zero, solve, to_float
from ..prepare.duplicates import sharing
from ..prepare.evaluate import evaluate
from ..prepare.terms import Formula, name_of
from ..reading.table import Table
from .covariance import CLASSICAL, Covariance, residual_variance
from .tails import f_tail


class Test(NamedTuple):
    df: int
    sum_sq: Fraction
    f: Optional[float] = None
    p: Optional[float] = None


class LackOfFit(NamedTuple):
    df: int
    pure_df: int
    f: Optional[float]
    p: Optional[float]


def f_test(fit: Fit, covariance: Optional[Covariance], tested: list[str], absent: Sequence[str] = ()) -> Test:
    """Test that some weights are all 0, in a model without the `absent` ones.

    The classical F is the sum of squares per df, over s^2. Any other covariance V gives Wald's: w^T V^-1 w / df.
    """
    groups = [*tested, *absent], [*absent]
    (with_both, df_both), (with_absent, df_absent) = (_rise_in_sse(fit, names) for names in groups)
    df, sum_sq = df_both - df_absent, fit.unless_rounding(with_both - with_absent, with_both + fit.sse)
    if not (covariance and df and fit.sse):
        return Test(df, sum_sq)
    f = sum_sq / df / residual_variance(fit)
    if covariance.kind != CLASSICAL:
        if covariance.df < min(df_both, fit.df):  # too few clusters to tell so many weights apart
            return Test(df, sum_sq)
        both, alone = (distance_from_zero(fit, covariance.matrix, names) for names in groups)
        if not (both and alone):
            return Test(df, sum_sq)
        f = fit.unless_rounding(both[0] - alone[0], both[0]) / df
    return Test(df, sum_sq, to_float(f), f_tail(f, df, covariance.df))


def _rise_in_sse(fit: Fit, names: list[str]) -> tuple[Fraction, int]:
    """Return how much the SSE and its df would rise without these terms. For a few terms, the inverse shows it."""
    if not names:
        return ZERO, 0
    rest = sorted(set(fit.sums.origins).difference(names), key=fit.sums.matrix.index.__getitem__)
    if len(names) < len(rest) - 1 and (found := distance_from_zero(fit, fit.inverse, names)):
        return found
    smaller = solve(fit.sums.cut(rest), fit.intercept and INTERCEPT in rest, with_inverse=False)
    return fit.unless_rounding(smaller.sse - fit.sse, smaller.sse), smaller.df - fit.df


def anova(fit: Fit, covariance: Optional[Covariance], formula: Formula) -> dict[str, Test]:
    """Test each term as a whole, after all the others but the interactions that hold it. This is type II."""
    tests = {}
    for name, terms in {**{name_of(term): [term] for term in formula.terms}, **formula.wholes}.items():
        higher = [other for other in formula.terms if any(set(term) < set(other) for term in terms)]
        tested, absent = (fit.sums.columns_of(map(name_of, group)) for group in (terms, higher))
        tests[name] = f_test(fit, covariance, tested, absent)
    return tests


def lack_of_fit(sample: Sample, fit: Fit, formula: Formula, table: Table) -> Optional[LackOfFit]:
    """Compare the model's errors with the pure error: the scatter among rows that share all their predictors."""
    settings = [
        table.columns[f.name].values if f.name in table.columns else evaluate(f, table.columns, table.n).numbers.ints
        for f in formula.factors
    ]
    if not sharing(settings[:3]):
        return None
    row_weights, weight_unit = sample.row_weights or (repeat(1), ONE)
    groups: dict[Any, tuple[int, int]] = {}
    for setting, y, weight in zip(zip(*settings), sample.y.ints, row_weights):
        total, count = groups.get(setting, (0, 0))
        groups[setting] = total + weight * y, count + weight
    df, pure_df = len(groups) - len(fit.weights), fit.sums.n - len(groups)
    if df <= 0 or not pure_df:
        return None
    explained = fit.sum_of_ratios((total * total, count) for total, count in groups.values())
    squares = fit.sums.matrix.entry(Y, Y)
    pure = fit.unless_rounding(squares - explained * sample.y.unit**2 * weight_unit, squares * fit.noise)
    if not pure:
        return LackOfFit(df, pure_df, None, None)
    f = fit.unless_rounding(fit.sse - pure, pure) / df / (pure / pure_df)
    return LackOfFit(df, pure_df, to_float(f), f_tail(f, df, pure_df))
