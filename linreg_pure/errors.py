"""The error that bad input raises, and the wording that messages share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


class RegressionError(ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do."""


class UsageError(RegressionError):
    """The fault is in the call rather than in the data."""


def printable(text: str) -> str:
    r"""Return text with control characters spelled out, so that they cannot drive a terminal.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(text: str) -> str:
    """Return a user's text in quotes, cut to a length that fits in a message."""
    return "'" + printable(text if len(text) <= 60 else text[:57] + "...") + "'"


def count(number: int, noun: str) -> str:
    """Return a number with its noun.

    >>> count(1, "row"), count(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], limit: int | None = 8) -> str:
    """Return the first items as a list in prose.

    >>> listing(["a", "b", "c", "d"], limit=2)
    'a, b and 2 more'
    """
    shown = ", ".join(map(str, items[:limit]))
    return shown if limit is None or len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the closest choice, or else lists the choices."""
    from difflib import get_close_matches

    spelled = {choice.casefold(): choice for choice in choices}
    for close in get_close_matches(word.casefold(), spelled, n=1):
        return f"Did you mean {quote(spelled[close])}?"
    return f"Choose from {listing([quote(choice) for choice in spelled.values()])}."
