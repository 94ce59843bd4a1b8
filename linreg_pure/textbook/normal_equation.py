"""Several predictors: the weights w = (X^T X)^-1 X^T y that make X w closest to y.

A table is held column by column. The list of X's columns is X^T, so it is called Xt.
"""

from collections.abc import Sequence

from .arithmetic import Number
from .gauss_jordan import invert
from .matrix import Matrix, Vector, dot, times


def least_squares(Xt: Sequence[Vector], y: Vector) -> list[Number]:
    """Return the weights that give the smallest squared error: w = (X^T X)^-1 X^T y.

    >>> print(*least_squares([ones(5), [1, 2, 3, 4, 5]], [3, 4, 2, 4, 5]))
    12/5 2/5
    """
    XtX = [cross_products(Xt, column) for column in Xt]
    Xty = cross_products(Xt, y)
    return weights(invert(XtX), Xty)


def ones(n: int) -> list[int]:
    """Return the column that goes in front of X. Its weight is the intercept, or bias.

    >>> ones(3)
    [1, 1, 1]
    """
    return [1] * n


def cross_products(Xt: Sequence[Vector], v: Vector) -> list[Number]:
    """Return X^T v. With v = y this is X^T y, and with a column of X it is a column of X^T X.

    >>> cross_products([[1, 1, 1], [1, 2, 3]], [2, 4, 9])
    [15, 37]
    """
    return times(Xt, v)


def weights(XtX_inverse: Matrix, Xty: Vector) -> list[Number]:
    """Return w = (X^T X)^-1 X^T y, given the inverse.

    >>> weights([[1, -1], [-1, 2]], [5, 3])
    [2, 1]
    """
    return times(XtX_inverse, Xty)


def predict(Xt: Sequence[Vector], w: Vector) -> list[Number]:
    """Return y_hat = X w: for each row, the sum of its values times their weights.

    >>> predict([[1, 1, 1], [1, 2, 3]], [10, 2])
    [12, 14, 16]
    """
    y_hat = [0] * len(Xt[0])
    for column, weight in zip(Xt, w):
        y_hat = [so_far + weight * x for so_far, x in zip(y_hat, column)]
    return y_hat


def squared_error(XtX: Sequence[Vector], Xty: Vector, yty: Number, w: Vector) -> Number:
    """Return SSE = (y - X w) . (y - X w) = y^T y - 2 w . X^T y + w . X^T X w.

    Multiplied out like this, it needs only the sums, and no second pass over the rows.

    >>> squared_error([[2]], [4], 10, [2])  # y = 1, 3 predicted as 2, 2
    2
    """
    return yty - 2 * dot(w, Xty) + dot(w, times(XtX, w))
