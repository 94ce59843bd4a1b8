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
    """Return a short decimal or a short fraction if one is exact, and otherwise 8 significant digits or more.

    >>> show(Fraction(18, 5)), show(Fraction(4, 13)), show(Fraction(100000, 123457)), show(Fraction(10**10, 3))
    ('3.6', '4/13', '0.80999862', '3333333333.333')
    """
    exact = Fraction(value)
    # A large number keeps three decimals, or the difference of two timestamps could not be followed.
    whole_digits = magnitude(exact) + 1
    digits = max(DIGITS, whole_digits + 3) if whole_digits <= LONGEST_WHOLE else DIGITS
    if Fraction(to_digits(exact, max(digits, SHORT))) == exact:
        return written(exact)
    return str(exact) if abs(exact.numerator) < 10**4 and exact.denominator < 10**4 else written(exact, digits)


def operand(value: Number) -> str:
    """Return a number for use inside a formula, bracketed if its sign or its slash could be misread."""
    text = show(value)
    return f"({text})" if value < 0 or "/" in text else text


def outcome(value: Number) -> str:
    """Return a result, and after a fraction its decimal too."""
    text = show(value)
    return f"{text} = {float(value):.{DIGITS}g}" if "/" in text else text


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
