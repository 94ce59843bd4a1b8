"""What the errors show that the model has missed. A warning needs both evidence and size."""

import heapq
import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from ..exact import ONE, Scaled, ends, exact_line, gains, picked, solve
from ..prepare.encode import Encoding, sample_of
from ..prepare.terms import Term, name_of, power
from ..reading.formats import DATE
from ..reading.table import Table
from ..textbook.matrix import dot
from ..textbook.simple import explained_variation
from .residuals import MOST_ROWS, Residuals, some_rows
from .tails import f_tail

CHANCE = 0.01  # of a false alarm from each kind of check
LEAST_GAIN = 0.05  # of the SSE
FIRST_ROWS = 500
MOST_DUMMIES = 12  # in a term that is tried
TIME_NAME = r"(?i)(.*[\W_])?(time|date|day|week|month|quarter|year|period)s?|t|yr"


class Alert(NamedTuple):
    kind: str
    about: list[Any]  # columns, or lines
    size: float = 0.0
    term: Term = ()  # what to add, or whose slope is in doubt


class Trial(NamedTuple):
    """What one more term would do."""

    term: Term
    gain: float  # the share of the SSE that it removes
    df: int
    rest_df: int

    @property
    def p(self) -> float:
        return f_tail(self.gain / self.df / max(1 - self.gain, 1e-15) * self.rest_df, self.df, self.rest_df)


def try_terms(table: Table, encoding: Encoding, errors: Residuals, leading: list[str]) -> list[Trial]:
    """See what each square or product would add: on a few rows first, and on more if it shows any promise."""
    formula, fit = encoding.formula, errors.fit
    rivals = {*[name for name in leading if len(encoding.levels.get(name, ())) <= 4 * MOST_DUMMIES][:12]}
    held, candidates = (
        [term for term in terms if all(rivals.issuperset(factor.columns) for factor in term)]
        for terms in (formula.terms, _candidates(encoding, leading))
    )

    def tried(terms: list[Term], places: Sequence[int]) -> Iterator[Trial]:
        """Fit the errors in these places to the leading predictors, and then to each term as well."""
        rows, left = picked(errors.rows, places), picked(errors.errors.ints, places)
        wider = sample_of(table.take(rows), encoding._replace(formula=formula._replace(terms=held + terms)))
        shift = max(max(map(abs, left)).bit_length() - 30, 0)  # nine digits are plenty
        sums = wider._replace(y=Scaled([error >> shift for error in left], ONE)).sums()
        columns = [sums.columns_of([name_of(term)]) for term in terms]
        base = solve(sums.cut(sums.columns_of(map(name_of, held))), formula.intercept)
        rest_df = fit.df * len(rows) // table.n
        for term, added, (gain, df) in zip(terms, columns, gains(base, sums.matrix, columns)):
            if df and encoding.size + len(added) < table.n and rest_df > df:
                yield Trial(term, gain, df, rest_df - df)

    if not candidates or len(fit.sums.columns_of(map(name_of, held))) > 200:
        return []
    trials = {trial.term: trial for trial in tried(candidates, some_rows(len(errors.rows), most=FIRST_ROWS))}
    if table.n > FIRST_ROWS and (promising := [term for term in trials if 3 * trials[term].gain > LEAST_GAIN]):
        trials.update((trial.term, trial) for trial in tried(promising, range(len(errors.rows))))
    return sorted(trials.values(), key=lambda trial: -trial.gain)


def _candidates(encoding: Encoding, leading: list[str]) -> list[Term]:
    """Return the squares of six leading numbers, and the products of four leading predictors, that the model lacks."""
    formula, levels = encoding.formula, encoding.levels
    factors = [term[0] for term in formula.terms if len(term) == 1 and not term[0].is_product]
    factors.sort(key=lambda factor: leading.index(factor.columns[0]))
    numbers = [factor for factor in factors if factor.name not in levels]
    uses = [factor.columns for factor in formula.factors if factor.name not in levels]
    squares: list[Term] = [(power(factor, 2),) for factor in numbers[:6] if uses.count(factor.columns) == 1]
    dummies = {factor: len(levels[factor.name]) - 1 if factor.name in levels else 1 for factor in factors}
    pairs = combinations([factor for factor in factors if dummies[factor] <= MOST_DUMMIES][:4], 2)
    fitted = [set(term) for term in formula.terms]
    fresh = [(a, b) for a, b in pairs if {a, b} not in fitted and a.columns != b.columns]
    return squares + [(a, b) for a, b in fresh if dummies[a] * dummies[b] <= MOST_DUMMIES]


