"""How figures are worded."""

from __future__ import annotations

from fractions import Fraction

from ..exact.rounding import figure, written

LIST_LIMIT = 6  # items shown in a list; --json has them all


def share(value: float | None) -> str:
    """Return an R^2, with enough digits that only a perfect fit shows as 1.

    >>> share(0.95695), share(0.9999991)
    ('0.9569', '0.999999')
    """
    return next((text for digits in range(4, 17) if (text := figure(value, digits)) != "1"), "1")


def p_value(p: float | None) -> str:
    return "<1e-300" if p is not None and p < 1e-300 else figure(p, 3 if p and p >= 0.001 else 2)


def p_clause(p: float | None) -> str:
    """Return a p-value as it stands in a sentence.

    >>> p_clause(0.0312), p_clause(0.0)
    ('p = 0.0312', 'p < 1e-300')
    """
    text = p_value(p)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"


def percent(level: Fraction) -> str:
    return f"{written(level)}%"


def one_decimal(value: float | None) -> str:
    """Return an AIC or a BIC. Only their differences matter, so they keep a decimal however large they are."""
    return "n/a" if value is None else f"{value:.1f}"


def shortened(text: str, room: int) -> str:
    """Return a user's text without its middle, if it is too long."""
    return text if len(text) <= room else text[: (room - 1) // 2] + ".." + text[len(text) - (room - 2) // 2 :]
