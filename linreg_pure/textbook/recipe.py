"""Several predictors, as the tutorials do it: from the rows of a table to the weights and their errors.

A row is a list of cells with the target last. A cell is a number, a label, or None for a gap.
"""

from collections.abc import Sequence
from decimal import Decimal
from random import Random
from typing import Any, NamedTuple

from .arithmetic import Number
from .cleaning import fill_gaps, one_hot, remove_duplicates, split
from .errors import RegressionError
from .matrix import Matrix, transpose
from .metrics import rmse, squared_error
from .normal_equation import least_squares, ones, predict
from .simple import mean


class Working(NamedTuple):
    """What each step gave. The lists of three are for the training, validation and test rows."""

    unique: Matrix
    parts: Sequence[Matrix]
    encoded: list[tuple[Matrix, list[Number]]]  # the columns of X, and y
    w: list[Number]
    predictions: list[list[Number]]
    errors: list[Decimal]


def follow(rows: Matrix, shares: Sequence[int] = (60, 20, 20), seed: int = 0) -> Working:
    """Take each step of the recipe."""
    # Clean: remove duplicates, and drop the rows that lack the target or a category.
    unique = remove_duplicates(rows)
    categories = [j for j, column in enumerate(transpose(unique)) if is_categorical(column)]
    usable = [row for row in unique if all(row[j] is not None for j in [*categories, -1])]

    # Split, and then fill and encode each part with what the training rows alone show.
    parts = split(usable, shares, Random(seed).random)
    if not all(parts):
        raise RegressionError("There are too few rows to split in three.")
    encoded = [encode(part, train=parts[0]) for part in parts]

    # Fit the training rows: w = (X^T X)^-1 X^T y.
    Xt, y = encoded[0]
    w = least_squares(Xt, y)

    # Predict each part, and score it.
    predictions = [predict(Xt, w) for Xt, _ in encoded]
    errors = [rmse(squared_error(y, y_hat), len(y)) for (_, y), y_hat in zip(encoded, predictions)]
    return Working(unique, parts, encoded, w, predictions, errors)


def recipe(rows: Matrix, shares: Sequence[int] = (60, 20, 20), seed: int = 0) -> tuple[list[Number], list[Decimal]]:
    """Return just w, with the bias first, and the RMSE of the training, validation and test rows.

    >>> rows = [[x, "ab"[x % 2], 1 + 2 * x + 10 * (x % 2)] for x in range(10)]
    >>> w, errors = recipe(rows)
    >>> print(*w, "and", *errors)
    1 2 10 and 0 0 0
    """
    working = follow(rows, shares, seed)
    return working.w, working.errors


def encode(rows: Matrix, train: Matrix) -> tuple[Matrix, list[Number]]:
    """Return the columns of X, with the ones in front, and y."""
    *predictors, y = transpose(rows)
    Xt = [ones(len(rows))]
    for column, in_training in zip(predictors, transpose(train)):
        if is_categorical(in_training):
            levels = levels_of(in_training)
            commonest = max(levels, key=in_training.count)  # stands in for a level that no training row has
            labels = [label if label in levels else commonest for label in column]
            Xt += one_hot(labels, levels[1:])  # the first level is the reference, and needs no dummy
        else:
            Xt.append(fill_gaps(column, filling_for(in_training)))
    return Xt, y


def is_categorical(column: Sequence[Any]) -> bool:
    return any(isinstance(value, str) for value in column)


def levels_of(labels: Sequence[str]) -> list[str]:
    return sorted(set(labels), key=lambda label: (label.casefold(), label))


def filling_for(column: Sequence[Any]) -> Number:
    """Return what goes in a column's gaps: the mean of its other values."""
    known = [value for value in column if value is not None]
    if not known:
        raise RegressionError("A column has no value in the training rows.")
    return mean(known)
