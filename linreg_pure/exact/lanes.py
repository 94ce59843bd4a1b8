"""Many numbers side by side in one long int, like the digits of a number.

Python's ints have any length, and one long product costs less than several short ones. With
lanes of six digits, 7 * 2000003 = 14000021 gives both 7 * 2 and 7 * 3. Every lane must be wide
enough that no result spills into the next. Widths here count bytes, and the first lane is highest.
"""

from collections.abc import Sequence


def repeated(value: int, count: int, width: int) -> int:
    """Return `count` lanes that each hold this value, which is not negative."""
    return int.from_bytes(value.to_bytes(width, "big") * count, "big")


def pack(values: Sequence[int], width: int) -> int:
    """Return the values in lanes. Half a lane is lent to each and taken back, so that any may be negative."""
    half = 1 << 8 * width - 1
    zero = half.to_bytes(width, "big")
    lanes = b"".join([(value + half).to_bytes(width, "big") if value else zero for value in values])
    return int.from_bytes(lanes, "big") - repeated(half, len(values), width)


def unpack(packed: int, count: int, width: int) -> list[int]:
    """Return the values in the last `count` lanes."""
    half, size = 1 << 8 * width - 1, count * width
    lanes = ((packed + repeated(half, count, width)) & (1 << 8 * size) - 1).to_bytes(size, "big")
    number = int.from_bytes
    return [number(lanes[i : i + width], "big") - half for i in range(0, size, width)]
