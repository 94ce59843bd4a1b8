"""Files as people save them give the clean file's result, or a message that names the cause."""

import csv
import io
from fractions import Fraction

import pytest
from helpers import cramer, csv_text, estimates, figures, run
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from linreg_pure import RegressionError, analyze

# The points (1, 2), (2, 4), (3, 3), (4, 6) have s1 = 5.5 and s2 = 5, so y = 1.1 x + 1.
LINE = {"(intercept)": 1, "x": 1.1}
BODY = "1,2\n2,4\n3,3\n4,6\n"
SHOPS = "shop,x,y\nA,1,2\nB,2,4\nC,3,3\nD,4,6\n"


@pytest.mark.parametrize(
    "text",
    [
        "x,y\r1,2\r2,4\r3,3\r4,6",
        "x,y\r\r\n1,2\r\r\n2,4\r\r\n3,3\r\r\n4,6\r\r\n",
        "| x | y |\n|---|---|\n| 1 | 2 |\n| 2 | 4 |\n| 3 | 3 |\n| 4 | 6 |\n",
        "My own data\n  x   y\n  1   2\n  2   4\n  3   3\n  4   6\n",
        "# from the logger, v2\n# x y\n1 2\n2 4\n3 3\n4 6\n",
        "sep=|\nx|y\n1|2\n2|4\n3|3\n4|6\n",
        "Heights, in spring\nx,y\n" + BODY,
        "Samples,4\nRate,10\n\nx,y\n" + BODY,
        "Operator,Kim\n\nx,y\n" + BODY,
        "x,y\nm,kg\n" + BODY,
        "x,y\n-,$\n" + BODY,
        "x,y\n" + BODY + "\nSource: survey, 2020\n* rounded\n",
        "x,y\n" + BODY + "Total,15\nAverage,3.75\n",
        "x,y\n1,2\n# paused, briefly\n2,4\nx,y\n3,3\n4,6\n",
        "shop,x,y\nA,1,2\nB,2,4\nC,3,3\nD,4,6\n,10,15\n",
        '"x" "y"\n"1" 1 2\n"2" 2 4\n"3" 3 3\n"4" 4 6\n',
        "x,y\nAb,1,2\nCd,2,4\nEf,3,3\nGh,4,6\n",
        'x, y\n"1", "2"\n"2", "4"\n"3", "3"\n"4", "6"\n',
        "x,y\n1e0,+2.\n\uff12,.4E1\n300e-2,3.00\n4,\u00a06\n",
        "x,y\n1 kg,2\n2 kg,4\n3 kg,3\n4 kg,6\n",
        'note,x,y\n"a\nb",1,2\n"c,""d""",2,4\n5" pipe,3,3\ne,4,6\n',
        "x,y\n1 day,2\n2 days,4\n3,3\n4 days,6\n",
        "x,y,\n1,2,\n2,4,recheck\n3,3,\n4,6,\n",
        "x\t\ty\n1\t\t2\n2\t\t4\n3\t\t3\n4.000000\t6\n",
        "   x  y\n0  1  2\n1  2  4\n2  3  3\n5  4  6\n",
        "Device,TC-08\nInterval,5\nx,y\n" + BODY,
        "Report,2020\nx,y\n" + BODY,
        "Date,2020-01-01\nOperator,Kim\nx,y\n" + BODY,
        SHOPS + "Total,10,15\nCount,4,4\nStd. dev,1.3,1.7\n",
        SHOPS + "All shops,10,15\n",
        "shop,x,y\nA,1,2\nB,2,4\n#X,9,99\nC,3,3\nD,4,6\n",
        "#x y\n#m kg\n1 2\n2 4\n3 3\n4 6\n",
        "x,y\n1 kg,2\n2 KG,4\n3 Kg,3\n4kg,6\n",
        "x,y\n" + BODY + "12B,9\n",
        "x,y\n1970-01-02,2\n1970-01-03,4\n1970-01-04,3\n1970-01-05,6\n9999-12-31,7\n",
        "#,x,y\na,1,2\nb,2,4\nc,3,3\nd,4,6\n",
        "# Heights in spring\n# x y\n1 2\n2 4\n3 3\n4 6\n",
        'note,x,y\n"wet, cold,\nwindy",1,2\nb,2,4\nc,3,3\nd,4,6\n',
        "x,y\nTicker,ABC\nDate,\n1970-01-02,2\n1970-01-03,4\n1970-01-04,3\n1970-01-05,6\n",
        "x,y\nCode,7203\n1970-01-02,2\n1970-01-03,4\n1970-01-04,3\n1970-01-05,6\n",
        "x,y\n19700102,2\n19700103,4\n19700104,3\n19700105,6\n",
        "x,y\n1 km,2\n2 km,4\n3 km,3\n4 km,6\nPetrol,9\n",
        SHOPS + ",2.5,15\n",
        SHOPS + "\nSource: census, 2020, 2021\n",
        "shop,x,y\nA,1,2\nB,2,4\nTotal,3,6\nC,3,3\nD,4,6\nTotal,7,9\nGrand total,10,15\n",
        "shop,x,y\nTotal,10,15\nA,1,2\nB,2,4\nC,3,3\nD,4,6\n",
        "S.No,x,y\n1,1,2\n2,2,4\n5,3,3\n9,4,6\n",
        "at,x,y\n2024-01-05 10:00,1,2\n2024-01-06 10:00,2,4\n2024-01-07 10:00,3,3\n2024-01-09 10:00,4,6\n",
    ],
)
def test_an_untidy_file_gives_the_clean_result(text):
    assert estimates(text) == LINE


