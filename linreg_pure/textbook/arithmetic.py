"""Division and square roots that keep their digits. Python's / and math.sqrt round to a float."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Any

Number = Any  # an int, float, Decimal or Fraction


def divide(a: Number, b: Number) -> Number:
    """Return a / b. Whole numbers give a whole number or a Fraction, never a rounded float.

    >>> divide(6, 3), divide(1, 3), divide(1.0, 4)
    (2, Fraction(1, 3), 0.25)
    """
    if isinstance(a, int) and isinstance(b, int):
        return a // b if a % b == 0 else Fraction(a, b)
    return a / b


def square_root(value: Number) -> Decimal:
    """Return sqrt(value) to 40 digits, however large or small the value is.

    >>> square_root(Fraction(9, 4))
    Decimal('1.5')
    """
    forty_digits = context(40)
    return forty_digits.sqrt(forty_digits.divide(*value.as_integer_ratio()))


def context(digits: int) -> Context:
    """Return the rules for Decimal arithmetic. Each is stated, or it would follow the caller's own defaults.

    >>> context(3).divide(2, 3)
    Decimal('0.667')
    """
    return Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, capitals=1, clamp=0, flags=[], traps=[])
