"""The plots in the default report."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from ..exact.scaled import Scaled, from_ratios, precision
from ..holdout import Holdout
from ..notes import Notes
from ..prepare.encode import encode, fill_gaps
from ..reading.columns import DATE, NUMBER, Column
from ..textbook.matrix import dot
from .plot import Plot, Span, span

if TYPE_CHECKING:
    from ..result import Steps


def fitted_curve(steps: Steps) -> str:
    """With one numerical predictor: the points, the fit and the point of means."""
    encoding, fit = steps.encoding, steps.fit
    if len(encoding.means) != 1 or encoding.levels:
        return ""
    [(name, mean)] = encoding.means.items()
    x, y, weights = fill_gaps(steps.table.columns[name], mean), fit.problem.y, fit.problem.row_weights

    def predict(xs: Scaled) -> Scaled:
        n = len(xs.ints)
        with precision(fit.solution.digits):
            column = Column(name, NUMBER, xs.ints, bytes(n), Notes(), xs.unit)
            return encode({name: column}, encoding, n).times(fit.solution.weights)

    low, high = span(x)
    along = from_ratios(low + (high - low) * i / 16 for i in range(17))
    plot = Plot(x, y, x_span=(low, high), y_span=_covering(y, predict(along)))
    is_line = all(len(term) == 1 and term[0].name == name for term in encoding.formula.terms)
    plot.curve(predict, "fitted line" if is_line else "fitted curve")
    x_bar = Fraction(dot(x.ints, weights.ints), sum(weights.ints)) * x.unit if weights else mean
    plot.mark(x_bar, fit.sums.entry(0, -1) / fit.sums.total_weight, "M", "point of means")
    target = encoding.formula.target.name
    x_name = name + " (days since 1970-01-01)" * (steps.loaded.columns[name].kind == DATE)
    return plot.text(f"{target} against {name}", x_name, target)


def _covering(actual: Scaled, predicted: Scaled) -> Span:
    """Return the span of both. Rounding in the predictions must not pass for the spread of flat data."""
    (least, most), (low, high) = span(actual), span(actual, predicted)
    return (least, most) if least == most and (high - low) * 10**7 <= abs(most) else (low, high)


def predicted_against_actual(holdout: Holdout, part: str) -> str:
    if not holdout.scores[part].rows:
        return ""
    actual, predicted = holdout.actual_and_predicted(part)
    both = _covering(actual, predicted)
    plot = Plot(actual, predicted, rows=14, x_span=both, y_span=both)
    plot.curve(lambda x: x, "predicted = actual")
    target = holdout.encoding.formula.target.name
    return plot.text(f"{part.capitalize()} rows: predicted against actual", f"actual {target}", f"predicted {target}")
