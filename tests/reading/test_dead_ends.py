"""Files that are easy to refuse. Each is read, or gets a message whose advice works."""

import re
from datetime import date

import pytest
from helpers import csv_text, estimates, figures, run

from linreg_pure import RegressionError

YS = [3, 5, 7, 9]
MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN"]


def values(cells, **options):
    """Return what a column is read as, by making it the target."""
    text = csv_text("x,v", [(i * i, cell) for i, cell in enumerate(cells)])
    return [row["actual"] for row in run(text, target="v", **options).residuals()]


def message(text, **options):
    with pytest.raises(RegressionError) as error:
        run(text, **options)
    return str(error.value)


@pytest.mark.parametrize(
    "cells, seconds",
    [
        (["4:50", "16:45", "5:05"], [290, 1005, 305]),
        (["59:30", "1:02:03.5", "28:30:00"], [3570, 3723.5, 102600]),
        (["58.31", "1:02.55", "1:00.00", "1:10.05"], [58.31, 62.55, 60, 70.05]),
        (["03:45:12", "02:59:59", "NA", "04:00:00"], [13512, 10799, 14400]),
        (["0:30", "1:00"] * 3, [30, 60] * 3),
    ],
)
def test_durations_count_in_their_last_part(cells, seconds):
    assert values(cells) == seconds


def test_durations_can_be_asked_about_and_kept_as_labels():
    text = "mile,race\n5:00,17:00\n6:00,20:00\n7:00,23:00\n9:00,40:00\n"
    assert figures(text, where="mile < '8:00'", predict="5:30")["predictions"][0]["value"] == 18 * 60 + 30
    assert "'5:00' as 300" in str(run(text))
    dilutions = csv_text("dilution,y", zip(["1:10", "1:20"] * 2, YS))
    assert estimates(dilutions, categorical="dilution")["dilution=1:20"] == 2


@pytest.mark.parametrize("day, clock", [("", "0{}:30"), ("", "{}:30 pm"), ("2021-01-0{}", "1{}:30")])
def test_a_time_of_day_is_still_skipped(day, clock):
    text = csv_text("d,t,x,y", [(day.format(i), clock.format(i), i * i, y) for i, y in enumerate(YS, 1)])
    assert figures(text)["columns"]["skipped"]["t"] == "dates or times"


@pytest.mark.parametrize(
    "cell, days",
    [
        ("2021-W05", 0),
        ("2021W05", 0),
        ("01Feb2021", 0),
        ("01FEB2021:06:00:00", 0.25),
        ("20210201T180000Z", 0.75),
        ("20210201T120000+0600", 0.25),
    ],
)
def test_more_ways_to_write_a_date(cell, days):
    assert values([cell, cell.replace("2021", "2022")])[0] == (date(2021, 2, 1) - date(1970, 1, 1)).days + days


def test_a_colon_is_a_gap_among_numbers_and_a_label_among_text():
    assert values([1, ":", 3, ":", 4]) == [1, 3, 4]
    assert estimates(csv_text("g,y", zip("::aa", YS)))["g=a"] == 4


def test_a_series_number_above_dates_is_no_data():
    text = csv_text("Title,Output", [("Series no", 4512), *((f"2021 {m}", y) for m, y in zip(MONTHS, YS))])
    assert (figures(text)["rows"]["read"], figures(text, lines="1-")["rows"]["read"]) == (4, 5)


def test_stacked_periods_ask_for_the_lines_of_one():
    periods = ["2020", "2021", "2021 Q1", "2021 Q2", *(f"{year} {m}" for year in range(2000, 2009) for m in MONTHS)]
    text = csv_text("when,y", [(period, i % 7) for i, period in enumerate(periods)])
    lines = re.search(r"--lines (\S+) has 54 of the 54 months", message(text))[1]
    assert figures(text, lines=lines)["rows"]["used"] == 54


def test_a_sentence_is_no_header_but_a_comment_of_names_is():
    body = "1 2 4\n2 1 5\n3 5 9\n4 3 2\n"
    assert figures("# Levels measured weekly\n# from the north\n" + body)["target"] == "column3"
    assert figures("# Levels measured weekly\n# depth flow level\n" + body)["target"] == "level"
    assert figures("# Pendulum run 3\n# Depth flow level\n" + body)["target"] == "level"
    assert figures("# Note\n# rate of flow\n" + body, header=True)["target"] == "flow"


