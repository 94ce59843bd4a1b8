"""The one-predictor loops, run on whole numbers."""

from ..textbook import simple
from .fit import Fit
from .scaled import Scaled
from .sums import Sample


def exact_line(x: Scaled, y: Scaled) -> simple.Working:
    """Return the textbook's working as exact fractions, in the units of x and y.

    Counting in units n times finer makes both means whole, so the loop never meets a fraction.
    """
    n = len(x.ints)
    x_unit, y_unit = x.unit / n, y.unit / n
    whole = simple.fit(x.in_unit(x_unit), y.in_unit(y_unit))
    units = x_unit, y_unit, x_unit * y_unit, x_unit**2, y_unit / x_unit, y_unit  # of x_bar, y_bar, s1, s2, m and c
    return simple.Working(*(figure * unit for figure, unit in zip(whole, units)))


def is_a_line(sample: Sample, fit: Fit) -> bool:
    X, _, row_weights = sample
    return len(X.names) == len(fit.weights) == 2 and X.blocks[1].codes is None and not row_weights


def with_line_by_loops(fit: Fit, sample: Sample) -> Fit:
    """Return the fit of one predictor with the loops' own m and c. The inverse still gives their standard errors."""
    line = exact_line(sample.X.blocks[1].numbers, sample.y)
    fit = fit._replace(weights=dict(zip(fit.weights, [line.c, line.m])))
    return fit._replace(sse=fit.squared_error(fit.sums))
