"""Numbers from Python: check them at the boundary, and make them exact."""

import math
import numbers
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress, repeat
from operator import mul, ne, truediv
from typing import Any, Optional

from ..errors import RegressionError, count, quote
from .scaled import ONE, Scaled, ends, from_binary, from_ratios, joined

SAMPLE = 100  # floats whose printed form is read to find a column's decimal places


def as_list(values: Any, name: str) -> Sequence[Any]:
    """Return the items of any iterable. Arrays, series and frames hand over plain Python numbers, by row."""
    if isinstance(values, (list, tuple)):
        return values
    if hasattr(values, "columns"):
        return list(zip(*(as_list(column, name) for _, column in named_columns(values))))
    if hasattr(values, "to_pylist"):  # a column of pyarrow's
        values = values.to_pylist()
    elif hasattr(values, "toarray"):  # a sparse matrix
        values = values.toarray()
    dtype = str(getattr(values, "dtype", "")).lower()
    if dtype == "float32":  # so that 0.1 stays the decimal that it prints as
        values = (values.to_numpy() if hasattr(values, "to_numpy") else values).astype(str).astype(float)
    elif dtype == "datetime64[ns]":  # which NumPy would hand over as a count of nanoseconds
        values = values.astype("datetime64[us]")
    if hasattr(values, "tolist") and not dtype.startswith("timedelta"):  # for the same reason
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping)) or not isinstance(values, Iterable):
        raise RegressionError(f"{name} must be a list or another iterable, not {type(values).__name__}.")
    return list(values)


def named_columns(frame: Any) -> list[tuple[Any, Any]]:
    """Return the names and the columns of a dict, or of a table from pandas, polars or pyarrow."""
    if hasattr(frame, "column_names"):
        return list(zip(frame.column_names, frame.columns))
    return list(frame.items()) if hasattr(frame, "items") else [(name, frame[name]) for name in frame.columns]


def is_duration(kind: type) -> bool:
    return kind.__name__.lower().startswith("timedelta")


def as_column(values: Any, name: str) -> Sequence[Any]:
    """Return the items of an iterable, or of a table with one column."""
    items = as_list(values, name)
    if items and all(isinstance(item, (list, tuple)) and len(item) == 1 for item in items):
        return [item[0] for item in items]
    return items


def exact_number(value: Any, name: str) -> Fraction:
    """Return a real number exactly. A float counts as the decimal that it prints as."""
    if is_duration(type(value)):
        raise RegressionError(f"{name} is a duration. Divide it by its unit, or use analyze(), which counts seconds.")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, (numbers.Real, Decimal)):
        raise RegressionError(f"{name} is {quote(str(value))} ({type(value).__name__}), not a number.")
    try:
        rounded = float(value)
    except (OverflowError, ValueError):
        rounded = math.inf
    if math.isnan(rounded):
        raise RegressionError(f"{name} is NaN. Drop or fill the gaps first, or use analyze(), which does.")
    if math.isinf(rounded) or (value and not rounded):
        raise RegressionError(f"{name} is infinite or outside the range of a float.")
    return Fraction(value if isinstance(value, (numbers.Rational, Decimal)) else Decimal(repr(rounded)))


def vector(values: Any, name: str) -> Scaled:
    """Return an iterable of real numbers as an exact column."""
    items = as_column(values, name)
    if not items:
        raise RegressionError(f"{name} is empty.")
    types = set(map(type, items))
    if types <= {int, float}:
        if types == {int} and max(max(items), -min(items)) < 1e308:
            return Scaled(items, ONE)
        if len(items) > SAMPLE and are_moderate(items):
            return _short_decimals(items if isinstance(items, list) else list(items)) or from_binary(items)
    return from_ratios(exact_number(item, f"{name}[{i}]") for i, item in enumerate(items))


def are_moderate(values: Sequence[float]) -> bool:
    """Tell whether no value is NaN or has over 15 whole digits. Their length as a vector is the quickest test."""
    try:
        return (length := math.hypot(*values)) < 1e15 or (length < math.inf and max(map(abs, values)) < 1e15)
    except OverflowError:
        return False


def _short_decimals(values: list[float]) -> Optional[Scaled]:
    """Return floats as the decimals that they print as, if 15 digits hold the whole column."""
    scale, unexplained = 1, values
    while True:
        printed = (Decimal(repr(value)).as_integer_ratio()[1] for value in unexplained[:SAMPLE])
        scale = math.lcm(scale, *printed)
        if scale > 10**22 or abs(unexplained[0]) * scale >= 1e15:
            return None
        factor = float(scale)
        whole = list(map(float.__round__, map(mul, values, repeat(factor))))
        ints = joined([whole], with_ends=True)
        if max(map(abs, ends(ints))) >= 1e15:
            return None
        restored = list(map(truediv, whole, repeat(factor)))
        if restored == values:
            return Scaled(ints, Fraction(1, scale))
        unexplained = list(compress(values, map(ne, values, restored)))


def same_length(**columns: Scaled) -> None:
    lengths = {name: len(column.ints) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        sizes = " and ".join(f"{name} has {count(n, 'value')}" for name, n in lengths.items())
        raise RegressionError(f"The lengths must be equal, but {sizes}.")


def rows_of(matrix: Any, name: str) -> Sequence[Sequence[Any]]:
    """Return the rows of a matrix, which must all have one length."""
    rows = as_list(matrix, name)
    if not rows:
        raise RegressionError(f"{name} has no rows.")
    if isinstance(rows[0], numbers.Number):
        raise RegressionError(f"{name} must hold rows. For one column, pass [[x] for x in values].")
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [as_list(row, f"{name}[{i}]") for i, row in enumerate(rows)]
    width = len(rows[0])
    if set(map(len, rows)) != {width}:
        i = next(i for i, row in enumerate(rows) if len(row) != width)
        raise RegressionError(f"{name}[{i}] has {count(len(rows[i]), 'value')}, but {name}[0] has {width}.")
    if not width:
        raise RegressionError(f"{name} has no columns.")
    return rows
