"""Cleaning, choosing, encoding, splitting and the hold-out check."""

import math
import random
from fractions import Fraction

import pytest
from helpers import cramer, csv_text, dot, estimates, figures, run
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import RegressionError
from linreg_pure.prepare.split import split


def noisy_rows(n=30):
    rng = random.Random(n)
    return [
        [rng.randrange(1, 999), rng.randrange(1, 999), "uvw"[i % 3], "pq"[i % 2], rng.randrange(999)] for i in range(n)
    ]


TABLE = csv_text("a,b,g,h,y", noisy_rows())


@given(st.integers(1, 300), st.sampled_from([(60, 20, 20), (80, 0, 20), (1, 98, 1)]), st.integers(), st.booleans())
def test_the_parts_are_disjoint_complete_and_of_the_stated_sizes(n, shares, seed, shuffle):
    parts = split(n, shares, seed, shuffle)
    assert sorted(row for part in parts for row in part) == list(range(n))
    kept = n * (shares[0] + shares[1]) // 100
    assert (len(parts.validation), len(parts.test)) == (kept * shares[1] // (shares[0] + shares[1]), n - kept)


def test_gaps_take_the_mean_and_a_category_becomes_dummies():
    rows = noisy_rows()
    mean = Fraction(sum(row[0] for row in rows[1:]), len(rows) - 1)
    X = [[a if i else mean, g == "v", g == "w"] for i, (a, _, g, _, _) in enumerate(rows)]
    rows[0][0] = "NA"
    found = estimates(csv_text("a,b,g,h,y", rows), features="a,g")
    assert list(found) == ["(intercept)", "a", "g=v", "g=w"]
    assert list(found.values()) == list(map(float, cramer(X, [row[-1] for row in rows])))


def test_the_hold_out_fit_and_its_scores_are_those_of_the_training_rows():
    rows = noisy_rows()
    w = cramer([row[:2] for row in rows[:18]], [row[-1] for row in rows[:18]])
    holdout = figures(TABLE, features="a,b", no_shuffle=True)["holdout"]
    assert list(holdout["coefficients"].values()) == list(map(float, w))
    sse = sum((row[-1] - dot([1, *row[:2]], w)) ** 2 for row in rows[24:])
    assert holdout["test"]["rmse"] == pytest.approx(math.sqrt(sse / 6), rel=1e-15)


@given(st.sampled_from(split(30, (60, 20, 20), 0, True).test), st.integers(1000, 9999))
def test_changing_a_test_row_never_changes_the_training_fit(row, value):
    rows = noisy_rows()
    rows[split(30, (60, 20, 20), 0, True).train[0]][0] = ""
    before = figures(csv_text("a,b,g,h,y", rows))["holdout"]
    rows[row] = [value, value, "a new level", "p", value]
    after = figures(csv_text("a,b,g,h,y", rows))["holdout"]
    assert (before["coefficients"], before["train"]) == (after["coefficients"], after["train"])


def test_copies_are_removed_but_repeats_that_chance_explains_stay():
    rows = noisy_rows()
    copied = csv_text("a,b,g,h,y", [*rows, [f"{rows[0][0]}.0", *rows[0][1:]]])
    assert figures(copied)["rows"] == {"read": 31, "used": 30, "duplicates_removed": 1}
    assert figures(copied, duplicates="keep")["rows"]["used"] == 31
    survey = csv_text("x,y", [(i % 2, i % 3) for i in range(60)])
    assert (figures(survey)["rows"]["used"], figures(survey, duplicates="drop")["rows"]["used"]) == (60, 6)


@pytest.mark.parametrize("gaps, used, has_level", [(3, 27, False), (4, 30, True)])
def test_rows_without_a_category_go_only_if_they_are_few(gaps, used, has_level):
    rows = [[*row[:2], "" if i < gaps else row[2], *row[3:]] for i, row in enumerate(noisy_rows())]
    result = figures(csv_text("a,b,g,h,y", rows))
    assert (result["rows"]["used"], "g=u" in result["coefficients"]) == (used, has_level)


def test_a_unit_conversion_is_aliased_but_close_timestamps_are_not():
    rows = [(a, f"{a / 2.54:.10g}", 17 * 10**17 + b, y) for a, b, *_, y in noisy_rows()]
    assert figures(csv_text("cm,inches,ns,y", rows))["aliased"] == ["inches"]


def test_a_planted_polynomial_of_degree_twelve_comes_back_exactly():
    rows = [(x, sum((k + 1) * x**k for k in range(13))) for x in range(1000, 1030)]
    result = figures(csv_text("x,y", rows), degree=12)
    assert [own["estimate"] for own in result["coefficients"].values()] == list(range(1, 14))
    assert (result["fit"]["rmse"], result["fit"]["f"]) == (0, None)


def test_suspicious_data_gets_a_note_and_clean_data_none():
    assert figures(TABLE, target="y")["notes"] == []
    rows = [
        (i + 1, -999 if i % 10 == 0 else a, b, a + b if i % 10 else b - 999)
        for i, (a, b, *_) in enumerate(noisy_rows())
    ]
    notes = " ".join(figures(csv_text("day,a,b,y", rows))["notes"])
    assert "--na -999" in notes and "computed from: a, b." in notes and "counts the rows: day" in notes


@pytest.mark.parametrize(
    "formula, terms",
    [  # as R's lm names and orders them
        ("y ~ a * g", "(intercept) a g=v g=w a:g=v a:g=w"),
        ("y ~ g:a", "(intercept) g=u:a g=v:a g=w:a"),
        ("y ~ g + h - 1", "g=u g=v g=w h=q"),
        ("y ~ g * h", "(intercept) g=v g=w h=q g=v:h=q g=w:h=q"),
        ("y ~ a:b + sqrt(b) + 0", "sqrt(b) a:b"),
        ("y ~ (a + b):h + h", "(intercept) h=q a:h=p a:h=q b:h=p b:h=q"),
        ('log(`y`) ~ . - g - h + I(a^2) + C(g, "W")', "(intercept) a b a^2 g=u g=v"),
        ("y ~ 1", "(intercept)"),
    ],
)
def test_a_formula_expands_as_in_r(formula, terms):
    assert " ".join(estimates(TABLE, formula=formula)) == terms


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"formula": "y ~ a +"}, "character 8"),
        ({"formula": "y ~ a^2"}, r"I\(x\^2\)"),
        ({"formula": "y ~ __import__('os')"}, "not one of log"),
        ({"formula": "y ~ " + "(" * 999}, "too deeply"),
        ({"formula": "y ~ log(g)"}, "needs numbers"),
        ({"formula": "y ~ I(a^21)"}, "1 to 20"),
        ({"formula": "y ~ " + "*".join(f"I(a^{k})" for k in range(1, 21))}, "limit is 1,000"),
        ({"formula": "y ~ C(g, 'x')"}, "no level 'x'"),
        ({"formula": "y ~ C(a) + a:b"}, "one way throughout"),
        ({"target": "g"}, "must hold numbers"),
        ({"target": "y", "features": "a,y"}, "is the target"),
        ({"ignore": "a,b,g,h"}, "No usable column"),
        ({"degree": 20}, "Too few rows"),
        ({"split": "50/20/20"}, "adding up to 100"),
    ],
)
def test_a_bad_request_names_its_cause(options, cause):
    with pytest.raises(RegressionError, match=cause):
        run(TABLE, **options)
