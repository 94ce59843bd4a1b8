"""Tail areas. Those of t, F and chi-square are all the incomplete beta function.

The studentized range Q is how many standard errors chance puts between the highest and the lowest of k means. Its
two integrals are sums over evenly spaced points. For smooth bumps like these, that is good to about 8 digits.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import Union

from ..exact import incomplete_beta, log_beta


def f_tail(f: Union[Fraction, float], df1: int, df2: int) -> float:
    """Return P(F > f).

    >>> f_tail(3, 2, 2)  # with these degrees of freedom it is 1 / (1 + f)
    0.25
    """
    return incomplete_beta(df2 / (df2 + df1 * Fraction(f)), df2, df1) if f > 0 else 1.0


def t_tail(t: Union[Fraction, float], df: int) -> float:
    """Return the two-sided p-value, P(|T| > |t|). The square of T is F with df1 = 1.

    >>> t_tail(1, 1)
    0.5
    """
    return f_tail(Fraction(t) ** 2, 1, df)


def chi_square_tail(x: Union[Fraction, float], df: int) -> float:
    """Return P(chi-square > x). Chi-square / df is the limit of F as df2 grows."""
    return f_tail(Fraction(x) / df, df, 10**24)


@lru_cache(maxsize=64)
def t_critical(df: int, level: Union[Fraction, int] = 95) -> float:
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


def range_tail(q: float, k: int, df: int) -> float:
    """Return P(Q > q): the tail of a normal range at q * s, averaged over the sizes that s can have."""
    if q <= 0:
        return 1.0
    step, log_q = 0.8 / math.sqrt(2 * df + 200), math.log(q)
    log_scale = math.log(2 * step) + df / 2 * math.log(df / 2) - math.lgamma(df / 2)
    # The points are evenly spaced in log(q * s), so that every q uses the same ones. Go each way from near the peak.
    peak, total = round((log_q - math.log(math.hypot(1, q / math.sqrt(2 * df)))) / step), 0.0
    for points in (count(peak), count(peak - 1, -1)):
        for i in points:
            log_s = i * step - log_q
            area = math.exp(log_scale + df * (log_s - math.exp(2 * log_s) / 2)) * _normal_tail(math.exp(i * step), k)
            total += area
            if area <= 1e-12 * total:
                break
    return min(total, 1.0)


@lru_cache(maxsize=10_000)
def _normal_tail(w: float, k: int) -> float:
    """Return the chance that k normal values span more than w: that one is highest at z, and another is under z - w."""
    total = 0.0
    for z in (w / 2 + i / 5 for i in range(-35, 36)):
        below, far_below = math.erfc(-z / math.sqrt(2)) / 2, math.erfc((w - z) / math.sqrt(2)) / 2
        any_is_far = -math.expm1((k - 1) * math.log1p(-far_below / below)) if far_below < below else 1
        total += k * math.exp(-z * z / 2) * below ** (k - 1) * any_is_far
    return total / 5 / math.sqrt(math.tau)


def range_critical(outside: float, k: int, df: int) -> float:
    """Return the q that chance exceeds this often, by halving the range that holds it."""
    low, high = 1e-3, 1e10
    while high > low * (1 + 1e-10):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if range_tail(middle, k, df) > outside else (low, middle)
    return low
