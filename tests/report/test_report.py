"""The report and the working."""

import math
import re
from fractions import Fraction

import pytest
from helpers import DATA, cramer, csv_text, run

from linreg_pure import analyze
from linreg_pure.render.text import width


@pytest.mark.parametrize("name", ["five_points", "salary", "flats", "penguins"])
@pytest.mark.parametrize("options", [{}, {"degree": 2, "no_intercept": True, "robust": True}])
def test_reports_are_ascii_in_80_columns(name, options):
    text = str(analyze(DATA / f"{name}.csv", explain=True, diagnostics=True, **options))
    assert text.isascii() and max(map(len, text.splitlines())) <= 80


def test_long_wide_and_hostile_names_break_nothing():
    rows = [(i * i, ["\x1b[31mred", "\u9752" * 60][i % 2], i * 10**40 + i % 5) for i in range(20)]
    text = str(run(csv_text(f"{'long name ' * 12},\u8272,\x07y", rows), explain=True, diagnostics=True))
    wrapped = [line for line in text.splitlines() if not line.startswith("    Try ")]  # a command must stay whole
    assert text.replace("\n", "").isprintable() and max(map(width, wrapped)) <= 80


def test_the_equation_of_a_cubic_in_the_year_can_be_used():
    result = run(csv_text("year,y", [(2000 + i, 50 + i * 37 % 11) for i in range(20)]), degree=3)
    equation = " ".join(str(result).split("-\n  y = ")[1].split("\n\n")[0].split())
    for year in (2000, 2010, 2019):
        assert value(equation.replace("year", str(year))) == pytest.approx(result.predict([year])[0], rel=1e-4)


def test_a_cut_table_keeps_the_plain_terms():
    rows = [(f"p{i // 3}", i * 7 % 5, 100 * (i // 3) + i * i % 3) for i in range(240)]
    text = str(run(csv_text("who,weak,y", rows), formula="y ~ who + weak", no_plot=True))
    assert "\n  weak " in text and "56 more dummies" in text


@pytest.mark.parametrize("n, verdict", [(18, "does not show"), (180, "errors are alike")])
def test_the_durbin_watson_verdict_allows_for_n(n, verdict):
    rows = [(i, i + round(math.sin(1.2 * i), 3)) for i in range(n)]  # about 2 - 2 cos(1.2), or 1.3
    assert verdict in " ".join(str(run(csv_text("x,y", rows), diagnostics=True)).split())


def test_filling_is_shown_and_worked_through():
    result = run("x,y\n1,2\n2,4\n3,3\n4,6\n,10\n")  # the filled row is at the mean, so it moves only the bias
    assert "with the means: x 2.5." in str(result) and "Weights: x 1.1. Bias: 2.25." in str(result)
    assert "mean of x = 10 / 4 = 2.5" in result.explain()


def test_a_logged_target_leads_with_its_own_units():
    assert "y = 32, a median" in str(run("x,y\n1,2\n2,4\n3,8\n", formula="log(y) ~ x", predict=5))


def value(text):
    """Do what a student with a calculator does."""
    python = re.sub(r"\d+(\.\d+)?(e[-+]?\d+)?", lambda m: f"F('{m[0]}')", text).replace("^", "**")
    return eval(python, {"F": Fraction, "sqrt": math.sqrt})


TABLE = "a,b,w,y\n1,2,1,4\n2,1,2,5\n3,5,1,11\n4,3,3,9\n5,4,1,14\n"


@pytest.mark.parametrize(
    "options",
    [{"features": "a", "predict": 7}, {"features": "a,b"}, {"weights": "w"}, {"features": "a,b", "no_intercept": True}],
)
def test_every_printed_sum_can_be_redone(options):
    text = re.sub(r"\n +([=(\d])", r" \1", run(TABLE, **options).explain())
    checked = 0
    for line in text.splitlines():
        stages = [s for s in line.split(" = ")[1:] if re.fullmatch(r"([-+*/^(). \d]|sqrt)+", s)]
        for left, right in zip(stages, stages[1:]):
            assert value(left) == pytest.approx(value(right), rel=1e-5), line
            checked += 1
    assert checked >= 6


def test_the_named_row_operations_lead_to_the_weights():
    text = run(TABLE, features="a,b").explain()
    data = [list(map(int, line.split(","))) for line in TABLE.split()[1:]]
    X = [[1, a, b] for a, b, _, _ in data]
    rows = [[sum(x[i] * x[j] for x in X) for j in range(3)] + [int(i == j) for j in range(3)] for i in range(3)]
    for block in text.split("Pivot ")[1:]:
        for i, sign, factor, k in re.findall(r"R(\d) <- R\d ([-+/]) (\S+)(?: \* R(\d))?", block):
            i, factor = int(i) - 1, value(factor)
            if sign == "/":
                rows[i] = [entry / factor for entry in rows[i]]
            else:
                rows[i] = [a + int(sign + "1") * factor * b for a, b in zip(rows[i], rows[int(k) - 1])]
        printed = [line.replace("|", "").split()[1:] for line in block.splitlines() if "|" in line]
        assert [list(map(Fraction, row)) for row in printed] == rows
    w = cramer([x[1:] for x in X], [row[-1] for row in data])
    assert [Fraction(weight) for weight in re.findall(r"w\d +(\S+)\n", text)] == w


@pytest.mark.parametrize("run_length, pattern", [(1, "errors alternate"), (10, "errors are alike")])
def test_durbin_watson_says_which_way_neighbours_are_related(run_length, pattern):
    rows = [(i, i + (-1) ** (i // run_length)) for i in range(80)]
    assert pattern in " ".join(str(run(csv_text("x,y", rows), diagnostics=True)).split())


def test_a_bracket_in_a_terms_name_is_not_taken_for_an_interval():
    text = " ".join(str(analyze(DATA / "salary.csv", formula="Salary ~ sqrt(Experience)")).split())
    assert "For Experience, the effect is through sqrt(Experience)." in text