@pytest.mark.parametrize(
    "text, cause",
    [
        ("x;y\n1;1,200\n2;2,400\n3;3,100\n", "--decimal"),
        ("x;y\n1;950\n2;1.050\n3;1.200\n", "--decimal"),
        ("x;y\n1;1,5\n2;2.5\n3;3,5\n4;5.5\n5;6,5\n", "--decimal"),
        ("x\ty\n900\t2\n950\t4\n1.000\t3\n1.050\t6\n", "--decimal"),
        ("x;y\n" + "1.250;1\n2.500;2\n" * 600 + "950;3\n", "--decimal"),
        ("x;y\n1,250 kg;2\n2,375 kg;4\n3,125 kg;3\n", "--decimal"),
        ("x;tags;y\n1.125;1,2;2\n2.375;3;4\n3.625;2;3\n5.125;1;6\n", "--decimal"),
        ("x,y\n10%,1\n20%,2\n0.3,3\n40%,4\n0.5,5\n60%,6\n", "percentages"),
        ('g,x,y\nA,1,2\n",2,4\n",3,7\nB,4,8\nB,5,11\n', "line 3.*ditto"),
        ("x,y\n" + BODY + "y,x\n" + BODY, "line 6.*--lines 1-5"),
        ("x,y\n" + BODY + "\nBy year\nx,y\n40,900\n50,100\n", "line 7.*--lines 1-6"),
        ("x,y\n" + BODY + "By year\nx,y\n40,900\n50,100\n", "line 7.*--lines 1-5"),
        ("x,y\n" + BODY + "\nRun 2\n" + BODY, "line 7.*--lines 1-6"),
        ("x;y\n1;120.000 \u20ac\n2;150.000 \u20ac\n", "--decimal"),
        ('g,y\nA,1\n"""",2\nB,3\n"""",5\n', "ditto"),
        ("x,y\n" + BODY + "5,7,late\n6,8,late\n", "--lines 1-5"),
        ("d,y\n20-01-05,2\n20-01-12,4\n20-01-19,3\n", "--date-order ymd"),
        ("d,y\nJan-11,2\nJan-12,4\nJan-13,3\nJan-14,6\n", "a day or a year"),
        ("x,y\n1,$2\n2,\u20ac4\n3,$3\n", "currencies"),
        ('Title\n\ng,x,y\n"a\nb",1,2\nc,2,4,9\nd,3,3\ne,4,4\n', "line 6"),
        ('g,x,y\na,1,2\n"b,2,4\n"a",3,3\nb,4,6\n', "line 3"),
        ('x,y\n1,2\n2,4\n3,"5', "line 4"),
        ("x,y\n1,2\n-inf,4\n3,3\n", "line 3"),
        ("x,y\n1,2\n1e-999,4\n3,3\n", "line 3"),
        ("x,y\n1,2\n" + "9" * 5000 + ",4\n3,3\n", "line 3"),
        ("x y z\n1 2 3\n2 4\n3 3 1\n4 1 1\n", "line 3"),
        ("x,y\n" + BODY + "\na,b\n" + BODY, "second table"),
        ("x,y\n1,2\n" + "a" * 1_100_000, "1 MB"),
        (csv_text("x,y", [(x, 1 + i) for i, x in enumerate([*range(30), "<0.5", "<0.5"])]), '--na "<0.5"'),
        ("d,y\n01/02/2020,1\n02/03/2020,3\n03/04/2020,2\n", "--date-order"),
        ("x,y\n1.2m,2\n950,4\n3m,3\n2.5m,6\n4m,9\n800,1\n5m,7\n", "mixed"),
        ("x,y\n1 m,2\n200 ms,4\n3 m,3\n400 ms,6\n", "mixed"),
        (" \n,,\n", "empty"),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_file_gets_a_message_that_names_the_cause(text, cause):
    with pytest.raises(RegressionError, match=cause):
        run(text)


@pytest.mark.parametrize(
    "cells, options, values",
    [
        (["1,200", "2,400"], {"decimal": ","}, (1.2, 2.4)),
        (["1,200", "2,400"], {"decimal": "."}, (1200, 2400)),
        (["0,123", "2,400"], {}, (0.123, 2.4)),
        (["1.234.567", "2.400"], {}, (1234567, 2400)),
        (["1 234,5", "1'000"], {}, (1234.5, 1000)),
        (["12,34,567", "5-"], {}, (1234567, -5)),
        (["($5.50)", "$ -"], {}, (-5.5, 0)),
        (["120,- \u20ac", "80.-"], {}, (120, 80)),
        (["950", "1.2K"], {}, (950, 1200)),
        (["$1.5M", "$2B"], {}, (1.5e6, 2e9)),
        (["280K", "300K"], {}, (280, 300)),
        (["1,25 kg", "3,125 kg"], {}, (1.25, 3.125)),
        (["Jan-70", "Mar-70"], {}, (0, 59)),
        (["1970 Q1", "Q3 1970"], {}, (0, 181)),
        (["1970M02", "1970 Mar"], {}, (31, 59)),
        (["31/12/68", "31/12/69"], {}, (-366, -1)),
        (["70-01-05", "70-01-12"], {}, (4, 11)),
        (["20-01-05", "20-01-12"], {"date_order": "ymd"}, (18266, 18273)),
        (["0012", "0300"], {}, (12, 300)),
        (["12%", "\u22121.5%"], {}, (12, -1.5)),
        (["02/01/1970", "03/01/1970 12:00"], {"date_order": "dmy"}, (1, 2.5)),
        (["1/13/70", "Feb 1, 1970"], {}, (12, 31)),
    ],
)
def test_cells_have_the_value_that_they_show(cells, options, values):
    found = estimates(f"x;y\n0;{cells[0]}\n1;{cells[1]}\n", target="y", **options)
    assert (found["(intercept)"], found["(intercept)"] + found["x"]) == pytest.approx(values)


def test_lines_chooses_one_table_and_keeps_the_line_numbers():
    text = "@relation r\n@attribute x real\n@attribute y real\n@data\n" + BODY + "oops,7\n5,5,extra\n"
    result = figures(text, lines="5-9")
    assert result["coefficients"]["column1"]["estimate"] == 1.1 and "line 9" in " ".join(result["notes"])
    assert estimates("a,b\n9,9\n\nx,y\n" + BODY, lines="4-") == LINE


@pytest.mark.parametrize("separator", ";\t")
def test_a_decimal_comma_beside_labels_is_no_separator(separator):
    assert estimates("y;g\n1,5;a\n2,5;a\n4,5;b\n5,5;b\n".replace(";", separator)) == {"(intercept)": 2, "g=b": 3}


def test_opening_rows_with_numbers_or_dates_are_data():
    text = "when,x,y\nMay,1,2\nJune,2,4\n" + "".join(f"2020-01-0{k},{k},{k * k}\n" for k in range(3, 7))
    assert figures(text, features="x")["rows"]["used"] == 6
    assert figures("d,y\n2020-01-01,lost\n2020-01-02,4\n2020-01-03,3\n2020-01-04,6\n")["rows"]["read"] == 4


def test_an_arff_files_attributes_are_no_header():
    text = "@relation r\n@attribute g {a,b}\n@attribute y numeric\n@data\na,1\na,3\nb,5\nb,7\n"
    assert estimates(text) == {"(intercept)": 2, "column1=b": 4}


def test_months_with_a_point_and_seasons_and_padded_numbers():
    assert estimates("x;y\n01.1970;0,5\n02.1970;31,5\n03.1970;59,5\n") == {"(intercept)": 0.5, "x": 1}
    assert estimates("s,y\n2001/02,1\n2001/02,3\n2002/03,5\n2002/03,7\n") == {"(intercept)": 2, "s=2002/03": 4}
    assert estimates("x,y\n0001,2\n0002,4\n0003,3\n0004,6\n", features="x") == LINE


def test_a_comment_is_no_header_unless_it_fits():
    assert list(estimates("# Falling ball\n1 2 7\n2 1 6\n3 5 12\n4 2 19\n")) == ["(intercept)", "column1", "column2"]


def test_labels_that_all_start_with_a_hash_are_data():
    assert estimates("g,y\n#f00,1\n#f00,3\n#0f0,5\n#0f0,7\n") == {"(intercept)": 6, "g=#f00": -4}


def test_a_total_is_known_by_most_of_its_sums():
    rows = "a,1,2,7\nb,2,1.5,6\nc,3,2.3,12\nd,4,2,19\n"
    for text in ("Total,10,1.7,44\n" + rows, rows + "Total sales,10,1.7,44\n"):
        assert estimates("g,x,rate,y\n" + text) == estimates("g,x,rate,y\n" + rows)
    assert figures("g,x,rate,y\n" + rows + "Total Energies,9,1.7,40\n")["rows"]["used"] == 5


def test_a_column_that_is_not_used_changes_nothing():
    text = 'x,tags,k,k,y\n1.125,"1,2",1,1,2\n2.125,3,1,1,4\n3.125,2,1,1,3\n4.125,inf,1,1,6\n'
    assert estimates(text, formula="y ~ x")["x"] == estimates(text, ignore="tags,k,k (2)")["x"] == 1.1


def test_the_header_can_be_forced_either_way():
    assert estimates("10,20\n" + BODY, header=True) == {"(intercept)": 1, "10": 1.1}
    assert figures("1,2\n" + BODY, header=False, duplicates="keep")["rows"]["used"] == 5
    assert list(estimates("land,1999,2000\nA,745,2666\nB,377,804\nC,212,213\n")) == ["(intercept)", "1999"]
    assert estimates("land,2019,2020\nA,1,2\nB,2,4\nC,3,3\nD,4,6\n") == {"(intercept)": 1, "2019": 1.1}


def test_a_header_is_told_from_a_first_row_of_data():
    assert figures("<0.5,5\n" + BODY)["rows"]["read"] == 5
    assert estimates(",0,1\n0,1,2\n1,2,4\n2,3,3\n3,4,6\n") == {"(intercept)": 1, "0": 1.1}
    assert list(estimates("t (s)  d (m)\n1 2\n2 4\n3 3\n")) == ["(intercept)", "t (s)"]


def test_an_average_rating_in_the_last_row_is_data():
    assert figures("g,y\nGood,1\nAverage,2\nGood,3\nAverage,5\n")["rows"]["used"] == 4


def test_lines_and_endings_are_right_across_batches():
    rows = [[i, 2 * i + 0.5 * (i > 1500), '"two\nlines"' if i == 7 else "a"] for i in range(3001)]
    rows[2500][0] = "oops"
    result = figures(csv_text("x,y,note", rows) + "Source: made up\n" + ",,\n" * 2500, features="x")
    assert result["rows"]["read"] == 3001
    assert "'oops' (x, line 2503)" in " ".join(result["notes"])


def test_a_file_with_too_many_columns_is_refused():
    rows = [[i * j % 97 + i for j in range(3000)] for i in range(3)]
    with pytest.raises(RegressionError, match="limit is 1,000"):
        run(csv_text(",".join(f"c{j}" for j in range(3000)), rows))


def test_bytes_that_are_not_text_say_what_to_do(tmp_path):
    path = tmp_path / "file"
    for data, cause in [(b"\xb0C,y\n", "--encoding"), (b"PK\3\4\xff\xfe", "CSV"), ("x,y\n".encode("utf-16"), "utf-16")]:
        path.write_bytes(data)
        with pytest.raises(RegressionError, match=cause):
            analyze(path)
    path.write_bytes(("x,y\n" + BODY).encode("utf-16"))
    assert analyze(path, encoding="utf-16").predict([10]) == [12]


@given(
    rows=st.lists(st.tuples(*[st.integers(-(10**8), 10**8)] * 3), min_size=4, max_size=9, unique=True),
    separator=st.sampled_from(",;\t| "),
    marks=st.sampled_from([".,", ",."]),
    form=st.sampled_from(["{:.2f}", "{:,.2f}", "${:,.2f}", "{:.2f}%", "{:.10e}"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from(["", "Results\n", "Results, as exported\n\n", "# comment\n"]),
    footer=st.sampled_from(["", "\n\n", "\nSource: made up\n"]),
)
@settings(max_examples=200)
def test_a_random_dialect_gives_the_clean_result(rows, separator, marks, form, quoting, ending, title, footer):
    expected = cramer([[Fraction(v, 100) for v in row[:2]] for row in rows], [Fraction(row[2], 100) for row in rows])
    assume(expected and max(map(abs, expected)) < 1e6)
    text = io.StringIO()
    cells = [[form.format(v / 100).translate(str.maketrans(".,", marks)) for v in row] for row in rows]
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=ending).writerows([["a", "b", "y"], *cells])
    assert list(estimates(title + text.getvalue() + footer).values()) == list(map(float, expected))


PIECES = [*',,,;\t| \n\n\n\r"#-.%()e$', "1", "2", "30", "0", "4.5", "x", "y", "NA", "Total", "1e308", "2020-01-02"]


@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=50).map("".join)))
@settings(max_examples=400)
def test_any_text_gives_a_report_or_our_own_error(text):
    try:
        shown = str(run(text, explain=True, diagnostics=True))
    except RegressionError as error:
        shown = str(error)
    assert shown.replace("\n", "").isprintable()
