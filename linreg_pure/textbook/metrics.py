"""How good is a fit? Two sums of squares, and the two scores that are made of them."""

from decimal import Decimal

from .arithmetic import Number, divide, square_root
from .matrix import Vector, dot


def squared_error(actual: Vector, predicted: Vector) -> Number:
    """Return the variation that the fit leaves: SSE = sum((y - y_hat)^2).

    >>> squared_error([1, 2], [4, 5])
    18
    """
    errors = [y - y_hat for y, y_hat in zip(actual, predicted)]
    return dot(errors, errors)


def variation(sum_of_squares: Number, total: Number, n: Number) -> Number:
    """Return the variation about the mean: SST = sum((y - y_bar)^2) = sum(y^2) - sum(y)^2 / n.

    The second form needs only two sums. In floats it loses digits, so give it exact numbers.

    >>> variation(1 + 4 + 9, 1 + 2 + 3, 3)
    2
    """
    return sum_of_squares - divide(total * total, n)


def rmse(sse: Number, n: Number) -> Decimal:
    """Return the typical size of an error: RMSE = sqrt(SSE / n).

    >>> print(rmse(18, 2))
    3
    """
    return square_root(divide(sse, n))


def r_squared(sse: Number, sst: Number) -> Number:
    """Return the share of the variation that the fit explains: R^2 = 1 - SSE / SST.

    On the rows that were fitted, with an intercept, SST = SSR + SSE, so this equals SSR / SST.
    On other rows only this form holds, and it is negative if the fit is worse than their mean.

    >>> r_squared(1.0, 4.0)
    0.75
    """
    return 1 - divide(sse, sst)
