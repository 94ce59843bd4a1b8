"""How the working is written: exact numbers where they are short, and long tables without their middle."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction

from ..exact.scaled import precision, to_decimal
from ..textbook.arithmetic import Number
from .text import WIDTH, paragraph, unbroken

DIGITS = 8
LONGEST = 19  # whole digits; a larger number gets an exponent


def show(value: Number) -> str:
    """Return a short decimal or a short fraction if one is exact, and otherwise 8 significant digits or more.

    >>> show(Fraction(18, 5)), show(Fraction(4, 13)), show(Fraction(100000, 123457)), show(Fraction(10**10, 3))
    ('3.6', '4/13', '0.80999862', '3333333333.333')
    """
    exact = Fraction(value)
    # A large number keeps three decimals, or the difference of two timestamps could not be followed.
    whole_digits = _rounded(exact, DIGITS).adjusted() + 1
    digits = max(DIGITS, whole_digits + 3) if whole_digits <= LONGEST else DIGITS
    number = _rounded(exact, max(digits, 13))
    if number != exact:
        if abs(exact.numerator) < 10**4 and exact.denominator < 10**4:
            return str(exact)
        number = _rounded(exact, digits)
    return f"{number:f}" if -5 <= number.adjusted() < LONGEST else f"{number:e}"


def _rounded(value: Fraction, digits: int) -> Decimal:
    with precision(digits):
        return to_decimal(value).normalize()


def operand(value: Number) -> str:
    """Return a number for use inside a formula, bracketed if its sign or its slash could be misread."""
    text = show(value)
    return f"({text})" if value < 0 or "/" in text else text


def outcome(value: Number) -> str:
    """Return a result, and after a fraction its decimal too."""
    text = show(value)
    return f"{text} = {float(value):.{DIGITS}g}" if "/" in text else text


def worked(name: str, formula: str, numbers: str, value: Number) -> str:
    """Return the formula, then the formula with the numbers in it, then the result."""
    stages = [stage for stage in (formula, numbers, outcome(value)) if stage]
    line = f"  {name} = " + " = ".join(stages)
    if len(line) <= WIDTH:
        return paragraph(line[2:], "  ")
    under = " " * (len(name) + 3) + "= "
    return "\n".join(paragraph(stage, under if i else f"  {name} = ") for i, stage in enumerate(stages))


def sum_of_products(a: Sequence[Number], b: Sequence[Number]) -> str:
    return " + ".join(unbroken(f"{operand(left)} * {operand(right)}") for left, right in zip(a, b))


def elided(n: int, row: Callable[[int], list[str]], most: int = 12) -> list[list[str]]:
    """Return all n rows of a short table, or the two ends of a long one."""
    if n <= most:
        return [row(i) for i in range(n)]
    return [*map(row, range(most // 2)), ["..."] * len(row(0)), *map(row, range(n - 2, n))]
