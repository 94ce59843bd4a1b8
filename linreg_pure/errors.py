"""What a run has to tell its user: the errors, the limits and the notes, and the wording that they share."""

import re
from collections.abc import Iterable, Sequence
from typing import Optional

from .textbook.errors import RegressionError as RegressionError

MAX_TERMS = 1000
MAX_POWER = 20
LOOK = "--describe shows the first rows, and how each column was read."


class UsageError(RegressionError):
    """The fault is in the call rather than in the data."""


def check_size(terms: int, rows: Optional[int] = None, predictors: Sequence[str] = ()) -> None:
    advice = "Choose fewer with --features or --ignore, or leave out categories that have many levels."
    if terms > MAX_TERMS:
        raise RegressionError(f"The model has at least {terms:,} terms, and the limit is {MAX_TERMS:,}. {advice}")
    if rows is not None and terms > rows:
        message = f"Too few rows: {terms:,} terms need at least {terms:,} rows, and {rows:,} can be used."
        if predictors and rows > 1:
            message += f" Choose fewer predictors, as with --features {shell_word(predictors[0])} or a short --formula."
        if sum(re.search(r"\d", name) is not None for name in predictors) > max(rows, len(predictors) / 2):
            message += " The table seems to lie on its side: if each column is a case, swap its rows and columns."
        raise RegressionError(f"{message} {LOOK}" if predictors else message)


def printable(text: str) -> str:
    """Return text with control characters spelled out, so that they cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(text: str) -> str:
    """Return a user's text in quotes, cut to a length that fits in a message."""
    return "'" + printable(text if len(text) <= 60 else text[:57] + "...") + "'"


def count(number: int, noun: str) -> str:
    """Return a number with its noun: 1 row, or 1,200 rows."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], limit: Optional[int] = 8) -> str:
    """Return the first items as a list in prose: a, b and 2 more."""
    shown = ", ".join(map(str, items[:limit]))
    return shown if limit is None or len(items) <= limit else f"{shown} and {len(items) - limit:,} more"


def shell_word(text: str) -> str:
    """Return text as it is typed after an option. Double quotes are the only ones that every shell knows."""
    if all(c.isalnum() or c in "_.,=/-" for c in text) and "" not in text.split(","):
        return text
    if re.search(r"[\"`\\]|!(?!=)|\$(?![ ')]|$)", text):  # these act even between double quotes, except in cmd.exe
        return "'" + printable(text).replace("'", "'\\''") + "'"
    return f'"{printable(text)}"'


def suggestion(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """Return a sentence that offers the choice for which a word is a near miss, or else lists the choices."""
    from difflib import get_close_matches

    spelled = {choice.casefold(): choice for choice in choices}
    for close in get_close_matches(word.casefold(), spelled, n=1, cutoff=0.66):
        return f"Did you mean {quote(spelled[close])}?"
    return otherwise or f"Choose from {listing([quote(choice) for choice in spelled.values()])}."


class Notes:
    """What was dropped, filled, merged or guessed: sentences, in which notes with the same wording share one list."""

    def __init__(self) -> None:
        self._items: dict[tuple[str, str], dict[object, None]] = {}

    def add(self, lead: str, items: Optional[Iterable[object]] = None, advice: str = "") -> None:
        """Add a sentence, unless it is about a list and that is empty."""
        if (found := dict.fromkeys(items or ())) or items is None:
            self._items.setdefault((lead, advice), {}).update(found)

    def extend(self, other: "Notes") -> None:
        for (lead, advice), items in other._items.items():
            self.add(lead, items or None, advice)

    def sentences(self, limit: Optional[int] = None) -> list[str]:
        return [
            f"{lead}{': ' if items else ''}{listing(list(items), limit)}. {advice}".rstrip()
            for (lead, advice), items in self._items.items()
        ]
