"""Linear regression in pure Python, right to the last digit.

To learn the math, start at textbook/__init__.py. These short names are used throughout:

    n   the number of rows
    p   the number of terms, counting the intercept
    X   n rows of p numbers: a column of ones, then the predictors
    y   the n values of the target, and y_hat their predictions
    w   the p weights, or coefficients; the weight of the ones is the intercept, or bias
    m   the slope of a line, and c its intercept
"""

# Any Python can parse this file, so that an old one gets the sentence below and no traceback.
import sys

if sys.version_info < (3, 9):  # noqa: UP036
    sys.exit("linreg_pure needs Python 3.9 or later, and this is Python " + sys.version.split()[0] + ".")

from importlib import import_module

__version__ = "3.0.0"
__all__ = [
    "LinearRegression", "RegressionError", "analyze", "describe", "fit_line", "invert", "load",
    "r_squared", "rmse", "scatter",
]  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .api.estimator import LinearRegression
    from .api.functions import fit_line, invert, r_squared, rmse, scatter
    from .api.result import analyze, describe, load
    from .errors import RegressionError
else:
    _HOMES = {"LinearRegression": "api.estimator", "RegressionError": "errors"}
    _HOMES.update(dict.fromkeys(["analyze", "describe", "load"], "api.result"))

    def __getattr__(name):
        """Import each name when it is first used, so that a run pays only for what it needs."""
        if name not in __all__:
            raise AttributeError("module 'linreg_pure' has no attribute " + repr(name))
        return getattr(import_module("." + _HOMES.get(name, "api.functions"), __name__), name)

    def __dir__():
        return sorted(set(globals()) | set(__all__))
