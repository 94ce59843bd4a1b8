"""Exact numbers to floats and to text. This is the only rounding that shows in an answer."""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Optional

from ..errors import RegressionError
from ..textbook.arithmetic import Number, context, square_root

LONGEST_WHOLE = 19  # digits that are written out; a larger number gets an exponent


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


def optional_float(value: Optional[Number]) -> Optional[float]:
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


def magnitude(value: Number) -> int:
    """Return the power of ten of a number's first digit: 2 for 250."""
    return to_digits(value, 20).adjusted()


def written(value: Number, digits: int = 400) -> str:
    """Return a number to so many significant digits, or in full."""
    number = to_digits(value, digits)
    return f"{number:f}" if -5 <= number.adjusted() < LONGEST_WHOLE else f"{number:e}"


def figure(value: Optional[Number], digits: int = 6) -> str:
    """Return a figure for a report, without an exponent where that is easier to read."""
    if value is None:
        return "n/a"
    if digits > 15:  # more than a float is sure to hold
        return written(value, digits)
    value = nearest_float(value)
    return f"{value:.0f}" if 10**digits - 1 < abs(value) < 1e10 else f"{value:.{digits}g}"
