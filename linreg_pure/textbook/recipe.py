"""Several predictors, as the tutorials do it: from a table to the weights and their errors.

A row is a list of cells with the target last. A cell is a number, a label, or None for a gap.
pipeline.py takes the same steps, with checks around them, and its hold-out check gives these same
figures. It departs only on untidy tables, in ways that docs/tutorial.md lists.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import Any

from .arithmetic import Number
from .cleaning import fill_gaps, one_hot, remove_duplicates, split
from .matrix import Matrix, transpose
from .metrics import rmse, squared_error
from .normal_equation import least_squares, ones, predict
from .simple import mean


def recipe(rows: Matrix, shares: Sequence[int] = (60, 20, 20), seed: int = 0) -> tuple[list[Number], list[Decimal]]:
    """Return w, with the bias first, and the RMSE of the training, validation and test rows.

    >>> rows = [[x, "ab"[x % 2], 1 + 2 * x + 10 * (x % 2)] for x in range(10)]
    >>> w, errors = recipe(rows)
    >>> print(*w, "and", *errors)
    1 2 10 and 0 0 0
    """
    # Clean: remove duplicates, and drop the rows that lack the target or a category.
    rows = remove_duplicates(rows)
    categories = [j for j, column in enumerate(transpose(rows)) if is_categorical(column)]
    rows = [row for row in rows if all(row[j] is not None for j in [*categories, -1])]

    # Split, and then fill and encode each part with what the training rows alone show.
    train, validation, test = split(rows, shares, Random(seed).random)
    parts = [encode(part, train) for part in (train, validation, test)]

    # Fit the training rows: w = (X^T X)^-1 X^T y.
    Xt, y = parts[0]
    w = least_squares(Xt, y)

    # Predict each part, and score it.
    return w, [rmse(squared_error(y, predict(Xt, w)), len(y)) for Xt, y in parts]


def encode(rows: Matrix, train: Matrix) -> tuple[Matrix, list[Number]]:
    """Return the columns of X, with the ones in front, and y."""
    *predictors, y = transpose(rows)
    Xt = [ones(len(rows))]
    for column, in_training in zip(predictors, transpose(train)):
        if is_categorical(in_training):
            levels = sorted(set(in_training))
            Xt += one_hot(column, levels[1:])  # the first level is the reference, and needs no dummy
        else:
            known = [value for value in in_training if value is not None]
            Xt.append(fill_gaps(column, mean(known)))
    return Xt, y


def is_categorical(column: Sequence[Any]) -> bool:
    return any(isinstance(value, str) for value in column)
