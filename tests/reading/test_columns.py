"""Formats, gaps and labels; and values from Python."""

import sqlite3
import tempfile
from collections import namedtuple
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import csv_text, estimates, figures
from hypothesis import example, given, settings
from hypothesis import strategies as st

from linreg_pure import RegressionError, analyze
from linreg_pure.reading.formats import NUMBER, Format, value_of
from linreg_pure.reading.numerals import read_numerals
from linreg_pure.reading.sheet import Text, chunk_of

cell = st.one_of(st.text("0015-.,", max_size=6), st.sampled_from(["", "NA", "1.50", "0.25", "1e2"]))


@given(st.lists(st.lists(cell, min_size=1, max_size=5), min_size=1, max_size=3), st.sampled_from([".", ",", ""]))
@example([["0-1.55", ".05", "-0.00"], ["", "NA"], ["", "", "1.50", "NA", "", "0.25"]], ".")
@example([["012,500", "0,123", "1,500"]], ".")
@settings(max_examples=400)
def test_a_column_is_read_as_its_cells_are_one_by_one(chunks, decimal):
    format, cells = Format(NUMBER, decimal, grouped=True), sum(chunks, [])
    numbers, others = read_numerals(Text(map(chunk_of, chunks)), format)
    expected = [value_of(format.numeral(cell)) for cell in cells]
    assert list(map(numbers.at, range(len(cells)))) == [value or 0 for value in expected]
    assert {row: cell for cell, rows in others.items() for row in rows} == {
        row: cell for row, cell in enumerate(cells) if expected[row] is None
    }


def with_values(values):
    return csv_text("x,y", [(value, i * i) for i, value in enumerate(values)])


@pytest.mark.parametrize(
    "values, gaps",
    [
        ([371, 374.5, 376, 379, -99.99, -99.99], 2),
        ([1, 2, 3, 4, -999, -999], 2),
        ([10, 20, 30, 55, 99, 99], 0),
        ([1, 2, 3, 4, 999], 0),
        ([1, 3, 10, 33, 1000, 1000], 0),
        ([-150, -100, -50, 0, -200, -200], 0),
        ([4.99, 9.49, 14.99, 19.99, 99.99, 99.99], 0),
        ([0, 20, 99, 99], 0),
    ],
)
def test_only_negative_nines_far_from_the_rest_are_a_gap_on_their_own(values, gaps):
    assert figures(with_values(values))["missing"]["x"] == gaps


@pytest.mark.parametrize("rest, code", [([600, 900, 1500, 2000], -200), ([0, 1, 0, 1], 99), ([10, 20, 30, 54], 99)])
def test_any_other_code_asks_and_either_answer_works(rest, code):
    text = with_values([*rest, code, code])
    with pytest.raises(RegressionError, match=f"--na {code}.*--not-na {code}"):
        figures(text)
    assert (figures(text, na=code)["rows"]["used"], figures(text, not_na=code)["rows"]["used"]) == (4, 6)


def test_a_code_in_three_columns_is_a_gap():
    rows = [[99 if i % 7 == j else (i * (j + 2)) % 5 for j in range(3)] + [i] for i in range(28)]
    assert figures(csv_text("a,b,c,y", rows))["missing"] == {"a": 4, "b": 4, "c": 4, "y": 0}


def test_a_gap_code_is_a_gap_unless_overruled():
    text = "x,y\n1,2\n2,4\n3,3\n4,6\n5,-99.99\n6,-99.990\n"
    assert estimates(text) == {"(intercept)": 1, "x": 1.1} == estimates(text.replace(",", ";").replace(".", ","))
    assert figures(text, not_na=-99.99)["rows"]["used"] == 6


def test_na_matches_a_number_by_value_and_text_in_any_case():
    assert estimates("x,y\n1,2\n2,4\n3,3\n4,6\n7.0,1\nlost,9\nLOST,8\n", na=[7, "Lost"]) == {"(intercept)": 1, "x": 1.1}


def test_spellings_of_a_label_are_one_level_under_the_commonest():
    assert estimates("g,y\nNorth,1\nnorth ,2\nNorth,3\nSouth,5\nSOUTH,6\nSouth,7\n") == {"(intercept)": 2, "g=South": 4}
    assert list(estimates("g,y\nAA,1\nAA,3\nAa,5\nAa,7\naa,9\naa,12\n")) == ["(intercept)", "g=Aa", "g=aa"]


def test_postcodes_are_labels():
    assert estimates("zip,y\n02134,1\n02134,3\n10001,5\n10001,7\n") == {"(intercept)": 2, "zip=10001": 4}


XS, YS = [1, 2, 3, 4], [2, 4, 3, 6]
Point = namedtuple("Point", "x y")


def database_rows():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = [database.execute("select ? as x, ? as y", row).fetchone() for row in zip(XS, YS)]
    database.close()
    return rows


def open_file():
    file = tempfile.SpooledTemporaryFile(mode="w+")  # noqa: SIM115
    file.write(csv_text("x,y", zip(XS, YS)))
    file.seek(0)
    return file


@pytest.mark.parametrize(
    "data",
    [
        lambda: {"x": XS, "y": YS},
        lambda: {"x": range(1, 5), "y": map(Decimal, YS)},
        lambda: {"x": [Fraction(1), 2.0, "3", 4], "y": YS},
        lambda: {"x": [date(1970, 1, 1 + x) for x in XS], "y": YS},
        lambda: {"x": [datetime(1970, 1, 1 + x, 2, tzinfo=timezone(timedelta(hours=2))) for x in XS], "y": YS},
        lambda: map(Point, XS, YS),
        database_rows,
        open_file,
    ],
)
def test_any_container_can_be_fitted_and_predicted(data):
    assert analyze(data()).predict(data()) == [2.1, 3.2, 4.3, 5.4]


def test_values_from_python_are_not_guessed_at():
    def slope(xs):
        return analyze({"x": xs, "y": [0, 1, 2, 3, 9][: len(xs)]}).to_dict()["coefficients"]["x"]["estimate"]

    assert slope([20201229, 20201230, 20201231]) == 1
    assert slope([Fraction(k, 3) for k in range(3)]) == 3
    assert slope([0.5, 1.5, 2.5, 3.5, float("nan")]) == slope([0.5, 1.5, 2.5, 3.5, "NA"]) == 1
    with pytest.raises(RegressionError, match="row 2"):
        slope([1.0, float("inf"), 3.0])
    with pytest.raises(RegressionError, match="one length"):
        analyze({"x": XS, "y": YS[1:]})
