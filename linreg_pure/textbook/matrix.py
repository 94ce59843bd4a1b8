"""Vectors are lists of numbers, and a matrix is a list of its rows."""

from collections.abc import Sequence
from operator import mul

from .arithmetic import Number

Vector = Sequence[Number]
Matrix = list[list[Number]]


def dot(a: Vector, b: Vector) -> Number:
    """Return a . b = a[0] * b[0] + a[1] * b[1] + ...

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    return sum(map(mul, a, b))


def times(A: Sequence[Vector], v: Vector) -> list[Number]:
    """Return A v: the dot product of each row of A with v.

    >>> times([[1, 2], [3, 4]], [1, 10])
    [21, 43]
    """
    return [dot(row, v) for row in A]


def transpose(A: Sequence[Vector]) -> Matrix:
    """Return A^T, whose rows are the columns of A.

    >>> transpose([[1, 2, 3], [4, 5, 6]])
    [[1, 4], [2, 5], [3, 6]]
    """
    return [list(column) for column in zip(*A)]


def identity(size: int) -> Matrix:
    """Return I: ones on the diagonal and zeros elsewhere.

    >>> identity(2)
    [[1, 0], [0, 1]]
    """
    return [[1 if i == j else 0 for j in range(size)] for i in range(size)]