def test_an_arff_file_starts_where_it_says():
    text = "% used in 1983, 1984\n% mpg: 10, 20\n@attribute x { 1, 2}\n\n@data\n1,3\n2,5\n3,7\n%\n% 3 rows\n%\n"
    assert (estimates(text)["column1"], figures(text)["rows"]["read"]) == (2, 3)


def test_lines_are_not_advised_where_they_hold_no_data():
    text = "dose,day,gain\n@note one\n@note two\nlevels 1, 2, 3, 4, 5\n1,2,4\n2,1,5\n3,5,9\n4,3,2\n"
    assert figures(text, lines=re.search(r"--lines (\S+)", message(text))[1])["rows"]["used"] == 4


@pytest.mark.parametrize(
    "form, fault",
    [("2021-13-4{}", "is no day of the calendar"), ("Jan {}", "has no year"), ("2021-01-0{} noon", "is in a form")],
)
@pytest.mark.parametrize("options", [{}, {"features": "d"}])
def test_an_unreadable_date_is_shown_with_its_fault(form, fault, options):
    text = csv_text("d,y", [(form.format(i), y) for i, y in enumerate(YS, 1)])
    assert f"'{form.format(1)}' {fault}" in message(text, **options)


def test_too_few_rows_names_a_way_on_and_a_table_on_its_side():
    rows = "1,2,3,5,8\n2,1,7,4,4\n4,4,1,9,2\n"
    sideways, upright = message("m1,m2,m3,m4,m5\n" + rows), message("a,b,c,d,e\n" + rows)
    assert "on its side" in sideways and "on its side" not in upright and "--describe" in upright
    assert figures("a,b,c,d,e\n" + rows, features=re.search(r"--features (\S+)", upright)[1])["fit"]["df"] == 1


def test_a_comparison_can_be_the_target():
    text = "runs,x\nYes,0\nNo,0\nYes,1\nYes,1\nNA,1\n"
    assert estimates(text, formula="I(runs == 'yes') ~ x") == {"(intercept)": 0.5, "x": 0.5}
    assert "no level 'Maybe'" in message(text, formula="runs == 'Maybe' ~ x")


@pytest.mark.parametrize("true, false", [("TRUE", "FALSE"), ("true", "false"), (1, 0)])
def test_true_and_false_in_a_condition(true, false):
    text = csv_text("on,x,y", [(true, 1, 3), (true, 2, 5), (false, 3, 0), (true, 4, 9)])
    for condition in ("on == TRUE", "on != False & is.na(x) == FALSE"):
        assert estimates(text, where=condition, features="x")["x"] == 2


@pytest.mark.parametrize(
    "opening, rows",
    [
        ("Baseline,0,80", 5),
        ("unknown,2,79.5", 5),
        (",12345,12346", 4),
        ("Series ID,7,8", 4),
        ("Unit,\nReleased,1-2-2024,", 4),
    ],
)
@pytest.mark.parametrize("when", ["2021-0{}-01", "202{}"])
def test_an_undated_first_row_is_data_unless_it_holds_codes(opening, rows, when):
    text = f"when,a,b\n{opening}\n" + "".join(f"{when.format(i)},{i},{70 + y}\n" for i, y in enumerate(YS, 1))
    assert figures(text, formula="b ~ a")["rows"]["read"] == rows


def test_bedtimes_are_no_durations():
    assert (
        "bed"
        in figures(csv_text("bed,x,y", zip(["22:30", "23:50", "0:20", "1:05"], [1, 4, 2, 8], YS)))["columns"]["skipped"]
    )


def test_the_advice_for_totals_leaves_all_of_them_out():
    text = csv_text("ad,x,y", [*zip("abcd", [1, 2, 3, 4], YS), ("Total: search", 30, 1), ("Total: account", 40, 2)])
    assert estimates(text, lines=re.search(r"--lines ([\d-]+)", message(text))[1])["x"] == 2


def test_padded_durations_and_quoted_names_can_be_compared():
    text = csv_text("time,top speed,y", zip(["00:52:32", "00:59:00", "00:40:10", "01:08:02"], [1, 2, 3, 40], YS))
    for condition in ("time < '01:00:00'", "time < 3600", "y > 'top speed'", "30 > 'top speed'"):
        assert estimates(text, where=condition, formula="y ~ 'top speed'")["top speed"] == 2


def test_a_target_of_yes_and_no_is_offered_its_share():
    text = "runs,x\nYes,0\nNo,0\nYes,1\nYes,1\n"
    assert estimates(text, formula=message(text, target="runs").split('"')[1])["x"] == 0.5
