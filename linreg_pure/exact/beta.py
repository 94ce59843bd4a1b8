"""The incomplete beta function, which gives every tail area.

It is computed in Decimal, and for the small tail directly, never as 1 minus the rest. So a
p-value of 5e-29 keeps all its digits. Its a and b are whole or half, and are passed doubled.
"""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import lru_cache

from ..textbook.arithmetic import context

HALF_LOG_TWO_PI = Decimal("0.9189385332046727417803297364056176398614")
# B(2k) / (2k (2k - 1)) for the Bernoulli numbers B: the coefficients of Stirling's series.
STIRLING = [(1, 12), (-1, 360), (1, 1260), (-1, 1680), (1, 1188), (-691, 360360), (1, 156)]


def incomplete_beta(x: Fraction, twice_a: int, twice_b: int) -> float:
    """Return I_x(a, b), for x between 0 and 1."""
    top, bottom = x.as_integer_ratio()
    with localcontext(context(28 + 2 * len(str(twice_a + twice_b)))):
        return float(_continued_fraction(Decimal(top) / bottom, Decimal(bottom - top) / bottom, twice_a, twice_b))


def _continued_fraction(x: Decimal, rest: Decimal, twice_a: int, twice_b: int) -> Decimal:
    """Return I_x(a, b), where rest = 1 - x, by Lentz's method."""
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

    area = (a * x.ln() + b * rest.ln() - log_beta(twice_a, twice_b)).exp() * fraction / a
    return 1 - area if mirrored else area


@lru_cache(maxsize=64)
def log_beta(twice_a: int, twice_b: int) -> Decimal:
    """Return ln B(a, b) = ln Gamma(a) + ln Gamma(b) - ln Gamma(a + b)."""
    with localcontext(context(30 + len(str(twice_a + twice_b)))):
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
