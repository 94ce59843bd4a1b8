"""Gap codes: values such as -99.99 or 9999 that repeat, far outside the rest of their column."""

import re
from collections import Counter
from fractions import Fraction
from itertools import takewhile

from ..errors import quote, shell_word
from ..exact import ends, nearest_float, written
from .columns import Column, without_values
from .formats import typed_value

NINES = r"-9{2,}(\.9+)?"  # no measurement looks like this
GAP_CODE = r"-?9{2,}(\.9+)?|-9(\.9+)?|-[1-9]0{2,}"
CONVENTION = 3  # a code that stands in so many columns is no accident


def without_gap_codes(columns: dict[str, Column]) -> dict[str, Column]:
    """Make gaps of the codes that the file proves, and ask about the others."""
    codes = {name: _suspects(column) for name, column in columns.items()}
    columns_with = Counter(code for found in codes.values() for code in found)
    settled = {}
    for name, column in columns.items():
        for code, times in codes[name].items():
            spelled = written(code).replace(".", column.format.decimal or ".")
            gap, keep = f"--na {shell_word(spelled)}", f"--not-na {shell_word(spelled)}"
            if re.fullmatch(NINES, written(code)) or columns_with[code] >= CONVENTION:
                format = column.format._replace(gaps=[*column.format.gaps, spelled])
                lead = f"Took {spelled} for a gap, since it repeats far from the other values"
                column = without_values(column, [code]).noting(lead, [f"{name} ({times:,})"], f"{keep} keeps it.")
                column = column._replace(format=format)
            else:
                found = f"{spelled} stands {times:,} times in {quote(name)}, far from its other values"
                column = column.asking(f"{found}. If it marks a gap, add {gap}; if it is real, add {keep}")
        settled[name] = column
    return settled


def _suspects(column: Column) -> dict[Fraction, int]:
    """Return each value that looks like a code, and how often it stands."""

    def text(whole: int) -> str:
        return repr(nearest_float(whole * column.unit)).removesuffix(".0")

    def looks_like_code(whole: int) -> bool:
        return re.fullmatch(GAP_CODE, text(whole)) is not None

    if not any(map(looks_like_code, ends(column.values))):
        return {}
    times = Counter(column.each_known())
    ordered = sorted(times)
    suspects = [*takewhile(looks_like_code, ordered), *takewhile(looks_like_code, reversed(ordered))]
    rest = [whole for whole in ordered if whole not in suspects]
    kept = {typed_value(value, column.format.decimal) for value in column.format.kept}
    are_prices = 2 * sum(text(whole).endswith("9") for whole in rest[:100]) > len(rest[:100])  # 49.99, 79.99, 99.99
    codes = {whole: Fraction(text(whole)) for whole in suspects if times[whole] > 1 and not (are_prices and whole > 0)}
    return {code: times[whole] for whole, code in codes.items() if code not in kept and _is_far(whole, rest, code)}


def _is_far(whole: int, rest: list[int], code: Fraction) -> bool:
    """Far is further than the rest are wide; ten times as far if they are only two or three values."""
    if len(rest) < 2:
        return False
    low, high = rest[0], rest[-1]
    is_far = max(low - whole, whole - high) > (high - low) * (1 if len(rest) > 3 else 10)
    return is_far or (code <= -99 and low >= 0 and len(rest) > 3)
