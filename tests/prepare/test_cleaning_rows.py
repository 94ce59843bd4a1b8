"""Duplicates and gaps: which rows each answer comes from."""

import random
from fractions import Fraction
from itertools import combinations

import pytest
from helpers import cramer, csv_text, estimates, figures, noisy_rows, noisy_table, run
from hypothesis import given, settings
from hypothesis import strategies as st


def counted(header, rows, **options):
    """Return the duplicates that are found, and those that the estimates and the recipe lose."""
    result = figures(csv_text(header, rows), **options)
    in_recipe = len(rows) - result["filled"]["rows"] if result["filled"] else 0
    return result["rows"]["duplicates"], result["rows"]["duplicates_removed"], in_recipe


def test_a_repeat_leaves_the_recipe_and_stays_in_the_estimates():
    rows = [*noisy_rows(), [f"{noisy_rows()[0][0]}.0", *noisy_rows()[0][1:]]]
    result, X = figures(noisy_table(rows), features="a,b"), [[int(float(a)), b] for a, b, *_ in rows]
    found = [term["estimate"] for term in result["coefficients"].values()]
    assert found == list(map(float, cramer(X, [row[-1] for row in rows])))
    assert result["holdout"] == figures(noisy_table(), features="a,b")["holdout"]
    assert result["filled"]["coefficients"] == estimates(noisy_table(), features="a,b")
    assert [counted("a,b,g,h,y", rows, duplicates=policy) for policy in ("keep", "drop")] == [(1, 0, 0), (1, 1, 1)]


