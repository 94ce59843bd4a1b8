"""Duplicates and gaps: which rows each answer comes from."""

import random
from fractions import Fraction
from itertools import combinations

import pytest
from helpers import cramer, csv_text, estimates, figures, noisy_rows, noisy_table, run
from hypothesis import given, settings
from hypothesis import strategies as st


def removed(header, rows, **options):
    return figures(csv_text(header, rows), **options)["rows"]["duplicates_removed"]


def test_a_copy_is_equal_in_value_and_goes_unless_it_is_kept():
    rows = [*noisy_rows(), [f"{noisy_rows()[0][0]}.0", *noisy_rows()[0][1:]]]
    assert figures(noisy_table(rows))["coefficients"] == figures(noisy_table())["coefficients"]
    assert removed("a,b,g,h,y", rows, duplicates="keep") == 0


@pytest.mark.parametrize("last, copies", [("", 1), ("NA", 1), (0, 0), ("oops", 0)])
def test_every_column_counts_and_a_gap_is_not_zero(last, copies):
    rows = [[a, b, y, a + y * y, i % 2] for i, (a, b, _, _, y) in enumerate(noisy_rows())]
    rows[0][-1] = ""
    assert removed("a,b,y,c,unused", [*rows, [*rows[0][:-1], last]], features="a", duplicates="drop") == copies


@given(st.integers(), st.integers(2, 5), st.sampled_from([2, 4, 9, 30, 999]), st.sampled_from([12, 40, 130]))
@settings(max_examples=150)
def test_the_three_signs_of_natural_repeats_are_as_stated(seed, width, values, n):
    rng = random.Random(seed)
    sizes = [rng.choice([values, values, 5]) for _ in range(width)]
    rows = [[rng.randrange(size) for size in sizes] for _ in range(n)]
    if seed % 2:  # columns that move together, so that replicates are rare
        rows = [[row[0] * (j + 1) for j in range(width)] for row in rows]
    rows = [tuple(row) for row in [*rows, *rows[:2]]]
    pairs = list(combinations(rows, 2))
    chance = Fraction(len(pairs))
    for j in range(width):
        chance *= Fraction(sum(a[j] == b[j] for a, b in pairs), len(pairs))
    survey = all(10 * len(set(column)) <= len(rows) for column in zip(*rows))
    replicates = sum(sum(x != z for x, z in zip(a, b)) == 1 for a, b in combinations(set(rows), 2))
    natural = chance > 1 or survey or 100 * replicates > len(rows)
    header = ",".join("yabcd"[:width])
    assert removed(header, rows, formula="y ~ 1") == (0 if natural else len(rows) - len(set(rows)))


def test_chance_alone_can_explain_repeats():
    rows = [(0, 0)] * 10 + [(i, i * i) for i in range(1, 9)]  # no replicates, and too many values for a survey
    assert (removed("x,y", rows), removed("x,y", rows, duplicates="drop")) == (0, 9)


@pytest.mark.parametrize("n, copies", [(100, 1), (99, 0)])
def test_replicates_are_over_one_pair_in_a_hundred_rows(n, copies):
    rows = [(i, i * i, i**3) for i in range(n - 2)]
    assert removed("a,b,y", [*rows, (5, 25, 7), rows[9]]) == copies


def test_a_gap_in_a_label_is_one_gap_however_it_is_spelled():
    rows = [(a, g, y) for a, _, g, _, y in noisy_rows()]
    assert removed("a,g,y", [*rows, (1, "", 2), (1, "NA", 2)]) == 1


def test_a_comparison_has_no_answer_for_a_gap_however_many_there_are():
    rows = [(g if i > 9 else "", y) for i, (_, _, g, _, y) in enumerate(noisy_rows())]
    gappy, complete = (estimates(csv_text("g,y", own), formula="y ~ I(g == 'u')") for own in (rows, rows[10:]))
    assert gappy == complete


@pytest.mark.parametrize("gaps, features, is_blamed", [(3, "a,b", False), (4, "a,b", True), (4, "a", False)])
def test_a_column_is_blamed_if_its_gaps_cost_over_a_tenth_and_it_could_be_left_out(gaps, features, is_blamed):
    rows = [["" if i < gaps else a, *rest] for i, (a, *rest) in enumerate(noisy_rows())]
    assert ("most gaps are in a" in " ".join(str(run(noisy_table(rows), features=features)).split())) == is_blamed


