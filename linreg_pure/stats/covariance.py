"""How would the weights vary from sample to sample? Each answer is a function that returns a Covariance."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Optional

from ..errors import Notes, RegressionError, quote
from ..exact import Design, Fit, Sandwich, Symmetric, from_binary, nearest_float, products_of_group_totals, root
from .residuals import Residuals

CLASSICAL, ROBUST, CLUSTERED = "classical", "robust", "clustered"


class Covariance(NamedTuple):
    matrix: Symmetric
    df: int
    kind: str = CLASSICAL


def residual_variance(fit: Fit) -> Fraction:
    """Return s^2 = SSE / df, for a fit that has degrees of freedom."""
    return fit.sse / fit.df


def classical(fit: Fit) -> Optional[Covariance]:
    """Return s^2 (X^T X)^-1, which holds if the errors are independent and of one size."""
    return Covariance(fit.inverse.times(residual_variance(fit)), fit.df) if fit.df else None


def robust(rows: Residuals, notes: Notes) -> Optional[Covariance]:
    """Return HC3: (X^T X)^-1 X^T D X (X^T X)^-1, where D holds (r / (1 - h))^2. There is none if an h is 1."""
    if rows.left_out is None:
        notes.add("Robust standard errors are undefined, since a row has a term to itself (its leverage is 1)")
        return None
    D = from_binary([error * error for error in rows.times_root_row_weights(rows.left_out)])
    middle = rows.sample._replace(row_weights=D).products().times(rows.scale**2)
    return Covariance(Sandwich(rows.fit.inverse, middle, rows.fit.sums.matrix), rows.fit.df, ROBUST)


def clustered(rows: Residuals, clusters: Sequence[str], name: str) -> Optional[Covariance]:
    """Return CR1: (X^T X)^-1 U^T U (X^T X)^-1, where U has the total of r * x for each cluster, times a correction."""
    fit, groups = rows.fit, len(set(clusters))
    if groups < 2:
        raise RegressionError(f"--cluster needs at least 2 clusters, and the rows used have only one {quote(name)}.")
    if not fit.df:
        return None
    correction = Fraction(groups, groups - 1) * Fraction(fit.sums.n - 1, fit.df)
    middle = products_of_group_totals(rows.sample.X, from_binary(rows.times_root_row_weights(rows.scaled)), clusters)
    matrix = Sandwich(fit.inverse, middle.times(correction * rows.scale**2), fit.sums.matrix)
    return Covariance(matrix, groups - 1, CLUSTERED)


def standard_errors(X: Design, covariance: Covariance) -> list[float]:
    """Return sqrt(x^T V x) for each row x: the standard error of the model's mean there."""
    ints, unit = X.quadratic(covariance.matrix)
    largest = max(1, *ints)  # dividing by it keeps the squares within a float's range
    scale = nearest_float(root(largest * unit))
    return [scale * math.sqrt(abs(variance) / largest) for variance in ints]
