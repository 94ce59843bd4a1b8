"""Rows and columns from Python. Numbers, dates and categories keep their types, and only text is read as text."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from numbers import Real
from operator import itemgetter
from typing import Any, Optional

from ..errors import RegressionError, count, quote
from ..exact.given import are_moderate, as_list, is_duration, named_columns
from .cells import is_gap_among_numbers
from .formats import DATE, LABEL, NUMBER
from .sheet import Cells, Sheet, Values, as_cell, distinct, text_of


def sheet_of_values(data: Any) -> Sheet:
    """Take a data frame, a dict of columns, or rows that know their names."""
    if hasattr(data, "collect") and hasattr(data, "lazy"):
        raise RegressionError("The data is a lazy frame. Call its collect() first.")
    is_by_column = hasattr(data, "columns") or isinstance(data, Mapping)
    columns = named_columns(data) if is_by_column else _columns_of_rows(as_list(data, "The data"))
    if not columns:
        raise RegressionError("The data is empty.")

    sheet = Sheet([as_cell(name) for name, _ in columns], place="row")
    items = [as_list(column, f"The column {quote(str(name))}") for name, column in columns]
    for name, values in zip(sheet.names, items):
        if len(values) != len(items[0]):
            sizes = f"{quote(name)} has {count(len(values), 'value')} and {quote(sheet.names[0])} has {len(items[0]):,}"
            raise RegressionError(f"The columns must have one length, but {sizes}.")
    sheet.columns = [_cells(values, _declared_levels(column)) for values, (_, column) in zip(items, columns)]
    sheet.places = sheet.places._replace(numbers=range(1, len(items[0]) + 1))
    return sheet


def as_mapping(row: Any) -> Optional[Mapping[Any, Any]]:
    """Return a dict, a named tuple or a database's row as a mapping, and anything else as None."""
    if isinstance(row, Mapping):
        return row
    return dict(zip(distinct(names), row)) if (names := _names_of(row)) else None


def _names_of(row: Any) -> list[str]:
    """A database's row may have two equal names, so its values must be taken by their places."""
    return list(map(str, row.keys() if hasattr(row, "keys") else getattr(row, "_fields", ())))


def _columns_of_rows(rows: Sequence[Any]) -> list[tuple[Any, Any]]:
    names = _names_of(rows[0]) if rows else []
    if names and all(not isinstance(row, Mapping) and _names_of(row) == names for row in rows):
        return list(zip(names, zip(*rows)))
    if set(map(type, rows)) != {dict}:
        rows = list(map(as_mapping, rows))
        if None in rows:
            raise RegressionError("The data must be a path, a data frame, a dict of lists or a list of dicts.")
    try:
        if rows and max(map(len, rows)) == len(rows[0]):
            return [(key, list(map(itemgetter(key), rows))) for key in rows[0]]
    except KeyError:
        pass
    return [(key, [row.get(key) for row in rows]) for key in dict.fromkeys(key for row in rows for key in row)]


def _declared_levels(column: Any) -> Optional[list[str]]:
    """Return the levels of a categorical column of pandas or polars."""
    dtype = getattr(column, "dtype", None)
    if not type(dtype).__name__.startswith(("Categorical", "Enum")):
        return None
    levels = getattr(dtype, "categories", None)
    return list(map(as_cell, as_list(levels, "The levels"))) if hasattr(levels, "to_list") else []


def _cells(items: Sequence[Any], levels: Optional[list[str]]) -> Cells:
    types = set(map(type, items))
    if types == {str} and levels is None:
        return text_of([item.replace("\0", "\\x00") for item in items])
    if levels is None and types and types <= {int, float} and are_moderate(items):
        return Values(items, NUMBER, are_plain=True)
    if types <= {int, float, type(None)}:
        items = [item if item == item else None for item in items]
    else:
        items = [None if _is_gap(item) else item for item in items]
    types = set(map(type, items)) - {type(None)}
    if types and all(map(is_duration, types)):
        return Values([item if item is None else _seconds(item) for item in items], NUMBER, are_durations=True)
    if levels is not None or any(kind.__name__ in ("bool", "bool_") for kind in types):
        return Values(items, LABEL, levels or ())
    texts = {found for found in types if issubclass(found, str)}
    for kind, classes in ((NUMBER, (Real, Decimal)), (DATE, (date,))):
        is_of_kind = types != texts and all(issubclass(found, classes) for found in types - texts)
        if is_of_kind and all(is_gap_among_numbers(item) for item in items if isinstance(item, str)):
            return Values([None if isinstance(item, str) else item for item in items], kind)
    return text_of(list(map(_beside_text, items)))


def _seconds(duration: Any) -> float:
    if isinstance(duration, timedelta):
        return duration / timedelta(seconds=1)
    is_coarse = str(duration.dtype).endswith(("[M]", "[Y]"))  # NumPy will not divide these by a second
    return float((duration.astype("m8[s]") if is_coarse else duration) / type(duration)(1, "s"))


def _is_gap(item: Any) -> bool:
    """NaN and NaT are not equal to themselves, and pandas' NA will not say."""
    try:
        return bool(item != item)
    except (TypeError, ArithmeticError):
        return True
    except ValueError:  # an array, which is a label like any other object
        return False


def _beside_text(item: Any) -> str:
    """A float among text is written so that its point cannot be taken for the grouping of thousands."""
    cell = as_cell(item)
    return cell + "0" if isinstance(item, float) and cell[-4:-3] == "." and "e" not in cell else cell
