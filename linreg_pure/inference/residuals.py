"""Each row's residual and leverage, and the robust covariance that is made of them."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from operator import mul, sub
from typing import NamedTuple

from ..exact.scaled import Scaled, common_unit, from_binary, precision, to_decimal
from ..fitting import Fit
from ..textbook.arithmetic import square_root
from ..textbook.matrix import Matrix, multiply

SPARE_DIGITS = 24  # beyond those that cancel: a float's 17, and a margin


class Rows(NamedTuple):
    """A residual here is sqrt(weight) * (y - y_hat) / scale, so that its square cannot overflow."""

    fitted: Scaled
    scale: Decimal
    residuals: list[float]
    leverages: list[float]  # h: how much a row's own y moves its fitted value
    remainders: list[float]  # 1 - h, taken before rounding

    def left_out(self) -> list[float] | None:
        """Return each row's residual in a fit without it, r / (1 - h). There is none where h = 1."""
        return [r / rest for r, rest in zip(self.residuals, self.remainders)] if all(self.remainders) else None


def examine_rows(fit: Fit) -> Rows:
    X, y, weights, _ = fit.problem
    solution = fit.solution
    with precision(solution.digits):
        scale = square_root(fit.sse / X.n)
        closeness = (to_decimal(fit.sums.entry(-1, -1)) / fit.sse).adjusted() // 2 if fit.sse else 0
    with precision(solution.lost + max(closeness, 0) + SPARE_DIGITS):
        fitted = X.times(solution.weights)
    with precision(solution.lost + SPARE_DIGITS):
        h = X.quadratic(solution.inverse)

    unit = common_unit(y.unit, fitted.unit)
    errors = list(map(sub, y.in_unit(unit), fitted.in_unit(unit)))
    residuals = Scaled(errors, unit / Fraction(scale)).floats() if scale else [0.0] * X.n
    if weights:
        residuals = list(map(mul, residuals, map(math.sqrt, weights.floats())))
        h = Scaled(list(map(mul, h.ints, weights.ints)), h.unit * weights.unit)
    top, one = h.unit.as_integer_ratio()
    remainders = [rest if (rest := (one - value * top) / one) > 1e-18 else 0.0 for value in h.ints]
    return Rows(fitted, scale, residuals, h.floats(), remainders)


def robust_covariance(fit: Fit, rows: Rows) -> Matrix:
    """Return HC3: (X^T X)^-1 X^T D X (X^T X)^-1, where D holds (r / (1 - h))^2. It is empty if an h is 1."""
    errors = rows.left_out()
    if errors is None:
        return []
    squares = [error * error for error in errors]
    if fit.problem.row_weights:
        squares = list(map(mul, squares, fit.problem.row_weights.floats()))
    [sums] = fit.problem._replace(row_weights=from_binary(squares)).sums([range(len(errors))])
    with precision(fit.solution.digits):
        middle = [[value * rows.scale**2 for value in row] for row in sums.products(to_decimal)[0]]
        return multiply(multiply(fit.solution.inverse, middle), fit.solution.inverse)
