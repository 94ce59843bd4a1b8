"""Axes and ASCII plots."""

import re
from fractions import Fraction

from helpers import csv_text, run
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import fit_line, scatter
from linreg_pure.reading.dates import parse
from linreg_pure.render.axis import axis_for

finite = st.floats(allow_nan=False, allow_infinity=False)


@given(finite, finite, st.sampled_from([(64, 10), (14, 2), (17, 2)]))
def test_ticks_are_distinct_and_true_to_their_place(a, b, size):
    low, high = sorted(map(Fraction, (a, b)))
    axis = axis_for((low, high), *size)
    labels, name = axis.labels("v")
    offset = -Fraction(name[2:].replace(" ", "") or 0)
    assert len(labels) >= 2 and axis.length <= size[0]
    assert all(Fraction(label) + offset == value for value, label in labels.items())
    assert axis.value(0) - axis.size / 2 <= low <= high < axis.value(axis.length) - axis.size / 2


@given(st.lists(st.tuples(finite, finite), min_size=1, max_size=5))
def test_any_points_can_be_drawn(points):
    lines = scatter(*zip(*points)).splitlines()
    assert max(map(len, lines)) <= 80 and re.search("[|+].*[oO8@]", "\n".join(lines))


def test_a_point_stands_at_its_ticks_and_crowds_look_denser():
    lines = scatter([0, 4, *[2] * 50], [0, 40, *[20] * 50]).splitlines()
    row = next(line for line in lines if line.lstrip().startswith("20 +"))
    assert lines[-3][row.index("@")] == "2"


@given(st.integers(-50_000, 50_000), st.integers(8, 100_000))
def test_ticks_on_a_date_axis_stand_at_their_dates(start, days):
    labels, _ = axis_for((Fraction(start), Fraction(start + days)), 64, 10).labels("d", are_dates=True)
    assert 1 <= len(labels) <= 5
    assert all(parse((label + "-01-01")[:10]).days("ymd") == value for value, label in labels.items())


def test_the_line_hides_no_point_however_many_there_are():
    text = str(run(csv_text("x,y", [(i, 2 * i) for i in range(3000)])))
    picture = [line[8:] for line in text.split("Test rows")[1].splitlines() if re.match(r" *\d* [|+]", line)]
    assert "".join(picture).count(".") <= 1 and "".join(picture).count("@") > 40


def test_a_series_is_plotted_against_dates():
    text = str(run(csv_text("d,y", [(f"{2010 + i}-06-01", i * i) for i in range(9)])))
    assert re.search(r"\n +2012 +2014 +2016 +2018\n", text)


def test_scatter_draws_a_line_and_a_second_series():
    text = scatter([0, 4], [0, 40], line=fit_line([0, 4], [0, 40]), second=([2], [30]))
    assert text == scatter([0, 4], [0, 40], line=(10, 0), second=([2], [30]))
    rows = {line.split()[0]: line for line in text.splitlines()}
    under = text.splitlines()[-3]
    assert under[rows["30"].index("x")] == "2" and abs(rows["20"].index(".") - under.index("2")) <= 2


def picture(result, title):
    return str(result).split(f"\n{title}\n")[1].split("\n\n")[0].splitlines()


def test_each_group_has_its_own_mark_and_line():
    rows = [(x, g, y + x % 3) for x in (0, 20, 40) for g, y in (("low", 0), ("top", 100))]
    *lines, legend = picture(run(csv_text("x,g,y", rows)), "y against x, by g")
    top, bottom = ("".join(line[8:] for line in half) for half in (lines[1:8], lines[8:-3]))
    assert (set(top) - {" "}, set(bottom) - {" "}, legend) == (set("x-"), set("o."), "  o . low   x - top")


def test_a_groups_mean_stands_under_its_points_and_within_its_interval():
    lines = picture(run("g,y\na,10\na,12\na,14\nb,36\nb,38\nb,40\n"), "y by g")
    for name in "ab":
        i = next(i for i, line in enumerate(lines) if line.split()[0] == name)
        assert lines[i][lines[i + 1].index("M")] == "o" and "-M-" in lines[i + 1]


def test_a_series_with_a_season_runs_on_to_its_forecast():
    rows = [(f"{2020 + i // 12}-{i % 12 + 1}-01", i + 9 * (i % 12 == 6) + i % 5) for i in range(36)]
    result = run(csv_text("d,y", rows), formula="y ~ d + month(d)", predict="2025-07-01")
    lines = picture(result, "y against d")
    [place] = [line.index("x") for line in lines[:-1] if "x" in line]
    assert place > lines[-3].index("2025") and "x prediction" in lines[-1]