def missed_terms(trials: list[Trial]) -> Iterator[Alert]:
    for trial in trials:
        if trial.gain >= LEAST_GAIN and trial.p * sum(len(other.term) == len(trial.term) for other in trials) < CHANCE:
            columns = [name for factor in trial.term for name in factor.columns]
            yield Alert("bend" if len(trial.term) == 1 else "interaction", columns, trial.gain, trial.term)


def stray_row(table: Table, encoding: Encoding, every: Residuals, some: Residuals) -> Iterator[Alert]:
    """Find a row that holds a slope up alone, or else one whose removal would take much off the SSE."""
    fit, n, rows = every.fit, table.n, some.rows
    if n < encoding.size + 3:
        return
    far = heapq.nlargest(3, _extremes(every, encoding), key=lambda extreme: extreme[0])
    for share, row, term in far[:1]:
        if share > 0.99 * (n - 1) / n:
            yield Alert("row", [table.line(row)], term=term)
            return
    # On this scale the mean square of all the errors is 1. If those that were seen fall short, a wild one is elsewhere.
    if dot(some.scaled, some.scaled) < (1 - LEAST_GAIN) * len(rows):
        rows, some = range(n), every
    largest = heapq.nlargest(3, zip(map(abs, some.scaled), rows))
    suspects = [row for _, row, *_ in largest + far]
    suspects += map(every.sample.y.ints.index, ends(every.sample.y.ints)) if len(rows) < n else ()
    gain, row = max((_gain_without(every.take([row])), row) for row in set(suspects))
    if gain >= LEAST_GAIN and Trial((), gain, 1, fit.df - 1).p * n < CHANCE:
        yield Alert("row", [table.line(row)], gain)


def _extremes(every: Residuals, encoding: Encoding) -> Iterator[tuple[Fraction, int, Term]]:
    """Yield the far ends of the numerical terms: the share of the term's variation in each, its row and the term."""
    sums, row_weights = every.fit.sums, every.sample.row_weights
    terms = {name_of(term): term for term in encoding.formula.terms}
    for block in every.sample.X.blocks[1:]:
        if block.codes is None and block.names[0] in every.fit.weights and (spread := sums.variation(block.names[0])):
            mean = sums.mean(block.names[0]) / block.unit
            low, high = ends(block.values)
            end = low if low + high < 2 * mean else high
            if (share := ((end - mean) * block.unit) ** 2 / spread) * sums.total_weight > LEAST_GAIN * sums.n:
                row = block.values.index(end)
                yield share * (row_weights.at(row) if row_weights else 1), row, terms[block.origin.term]


def _gain_without(row: Residuals) -> float:
    """Return the share of the SSE that would go with one row: r^2 / (1 - h)."""
    X, _, row_weights = row.sample
    row_weight = row_weights.at(0) if row_weights else 1
    rest = 1 - row_weight * row.fit.inverse.of_rows({"x": X.row(0)}).entry("x", "x")
    return min(float(row_weight * row.errors.at(0) ** 2 / rest / row.fit.sse), 1.0) if rest > 1e-18 else 0.0


def uneven_spread(errors: Residuals) -> Iterator[Alert]:
    """Compare the errors in the third of the rows that is predicted highest with those in the lowest."""
    order = sorted(range(len(errors.scaled)), key=errors.fitted.ints.__getitem__)
    third, sizes = len(order) // 3, [round(1e6 * abs(r)) for r in errors.scaled]
    low, high = (math.hypot(*(sizes[row] for row in rows)) for rows in (order[:third], order[::-1][:third]))
    if third > 2 and max(low, high) > 2 * min(low, high) and len(set(errors.fitted.ints)) > 1:
        line, sst = exact_line(errors.fitted, Scaled(sizes, ONE)), Scaled(sizes, ONE).variation()
        if Trial((), float(explained_variation(line.m, line.s1) / sst), 1, len(order) - 2).p < CHANCE:
            yield Alert("spread", [], high / low if low else math.inf)


def following_errors(table: Table, encoding: Encoding, every: Residuals) -> Iterator[Alert]:
    """Correlate each error with the one before it in time. That needs a series: about one row for each moment."""
    for name in encoding.numerical:
        if table.columns[name].kind == DATE or re.fullmatch(TIME_NAME, name):
            times = table.columns[name].values
            latest = sorted(range(table.n), key=times.__getitem__)[-MOST_ROWS:]
            if 10 * len({times[row] for row in latest}) >= 9 * len(latest):
                errors = every.take(latest).scaled
                r = dot(errors, errors[1:]) / (dot(errors, errors) or 1)
                if r >= 0.3 and r * math.sqrt(len(latest)) > 2.33:  # which chance gives 1 time in 100
                    yield Alert("series", [name], r)
                    return
