"""The pieces that a report is made of. They hold users' text as it is, and each renderer makes it safe."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Optional, Union

from ..exact import Scaled, from_ratios
from ..textbook.arithmetic import Number

GLUE = "\ue000"  # stands for a space at which a line should not break

Span = tuple[Fraction, Fraction]


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    """Each line starts afresh. One that begins with a space belongs to the line above it."""

    lines: Sequence[str]
    role: str = ""  # "opening" for the report's first lines, "equation", or "items" for a list
    commands: Sequence[str] = ()  # for each item, any options to try, which must be shown just as they are typed


class Table(NamedTuple):
    """Each row starts with its name, and the rest are figures."""

    rows: Sequence[Sequence[str]]
    caption: str = ""
    footer: str = ""
    has_header: bool = True


class Working(NamedTuple):
    """Chains of equalities, such as m = s1 / s2 = 4 / 10 = 0.4."""

    chains: Sequence[Sequence[str]]


class Extent(NamedTuple):
    """What one axis of a chart covers."""

    name: str
    span: Span
    are_dates: bool = False
    levels: Sequence[str] = ()  # for a category, whose levels stand at 0, -2, -4, ...


class Series(NamedTuple):
    """Some points, or the points that a curve passes through."""

    name: str
    x: Scaled
    y: Scaled
    reach: Sequence[float] = ()  # how far an interval goes above and below each
    reach_name: str = ""


class Chart(NamedTuple):
    title: str
    x: Extent
    y: Extent
    points: Sequence[Series]
    curves: Sequence[Series] = ()
    means: Optional[Series] = None
    labels: Sequence[tuple[int, str]] = ()  # the points to name, where there is room
    is_small: bool = False


class Bars(NamedTuple):
    caption: str
    rows: Sequence[tuple[str, float, str, str]]  # a name, its bar's length from 0 to 1, its figure and a remark
    footer: str = ""


Block = Union[Heading, Paragraph, Table, Working, Chart, Bars]


def unbroken(text: str) -> str:
    return text.replace(" ", GLUE)


def sentence(text: str) -> Paragraph:
    return Paragraph([text])


def items(lines: Sequence[str]) -> Paragraph:
    return Paragraph(lines, "items")


def extent(name: str, *columns: Scaled, are_dates: bool = False) -> Extent:
    ends = [end for column in columns for end in column.span()]
    return Extent(name, (min(ends), max(ends)), are_dates)


def straight(name: str, xs: Sequence[Number], ys: Sequence[Number]) -> Series:
    return Series(name, from_ratios(xs), from_ratios(ys))
