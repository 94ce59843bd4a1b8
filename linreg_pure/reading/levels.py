"""When are two labels the same level, and in what order do levels come?"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Optional

from ..errors import UsageError, quote, suggestion
from .cells import plain, tidy
from .columns import Column
from .formats import typed_value


def sorted_levels(column: Column) -> list[str]:
    """Return the levels in the column's own order if it has one, or else by value, or else by their letters."""
    keys, place = _keys(column), {level: i for i, level in enumerate(column.levels)}
    return sorted(keys, key=lambda label: (place.get(label, len(place)), keys[label], label))


def merged_spellings(column: Column) -> Column:
    """Make one level of labels that differ only in case, or that are the same number."""
    keys = _keys(column)
    if len(set(keys.values())) in (len(keys), 1):
        return column  # with one level left, as for A and a, the case must be what matters
    spellings: dict[object, list[str]] = {}
    for label, _ in Counter(column.values).most_common():
        spellings.setdefault(keys[label], []).append(label)
    others = [(other, usual) for usual, *rest in spellings.values() for other in rest]
    merged = [f"{quote(other)} as {quote(usual)} ({column.name})" for other, usual in others]
    usual = {label: spellings[key][0] for label, key in keys.items()}
    column = column._replace(values=list(map(usual.__getitem__, column.values)))
    return column.noting("Merged other spellings of a label", merged, "--categorical takes a column as it is written.")


def _keys(column: Column) -> dict[str, tuple[int, Any]]:
    """Return what orders and identifies each label: its value if all are numbers, or else its letters."""
    labels = set(column.values)
    values: dict[str, Fraction] = {}
    for label in set(column.each_known()) if 1 in column.gaps else labels:
        value = typed_value(label, column.format.decimal)
        if value is None:
            values = {}
            break
        values[label] = value
    return {label: (0, values[label]) if label in values else (1, _letters(label)) for label in labels}


def _letters(label: str) -> str:
    """Return a label without what varies in typing it: case, full-width forms and a closing full stop.

    In a genotype, such as Bb or AaBb, the case is the meaning. It is kept behind the letters, where it sorts last.
    """
    letters = plain(label).casefold()
    if letters.isalpha() and letters[::2] == letters[1::2]:
        return f"{letters}\0{label}"
    return letters[:-1] if letters.endswith(".") and letters[-2:-1].isalpha() else letters


def matching_level(label: str, levels: Sequence[str], decimal: str) -> Optional[str]:
    """Return the level that is this label exactly, or else the only one with its letters or its value."""
    if label in levels:
        return label
    letters, value = _letters(label.removeprefix("'")), typed_value(label, decimal)  # ' guards text in a spreadsheet
    alike = {level for level in levels if _letters(level) == letters}
    alike.update(level for level in levels if value is not None and typed_value(level, decimal) == value)
    return alike.pop() if len(alike) == 1 else None


def named_level(label: str, column: Column) -> str:
    """Return the level that an option names. One that no row has is a slip, which would otherwise match nothing."""
    levels = sorted(set(column.values))
    level = matching_level(tidy(label), levels, column.format.decimal)
    if level is None:
        raise UsageError(f"{quote(column.name)} has no level {quote(label)}. {suggestion(label, levels)}")
    return level
