"""The hold-out check: fit the training rows alone, and score that fit on rows that it has not seen."""

from __future__ import annotations

from typing import NamedTuple

from .errors import count
from .exact.scaled import Scaled, ends, picked, precision, to_float
from .exact.solver import Solution, solve
from .exact.sums import Sums
from .fitting import Fit, Problem
from .inference.summary import optional_float, share_explained
from .notes import Notes
from .prepare.encode import Encoding, encode, number_of_terms, relearn_encoding, with_known_levels
from .prepare.split import Parts
from .reading.table import Table

FEWEST_ROWS = 10


class Score(NamedTuple):
    rows: int
    rmse: float | None
    r2: float | None


class Holdout(NamedTuple):
    problem: Problem
    encoding: Encoding
    parts: Parts
    sums: list[Sums]
    solution: Solution
    scores: dict[str, Score]

    @property
    def coefficients(self) -> dict[str, float]:
        names = self.problem.X.names
        return {names[j]: to_float(self.solution.weights[j]) for j in self.solution.kept}

    def actual_and_predicted(self, part: str) -> tuple[Scaled, Scaled]:
        rows, y = getattr(self.parts, part), self.problem.y
        low, high = ends(y.ints)
        leading = max(-low, high) // (high - low or 1)  # what all of y shares
        with precision(self.solution.lost + leading.bit_length() // 3 + 8):  # enough for a plot
            return Scaled(picked(y.ints, rows), y.unit), self.problem.X.times(self.solution.weights, rows)


def check_holdout(table: Table, whole: Encoding, fit: Fit, parts: Parts, notes: Notes) -> Holdout | None:
    if reason := _reason_for_none(table.n, len(parts.train), number_of_terms(whole)):
        notes.add(f"There is no hold-out check: {reason}")
        return None

    problem, sums = fit.problem, fit.part_sums
    encoding = relearn_encoding(table, whole, parts.train)
    if encoding != whole:  # otherwise X is the same, and its sums are at hand
        columns = dict(table.columns)
        for name, known in encoding.levels.items():
            columns[name], unknown = with_known_levels(columns[name], known, parts.train)
            if unknown:
                lead = "In the hold-out check, levels that no training row has were scored as the commonest level"
                notes.add(lead, [f"{name} ({unknown})"])
        problem = problem._replace(X=encode(columns, encoding, table.n))
        sums = problem.sums(parts)

    solution = solve(sums[0], problem.X.measured, problem.intercept, with_inverse=False)
    kept = set(solution.kept)
    left_out = [name for j, name in enumerate(problem.X.names) if j and j not in kept and name not in fit.aliased]
    if left_out:
        notes.add(f"The hold-out check left out {count(len(left_out), 'term')}, aliased in the training rows", left_out)
    scores = {part: _score(solution, own) for part, own in zip(Parts._fields, sums)}
    return Holdout(problem, encoding, parts, sums, solution, scores)


def _reason_for_none(n: int, training: int, terms: int) -> str:
    if n < FEWEST_ROWS:
        return f"it needs {FEWEST_ROWS} rows, and there {'is' if n == 1 else 'are'} {n}"
    if training == n:
        return "--split holds no rows out"
    if training <= terms:
        return f"{count(training, 'training row')} would be too few for {count(terms, 'term')}"
    return ""


def _score(solution: Solution, sums: Sums) -> Score:
    if not sums.n:
        return Score(0, None, None)
    sse = solution.squared_error(sums)
    with precision(solution.digits):
        r2 = share_explained(sse, sums.variation(-1), solution)
    return Score(sums.n, to_float(sums.rmse(sse)), optional_float(r2))
