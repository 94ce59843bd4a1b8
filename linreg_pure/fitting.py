"""Least squares on X and y: add up the sums, then solve the normal equation."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from .exact.design import Design
from .exact.line import exact_line
from .exact.scaled import Scaled, precision, to_decimal
from .exact.solver import Solution, solve
from .exact.sums import Sums, combined, sums_by_part
from .textbook.simple import Working


class Problem(NamedTuple):
    X: Design
    y: Scaled
    row_weights: Scaled | None
    intercept: bool

    def sums(self, parts: Sequence[Sequence[int]]) -> list[Sums]:
        return sums_by_part(self.X, self.y, self.row_weights, parts)


class Fit(NamedTuple):
    problem: Problem
    part_sums: list[Sums]
    sums: Sums
    solution: Solution
    sse: Decimal
    line: Working | None  # the loops' working, if this is a plain line

    @property
    def df(self) -> int:
        """Return the degrees of freedom: the rows that are left over once each term has used one."""
        return self.sums.n - len(self.solution.kept)

    def variation(self, j: int) -> Fraction:
        """Return column j's sum of squares about its mean, or about zero if there is no intercept. y's is SST."""
        return self.sums.variation(j) if self.problem.intercept else self.sums.entry(j, j)

    @property
    def aliased(self) -> list[str]:
        names = self.problem.X.names
        return [names[j] for j in self.solution.aliases]


def least_squares(problem: Problem, parts: Sequence[Sequence[int]] = ()) -> Fit:
    """Fit all the rows. Their sums are added up part by part, so that each part can be used again."""
    X = problem.X
    part_sums = problem.sums(parts or [range(X.n)])
    sums = combined(part_sums)
    solution = solve(sums, X.measured, problem.intercept)

    line = None
    if solution.kept == [0, 1] and len(X.names) == 2 and X.blocks[1].codes is None and not problem.row_weights:
        line = exact_line(Scaled(X.blocks[1].values, X.blocks[1].unit), problem.y)
        with precision(solution.digits):
            solution = solution._replace(weights=[to_decimal(line.c), to_decimal(line.m)])
    return Fit(problem, part_sums, sums, solution, solution.squared_error(sums), line)
