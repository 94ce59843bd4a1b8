"""Several models on the same rows. One set of sums holds all their terms, and each model is a cut of it."""

from collections.abc import Callable
from typing import Any, NamedTuple, Optional

from ..errors import Notes, RegressionError, UsageError, quote
from ..exact import INTERCEPT, Design, Fit, Sample, Sums, solve
from ..prepare.choose import Choices, choose_columns
from ..prepare.clean import drop_unusable, rows_with_gaps, select_columns
from ..prepare.rows import encode_for_estimates
from ..prepare.terms import Formula
from ..reading.table import Table
from .covariance import Covariance
from .residuals import Residuals
from .summary import quality_of
from .tests import f_test

CovarianceOf = Callable[[Residuals, Table], Optional[Covariance]]


class Compared(NamedTuple):
    """f, df and p test this model against the main one, if either holds the other."""

    formula: str
    r2: Optional[float]
    adj_r2: Optional[float]
    aic: Optional[float]
    bic: Optional[float]
    loo_rmse: Optional[float]
    f: Optional[float] = None
    df: Optional[int] = None
    p: Optional[float] = None


class Comparison(NamedTuple):
    models: list[Compared]  # the main one first
    fits: list[Fit]


class Contender(NamedTuple):
    text: str  # its formula, as it was typed
    formula: Formula
    usable: Table


def rival(table: Table, text: str, choices: Choices, missing: str, notes: Notes) -> Contender:
    """Return a model for --compare. It shares the main model's row weights, clusters and categories."""
    plan = choose_columns(table, choices._replace(formula=text, target=None, no_intercept=False), Notes(), "--compare")
    return Contender(text, plan.formula, drop_unusable(select_columns(table, plan, notes), plan, missing, Notes()))


def compare(contenders: list[Contender], main: Residuals, covariance_of: CovarianceOf) -> Comparison:
    """`main` is the fit of the first, whose sums and residuals serve again if the rows are the same."""
    tables = _on_the_same_rows(contenders)
    fits = [main] if tables[0].n == main.fit.sums.n else []
    unfitted = [(model.formula, table) for model, table in zip(contenders, tables)][len(fits) :]
    samples = [encode_for_estimates(table, formula, "drop", Notes())[2] for formula, table in unfitted]
    blocks = [block for sample in [*(rows.sample for rows in fits), *samples] for block in sample.X.blocks]
    every = samples[0]._replace(X=Design(list({tuple(block.names): block for block in blocks}.values())))
    sums = main.fit.sums if fits and set(every.X.names) <= set(main.fit.sums.origins) else every.sums()
    for sample, (formula, _) in zip(samples, unfitted):
        fits.append(Residuals(sample, solve(sums.cut(sample.X.names), formula.intercept)))

    models = []
    for rows, model in zip(fits, contenders):
        q = quality_of(rows.fit, None)
        test = _nested_test(fits[0].fit, rows.fit, sums, every, tables[0], covariance_of)
        models.append(Compared(model.text, q.r2, q.adj_r2, q.aic, q.bic, rows.leave_one_out_rmse(), *test))
    return Comparison(models, [rows.fit for rows in fits])


def _on_the_same_rows(contenders: list[Contender]) -> list[Table]:
    target = contenders[0].formula.target
    for text, formula, _ in contenders:
        if formula.target != target:
            reason = "R^2 and AIC cannot compare models of different targets"
            raise UsageError(f"--compare {quote(text)} must predict {quote(target.name)} too. {reason}.")
    tables = [table.without(rows_with_gaps(table, formula.predictors)) for _, formula, table in contenders]
    shared = set(tables[0].rows).intersection(*(table.rows for table in tables[1:]))
    if not shared:
        raise RegressionError("No row is complete for all the models in --compare.")
    return [table.without([i for i, row in enumerate(table.rows) if row not in shared]) for table in tables]


def _nested_test(a: Fit, b: Fit, sums: Sums, every: Sample, rows: Table, covariance_of: CovarianceOf) -> Any:
    """Return F, df and p. A model holds another if the other's terms add nothing to it, as C(x) holds x."""
    small, large = sorted((a, b), key=lambda fit: len(fit.weights))
    both = large
    if not small.weights.keys() <= large.weights.keys():
        both = solve(sums.cut([*small.weights, *large.weights]), small.intercept or large.intercept)
    added = [name for name in both.sums.origins if name not in small.weights and (both.intercept or name != INTERCEPT)]
    if not len(small.weights) < len(both.weights) == len(large.weights):
        return None, None, None
    df, _, f, p = f_test(both, covariance_of(Residuals(every, both), rows), added)
    return f, df, p
