"""Getting a table ready: gaps, duplicates, categories and the split. A gap is None."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from .arithmetic import Number
from .matrix import Vector


def count_gaps(column: Sequence[Any]) -> int:
    """Return how many of a column's values are missing.

    >>> count_gaps([4, None, 8, None])
    2
    """
    return column.count(None)


def fill_gaps(column: Vector, column_mean: Number) -> list[Number]:
    """Return the column with the mean of its other values in each gap. This is mean imputation.

    >>> fill_gaps([4, None, 8], 6)
    [4, 6, 8]
    """
    return [column_mean if value is None else value for value in column]


def remove_duplicates(rows: Iterable[Any], cells_of: Callable[[Any], Hashable] = tuple) -> list[Any]:
    """Return the rows in order, without those that repeat an earlier one in every cell.

    >>> remove_duplicates([[1, "a"], [2, "a"], [1, "a"]])
    [[1, 'a'], [2, 'a']]
    """
    seen, unique = set(), []
    for row in rows:
        cells = cells_of(row)
        if cells not in seen:
            seen.add(cells)
            unique.append(row)
    return unique


def one_hot(labels: Sequence[str], levels: Iterable[str]) -> list[list[int]]:
    """Return a dummy column for each level: 1 where the label is that level, and 0 elsewhere.

    >>> one_hot(["north", "east", "west", "north"], ["north", "west"])
    [[1, 0, 0, 1], [0, 0, 1, 0]]
    """
    return [[1 if label == level else 0 for label in labels] for level in levels]


def split(
    rows: Sequence[Any], shares: Sequence[int], random: Callable[[], float] = lambda: 0
) -> tuple[list[Any], list[Any], list[Any]]:
    """Return the training, validation and test rows: in order, or shuffled if given random.random.

    Each row is dealt to a part in proportion to the places that the part has left. So every
    split is as likely as it would be after shuffling the rows and cutting the list twice.

    >>> split(range(10), [60, 20, 20])
    ([0, 1, 2, 3, 4, 5], [6, 7], [8, 9])
    """
    a, b, _ = shares
    kept = len(rows) * (a + b) // 100  # the places for training and validation together
    for_training = kept - kept * b // (a + b)

    train, validation, test = [], [], []
    for row, rows_left in zip(rows, range(len(rows), 0, -1)):
        draw = random() * rows_left
        if draw < for_training:
            train.append(row)
            for_training -= 1
            kept -= 1
        elif draw < kept:
            validation.append(row)
            kept -= 1
        else:
            test.append(row)
    return train, validation, test
