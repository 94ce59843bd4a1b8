"""The hold-out check, and the coverage of every kind of interval."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest
from helpers import cramer, csv_text, dot, figures, noisy_rows, noisy_table
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import analyze
from linreg_pure.textbook.cleaning import split

TRAIN, _, TEST = split(range(30), (60, 20, 20), random.Random(0).random)


@pytest.mark.parametrize("intercept", [True, False])
def test_each_part_is_scored_about_its_own_mean(intercept):
    rows = noisy_rows()
    holdout = figures(noisy_table(), features="a,b", no_shuffle=True, no_intercept=not intercept)["holdout"]
    w = [0] * (not intercept) + list(holdout["coefficients"].values())
    assert not intercept or w == list(map(float, cramer([r[:2] for r in rows[:18]], [r[-1] for r in rows[:18]])))
    ys = [row[-1] for row in rows[24:]]
    sse, sst = sum((row[-1] - dot([1, *row[:2]], w)) ** 2 for row in rows[24:]), dot(ys, ys) - sum(ys) ** 2 / 6
    assert holdout["test"] == pytest.approx({"rows": 6, "rmse": math.sqrt(sse / 6), "r2": 1 - sse / sst}, rel=1e-13)


@given(st.sampled_from(TEST), st.integers(1000, 9999))
def test_changing_a_test_row_never_changes_the_training_fit(row, value):
    rows = noisy_rows()
    rows[TRAIN[0]][0] = ""
    before = figures(noisy_table(rows))["holdout"]
    rows[row] = [value, value, "a new level", "p", value]
    after = figures(noisy_table(rows))["holdout"]
    assert (before["coefficients"], before["train"]) == (after["coefficients"], after["train"])


@pytest.mark.parametrize("unseen", ["a", "z"])
def test_an_unseen_level_is_scored_as_the_commonest(unseen):
    def check(last):
        labels = [*"bccccddd" * 3, *"bcdbc", last]
        return figures(csv_text("g,y", [(g, i * i) for i, g in enumerate(labels)]), no_shuffle=True)["holdout"]

    assert check(unseen) == check("c") != check("b")


def test_the_commonest_level_is_that_of_the_training_rows():
    def check(last):
        labels = [*"bcc" * 6, *"b" * 11, last]
        return figures(csv_text("g,y", [(g, i * i) for i, g in enumerate(labels)]), no_shuffle=True)["holdout"]

    assert check("new") == check("c") != check("b")


def test_a_part_with_no_share_has_no_rows_and_no_score():
    holdout = figures(noisy_table(), features="a", split="80/0/20")["holdout"]
    assert (holdout["validation"], holdout["test"]["rows"]) == ({"rows": 0, "rmse": None, "r2": None}, 6)


def test_a_series_is_split_by_date_unless_a_seed_is_given():
    rows = [(f"2020-01-{day:02}", day * day) for day in range(1, 21)]
    backwards = csv_text("d,y", rows[::-1])
    assert figures(backwards)["holdout"] == figures(csv_text("d,y", rows), no_shuffle=True)["holdout"]
    counted = csv_text("d,y", [(18261 + day, day * day) for day in range(20, 0, -1)])
    assert figures(backwards, seed=0)["holdout"] == figures(counted)["holdout"]


@pytest.mark.parametrize(
    "n, shares, has_check",
    [(9, "60/20/20", False), (10, "60/20/20", True), (10, "20/40/40", False), (10, "30/30/40", True)],
)
def test_a_check_needs_ten_rows_and_more_training_rows_than_terms(n, shares, has_check):
    assert bool(figures(noisy_table(noisy_rows(n)), features="a", split=shares)["holdout"]) == has_check


def test_an_overflow_in_the_check_does_not_cost_the_estimates():
    rows = [*((i, 3 * i + i % 2) for i in range(19)), (10**300, 61)]
    result = figures(csv_text("x,y", rows), no_shuffle=True)
    slope = cramer([[x] for x, _ in rows], [y for _, y in rows])[1]
    assert (result["holdout"], result["coefficients"]["x"]["estimate"]) == (None, float(slope))


def test_every_kind_of_interval_covers_95_percent_with_gaps_at_random():
    """b has no effect, but resembles a, so that it would take over a's work wherever a is filled."""
    rng, trials, covered = random.Random(9), 400, Counter()
    for _ in range(trials):
        a = [rng.gauss(0, 1) for _ in range(60)]
        data = {
            "a": [None if rng.random() < 0.1 else round(value, 3) for value in a],
            "b": [round(value + rng.gauss(0, 0.3), 3) for value in a],
            "group": [i // 2 for i in range(60)],
            "y": [round(1 + 5 * value + rng.gauss(0, 1), 3) for value in a],
        }
        found, new_y = {}, 6 + rng.gauss(0, 1)
        for kind, options in {"classical": {}, "robust": {"robust": True}, "clustered": {"cluster": "group"}}.items():
            result = analyze(data, features="a,b", split="100/0/0", predict={"a": 1, "b": 1}, **options).to_dict()
            [new] = result["predictions"]
            found[kind, "a"], found[kind, "b"] = (result["coefficients"]["a"], 5), (result["coefficients"]["b"], 0)
            found[kind, "mean"] = {"low": new["mean_low"], "high": new["mean_high"]}, 6
            if kind != "robust":
                found[kind, "row"] = new, new_y
        # A fifth of a category is lost, and x resembles it. Each row is the mean of n readings.
        g, n = [i % 2 for i in range(60)], [rng.choice([1, 4, 50]) for _ in range(60)]
        grouped = {
            "g": [None if rng.random() < 0.2 else "uv"[k] for k in g],
            "x": [round(2 * k + rng.gauss(0, 1), 3) for k in g],
            "n": n,
            "y": [round(3 * k + rng.gauss(0, size**-0.5), 3) for k, size in zip(g, n)],
        }
        result = analyze(grouped, weights="n", split="100/0/0", predict={"g": "v", "x": 2, "n": 50}).to_dict()
        found["level"], found["beside it"] = (result["coefficients"]["g=v"], 3), (result["coefficients"]["x"], 0)
        found["weighted row"] = result["predictions"][0], 3 + rng.gauss(0, 50**-0.5)
        line = analyze(data, features="a", split="100/0/0", inverse=new_y).to_dict()
        logged = {**data, "y": [round(2**y, 9) for y in data["y"]]}
        median = analyze(logged, formula="log(y) ~ a", split="100/0/0", predict=1).to_dict()["predictions"][0]
        found["inverse"], found["original"] = (line["inverse"][0], 1), (median["original"], 2**new_y)
        covered.update(
            {name: interval["low"] <= truth <= interval["high"] for name, (interval, truth) in found.items()}
        )
    assert len(covered) == 16
    assert {name: n / trials for name, n in covered.items() if not Fraction(915, 1000) <= n / trials <= 0.98} == {}
