"""Tail areas of the t, F and chi-square distributions. All three are the incomplete beta function."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from ..exact.beta import incomplete_beta, log_beta


def f_tail(f: Fraction | float, df1: int, df2: int) -> float:
    """Return P(F > f).

    >>> f_tail(3, 2, 2)  # with these degrees of freedom it is 1 / (1 + f)
    0.25
    """
    return incomplete_beta(df2 / (df2 + df1 * Fraction(f)), df2, df1) if f > 0 else 1.0


def t_tail(t: Fraction | float, df: int) -> float:
    """Return the two-sided p-value, P(|T| > |t|). The square of T is F with df1 = 1.

    >>> t_tail(1, 1)
    0.5
    """
    return f_tail(Fraction(t) ** 2, 1, df)


def chi_square_tail(x: Fraction | float, df: int) -> float:
    """Return P(chi-square > x). Chi-square / df is the limit of F as df2 grows.

    >>> round(chi_square_tail(2, 2), 12) == round(math.exp(-1), 12)
    True
    """
    return f_tail(Fraction(x) / df, df, 10**24)


@lru_cache(maxsize=64)
def t_critical(df: int, level: Fraction | int = 95) -> float:
    """Return the t with `level` percent between -t and t: an interval is this many standard errors each way.

    >>> round(t_critical(10), 6)
    2.228139
    """
    outside, log_scale = float(1 - Fraction(level, 100)), float(log_beta(df, 1)) + math.log(df) / 2
    z = _newton(lambda z: (math.erfc(z / math.sqrt(2)) - outside) * math.exp(z * z / 2) * math.sqrt(math.tau) / 2, 0.0)

    def step(t: float) -> float:
        density = math.exp(-(df + 1) / 2 * math.log1p(t * t / df) - log_scale)
        return (t_tail(t, df) - outside) / (2 * density)

    # Start from the normal's answer, and the first two terms of what t adds to it.
    return _newton(step, z + (z**3 + z) / (4 * df) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df * df))


def _newton(step: Callable[[float], float], x: float) -> float:
    """Climb to a root from below, where a tail area cannot overshoot. Each step doubles the correct digits."""
    while True:
        change = step(x)
        x += change
        if abs(change) < 1e-9 * x:
            return x