def test_a_row_with_no_date_has_no_month():
    rows = [(f"2020-{i % 3 + 1:02}-{i % 28 + 1:02}", y) for i, (*_, y) in enumerate(noisy_rows())]
    gappy = [*rows, *(("", y) for y in range(9))]
    assert estimates(csv_text("d,y", gappy), formula="y ~ month(d)") == estimates(
        csv_text("d,y", rows), formula="y ~ month(d)"
    )


def test_triplicates_stay_balanced():
    assert removed("x,y", [(x, 10 * x + k * (x != 2)) for x in range(6) for k in range(3)]) == 0


def test_the_estimates_are_of_the_complete_rows_and_the_filled_fit_of_all():
    rows = noisy_rows()
    mean, ys = Fraction(sum(row[0] for row in rows[2:]), 28), [row[-1] for row in rows]
    X = [[a if i > 1 else mean, b] for i, (a, b, *_) in enumerate(rows)]
    rows[0][0] = rows[1][0] = "NA"
    result, filled = (figures(noisy_table(rows), features="a,b", missing=policy) for policy in ("auto", "mean"))
    assert [own["estimate"] for own in result["coefficients"].values()] == list(map(float, cramer(X[2:], ys[2:])))
    assert list(result["filled"]["coefficients"].values()) == list(map(float, cramer(X, ys)))
    assert (result["filled"]["means"], result["filled"]["rows"], result["rows"]["used"]) == ({"a": float(mean)}, 30, 28)
    assert {name: own["estimate"] for name, own in filled["coefficients"].items()} == result["filled"]["coefficients"]
    assert (result["filled"]["r2"], result["filled"]["rmse"]) == (filled["fit"]["r2"], filled["fit"]["rmse"])
    assert result["holdout"] == filled["holdout"] and figures(noisy_table(rows), missing="drop")["filled"] is None


@pytest.mark.parametrize("options", [{}, {"robust": True}, {"cluster": "g"}])
def test_nothing_from_filled_values_is_an_error_a_test_or_an_interval(options):
    rows = noisy_rows()
    rows[0][0] = ""
    result = figures(
        noisy_table(rows), features="a", missing="mean", anova=True, diagnostics=True, predict=5, inverse=9, **options
    )
    found = [*list(result["coefficients"]["a"].values())[1:], *list(result["predictions"][0].values())[1:]]
    found += [result["fit"]["f"], result["fit"]["f_p"], result["anova"]["a"]["p"], result["inverse"][0]["low"]]
    assert set(found) == {None} and result["diagnostics"]["breusch_pagan_p"] is None


@pytest.mark.parametrize("n, gaps, used", [(30, 15, 15), (30, 16, 30), (6, 2, 4), (6, 3, 6)])
def test_gaps_are_filled_if_the_complete_rows_are_too_few(n, gaps, used):
    rows = [["" if i < gaps else row[0], *row[1:]] for i, row in enumerate(noisy_rows(n))]
    result = figures(noisy_table(rows), features="a,b")
    assert result["rows"]["used"] == used and "--ignore" in " ".join(result["notes"])


def test_a_lost_level_points_to_filling_which_keeps_it():
    rows = [["" if row[2] == "u" else row[0], *row[1:]] for row in noisy_rows()]
    text, new = noisy_table(rows), [{"a": 5, "g": "u"}]
    assert estimates(text, features="a,g") == estimates(noisy_table([r for r in rows if r[0]]), features="a,g")
    assert "g=u. --missing mean" in " ".join(figures(text, features="a,g")["notes"])
    assert run(text, features="a,g").predict(new) == [None] != run(text, features="a,g", missing="mean").predict(new)


@pytest.mark.parametrize("gaps, used, has_level", [(3, 27, False), (4, 30, True)])
def test_rows_without_a_category_go_only_if_they_are_few(gaps, used, has_level):
    rows = [[*row[:2], "" if i < gaps else row[2], *row[3:]] for i, row in enumerate(noisy_rows())]
    result = figures(noisy_table(rows))
    assert (result["rows"]["used"], "g=u" in result["coefficients"]) == (used, has_level)


def test_the_cost_of_dropping_rows_is_blamed_on_its_cause():
    rows = [[a, b, "" if i == 20 else g, "" if i < 9 else h, y] for i, (a, b, g, h, y) in enumerate(noisy_rows())]
    assert "rows with no h would cost" in " ".join(figures(noisy_table(rows))["notes"])
