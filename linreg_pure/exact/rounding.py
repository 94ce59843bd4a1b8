"""Exact numbers to floats and to text. This is the only rounding that shows in an answer."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction

from ..errors import RegressionError
from ..textbook.arithmetic import Number, context, square_root

LONGEST_WHOLE = 19  # digits that are written out; a larger number gets an exponent
ANY_LENGTH = context(1)  # reading takes every digit, whatever the precision


def nearest_float(value: Number) -> float:
    """Return the nearest float. A value beyond their range becomes an infinity."""
    try:
        return float(value) + 0.0  # turns -0.0 into 0.0
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def to_float(value: Number) -> float:
    """Round a result to a float, which must be able to hold it."""
    rounded = nearest_float(value)
    if math.isinf(rounded) or (value and not rounded):
        raise RegressionError("A result lies outside the range of a float. Put the data in other units.")
    return rounded


def optional_float(value: Number | None) -> float | None:
    return None if value is None else to_float(value)


def root(value: Number) -> Fraction:
    """Return the square root, to far more digits than a float shows."""
    return Fraction(square_root(value))


def log(value: Fraction) -> float:
    """Return the natural logarithm, even of a number that no float can hold."""
    return float(context(25).ln(to_digits(value, 25)))


def to_digits(value: Number, digits: int) -> Decimal:
    """Round to so many significant digits."""
    rules = context(digits)
    return rules.normalize(rules.divide(*value.as_integer_ratio()))


def read_decimal(text: str) -> Decimal:
    """Return a number with all the digits that it was written with, or NaN if it is none."""
    return Decimal(text, ANY_LENGTH)


def magnitude(value: Number) -> int:
    """Return the power of ten of a number's first digit.

    >>> magnitude(250), magnitude(Fraction(1, 40))
    (2, -2)
    """
    return to_digits(value, 20).adjusted()


def written(value: Number, digits: int = 400) -> str:
    """Return a number to so many significant digits, or in full.

    >>> written(Fraction(2, 3), 4), written(Fraction(-5, 2)), written(10**30)
    ('0.6667', '-2.5', '1e+30')
    """
    number = to_digits(value, digits)
    return f"{number:f}" if -5 <= number.adjusted() < LONGEST_WHOLE else f"{number:e}"


def figure(value: Number | None, digits: int = 6) -> str:
    """Return a figure for a report, without an exponent where that is easier to read.

    >>> figure(25792.2002), figure(12345678.9), figure(0.000012345678), figure(None)
    ('25792.2', '12345679', '1.23457e-05', 'n/a')
    """
    if value is None:
        return "n/a"
    if digits > 15:  # more than a float is sure to hold
        return written(value, digits)
    value = nearest_float(value)
    return f"{value:.0f}" if 10**digits - 1 < abs(value) < 1e10 else f"{value:.{digits}g}"
