"""Several models on the same rows. One set of sums holds all their terms, and each model is a cut of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..errors import RegressionError, UsageError, quote
from ..exact.design import INTERCEPT, Design
from ..exact.fit import Fit, solve
from ..exact.sums import Sample, Sums
from ..notes import Notes
from ..prepare.choose import Choices, Plan, choose_columns
from ..prepare.clean import drop_unusable, rows_with_gaps, select_columns
from ..prepare.estimates import encode_for_estimates
from ..reading.table import Table
from ..tuples import NamedTuple
from .covariance import Covariance
from .residuals import Residuals
from .summary import quality_of
from .tests import as_floats, f_test


class Compared(NamedTuple):
    """f, df and p test this model against the main one, if either holds the other."""

    formula: str
    r2: float | None
    adj_r2: float | None
    aic: float | None
    bic: float | None
    loo_rmse: float | None
    f: float | None = None
    df: int | None = None
    p: float | None = None


class Comparison(NamedTuple):
    rows: int
    models: list[Compared]  # the main one first
    sizes: list[int]  # their numbers of terms
    intercepts: list[bool]


def rival_plans(table: Table, main: Plan, choices: Choices, formulas: Sequence[str]) -> list[tuple[str, Plan]]:
    """Return each model's formula and plan. The rivals share the main model's weights, clusters and categories."""
    plans = [(choices.formula or main.formula.text, main)]
    for text in formulas:
        own = choices._replace(formula=text, target=None, no_intercept=False)
        plans.append((text, choose_columns(table, own, Notes(), "--compare")))
    return plans


def compare(
    table: Table,
    plans: list[tuple[str, Plan]],
    missing: str,
    main: Residuals,
    covariance_of: Callable[[Residuals, Table], Covariance | None],
    notes: Notes,
) -> Comparison:
    """`main` is the fit that the run reports, whose sums and residuals serve again if the rows are the same."""
    tables = _on_the_same_rows(table, plans, missing, notes)
    samples = [
        encode_for_estimates(rows, plan.formula, missing, notes).sample for rows, (_, plan) in zip(tables, plans)
    ]
    same_rows = tables[0].n == main.fit.sums.n
    blocks = {tuple(block.names): block for sample in samples for block in sample.X.blocks}
    every = samples[0]._replace(X=Design(list(blocks.values())))
    sums = main.fit.sums if same_rows and set(every.X.names) <= set(main.fit.sums.origins) else every.sums()

    fits = [main] if same_rows else []
    for sample, (_, plan) in list(zip(samples, plans))[len(fits) :]:
        fits.append(Residuals(sample, solve(sums.cut(sample.X.names), plan.formula.intercept)))
    models: list[Compared] = []
    for rows, (text, _) in zip(fits, plans):
        q = quality_of(rows.fit, None)
        test = (
            _nested_test(fits[0].fit, rows.fit, sums, every, lambda own: covariance_of(own, tables[0]))
            if models
            else ()
        )
        models.append(Compared(text, q.r2, q.adj_r2, q.aic, q.bic, rows.leave_one_out_rmse(), *test))
    return Comparison(
        tables[0].n, models, [len(rows.fit.weights) for rows in fits], [rows.fit.intercept for rows in fits]
    )


def _on_the_same_rows(table: Table, plans: list[tuple[str, Plan]], missing: str, notes: Notes) -> list[Table]:
    tables, target = [], plans[0][1].formula.target
    for text, plan in plans:
        if plan.formula.target != target:
            raise UsageError(
                f"--compare {quote(text)} must predict {quote(target.name)} too. "
                "R^2 and AIC cannot compare models of different targets."
            )
        own = drop_unusable(select_columns(table, plan, notes), plan, missing, Notes())
        tables.append(own.without(rows_with_gaps(own, plan.formula.predictors)))
    if all(own.n == table.n for own in tables):
        return tables
    shared = set(tables[0].rows).intersection(*(own.rows for own in tables[1:]))
    if not shared:
        raise RegressionError("No row is complete for all the models in --compare.")
    return [own.without([i for i, row in enumerate(own.rows) if row not in shared]) for own in tables]


def _nested_test(
    a: Fit, b: Fit, sums: Sums, every: Sample, covariance_of: Callable[[Residuals], Covariance | None]
) -> tuple[float | None, int | None, float | None]:
    """A model holds another if the other's terms add nothing to it, as x adds nothing to C(x)."""
    small, large = sorted((a, b), key=lambda fit: len(fit.weights))
    both = large
    if not small.weights.keys() <= large.weights.keys():
        both = solve(sums.cut([*small.weights, *large.weights]), small.intercept or large.intercept)
    added = [name for name in both.sums.origins if name not in small.weights and (both.intercept or name != INTERCEPT)]
    if not len(small.weights) < len(both.weights) == len(large.weights):
        return None, None, None
    covariance = covariance_of(Residuals(every, both))
    df, _, f = f_test(both, covariance, added)
    value, p = as_floats(f, df, covariance)
    return value, df, p
