"""Tail areas of the t, F and chi-square distributions.

All three are the incomplete beta function. It is computed in Decimal, and for the small tail
directly, never as 1 minus the rest, so a p-value of 5e-29 keeps all its digits.
"""

from __future__ import annotations

import math
from decimal import Decimal
from functools import lru_cache

from ..exact.scaled import precision

HALF_LOG_TWO_PI = Decimal("0.9189385332046727417803297364056176398614")
# B(2k) / (2k (2k - 1)) for the Bernoulli numbers B: the coefficients of Stirling's series.
STIRLING = [(1, 12), (-1, 360), (1, 1260), (-1, 1680), (1, 1188), (-691, 360360), (1, 156)]


def f_tail(f: Decimal | float, df1: int, df2: int) -> float:
    """Return P(F > f).

    >>> f_tail(3, 2, 2)  # with these degrees of freedom it is 1 / (1 + f)
    0.25
    """
    with precision(28 + 2 * len(str(df1 + df2))):
        if f <= 0:
            return 1.0
        ratio = df1 * Decimal(f) / df2
        return float(_incomplete_beta(1 / (1 + ratio), ratio / (1 + ratio), df2, df1))


def t_tail(t: Decimal | float, df: int) -> float:
    """Return the two-sided p-value, P(|T| > |t|). The square of T is F with df1 = 1.

    >>> t_tail(1, 1)
    0.5
    """
    with precision(40):
        return f_tail(Decimal(t) ** 2, 1, df)


def chi_square_tail(x: Decimal | float, df: int) -> float:
    """Return P(chi-square > x). Chi-square / df is the limit of F as df2 grows.

    >>> round(chi_square_tail(2, 2), 12) == round(math.exp(-1), 12)
    True
    """
    with precision(40):
        return f_tail(Decimal(x) / df, df, 10**24)


@lru_cache(maxsize=64)
def t_critical(df: int) -> float:
    """Return the t with 5% in the two tails: a 95% interval is this many standard errors each way.

    >>> round(t_critical(10), 6)
    2.228139
    """
    with precision(60):
        log_scale = float(_log_beta(df, 1)) + math.log(df) / 2
    t = 1.9599 + 2.37 / df  # just under the answer, from where Newton's method cannot overshoot
    while True:
        density = math.exp(-(df + 1) / 2 * math.log1p(t * t / df) - log_scale)
        step = (t_tail(t, df) - 0.05) / (2 * density)
        t += step
        if abs(step) < 1e-9:  # each step doubles the correct digits, so the next would be rounding
            return t


def _incomplete_beta(x: Decimal, rest: Decimal, twice_a: int, twice_b: int) -> Decimal:
    """Return I_x(a, b), where rest = 1 - x, from its continued fraction by Lentz's method."""
    a, b = Decimal(twice_a) / 2, Decimal(twice_b) / 2
    mirrored = x * (a + b + 2) > a + 1  # the fraction converges quickly only below the mean
    if mirrored:
        a, b, x, rest = b, a, rest, x

    c, d = Decimal(1), 1 / (1 - (a + b) * x / (a + 1))
    fraction, previous, m = d, Decimal(0), 0
    while abs(fraction - previous) * 10**21 > fraction:
        previous, m = fraction, m + 1
        even = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        for term in (even, odd):
            c, d = 1 + term / c, 1 / (1 + term * d)
            fraction *= c * d

    area = (a * x.ln() + b * rest.ln() - _log_beta(twice_a, twice_b)).exp() * fraction / a
    return 1 - area if mirrored else area


@lru_cache(maxsize=64)
def _log_beta(twice_a: int, twice_b: int) -> Decimal:
    """Return ln B(a, b) = ln Gamma(a) + ln Gamma(b) - ln Gamma(a + b)."""
    with precision(30 + len(str(twice_a + twice_b))):
        a, b = Decimal(twice_a) / 2, Decimal(twice_b) / 2
        return _log_gamma(a) + _log_gamma(b) - _log_gamma(a + b)


def _log_gamma(z: Decimal) -> Decimal:
    """Return ln Gamma(z) by Stirling's series, after raising z to where that is accurate."""
    raised_by = Decimal(1)
    while z < 30:
        raised_by *= z
        z += 1
    series = sum(top / (bottom * z ** (2 * k + 1)) for k, (top, bottom) in enumerate(STIRLING))
    return (2 * z - 1) / 2 * z.ln() - z + HALF_LOG_TWO_PI + series - raised_by.ln()
