"""The record of what was dropped, filled, merged or guessed on the way to an answer."""

from __future__ import annotations

from collections.abc import Iterable

from .errors import listing


class Notes:
    """Sentences, each with an optional list in it. Notes with the same wording share one list.

    >>> notes = Notes()
    >>> notes.add("Skipped", ["a"], "Use --features.")
    >>> notes.add("Skipped", ["b", "c"], "Use --features.")
    >>> notes.sentences(limit=2)
    ['Skipped: a, b and 1 more. Use --features.']
    """

    def __init__(self) -> None:
        self._items: dict[tuple[str, str], dict[object, None]] = {}

    def add(self, lead: str, items: Iterable[object] = (), advice: str = "") -> None:
        self._items.setdefault((lead, advice), {}).update(dict.fromkeys(items))

    def extend(self, other: Notes) -> None:
        for (lead, advice), items in other._items.items():
            self.add(lead, items, advice)

    def sentences(self, limit: int | None = None) -> list[str]:
        return [
            f"{lead}{': ' if items else ''}{listing(list(items), limit)}. {advice}".rstrip()
            for (lead, advice), items in self._items.items()
        ]
