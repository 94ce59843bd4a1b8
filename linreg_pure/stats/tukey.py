"""The studentized range Q: how many standard errors chance puts between the highest and the lowest of k means.

Both integrals are sums over evenly spaced points. For smooth bumps like these, that is good to about 8 digits.
"""

import math
from functools import lru_cache
from itertools import count


def range_tail(q: float, k: int, df: int) -> float:
    """Return P(Q > q): the tail of a normal range at q * s, averaged over the sizes that a standard error s can have.

    >>> round(range_tail(math.sqrt(2), 2, 1), 8)  # with two means, Q is sqrt(2) * |T|
    0.5
    """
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
