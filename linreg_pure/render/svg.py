"""Charts as SVG. Text takes the page's own colour, and the other colours suit a light or a dark page."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from html import escape
from typing import Union

from ..errors import printable
from ..exact import Scaled
from ..report.blocks import Chart, Extent, Series
from ..report.phrases import shortened
from .axis import LONGEST_LABEL, labelled_axis
from .text import COLUMNS, width

WIDTH = 420  # near a phone's width, so that the text stays legible there
LETTER = 6.8  # the width of a digit
LOOK = 'color="#768089" fill="currentColor" font-family="system-ui,sans-serif" font-size="12"'
RULE = '<path d="M{}" stroke="currentColor" opacity=".13"/>'
LINE = "#d9662b"
COLOURS = ("#3380c4", "#c99a06", "#189e77", "#c9619f", "#8a72d6", "#d64545")  # for each series of points


class _Scale:
    """An axis of the ASCII plots, stretched over so many units of the picture."""

    def __init__(self, extent: Extent, cells: int, spacing: int) -> None:
        self.axis, self.labels, self.name = labelled_axis(extent, cells, spacing)

    def between(self, start: float, end: float) -> None:
        margin = (end - start) * 0.03
        self.start, self.step = start + margin, (end - start - 2 * margin) / max(self.axis.length - 1, 1)

    def __call__(self, value: Union[Fraction, float]) -> float:
        return self.start + self.step * self.axis.place(Fraction(value))

    def places(self, numbers: Scaled) -> list[float]:
        return [self.start + self.step * place for place in self.axis.places(numbers)]


def chart(block: Chart) -> str:
    across, up = _Scale(block.x, COLUMNS, LONGEST_LABEL + 1), _Scale(block.y, 48, 7)
    left, right, top = 12 + max([2 * LETTER, *map(_length, up.labels.values())]), WIDTH - 16, 26
    bottom = top + (30 + 26 * len(block.y.levels) if block.y.levels else 230)
    across.between(left, right)
    up.between(bottom - (8 if block.y.levels else 0), top)

    parts = [_text(0, 13, up.name), *_x_axis(across, left, right, top, bottom)]
    for value, label in up.labels.items():
        parts += [RULE.format(f"{left:.1f} {up(value):.1f}H{right}"), _text(left - 6, up(value) + 4, label, "end")]
    n = sum(len(series.x.ints) for series in block.points)
    drawn = "".join(_points(series, n, colour, across, up) for series, colour in zip(block.points, COLOURS))
    colours = {series.name: colour for series, colour in zip(block.points, COLOURS) if block.points[1:]}
    legend = {name: f'<circle r="3.6" fill="{colour}"/>' for name, colour in colours.items()}
    for curve in block.curves:
        colour = colours.get(curve.name, LINE)
        band, line = _curve(curve, colour, across, up)
        # The inner picture clips a curve that leaves the frame. The line goes over a cloud, but under a few points.
        frame = f'x="{left:.0f}" y="{top}" width="{right - left:.0f}" height="{bottom - top}"'
        view = f"{left:.0f} {top} {right - left:.0f} {bottom - top}"
        clipped = f'<svg {frame} viewBox="{view}">{band}{line}</svg>'
        drawn = drawn + clipped if n > 500 else clipped + drawn
        legend.setdefault(curve.name, f'<path d="M-6 0h12" stroke="{LINE}" stroke-width="2"/>')
        if band:
            legend[curve.reach_name] = f'<path d="M-6 0h12" stroke="{colour}" stroke-width="10" opacity=".2"/>'
    parts.append(drawn)
    if means := block.means:
        legend[means.name] = '<path d="M-5 0h10M0 -5v10" stroke="currentColor" stroke-width="1.8"/>'
        parts += [_at(x, y, legend[means.name]) for x, y in zip(across.places(means.x), up.places(means.y))]
    first = block.points[0]
    parts += _point_labels([(across(first.x.at(i)), up(first.y.at(i)), text) for i, text in block.labels])

    x, y = 8.0, bottom + 56
    for name, symbol in legend.items():
        name = shortened(name, 30)
        if x + 12 + _length(name) > WIDTH:
            x, y = 8, y + 18
        parts += [_at(x, y - 4, symbol), _text(x + 11, y, name)]
        x += 26 + _length(name)
    title = escape(printable(block.title))
    return f'<svg viewBox="0 0 {WIDTH} {y + 8:.0f}" role="img" aria-label="{title}" {LOOK}>{"".join(parts)}</svg>'


def _length(text: str) -> float:
    """Return room enough for some text. Capitals, m and w are wider than a digit."""
    return LETTER * (width(text) + sum(c.isupper() or c in "mw@%" for c in text) * 0.7)


def _x_axis(across: _Scale, left: float, right: float, top: float, bottom: float) -> list[str]:
    parts = [f'<path d="M{left:.1f} {bottom}H{right}" stroke="currentColor" opacity=".6"/>']
    for value, label in across.labels.items():
        middle = min(across(value), WIDTH - LETTER * len(label) / 2)
        parts += [RULE.format(f"{across(value):.1f} {top}V{bottom}"), _text(middle, bottom + 16, label, "middle")]
    return [*parts, _text(min((left + right) / 2, WIDTH - 3.2 * len(across.name)), bottom + 34, across.name, "middle")]


def _points(series: Series, n: int, colour: str, across: _Scale, up: _Scale) -> str:
    radius, opacity = (3.6, 0.85) if n <= 100 else (2.6, 0.65) if n <= 500 else (2, 0.45)
    places = zip(across.places(series.x), up.places(series.y))
    circles = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}"/>' for x, y in places)
    return f'<g fill="{colour}" fill-opacity="{opacity}">{circles}</g>'


def _curve(curve: Series, colour: str, across: _Scale, up: _Scale) -> tuple[str, str]:
    """Return the band and the line."""
    points = [(across(curve.x.at(i)), curve.y.at(i)) for i in range(len(curve.x.ints))]

    def outline(heights: Iterable[tuple[float, Fraction]]) -> str:
        return " ".join(f"{x:.1f},{up(y):.1f}" for x, y in heights)

    line = f'<polyline points="{outline(points)}" fill="none" stroke="{colour}" stroke-width="1.4"/>'
    if not curve.reach or max(curve.reach) == float("inf"):
        return "", line
    above, below = ([(x, y + sign * Fraction(reach)) for (x, y), reach in zip(points, curve.reach)] for sign in (1, -1))
    return f'<polygon points="{outline(above + below[::-1])}" fill="{colour}" opacity=".2"/>', line


def _point_labels(points: list[tuple[float, float, str]]) -> Iterator[str]:
    """Ring each point, and put its name on the side with more room, below any other name that it would meet."""
    height = 0.0
    for x, y, name in sorted(points, key=lambda point: point[1]):
        (side, anchor), height = (-9, "end") if x > WIDTH * 0.6 else (9, "start"), max(y + 4, height + 13)
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="5.5" fill="none" stroke="currentColor"/>'
        yield _text(x + side, height, name, anchor, ' class="name"')


def _at(x: float, y: float, symbol: str) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{symbol}</g>'


def _text(x: float, y: float, words: str, anchor: str = "start", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{escape(printable(words))}</text>'
