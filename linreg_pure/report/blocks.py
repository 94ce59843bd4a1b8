"""The pieces that a report is made of. They hold users' text as it is, and each renderer makes it safe."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Union

from ..exact.scaled import Scaled
from ..tuples import NamedTuple

GLUE = "\ue000"  # stands for a space at which a line should not break

Span = tuple[Fraction, Fraction]


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    """Each line starts afresh. One that begins with a space belongs to the line above it."""

    lines: Sequence[str]
    role: str = ""  # "opening" for the report's first lines, "equation", or "items" for a list


class Table(NamedTuple):
    """Each row starts with its name, and the rest are figures."""

    rows: Sequence[Sequence[str]]
    caption: str = ""
    footer: str = ""
    has_header: bool = True


class Working(NamedTuple):
    """Chains of equalities, such as m = s1 / s2 = 4 / 10 = 0.4."""

    chains: Sequence[Sequence[str]]


class Quantity(NamedTuple):
    """What one axis of a chart shows."""

    name: str
    numbers: Scaled
    span: Span
    are_dates: bool = False


class Curve(NamedTuple):
    name: str
    x: Scaled
    y: Scaled
    band_name: str = ""
    band: Sequence[float] = ()  # how far a band reaches above and below each point


class Chart(NamedTuple):
    title: str
    x: Quantity
    y: Quantity
    curve: Curve | None = None
    mark: tuple[Fraction, Fraction, str] | None = None  # one more point, and its name
    labels: Sequence[tuple[int, str]] = ()  # the points to name, where there is room
    is_small: bool = False


class Ranges(NamedTuple):
    """A chart of estimates with their intervals. It repeats a table, so it is drawn only where pictures are."""

    title: str
    axis_name: str
    rows: Sequence[tuple[str, float, float, float]]  # name, low, estimate, high


Block = Union[Heading, Paragraph, Table, Working, Chart, Ranges]


def unbroken(text: str) -> str:
    return text.replace(" ", GLUE)


def sentence(text: str) -> Paragraph:
    return Paragraph([text])


def items(lines: Sequence[str]) -> Paragraph:
    return Paragraph(lines, "items")


def quantity(name: str, numbers: Scaled, *others: Scaled, are_dates: bool = False) -> Quantity:
    """Return an axis that covers the numbers, and the others too."""
    ends = [end for own in (numbers, *others) for end in own.span()]
    return Quantity(name, numbers, (min(ends), max(ends)), are_dates)
