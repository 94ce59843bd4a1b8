"""For each rule of thumb, an honest file that looks like its target. And one slip never changes another cell."""

import csv
import io
import random

import pytest
from helpers import csv_text, estimates, figures, run

from linreg_pure import RegressionError, analyze
from linreg_pure.errors import Notes
from linreg_pure.reading.formats import NUMBER
from linreg_pure.reading.source import Reading, read_table

SHOPS = "shop,x,y\nA,1,2\nB,2,4\nC,3,3\nD,4,6\n"


def quoted(rows, separator=","):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()


def values(cells, separator=",", **options):
    """Return the numbers that a column of these cells is read as."""
    text = quoted([("x", "y"), *enumerate(cells)], separator)
    return [row["actual"] for row in run(text, target="y", **options).residuals()]


@pytest.mark.parametrize(
    "text, options, rows",
    [
        ("method,k,y\nknn,1,11\nknn,2,9\nmedian,1,20\nmedian,2,22\nmean,1,15\nmean,2,14\n", {}, 6),
        ("rating,y\nLow,30\nLow,32\nHigh,52\nHigh,50\nAverage,41\nAverage,44\n", {}, 6),
        (SHOPS + "Average,3,9\n", {}, 5),
        (SHOPS + "Min,7,9\nN,8,8\n", {}, 6),
        (SHOPS + "Centre,2.5,3.75\n", {}, 5),
        ("g,x,y\nA,1,2\nB,2,3\nA,1,1\nB,2,4\nA,6,10\n", {}, 5),
        ("g,x,y\nA,1,2\nB,2,4\nTotal,3,6\nA,3,3\nB,5,4\nTotal,9,9\nA,7,7\n", {}, 7),
        (SHOPS + "Total,10,15\n", {"lines": "1-6"}, 5),
        (SHOPS + "#1 Shop,9,9\n", {"lines": "1-"}, 5),
        ("x,y\n1 kg,2 m\n2,4 m\n3 kg,3 m\n4 kg,6 m\n5 kg,7 m\n", {}, 5),
        (SHOPS + "Source: Perrier,9,9\n", {}, 5),
        (SHOPS + "Notes and Coins,9,9\n", {}, 5),
        ("shop,x,y\nA,lost,2\nB,2,4\nC,3,3\nD,4,6\n", {"missing": "mean"}, 4),
        ("x,y\n2019,2020\n2020,2020\n2021,2023\n2022,2022\n", {}, 4),
    ],
)
def test_rows_that_only_look_like_totals_comments_or_headers_are_data(text, options, rows):
    assert figures(text, **options)["rows"]["used"] == rows


@pytest.mark.parametrize("ending", ["Total: all,10,15\nTotal: web,10,15\nTotal: shop,0,0\n", "Average,2.5,3.8\n"])
def test_summaries_that_add_up_go_with_their_block(ending):
    assert estimates(SHOPS + ending) == {"(intercept)": 1, "x": 1.1}


def test_a_total_that_does_not_add_up_asks_and_either_answer_works():
    with pytest.raises(RegressionError, match="line 7 .*--lines 2-6.*--lines 2-7"):
        run("Title\n" + SHOPS + "Total,9,9\n")
    assert [figures("Title\n" + SHOPS + "Total,9,9\n", lines=span)["rows"]["used"] for span in ("2-6", "2-7")] == [4, 5]


@pytest.mark.parametrize(
    "cells, options, expected",
    [
        (["45,000", "0,000", "8,000"], {}, [45000, 0, 8000]),
        (["820", "1,23", "950", "760"], {}, [820, 950, 760]),
        (["820", "1,23", "1,500", "2,040"], {"decimal": "."}, [820, 1500, 2040]),
        (["0", "0.1M", "0.2M"], {}, [0, 0.1, 0.2]),
        (["270K", "295", "300K", "305K"], {"multiply": False}, [270, 300, 305]),
        (["1.2K", "950", "3K"], {"multiply": True}, [1200, 950, 3000]),
        (["500m", "2k", "800m"], {"multiply": True}, [5e8, 2000, 8e8]),
        (["1.2K", "950", "3K", "800"], {}, [1200, 950, 3000, 800]),
        (["1.00-", "2.00", "3.00-", "4.00"], {}, [-1, 2, -3, 4]),
        (["-500", "-500", "40", "75", "90", "130"], {"not_na": -500}, [-500, -500, 40, 75, 90, 130]),
        (["$2", "-", "$4"], {"na": "-"}, [2, 4]),
        (["20201399", "20450012", "19000000"], {}, [20201399, 20450012, 19000000]),
        (["10.2021", "11.2021", "12.2021"], {}, [10.2021, 11.2021, 12.2021]),
    ],
)
def test_cells_count_as_written(cells, options, expected):
    assert values(cells, **options) == expected


