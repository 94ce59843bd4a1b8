"""--means: each level's prediction with other things equal, and the differences between them, as in R's emmeans."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple, Optional, Union

from ..errors import RegressionError, UsageError, listing, quote, shell_word
from ..exact import ALIAS_SHARE, INTERCEPT, ZERO, Weights, nearest_float, optional_float, root, to_float
from ..prepare.encode import coded_levels
from ..prepare.evaluate import evaluate
from ..prepare.terms import Expression
from ..reading.columns import single
from ..stats.covariance import CLASSICAL
from ..stats.tails import range_critical, range_tail, t_critical
from .model import Model

MOST_LEVELS = 100


class Mean(NamedTuple):
    mean: Optional[float]
    std_error: Optional[float] = None
    low: Optional[float] = None
    high: Optional[float] = None


class Pair(NamedTuple):
    difference: Optional[float]
    low: Optional[float] = None
    high: Optional[float] = None
    p: Optional[float] = None


class Means:
    """The means of one category's levels. A figure is None if the fitted rows leave it undetermined."""

    def __init__(self, model: Model, category: str) -> None:
        levels = model.encoding.levels[category]
        if len(levels) > MOST_LEVELS:
            raise RegressionError(f"--means takes {MOST_LEVELS} levels at most, and {quote(category)} has more.")
        rows = {level: _average_row(model, category, level) for level in levels}
        self._model, self._df = model, model.covariance.df if model.covariance else 0
        self._heights = {level: _sum(x, model.weights) for level, x in rows.items()}
        self._aliases = [({level: _sum(x, r) for level, x in rows.items()}, most) for r, most in model.aliases.values()]
        self._covariance = model.covariance and model.covariance.matrix.of_rows(rows)

        t = Fraction(t_critical(self._df, model.level) if self._df else 0)
        self.levels = {level: Mean(optional_float(self._estimate({level: 1}))) for level in levels}
        for level, (mean, *_) in self.levels.items():
            if mean is not None and (error := self._error({level: 1})):
                height = self._heights[level]
                self.levels[level] = Mean(mean, *map(to_float, (error, height - t * error, height + t * error)))

    @cached_property
    def pairs(self) -> dict[tuple[str, str], Pair]:
        """Return each later level less each earlier one. Tukey's adjustment makes all the intervals hold at once."""
        differences = {(b, a): self._estimate({b: 1, a: -1}) for a, b in combinations(self.levels, 2)}
        k = len({level for pair, difference in differences.items() if difference is not None for level in pair})
        t = range_critical(float(1 - self._model.level / 100), k, self._df) / math.sqrt(2) if k and self._df else 0
        found = {pair: Pair(optional_float(difference)) for pair, difference in differences.items()}
        for (b, a), difference in differences.items():
            if difference is not None and (error := self._error({b: 1, a: -1})):
                p = range_tail(min(math.sqrt(2) * nearest_float(abs(difference) / error), 1e100), k, self._df)
                reach = Fraction(t) * error
                found[b, a] = Pair(to_float(difference), to_float(difference - reach), to_float(difference + reach), p)
        return found

    def _estimate(self, signs: dict[str, int]) -> Optional[Fraction]:
        """Return a signed sum of means, unless it breaks an alias that held in every fitted row."""
        if any(abs(_sum(breaks, signs)) > tolerance for breaks, tolerance in self._aliases):
            return None
        value = _sum(self._heights, signs)
        return value if abs(value) > self._model.zero else ZERO

    def _error(self, signs: dict[str, int]) -> Optional[Fraction]:
        """Return its standard error. Residuals that cancel, as they do within a cluster, leave none."""
        if not (self._covariance and self._model.covariance and self._model.variance):
            return None
        variance = sum(signs[a] * signs[b] * self._covariance.entry(a, b) for a in signs for b in signs)
        least = 0 if self._model.covariance.kind == CLASSICAL else ALIAS_SHARE**3 * self._model.variance
        return root(variance) if variance > least else None


def category_named(name: str, model: Model, cluster: Optional[str]) -> str:
    """Return the category that --means names. A column stands for the one that is made from it, such as month(d)."""
    formula, levels = model.encoding.formula, model.encoding.levels
    made = [factor.name for factor in formula.derived_categories if factor.columns == [name]]
    if name == cluster:
        raise UsageError("--cluster cannot measure the errors of its own levels. Leave it out to see these --means.")
    if name in levels or len(made) == 1:
        return name if name in levels else made[0]
    advice = [f"Choose from {listing(list(map(quote, levels)))}."] if levels else []
    if not any(factor.arguments and name in factor.columns for factor in formula.factors):
        also = "" if name in formula.predictors else " and name it among the predictors"
        advice.append(f"To make {quote(name)} one, add --categorical {shell_word(name)}{also}.")
    raise UsageError(" ".join([f"--means needs one of the model's categories, and {quote(name)} is not one.", *advice]))


def _sum(x: Weights, weights: Mapping[str, Union[Fraction, int]]) -> Fraction:
    return sum((x[name] * weight for name, weight in weights.items() if x[name]), ZERO)


def _average_row(model: Model, category: str, level: str) -> Weights:
    """Return the row of X for one level, with each number at its mean and an equal share of every other level."""

    def parts(factor: Expression, dummies: dict[str, list[str]]) -> list[tuple[str, Fraction]]:
        name = factor.name
        if name not in dummies:
            return [(name, _at_the_means(factor, model))]
        share = Fraction(1, len(model.encoding.levels[name]))
        return [(f"{name}={each}", Fraction(each == level) if name == category else share) for each in dummies[name]]

    row = {INTERCEPT: Fraction(1)}
    for term, dummies in zip(model.encoding.formula.terms, coded_levels(model.encoding)):
        for chosen in product(*(parts(factor, dummies) for factor in term)):
            names, values = zip(*chosen)
            row[":".join(names)] = math.prod(values, start=Fraction(1))
    return row


def _at_the_means(factor: Expression, model: Model) -> Fraction:
    means = model.encoding.means
    if set(factor.columns) <= set(means):
        columns = {name: single(name, model.formats[name], means[name]) for name in factor.columns}
        numbers, unknown = evaluate(factor, columns, 1)
        if 1 not in unknown:
            return numbers.at(0)
    raise RegressionError(f"--means holds each column at its mean, and there {quote(factor.name)} has no value.")
