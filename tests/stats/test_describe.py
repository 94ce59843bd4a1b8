"""--describe, against the standard library's statistics."""

import io
import json
import math
import statistics

import pytest
from helpers import DATA, command, csv_text, run
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import RegressionError, describe

cells = st.none() | st.integers(-50, 50)


def look(text, **options):
    return describe(io.StringIO(text), **options)


@given(st.lists(st.integers(-(10**6), 10**6).map(lambda k: k / 8), min_size=2, max_size=30))
def test_the_figures_of_a_column(values):
    found = describe({"x": [*values, None]}).to_dict()["summary"]["x"]
    quartiles = statistics.quantiles(values, n=4, method="inclusive")
    expected = [statistics.fmean(values), statistics.stdev(values), min(values), *quartiles, max(values)]
    assert [found[key] for key in ("mean", "sd", "min", "q1", "median", "q3", "max")] == pytest.approx(expected)
    assert (found["known"], found["gaps"], sum(found["histogram"])) == (len(values), 1, len(values))


@given(st.lists(st.tuples(cells, cells, cells), max_size=12))
def test_each_correlation_is_on_the_rows_that_have_both(rows):
    rows = [(1, None, None), (None, 2, None), (None, None, 3), *rows]
    found = describe(dict(zip("abc", zip(*rows)))).to_dict()["correlations"]
    pairs = [(a, c) for a, _, c in rows if None not in (a, c)]
    dx, dy = ([pair[j] - statistics.fmean(p[j] for p in pairs) for pair in pairs] for j in (0, 1))
    size = math.hypot(*dx) * math.hypot(*dy)
    expected = pytest.approx(sum(x * y for x, y in zip(dx, dy)) / size, abs=1e-12) if size else None
    assert found["a"]["c"] == found["c"]["a"] == expected


def test_a_doubtful_column_asks_and_the_rest_are_described():
    found = look("d;x;y\n01/02/2020;1,250;2\n03/02/2020;2,375;4\n04/02/2020;3,125;9\n")
    assert found.to_dict()["summary"]["y"]["mean"] == 5 and "1,250" in found.to_dict()["summary"]["x"]["levels"]
    assert "--decimal" in str(found) and "--date-order" in str(found)


def test_it_follows_the_options_that_choose_rows_and_columns():
    text = "d,g,x,y\n13/02/2020,a,1,2\n01/03/2021,b,2,4\n04/02/2020,b,3,9\n05/02/2019,b,4,9\n"
    summary = look(text, where="x < 4", ignore="y", categorical="x").to_dict()["summary"]
    assert (summary["d"]["first"], summary["d"]["last"]) == ("2020-02-04", "2021-03-01")
    assert list(summary["g"]["levels"].items()) == [("b", 2), ("a", 1)] and list(summary["x"]["levels"]) == list("123")
    assert list(summary) == ["d", "g", "x"]
    assert list(look(text, features="x", target="y").to_dict()["summary"]) == ["x", "y"]


def test_a_wide_file_shows_its_strongest_pairs_or_those_of_the_target():
    rows = [[(i * j * j + j) % 11 for j in range(1, 10)] + [i, -i] for i in range(9)]
    text = csv_text("a,b,c,d,e,f,g,h,i,up,down", rows)
    assert ["up", "and", "down", "-1.00"] in [line.split() for line in str(look(text)).splitlines()]
    assert ["up", "-1.00"] in [line.split() for line in str(look(text, target="down")).splitlines()]


def test_every_format_and_no_option_that_fits(tmp_path):
    outputs = [word for ending in ("html", "md", "csv") for word in ("--output", tmp_path / f"look.{ending}")]
    done = command(DATA / "five_points.csv", "--describe", "--json", *outputs)
    assert json.loads(done.stdout)["summary"]["y"]["mean"] == 3.6
    assert (tmp_path / "look.csv").read_text().splitlines()[2].startswith("y,numerical,5,0,3.6,")
    command(DATA / "sales.csv", "--describe", "--output", tmp_path / "dated.csv")
    assert (tmp_path / "dated.csv").read_text().splitlines()[1].endswith(",,2021-01-01,2024-12-01")
    assert "Correlations" in (tmp_path / "look.html").read_text(encoding="utf-8")
    assert "--robust" in command(DATA / "five_points.csv", "--describe", "--robust").stderr


@pytest.mark.parametrize("text", ["a,b\nu,v\nw,x\n", "a\n1\n2\n", "a,y\n1,2\n1,3\n"])
def test_with_nothing_to_fit_the_message_offers_a_look(text):
    with pytest.raises(RegressionError, match="--describe"):
        run(text)
    assert look(text).to_dict()["summary"]["a"]["known"] == 2
    assert "--describe" in command("any.csv", "--head").stderr