@pytest.mark.parametrize(
    "cells, question",
    [
        (["820", "1,23", "1,500", "2,040"], "line 3.*--decimal"),
        (["270K", "295", "300K", "305K"], "line 3.*--multiply.*--no-multiply"),
        (["500m", "2k", "800m"], "--multiply"),
        (["-500", "-500", "40", "75", "90", "130"], "--na -500.*--not-na -500"),
    ],
)
def test_a_reading_that_the_file_does_not_prove_is_a_question(cells, question):
    with pytest.raises(RegressionError, match=question):
        values(cells)


@pytest.mark.parametrize("cells, word", [(["1,5", "2,5", "4"], "decimal mark"), (["$2", "-", "$4"], "dash")])
def test_an_unusual_reading_has_a_note(cells, word):
    assert word in " ".join(figures(quoted([("x", "y"), *enumerate(cells)]))["notes"])


@pytest.mark.parametrize(
    "labels, options",
    [
        (["BB", "Bb", "bb", "WT"], {}),
        (["AaBb", "AABB", "aabb"], {}),
        (["50-", "55-", "60-"], {}),
        (["No", "NO", "No.", "Yes"], {"categorical": "g"}),
        (["1.1", "1.10", "2a"], {}),
    ],
)
def test_labels_that_only_look_alike_or_like_numbers_are_levels(labels, options):
    result = run(csv_text("g,y", [(g, 10 * k + noise) for k, g in enumerate(labels) for noise in (-1, 1)]), **options)
    assert result.predict(labels) == [10 * k for k in range(len(labels))]


@pytest.mark.parametrize("name, cells", [("row", [1, 1, 2, 2]), ("grid", [1, 2, 3, 4]), ("acid id", [0.5, 1, 2, 4])])
def test_a_measurement_with_a_name_like_an_ids_is_a_predictor(name, cells):
    assert name in estimates(csv_text(f"{name},y", zip(cells, [2, 4, 3, 6])))


def test_columns_that_share_a_name_are_numbered():
    assert estimates("m,m,y\n0,0,1\n1,0,3\n0,1,4\n1,1,6\n") == {"(intercept)": 1, "m": 2, "m (2)": 3}


def test_numbers_from_python_hold_no_gap_codes():
    assert analyze({"x": [1, 2, 3, 4, -999, -999], "y": range(6)}).to_dict()["rows"]["used"] == 6


def numbers_read(text):
    """Return the value in each cell of the columns that are read as numbers without a question."""
    try:
        table = read_table(io.StringIO(text, newline=""), Reading(header=True), Notes(), None)
    except RegressionError:
        return {}
    numeric = [column for column in table.columns.values() if column.kind == NUMBER and not column.problem]
    return {(c.name, table.line(i)): c.numbers.at(i) for c in numeric for i in range(table.n) if not c.gaps[i]}


def test_mistyping_any_one_cell_never_changes_the_value_read_from_another():
    rng, compared = random.Random(17), 0
    forms = [
        "{:,.0f}",
        "{:.3f}",
        "{:.1f}",
        "{:,.2f}",
        "{:.0f}",
        "{:.0f}K",
        "{:.1f}M",
        "${:,.0f}",
        "{:.0f}-",
        "{:.3f} kg",
    ]
    for _ in range(2500):
        marks, separator = str.maketrans(".,", rng.choice([".,", ",."])), rng.choice(",;\t")
        styles = [(rng.choice(forms), 10 ** rng.randrange(1, 6)) for _ in range(2)]
        rows = [[form.format(rng.uniform(0, size)).translate(marks) for form, size in styles] for _ in range(6)]
        before = numbers_read(quoted([("a", "b"), *rows], separator))
        i, j = rng.randrange(6), rng.randrange(2)
        at, cell = rng.randrange(len(rows[i][j]) + 1), rows[i][j]
        rows[i][j] = cell[:at] + rng.choice(["", "", *"019.,- x"]) + cell[at + rng.randrange(2) :]
        after = numbers_read(quoted([("a", "b"), *rows], separator))
        others = (before.keys() & after.keys()) - {("ab"[j], i + 2)}
        assert {key: after[key] for key in others} == {key: before[key] for key in others}, (separator, rows)
        compared += len(others)
    assert compared > 15_000
