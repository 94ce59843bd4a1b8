"""An example of each small helper, worked by hand."""

from fractions import Fraction

from linreg_pure.errors import Notes, count, listing, printable, shell_word
from linreg_pure.exact import NO_COLUMN
from linreg_pure.exact.beta import incomplete_beta
from linreg_pure.exact.given import exact_number
from linreg_pure.exact.lanes import pack, unpack
from linreg_pure.exact.rounding import figure, magnitude, written
from linreg_pure.exact.scaled import from_binary
from linreg_pure.model.predict import Interval, undone
from linreg_pure.model.requests import _named_values
from linreg_pure.options import as_typed, checked_options
from linreg_pure.prepare.encode import _dummy_of_each_row
from linreg_pure.prepare.formula import parse_formula
from linreg_pure.prepare.parser import parse_expression
from linreg_pure.prepare.terms import Expression, column, power
from linreg_pure.reading.cells import read_number
from linreg_pure.reading.dates import first_year_of, parse, shown
from linreg_pure.reading.records import best_dialect
from linreg_pure.reading.sheet import distinct
from linreg_pure.reading.table import find_all
from linreg_pure.render.axis import axis_for
from linreg_pure.render.markdown import _escaped
from linreg_pure.render.spreadsheet import guarded
from linreg_pure.render.text import table
from linreg_pure.report.phrases import p_clause, percentage, prose, roughly, share
from linreg_pure.report.working import show
from linreg_pure.stats.residuals import durbin_watson


def test_notes():
    notes = Notes()
    notes.add("Skipped", ["a"], "Use --features.")
    notes.add("Skipped", ["b", "c"], "Use --features.")
    assert (notes.sentences(limit=2)) == ["Skipped: a, b and 1 more. Use --features."]


def test_shell_word():
    assert " ".join([shell_word("age"), shell_word("floor area"), shell_word(",")]) == 'age "floor area" ","'


def test_listing():
    assert (listing(["a", "b", "c", "d"], limit=2)) == "a, b and 2 more"


def test_count():
    assert (count(1, "row"), count(1200, "row")) == ("1 row", "1,200 rows")


def test_printable():
    assert printable("red\x1b[31m") == "red\\x1b[31m"


def test_incomplete_beta():
    assert (incomplete_beta(Fraction(1, 4), 2, 2)) == 0.25


def test_exact_number():
    assert (exact_number(0.1, "x")) == Fraction(1, 10)


def test_figure():
    assert (figure(25792.2002), figure(12345678.9), figure(0.000012345678), figure(None)) == (
        "25792.2",
        "12345679",
        "1.23457e-05",
        "n/a",
    )


def test_written():
    assert (written(Fraction(2, 3), 4), written(Fraction(-5, 2)), written(10**30)) == ("0.6667", "-2.5", "1e+30")


def test_magnitude():
    assert (magnitude(250), magnitude(Fraction(1, 40))) == (2, -2)


def test_from_binary():
    assert (from_binary([0.1, 3.0]).floats()) == [0.1, 3.0]


def test_undone():
    assert (undone(parse_expression("1 / (y - 1)", ["y"], ""), 0.5, 0.25, 1.0)) == Interval(
        value=3.0, low=2.0, high=5.0
    )


def test_as_typed():
    assert (as_typed({"split": [80, 0, 20], "header": False, "na": ["-", ""], "robust": True}, without=["robust"])) == [
        "--split",
        "80/0/20",
        "--no-header",
        "--na",
        "-",
        "--na=",
    ]


def test_checked_options():
    assert (checked_options({"split": "80/10/10", "na": -200}).reading.na) == ["-200"]


def test_dummy_of_each_row():
    assert _dummy_of_each_row(["b", "a", "c"], ["b", "c"]) == [0, NO_COLUMN, 1]


def test_parse_formula():
    formula = parse_formula("y ~ a * log(b) - 1", ["a", "b", "y"], lambda target: [], Notes(), "--formula")
    assert ([":".join(factor.name for factor in term) for term in formula.terms], formula.intercept) == (
        ["a", "log(b)", "a:log(b)"],
        False,
    )


def test_parse_expression():
    assert (parse_expression("1 / X ** 2", ["x"], "--weights").name) == "1/x^2"


def test_expression():
    assert (Expression("log", (power(column("x"), 2),)).name) == "log(x^2)"


def test_shown():
    assert (shown(18262), shown(Fraction(3, 2))) == ("2020-01-01", "1970-01-02 12:00")


def test_first_year_of():
    assert (first_year_of([parse("15/06/63"), parse("15/06/74")], "dmy")) == 1919


def test_parse():
    assert ([parse(label).days("mdy") for label in ("02/01/1970", "19700103", "Feb-70", "1970 Q2", "1970M02")]) == [
        31,
        2,
        31,
        90,
        31,
    ]


def test_best_dialect():
    assert (best_dialect(["x, m;y", "1,5;2", "2,5;4"]).separator) == ";"


def test_distinct():
    assert (distinct(["a", "b", "a"])) == ["a", "b", "a (2)"]


def test_find_all():
    assert (find_all(["X, m,y"], ["x, m", "y"])) == ["x, m", "y"]


def test_axis_for():
    assert (list(axis_for((Fraction(1), Fraction(5)), 41, 10).labels("x")[0].values())) == ["1", "2", "3", "4", "5"]


def test_escaped():
    assert _escaped("a|b <i> body_mass _c_") == "a\\|b &lt;i&gt; body_mass \\_c\\_"


def test_guarded():
    assert (guarded("=1+1"), guarded("-2.5"), guarded("-")) == ("'=1+1", "-2.5", "-")


def test_table():
    assert table([["", "n"], ["train", "18"]], indent="") == "        n\ntrain  18"


def test_prose():
    assert (prose("abc"), prose("a")) == ("a, b and c", "a")


def test_roughly():
    assert (roughly(23848.5), roughly(0.045765)) == ("23,800", "0.0458")


def test_percentage():
    assert (percentage(0.746), percentage(0.999), percentage(0.001), percentage(1)) == ("75%", ">99%", "<1%", "100%")


def test_p_clause():
    assert (p_clause(0.0312), p_clause(0.0)) == ("p = 0.0312", "p < 1e-300")


def test_share():
    assert (share(0.95695), share(0.9999991)) == ("0.9569", "0.999999")


def test_show():
    assert (show(Fraction(18, 5)), show(Fraction(-316, 75)), show(Fraction(10**10, 3))) == (
        "3.6",
        "-4.2133333",
        "3333333333.333",
    )


def test_read_number():
    assert read_number("($1,234.50)", ".") == (-123450, -2, "$", "")
    assert read_number("1.234,5 kg", ",") == (12345, -1, "", "kg")
    assert read_number("2024_01", ".") is None


def test_lanes():
    assert pack([2, 3], 1) == 2 * 256 + 3
    assert unpack(-7 * pack([5, 2, -3], 1), 2, 1) == [-14, 21]


def test_named_values():
    assert _named_values("area=1,200,zone, old=north", ["area", "zone, old"]) == {"area": "1,200", "zone, old": "north"}


def test_durbin_watson():
    assert durbin_watson([1, -1, 1, -1]) == 3
