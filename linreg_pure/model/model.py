"""A fitted model: all that is needed to predict new rows, and nothing of the rows that it came from."""

from __future__ import annotations

from fractions import Fraction

from ..exact.fit import Fit, Weights, alias_tolerance
from ..exact.scaled import Scaled
from ..prepare.clean import ROW_WEIGHT
from ..prepare.encode import Encoding, mean_of
from ..prepare.terms import Expression
from ..reading.formats import Format
from ..reading.table import Table
from ..stats.covariance import Covariance, residual_variance
from ..tuples import NamedTuple

WEIGHT_OF_ONE = Expression("number", text="1")


class Alias(NamedTuple):
    """In every fitted row, X times these weights was zero, to within the tolerance."""

    weights: Weights
    tolerance: Fraction


class Model(NamedTuple):
    encoding: Encoding
    formats: dict[str, Format]  # of the predictors' columns, and of the target's
    ranges: dict[str, tuple[Fraction, Fraction]]
    weights: Weights
    aliases: dict[str, Alias]
    covariance: Covariance | None
    variance: Fraction | None  # of a new row of weight 1 about its mean
    row_weight: Expression | None  # a new row's weight: from its predictors if they give it, or else 1
    level: Fraction  # of the intervals, in percent
    zero: Fraction  # a smaller prediction is rounding
    digits: int  # how many it takes to write the weights down without loss


def make_model(
    table: Table,
    encoding: Encoding,
    fit: Fit,
    covariance: Covariance | None,
    level: Fraction,
    weights: Expression | None,
) -> Model:
    columns, formula = table.columns, encoding.formula
    lightest = columns[ROW_WEIGHT].numbers.span()[0] if ROW_WEIGHT in columns else Fraction(1)
    is_known = weights and weights.arguments and set(weights.columns) <= set(encoding.numerical)
    return Model(
        encoding=encoding._replace(means={name: mean_of(columns[name]) for name in encoding.numerical}),
        formats={name: columns[name].format for name in (*formula.predictors, *formula.target.columns)},
        ranges={name: Scaled(columns[name].known() or [0], columns[name].unit).span() for name in encoding.numerical},
        weights=fit.weights,
        aliases={name: Alias(own, alias_tolerance(fit, name, lightest)) for name, own in fit.aliases.items()},
        covariance=covariance,
        variance=residual_variance(fit),
        row_weight=weights if is_known else weights and WEIGHT_OF_ONE,
        level=level,
        zero=fit.zero,
        digits=fit.digits,
    )
