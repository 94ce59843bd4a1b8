"""What a model is made of. A term is a product of factors, and a factor is a column, perhaps transformed."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..errors import RegressionError
from ..options import MAX_TERMS

FUNCTIONS = ("log", "sqrt")


class Factor(NamedTuple):
    column: str
    function: str = ""
    power: int = 1

    @property
    def name(self) -> str:
        """
        >>> Factor("x", power=2).name, Factor("x", "log").name
        ('x^2', 'log(x)')
        """
        inner = f"{self.function}({self.column})" if self.function else self.column
        return inner if self.power == 1 else f"{inner}^{self.power}"

    def allows(self, value: int) -> bool:
        """Tell whether the function is defined at a value of this sign."""
        return value > 0 if self.function == "log" else value >= 0 or not self.function


Term = tuple[Factor, ...]


class Formula(NamedTuple):
    """The model that is asked for, whether by --formula or by the other options."""

    target: Factor
    terms: list[Term]
    intercept: bool
    references: dict[str, str | None]  # columns to treat as categories, and the level to compare with

    @property
    def factors(self) -> list[Factor]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(factor.column for factor in self.factors))


def powers(column: str, degree: int) -> Iterable[Term]:
    return ((Factor(column, power=power),) for power in range(1, degree + 1))


def check_size(terms: int, rows: int | None = None) -> None:
    advice = "Choose fewer with --features or --ignore, or leave out categories that have many levels."
    if terms > MAX_TERMS:
        raise RegressionError(f"The model has at least {terms:,} terms, and the limit is {MAX_TERMS:,}. {advice}")
    if rows is not None and terms > rows:
        raise RegressionError(f"Too few rows: {terms:,} terms need at least {terms:,} rows, and {rows:,} can be used.")
