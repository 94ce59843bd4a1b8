"""Divide the rows into training, validation and test rows."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import NamedTuple


class Parts(NamedTuple):
    train: Sequence[int]
    validation: Sequence[int]
    test: Sequence[int]


def split(n: int, shares: Sequence[int], seed: int, shuffle: bool) -> Parts:
    """Return the row numbers of each part.

    >>> split(10, (60, 20, 20), seed=0, shuffle=False)
    Parts(train=range(0, 6), validation=range(6, 8), test=range(8, 10))
    """
    a, b, _ = shares
    kept = n * (a + b) // 100
    train = kept - kept * b // (a + b)
    if not shuffle:
        return Parts(range(train), range(train, kept), range(kept, n))

    # Deal each row to a part in proportion to the places that the part has left. Every split is then
    # as likely as after a shuffle, and random() is the one generator that no Python version changes.
    random = Random(seed).random
    training, validation, test = [], [], []
    for row in range(n):
        draw = random() * (n - row)
        if draw < train:
            training.append(row)
            train -= 1
            kept -= 1
        elif draw < kept:
            validation.append(row)
            kept -= 1
        else:
            test.append(row)
    return Parts(training, validation, test)
