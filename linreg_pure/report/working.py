"""How the working is written: exact numbers where they are short, and long tables without their middle."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from ..exact.rounding import LONGEST_WHOLE, magnitude, to_digits, written
from ..textbook.arithmetic import Number
from .blocks import Block, unbroken

DIGITS = 8
SHORT = 13  # a decimal with no more digits than this is shown in full

Step = tuple[str, list[Block]]  # a title, and what stands under it


def show(value: Number) -> str:
    """Return a decimal: exact if that is short, and otherwise to 8 significant digits or more.

    >>> show(Fraction(18, 5)), show(Fraction(-316, 75)), show(Fraction(10**10, 3))
    ('3.6', '-4.2133333', '3333333333.333')
    """
    exact = Fraction(value)
    # A large number keeps three decimals, or the difference of two timestamps could not be followed.
    whole_digits = magnitude(exact) + 1
    digits = max(DIGITS, whole_digits + 3) if whole_digits <= LONGEST_WHOLE else DIGITS
    return written(exact) if Fraction(to_digits(exact, max(digits, SHORT))) == exact else written(exact, digits)


def operand(value: Number) -> str:
    """Return a number for use inside a formula, bracketed if it is negative."""
    return f"({show(value)})" if value < 0 else show(value)


def outcome(value: Number) -> str:
    """Return a result, after the fraction that it is, if that is as simple as 4/13."""
    exact, text = Fraction(value), show(value)
    return f"{exact} = {text}" if Fraction(text) != exact and 0 < exact < 1 and exact.denominator < 20 else text


def worked(name: str, formula: str, numbers: str, value: Number) -> list[str]:
    """Return the formula, then the formula with the numbers in it, then the result."""
    return [stage for stage in (name, formula, numbers, outcome(value)) if stage]


def sum_of_products(a: Sequence[Number], b: Sequence[Number]) -> str:
    return " + ".join(unbroken(f"{operand(left)} * {operand(right)}") for left, right in zip(a, b))


def elided(n: int, row: Callable[[int], list[str]], most: int = 12) -> list[list[str]]:
    """Return all n rows of a short table, or the two ends of a long one."""
    if n <= most:
        return [row(i) for i in range(n)]
    return [*map(row, range(most // 2)), ["..."] * len(row(0)), *map(row, range(n - 2, n))]
