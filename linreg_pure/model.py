"""A fitted model: all that is needed to predict new rows, and nothing of the rows that it came from."""

from __future__ import annotations

import os
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from .prepare.encode import Encoding
from .textbook.matrix import Matrix

if TYPE_CHECKING:
    from .predicting import Prediction


class Alias(NamedTuple):
    """In every fitted row, X times these weights was zero, to within the tolerance."""

    weights: list[Decimal]
    tolerance: Decimal


class Model(NamedTuple):
    """A fitted model. analyze(...).model and load(path) both give one."""

    encoding: Encoding
    terms: list[str]  # every column of X, from the ones to any that were aliased
    weights: list[Decimal]
    covariance: Matrix  # of the weights; empty if it is undefined
    variance: Decimal | None  # of a new row about its mean
    df: int
    aliases: dict[str, Alias]
    ranges: dict[str, tuple[Fraction, Fraction]]
    dates: list[str]  # the predictors that count days
    measures: dict[str, str]  # the currency or unit that a predictor was written with
    decimal: str  # the fitted file's decimal mark
    na: list[str]
    digits: int  # the precision that the weights need
    zero: Decimal  # a smaller prediction is rounding

    @property
    def target(self) -> str:
        return self.encoding.formula.target.name

    def predict(self, rows: Iterable[Any]) -> list[float | None]:
        """Return a number for each row, or None where the model has no answer. A row is a dict."""
        from .predicting import predict_rows

        return [prediction.value for prediction in predict_rows(self, rows, intervals=False)]

    def predictions(self, rows: Iterable[Any]) -> list[Prediction]:
        """Return each row's prediction with its 95% intervals and its note."""
        from .predicting import predict_rows

        return predict_rows(self, rows, intervals=True)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON, for load() or --model."""
        from .saved import save

        save(self, path)

    def __repr__(self) -> str:
        return f"<Model of {self.target!r} from {self.encoding.formula.predictors!r}>"
