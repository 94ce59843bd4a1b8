"""The textbook as a program: alone, edited, and beside the command."""

import re
import shutil
from fractions import Fraction
from random import Random

import pytest
from helpers import DATA, ROOT, command, csv_text
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import analyze
from linreg_pure.textbook.__main__ import main
from linreg_pure.textbook.plot import scatter
from linreg_pure.textbook.table import load_table


def printed(text):
    """Return each name's figures, in order."""
    found = {}
    for name, value in re.findall(r"^  (.+) = ([-\d.e+]+)$", text, re.MULTILINE):
        found.setdefault(name, []).append(float(value))
    return found


def edited(folder, package, file, old, new):
    shutil.copytree(ROOT / package, folder, ignore=shutil.ignore_patterns("__pycache__"))
    source = (folder / file).read_text()
    assert old in source
    (folder / file).write_text(source.replace(old, new))


def test_the_folder_runs_alone_and_an_edit_shows_in_the_users_units(tmp_path):
    edited(tmp_path / "textbook", "linreg_pure/textbook", "cleaning.py", "column_mean if value", "60 if value")
    rows = [[None if i % 2 else i + 0.5, i % 3, i * i] for i in range(20)]
    (tmp_path / "t.csv").write_text(csv_text("a,b,y", rows).replace("None", ""))
    text = command("t.csv", cwd=tmp_path, launcher=("-m", "textbook")).stdout
    assert re.search(r"\n +1 +60 +\d\n", text)


def test_the_command_reports_the_slope_of_the_loops_and_its_working_adds_up(tmp_path):
    edited(tmp_path / "linreg_pure", "linreg_pure", "textbook/simple.py", "divide(s1, s2)", "2 * divide(s1, s2)")
    text = command(DATA / "five_points.csv", "--explain", cwd=tmp_path).stdout
    assert "y = 0.8 * x + 1.2" in text and "agrees" not in text
    assert re.search(r"total +15 +18 +18 +0 +5.2 +5.2\n", text)


def test_the_five_points(capsys):
    main([str(DATA / "five_points.csv"), "7"])
    figures = {name: values[0] for name, values in printed(capsys.readouterr().out).items()}
    wanted = {"x_bar": 3, "y_bar": 3.6, "s1": 4, "s2": 10, "m": 0.4, "c": 2.4, "R^2": 4 / 13, "y_hat": 5.2}
    assert {name: figures[name] for name in wanted} == approx(wanted)


@given(st.integers(), st.integers(30, 60), st.booleans())
def test_the_programs_figures_are_the_commands(tmp_path, capsys, seed, n, is_line):
    rng, path = Random(seed), tmp_path / "t.csv"

    def number():
        return "" if rng.random() < 0.05 else rng.randrange(-9999, 9999) / 100

    rows = [[number(), "aBc"[i % 3], number(), number()] for i in range(n)]
    rows[3][1], rows[4][1] = "", "rare"
    path.write_text(csv_text("b,y", [row[2:] for row in rows]) if is_line else csv_text("a,g,b,y", [*rows, rows[0]]))
    main([str(path)])
    ours, theirs = printed(capsys.readouterr().out), analyze(path).to_dict()
    if is_line:
        c, m = (term["estimate"] for term in theirs["coefficients"].values())
        assert ours["m"] + ours["c"] + ours["R^2"] == approx([m, c, theirs["fit"]["r2"]], rel=1e-7)
    else:
        check = theirs["holdout"]
        weights = {name: ours[name.replace("(intercept)", "bias")][-1] for name in check["coefficients"]}
        assert weights == approx(check["coefficients"], rel=1e-7)
        assert ours["RMSE"] == approx([check["validation"]["rmse"], check["test"]["rmse"]], rel=1e-7)


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"x;y\n1;2\n2;4\n",
        b"1,2\n2,4\n3,5\n",
        b"x,y\n1,2\n2 kg,4\n",
        b"x,y\n1,a\n2,b\n",
        b"x,y\n1,2\n1,3\n",
        b"caf\xe9,y\n1,2\n",
        b"a,b,y\n1,2,3\n",
        csv_text("a,b,y", [(i, 2 * i, i * i) for i in range(20)]).encode(),
        csv_text("name,y", [(f"n{i}", i) for i in range(99)]).encode(),
        csv_text("x,y", [(i, i) for i in range(25_001)]).encode(),
    ],
    ids=range(11),
)
def test_a_file_that_it_cannot_handle_gets_one_sentence(tmp_path, capsys, text):
    (tmp_path / "t.csv").write_bytes(text)
    with pytest.raises(SystemExit, match=r"^[^\n]+ python -m linreg_pure FILE$"):
        main([str(tmp_path / "t.csv")])
    assert capsys.readouterr().out == ""


def test_a_table_is_loaded_exactly(tmp_path):
    (tmp_path / "t.csv").write_text("x,g,y\n0.1,north,NA\n\n,south,2e1\n")
    assert load_table(tmp_path / "t.csv") == (["x", "g", "y"], [[Fraction(1, 10), "north", None], [None, "south", 20]])


def test_the_corners_of_a_plot_and_a_line_between_them():
    lines = scatter({"o": [(0, 0)], "x": [(6, 14)]}, line=[(0, 0), (6, 14)]).splitlines()
    assert (lines[0][-1], lines[14][:8], lines[7][7 + 30]) == ("x", "    0 +o", ".")
