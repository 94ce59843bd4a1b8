"""What a fit has found: how much each predictor matters, how far off it will be, and when not to trust it."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple, Optional

from ..errors import RegressionError
from ..exact import Fit, inflation, nearest_float, solve
from ..prepare.clean import gappiest, has_gaps, rows_with_gaps
from ..prepare.duplicates import Duplicates
from ..prepare.rows import Encoded
from ..prepare.terms import Formula, name_of
from ..reading.table import Table
from . import patterns
from .covariance import CLASSICAL
from .patterns import Alert, Trial
from .residuals import Residuals, some_rows
from .summary import Summary
from .tests import f_test

FEW_ROWS = 200  # each of which can be left out in turn at no cost
MOST_TESTED = 50  # columns in one robust test, or in the overlap of one predictor
RANKS = {"target": 0, "row": 1, "lost": 2, "bend": 3, "interaction": 3, "series": 4, "overfit": 5, "duplicates": 6}


class Importance(NamedTuple):
    share: float  # of SST, that is lost without the predictor and every term that holds it
    df: int
    p: Optional[float]


class Findings(NamedTuple):
    importance: dict[str, Importance]  # the largest first
    new_row_error: Optional[Fraction]
    trials: list[Trial]
    alerts: list[Alert]  # the gravest first


def importance_of(fit: Fit, summary: Summary, formula: Formula) -> dict[str, Importance]:
    holding: dict[str, list[str]] = {name: [] for name in formula.predictors}
    for term in formula.terms:
        for name in {name for factor in term for name in factor.columns}:
            holding[name].append(name_of(term))
    in_aliases, sst, found = {name for alias in fit.aliases.values() for name in alias}, fit.variation(), {}
    for predictor, terms in holding.items() if sst else ():
        names = fit.sums.columns_of(terms)
        if len(names) == 1 and names[0] not in in_aliases:  # its t test says it all
            [name] = names
            df, rise, p = 1, fit.weights[name] ** 2 / fit.inverse.entry(name, name), summary.coefficients[name].p
        else:
            covariance = summary.covariance
            can_test = covariance and (covariance.kind == CLASSICAL or len(names) <= MOST_TESTED)
            df, rise, _, p = f_test(fit, covariance if can_test else None, names)
        found[predictor] = Importance(float(rise / sst), df, p)
    return dict(sorted(found.items(), key=lambda item: -item[1].share))


def new_row_error(errors: Residuals) -> Optional[Fraction]:
    """Return the leave-one-out RMSE. With many rows, each is taken to have the average leverage, p / n."""
    fit = errors.fit
    if fit.sums.n <= FEW_ROWS and (exactly := errors.leave_one_out_rmse()) is not None:
        return Fraction(exactly)
    return fit.sums.rmse(fit.sse) * fit.sums.n / fit.df if fit.df else None


def find(selected: Table, duplicates: Duplicates, estimates: Encoded, errors: Residuals, summary: Summary) -> Findings:
    """`selected` holds the model's columns before any row was dropped for a gap."""
    (table, encoding, sample), fit = estimates, errors.fit
    formula, covariance = encoding.formula, summary.covariance
    importance, some = importance_of(fit, summary, formula), errors.take(some_rows(table.n))
    alerts, trials, error = [*_lost_rows(selected, table, formula)], [], None
    are_kept = duplicates.leave_the_recipe and not duplicates.leave_the_estimates
    if are_kept and duplicates.found >= max(5, selected.n / 20):
        alerts.append(Alert("duplicates", [], duplicates.found))
    with suppress(RegressionError):  # trouble here must not cost the estimates
        error = new_row_error(errors)
        if table.n > 4 and len(set(some.sample.y.ints)) <= 2 and len(set(sample.y.ints)) == 2:
            alerts.append(Alert("target", formula.target.columns))
        elif importance and not fit.is_perfect:
            alerts += patterns.stray_row(table, encoding, errors, some)
            if covariance:  # filled values are no evidence
                trials = patterns.try_terms(table, encoding, some, list(importance))
                alerts += [*patterns.missed_terms(trials), *patterns.following_errors(table, encoding, errors)]
            if covariance and covariance.kind == CLASSICAL:
                alerts += patterns.uneven_spread(some)
        ratio = nearest_float(error / fit.sums.rmse(fit.sse)) if error and not fit.is_perfect else 1
        if len(importance) >= 3 and ratio >= 1.5 and table.n < 20 * len(fit.weights):
            alerts.append(Alert("overfit", list(importance), ratio))
        alerts += _overlap(fit, formula) if len(importance) > 1 and not fit.is_perfect else ()
    alerts.sort(key=lambda alert: RANKS.get(alert.kind, len(RANKS)))
    return Findings(importance, error, trials, alerts)


def _lost_rows(selected: Table, table: Table, formula: Formula) -> Iterator[Alert]:
    """Rows that lack the target could not have been used anyway, so they do not count."""
    if 5 * (selected.n - table.n) > table.n and not has_gaps(table, formula):
        wanted = selected.without(rows_with_gaps(selected, formula.target.columns))
        lost = len(rows_with_gaps(wanted, formula.predictors))
        if 5 * lost > wanted.n:
            gappy = gappiest(wanted, formula.predictors)
            most = wanted.columns[gappy[0]].gaps.count(1)
            yield Alert("lost", [name for name in gappy if 2 * wanted.columns[name].gaps.count(1) >= most], lost)


def _overlap(fit: Fit, formula: Formula) -> Iterator[Alert]:
    """A predictor's powers and products overlap with it by design, so only its first plain term is looked at."""
    plain = [term[0] for term in formula.terms if len(term) == 1 and not term[0].is_product]
    terms = {factor.columns[0]: factor.name for factor in reversed(plain)}
    if len(terms) < len(formula.terms) or not fit.intercept:
        fit = solve(fit.sums.cut(fit.sums.columns_of(terms.values())), intercept=True)
    per_df = {}
    for predictor, term in terms.items():
        names = [name for name in fit.sums.columns_of([term]) if name in fit.weights]
        if 0 < len(names) <= MOST_TESTED:
            per_df[predictor] = nearest_float(inflation(fit, names)) ** (1 / len(names))
    if high := sorted((name for name in per_df if per_df[name] > 10), key=lambda name: -per_df[name]):
        yield Alert("overlap", high, per_df[high[0]])
