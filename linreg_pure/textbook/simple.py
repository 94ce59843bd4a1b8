"""One predictor: the line y_hat = m * x + c that passes closest to the points.

The examples use x = 1, 2, 3, 4, 5 and y = 3, 4, 2, 4, 5.
"""

from typing import NamedTuple

from .arithmetic import Number, divide
from .matrix import Vector


def mean(values: Vector) -> Number:
    """Return the average: x_bar = sum(x) / n.

    >>> mean([1, 2, 3, 4, 5])
    3
    """
    return divide(sum(values), len(values))


def deviation_sums(xs: Vector, ys: Vector, x_bar: Number, y_bar: Number) -> tuple[Number, Number]:
    """Return s1 = sum((x - x_bar) * (y - y_bar)) and s2 = sum((x - x_bar)^2).

    >>> deviation_sums([1, 2, 3, 4, 5], [3, 4, 2, 4, 5], 3, 3.6)
    (4.0, 10)
    """
    s1 = s2 = 0
    for x, y in zip(xs, ys):
        dx = x - x_bar
        dy = y - y_bar
        s1 += dx * dy
        s2 += dx * dx
    return s1, s2


def slope(s1: Number, s2: Number) -> Number:
    """Return how much y rises for each step in x: m = s1 / s2.

    >>> slope(4.0, 10)
    0.4
    """
    return divide(s1, s2)


def intercept(m: Number, x_bar: Number, y_bar: Number) -> Number:
    """Return the height at x = 0 of the line through the point of means: c = y_bar - m * x_bar.

    >>> intercept(0.4, 3, 3.6)
    2.4
    """
    return y_bar - m * x_bar


def predict(m: Number, c: Number, x: Number) -> Number:
    """Return the height of the line at x: y_hat = m * x + c.

    >>> predict(0.4, 2.4, 4)
    4.0
    """
    return m * x + c


def explained_variation(m: Number, s1: Number) -> Number:
    """Return SSR = sum((y_hat - y_bar)^2), the top of R^2 = SSR / SST.

    On the line, y_hat - y_bar = m * (x - x_bar). So the sum is m^2 * s2, which is m * s1.

    >>> explained_variation(0.4, 4.0)
    1.6
    """
    return m * s1


class Working(NamedTuple):
    """Each figure on the way to the line."""

    x_bar: Number
    y_bar: Number
    s1: Number
    s2: Number
    m: Number
    c: Number


def fit(xs: Vector, ys: Vector) -> Working:
    """Find the least-squares line.

    >>> line = fit([1, 2, 3, 4, 5], [3, 4, 2, 4, 5])
    >>> print(line.m, line.c)
    2/5 12/5
    """
    x_bar = mean(xs)
    y_bar = mean(ys)
    s1, s2 = deviation_sums(xs, ys, x_bar, y_bar)
    m = slope(s1, s2)
    c = intercept(m, x_bar, y_bar)
    return Working(x_bar, y_bar, s1, s2, m, c)
