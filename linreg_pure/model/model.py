"""A fitted model: all that is needed to predict new rows, and nothing of the rows that it came from."""

from fractions import Fraction
from typing import NamedTuple, Optional

from ..exact import Fit, Scaled, Weights, alias_tolerance
from ..prepare.choose import Plan
from ..prepare.clean import ROW_WEIGHT
from ..prepare.encode import Encoding, mean_of
from ..prepare.rows import Encoded
from ..prepare.terms import Expression
from ..reading.formats import Format
from ..stats.covariance import Covariance, residual_variance


class Alias(NamedTuple):
    """In every fitted row, X times this combination was zero, to within the tolerance."""

    combination: Weights
    tolerance: Fraction


class Model(NamedTuple):
    encoding: Encoding
    formats: dict[str, Format]  # of the columns behind the predictors, the target and the row weights
    ranges: dict[str, tuple[Fraction, Fraction]]
    weights: Weights
    aliases: dict[str, Alias]
    covariance: Optional[Covariance]
    variance: Optional[Fraction]  # of a new row about its mean, at a row weight of 1
    row_weight: Optional[Expression]  # what the fitted rows were weighted by
    level: Fraction  # of the intervals, in percent
    zero: Fraction  # a smaller prediction is rounding
    digits: int  # how many it takes to write the weights down without loss


def make_model(rows: Encoded, fit: Fit, covariance: Optional[Covariance], level: Fraction, plan: Plan) -> Model:
    columns, encoding, formula, row_weight = rows.table.columns, rows.encoding, plan.formula, plan.row_weight
    lightest = columns[ROW_WEIGHT].numbers.span()[0] if ROW_WEIGHT in columns else Fraction(1)
    names = [*formula.predictors, *formula.target.columns, *(row_weight.columns if row_weight else ())]
    return Model(
        encoding=encoding._replace(means={name: mean_of(columns[name]) for name in encoding.numerical}),
        formats={name: columns[name].format for name in names},
        ranges={name: Scaled(columns[name].known() or [0], columns[name].unit).span() for name in encoding.numerical},
        weights=fit.weights,
        aliases={name: Alias(r, alias_tolerance(fit, name, lightest)) for name, r in fit.aliases.items()},
        covariance=covariance,
        variance=residual_variance(fit) if fit.df else None,
        row_weight=row_weight,
        level=level,
        zero=fit.zero,
        digits=fit.digits,
    )