@pytest.mark.parametrize(
    "name, value, lost",
    [
        ("order id", lambda i: 500 + i, 1),
        ("index", lambda i: i, 1),
        ("name", lambda i: f"person {i}", 1),
        ("at", lambda i: f"2024-01-05 10:{i:02}", 1),
        ("patient id", lambda i: i // 2, 0),
        ("name", lambda i: f"person {i}" if i != 3 else "", 0),
        ("weight", lambda i: 60.5 + i * i, 0),
    ],
)
def test_only_a_name_that_never_repeats_otherwise_proves_a_copy(name, value, lost):
    rows = [(value(i), a, y) for i, (a, *_, y) in enumerate(noisy_rows())]
    assert counted(f"{name},a,y", [*rows, rows[3]]) == (1, lost, 1)


def test_three_blanks_of_a_calibration_are_three_readings():
    rows = [(0, 0), (0, 0), (0, 0), (1, 12), (2, 19), (4, 43), (6, 58), (8, 83), (10, 96)]
    assert list(estimates(csv_text("x,y", rows)).values()) == list(
        map(float, cramer(*zip(*(([x], y) for x, y in rows))))
    )


@pytest.mark.parametrize("last, copies", [("", 1), ("NA", 1), (0, 0), ("oops", 0)])
def test_every_column_counts_and_a_gap_is_not_zero(last, copies):
    rows = [[a, b, y, a + y * y, i % 2] for i, (a, b, _, _, y) in enumerate(noisy_rows())]
    rows[0][-1] = ""
    assert counted("a,b,y,c,unused", [*rows, [*rows[0][:-1], last]], features="a")[0] == copies


@given(st.integers(), st.integers(2, 5), st.sampled_from([2, 4, 9, 30, 999]), st.sampled_from([12, 40, 130]))
@settings(max_examples=150)
def test_the_recipe_keeps_the_repeats_of_chance_and_of_a_survey(seed, width, values, n):
    rng = random.Random(seed)
    sizes = [rng.choice([values, values, 5]) for _ in range(width)]
    rows = [[rng.randrange(size) for size in sizes] for _ in range(n)]
    if seed % 2:  # columns that move together
        rows = [[row[0] * (j + 1) for j in range(width)] for row in rows]
    rows = [tuple(row) for row in [*rows, *rows[:2]]]
    pairs = list(combinations(rows, 2))
    chance = Fraction(len(pairs))
    for j in range(width):
        chance *= Fraction(sum(a[j] == b[j] for a, b in pairs), len(pairs))
    survey = all(10 * len(set(column)) <= len(rows) for column in zip(*rows))
    repeats = len(rows) - len(set(rows))
    assert counted(",".join("yabcd"[:width]), rows, formula="y ~ 1") == (
        repeats,
        0,
        0 if chance > 1 or survey else repeats,
    )


def test_a_gap_in_a_label_is_one_gap_however_it_is_spelled():
    rows = [(a, g, y) for a, _, g, _, y in noisy_rows()]
    assert counted("a,g,y", [*rows, (1, "", 2), (1, "NA", 2)])[0] == 1


def test_a_comparison_has_no_answer_for_a_gap_however_many_there_are():
    rows = [(g if i > 9 else "", y) for i, (_, _, g, _, y) in enumerate(noisy_rows())]
    gappy, complete = (estimates(csv_text("g,y", some), formula="y ~ I(g == 'u')") for some in (rows, rows[10:]))
    assert gappy == complete


def test_a_row_with_no_date_has_no_month():
    rows = [(f"2020-{i % 3 + 1:02}-{i % 28 + 1:02}", y) for i, (*_, y) in enumerate(noisy_rows())]
    gappy = [*rows, *(("", y) for y in range(9))]
    assert estimates(csv_text("d,y", gappy), formula="y ~ month(d)") == estimates(
        csv_text("d,y", rows), formula="y ~ month(d)"
    )


def test_the_estimates_are_of_the_complete_rows_and_the_filled_fit_of_all():
    rows = noisy_rows()
    mean, ys = Fraction(sum(row[0] for row in rows[2:]), 28), [row[-1] for row in rows]
    X = [[a if i > 1 else mean, b] for i, (a, b, *_) in enumerate(rows)]
    rows[0][0] = rows[1][0] = "NA"
    result, filled = (figures(noisy_table(rows), features="a,b", missing=policy) for policy in ("auto", "mean"))
    assert [term["estimate"] for term in result["coefficients"].values()] == list(map(float, cramer(X[2:], ys[2:])))
    assert list(result["filled"]["coefficients"].values()) == list(map(float, cramer(X, ys)))
    assert (result["filled"]["means"], result["filled"]["rows"], result["rows"]["used"]) == ({"a": float(mean)}, 30, 28)
    assert {name: term["estimate"] for name, term in filled["coefficients"].items()} == result["filled"]["coefficients"]
    assert (result["filled"]["r2"], result["filled"]["rmse"]) == (filled["fit"]["r2"], filled["fit"]["rmse"])
    assert result["holdout"] == filled["holdout"] and figures(noisy_table(rows), missing="drop")["filled"] is None


@pytest.mark.parametrize("options", [{}, {"robust": True}, {"cluster": "g"}])
def test_nothing_from_filled_values_is_an_error_a_test_or_an_interval(options):
    rows = noisy_rows()
    rows[0][0] = ""
    result = figures(
        noisy_table(rows), features="a", missing="mean", anova=True, diagnostics=True, predict=5, inverse=9, **options
    )
    found = [*list(result["coefficients"]["a"].values())[1:6], *list(result["predictions"][0].values())[1:]]
    found += [result["fit"]["f"], result["fit"]["f_p"], result["anova"]["a"]["p"], result["inverse"][0]["low"]]
    assert set(found) == {None} and result["diagnostics"]["breusch_pagan_p"] is None


@pytest.mark.parametrize("n, gaps, used", [(30, 26, 4), (30, 27, 30), (6, 2, 4), (6, 3, 6)])
def test_gaps_are_filled_if_the_complete_rows_are_too_few(n, gaps, used):
    rows = [["" if i < gaps else row[0], *row[1:]] for i, row in enumerate(noisy_rows(n))]
    result = figures(noisy_table(rows), features="a,b")
    assert result["rows"]["used"] == used and ("--ignore" in " ".join(result["notes"])) == (used == n)


def test_a_lost_level_points_to_filling_which_keeps_it():
    rows = [["" if row[2] == "u" else row[0], *row[1:]] for row in noisy_rows()]
    text, new = noisy_table(rows), [{"a": 5, "g": "u"}]
    assert estimates(text, features="a,g") == estimates(noisy_table([r for r in rows if r[0]]), features="a,g")
    assert "g=u. --missing mean" in " ".join(figures(text, features="a,g")["notes"])
    assert run(text, features="a,g").predict(new) == [None] != run(text, features="a,g", missing="mean").predict(new)


@pytest.mark.parametrize("gaps, in_recipe", [(3, 27), (4, 30)])
def test_a_gap_in_a_category_is_a_level_only_in_the_recipe_and_only_if_dropping_is_dear(gaps, in_recipe):
    rows = [[*row[:2], "" if i < gaps else row[2], *row[3:]] for i, row in enumerate(noisy_rows())]
    result, filled = (figures(noisy_table(rows), missing=policy) for policy in ("auto", "mean"))
    assert result["coefficients"] == figures(noisy_table(rows[gaps:]))["coefficients"]
    assert sum(result["holdout"][part]["rows"] for part in ("train", "validation", "test")) == in_recipe
    assert (filled["rows"]["used"], filled["coefficients"]["a"]["p"] is None) == (in_recipe, in_recipe == 30)


@pytest.mark.parametrize("gap, advice", [("", "--not-na="), ("NA", "--not-na NA")])
def test_not_na_makes_a_gap_a_level_and_no_other_gap_passes_for_it(gap, advice):
    text = csv_text("g,y", [("EU", 1), ("EU", 3), ("US", 4), ("US", 6), (gap, 9), (gap, 11)])
    assert advice in " ".join(figures(text)["notes"])
    assert run(text, not_na=gap).predict([gap, "EU", "n/a"]) == [10, 2, None]


def test_in_a_column_of_ticks_every_gap_is_the_other_level():
    result = run("member,y\nx,5\n,9\nNA,14\nX,7\n,7\nx,6\n")
    assert result.predict(["x", "", "NA"]) == [6, 10, 10] and result.to_dict()["fit"]["df"] == 4
