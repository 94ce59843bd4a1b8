"""How figures are worded."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Optional

from ..errors import listing
from ..exact import figure, to_digits, written
from ..textbook.arithmetic import Number

LIST_LIMIT = 6  # items shown in a list; --json has them all


def share(value: Optional[float]) -> str:
    """Return an R^2, with enough digits that only a perfect fit shows as 1."""
    return next((text for digits in range(4, 17) if (text := figure(value, digits)) != "1"), "1")


def p_value(p: Optional[float]) -> str:
    return "<1e-300" if p is not None and p < 1e-300 else figure(p, 3 if p and p >= 0.001 else 2)


def p_clause(p: Optional[float]) -> str:
    """Return a p-value as it stands in a sentence: p = 0.0312, or p < 1e-300."""
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def percent(level: Fraction) -> str:
    return f"{written(level)}%"


def one_decimal(value: Optional[float]) -> str:
    """Return an AIC or a BIC. Only their differences matter, so they keep a decimal however large they are."""
    return "n/a" if value is None else f"{value:.1f}"


def shortened(text: str, room: int) -> str:
    """Return a user's text without its middle, if it is too long."""
    return text if len(text) <= room else text[: (room - 1) // 2] + ".." + text[len(text) - (room - 2) // 2 :]


def percentage(fraction: float) -> str:
    """Return a share in whole percent, which is 0% or 100% only if that is so."""
    return ">99%" if 0.995 <= fraction < 1 else "<1%" if 0 < fraction <= 0.005 else f"{fraction:.0%}"


def roughly(value: Number) -> str:
    """Return a figure for a sentence, to three digits: 23,800."""
    return f"{to_digits(value, 3):,f}" if 1e-6 < abs(value) < 1e13 else written(value, 3)


def prose(names: Sequence[object]) -> str:
    """Return a list as it is spoken: a, b and c."""
    return f"{listing(names[:-1])} and {names[-1]}" if 1 < len(names) <= LIST_LIMIT else listing(names, LIST_LIMIT)
