"""Tests of whole terms, lack of fit and the comparison of models: against refits in fractions, and against R."""

import json
import random

import pytest
from helpers import DATA, ROOT, csv_text, exact_sse, figures, noisy_rows, noisy_table, run
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import RegressionError, analyze


@given(st.integers(), st.booleans())
def test_type_two_sums_are_the_difference_of_two_refits(seed, with_alias):
    rng = random.Random(seed)
    rows = [
        (
            rng.randrange(99),
            rng.randrange(99),
            rng.randrange(99),
            rng.choice("uvw"),
            rng.choice("pq"),
            rng.randrange(99),
        )
        for _ in range(16)
    ]
    rows = [(a, b, a + 2 * b + 5 * (g == "v") if with_alias else c, g, h, y) for a, b, c, g, h, y in rows]
    a, b, c, g, h, y = zip(*rows)

    def dummies(labels):
        return [[label == level for label in labels] for level in set(labels)]

    columns = {"a": [a], "b": [b], "c": [c], "g": dummies(g), "h": dummies(h), "g:h": dummies(list(zip(g, h)))}
    result = figures(csv_text("a,b,c,g,h,y", rows), formula="y ~ a + b + c + g * h", anova=True)
    for term, found in result["anova"].items():
        others = [column for name, dummies in columns.items() if term not in name for column in dummies]
        (without, low), (with_it, high) = (exact_sse([[1] * 16, *others, *more], y) for more in ([], columns[term]))
        assert (found["df"], found["sum_sq"]) == (high - low, float(without - with_it))
        assert found["f"] == (
            approx(found["sum_sq"] / found["df"] / result["fit"]["residual_se"] ** 2) if high > low else None
        )


@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_a_term_adds_nothing_if_an_aliased_one_could_replace_it_in_any_unit(unit):
    """c is a third of a in other units, rounded as a spreadsheet would round it."""
    text = csv_text("a,b,c,g,h,y", [(a, b, f"{a * unit / 3:.13g}", *rest) for a, b, *rest in noisy_rows()])
    found, without = (
        figures(text, formula=f"y ~ {terms} + b + g * h", anova=True)["anova"] for terms in ("a + c", "a")
    )
    assert (found["a"]["df"], found["c"]["df"], without["a"]["df"]) == (0, 0, 1)
    assert found["b"] == approx(without["b"], rel=1e-12)


@pytest.mark.parametrize("options", [{}, {"robust": True}, {"cluster": "g"}, {"weights": "b"}])
def test_the_f_of_a_one_column_term_is_t_squared(options):
    result = figures(noisy_table(), formula="y ~ a + b + h", anova=True, compare="y ~ b + h", **options)
    slope = result["coefficients"]["a"]
    for found in (result["anova"]["a"], result["comparison"][1]):
        assert (found["df"], found["f"], found["p"]) == approx((1, slope["t"] ** 2, slope["p"]), rel=1e-13)


@pytest.mark.parametrize("weights", [None, "w"])
def test_lack_of_fit_is_the_test_against_a_mean_for_each_setting(weights):
    text = csv_text("x,w,y", [(i % 5, b, y) for i, (_, b, _, _, y) in enumerate(noisy_rows())])
    result = figures(text, formula="y ~ x", anova=True, compare="y ~ C(x)", weights=weights)
    versus = result["comparison"][1]
    assert result["lack_of_fit"] == {"df": 3, "pure_df": 25, "f": versus["f"], "p": versus["p"]} and versus["df"] == 3
    grid = csv_text("a,b,y", [(a, b, a * a + b) for a in range(1, 5) for b in range(1, 5)])
    assert figures(grid, formula="y ~ a:b", anova=True)["lack_of_fit"] is None


def test_models_are_compared_on_the_rows_that_are_complete_for_all():
    rows = noisy_rows()
    rows[0][0], rows[1][1] = "", ""
    result = figures(noisy_table(rows), formula="y ~ a", compare=["y ~ b", "y ~ a - 1", "y ~ g - 1 + a"])
    assert result["rows"]["used"] == 29
    for found in result["comparison"]:
        alone = figures(noisy_table(rows[2:]), formula=found["formula"], diagnostics=True)
        assert [found[key] for key in ("r2", "adj_r2", "aic", "bic")] == [
            alone["fit"][key] for key in ("r2", "adj_r2", "aic", "bic")
        ]
        assert found["loo_rmse"] == alone["diagnostics"]["loo_rmse"]
    assert [found["df"] for found in result["comparison"]] == [None, None, 1, 2]
    with pytest.raises(RegressionError, match="different targets"):
        run(noisy_table(), formula="y ~ a", compare="sqrt(y) ~ a")


@pytest.mark.parametrize("degree", [2, 3])
def test_a_polynomial_is_also_tested_whole(degree):
    result = figures(noisy_table(), formula=f"y ~ poly(a, {degree}) + b", anova=True, compare="y ~ b")
    whole = result["anova"][f"poly(a,{degree})"]
    assert (whole["df"], whole["f"]) == (degree, result["comparison"][1]["f"])


@pytest.mark.parametrize("options", [{"robust": True}, {"cluster": "k"}])
def test_walds_f_is_the_weights_against_the_inverse_of_their_covariance(options):
    text = csv_text("a,b,g,k,y", [(a, b, g, i % 15, y) for i, (a, b, g, _, y) in enumerate(noisy_rows(60))])
    model = run(text, formula="y ~ g", **options)
    V, w = model.model.covariance.matrix.entry, model.model.weights
    (a, b), (c, d) = ([V(i, j) for j in ("g=v", "g=w")] for i in ("g=v", "g=w"))
    wald = (d * w["g=v"] ** 2 - (b + c) * w["g=v"] * w["g=w"] + a * w["g=w"] ** 2) / (a * d - b * c)
    assert model.to_dict()["fit"]["f"] == approx(float(wald / 2), rel=1e-14)


def test_the_comparison_says_what_it_shows():
    rows = [(i, i * i + i % 3) for i in range(20)]
    text = " ".join(str(run(csv_text("x,y", rows), compare="y ~ poly(x, 2)")).split())
    assert "Model 2 has the lowest AIC" in text and "model 2 adds to model 1 explains more than chance" in text


@pytest.mark.parametrize(
    "case", json.loads((ROOT / "tests/fixtures/r_tests.json").read_text()), ids=lambda c: f"{c['formula']} {c['kind']}"
)
def test_figures_agree_with_r(case):
    """fixtures/r_tests.R computed these with R's lm, car, sandwich and lmtest."""
    options = {"classical": {}, "robust": {"robust": True}, "clustered": {"cluster": "shop"}}[case["kind"]]
    result = analyze(
        DATA / "shops.csv",
        formula=case["formula"],
        weights=case["weights"],
        compare=case["smaller"],
        anova=True,
        level=90,
        **options,
    ).to_dict()
    found = {
        **{key: [term[key] for term in result["coefficients"].values()] for key in ("std_error", "p", "high")},
        "anova_f": [test["f"] for test in result["anova"].values()],
        "f": [result["fit"]["f"]],
        "nested_f": [result["comparison"][1]["f"]],
    }
    assert found == {key: approx(expected, rel=1e-9) for key, expected in case["figures"].items()}


@pytest.mark.parametrize("unit", ["e0", "e-2", "e-30"])
def test_lack_of_fit_of_three_pairs_worked_by_hand(unit):
    """The pairs' means are 2, 7 and 6, which leave a pure error of 6. The line misses them by 1, 2 and 1, twice."""

    def lack(ys, **options):
        rows = zip([1, 1, 2, 2, 3, 3], (f"{y}{unit}" for y in ys))
        return figures(csv_text("x,y", rows), anova=True, duplicates="keep", **options)["lack_of_fit"]

    found = lack([1, 3, 6, 8, 5, 7])
    assert (found["df"], found["pure_df"], found["f"]) == (1, 3, (12 / 1) / (6 / 3))
    assert lack([2, 2, 7, 7, 6, 6]) == {"df": 1, "pure_df": 3, "f": None, "p": None}
    assert lack([1, 3, 6, 8, 5, 7], degree=2) is None


def test_a_rival_with_gaps_takes_rows_from_the_main_model_too():
    rows = noisy_rows()
    rows[0][1] = ""
    options = {"formula": "y ~ a", "compare": "y ~ a + b"}
    with_gap, without = (figures(noisy_table(some), **options) for some in (rows, rows[1:]))
    assert with_gap["comparison"] == without["comparison"] and with_gap["rows"]["used"] == 30
    assert [model["formula"] for model in without["comparison"]] == ["y ~ a", "y ~ a + b"]


@pytest.mark.parametrize(
    "main, rival, df",
    [
        ("a + g", "a + g - 1", None),
        ("a + b", "I(a + b) + b", None),
        ("a - 1", "a + b - 1", 1),
        ("I(a + b)", "a + b", 1),
    ],
)
def test_models_are_nested_by_what_they_can_fit(main, rival, df):
    found = figures(noisy_table(), formula=f"y ~ {main}", compare=f"y ~ {rival}")["comparison"][1]
    small, large = (figures(noisy_table(), formula=f"y ~ {terms}")["fit"] for terms in (main, rival))
    f = ((small["rmse"] / large["rmse"]) ** 2 - 1) * 30 * (large["rmse"] / large["residual_se"]) ** 2
    assert (found["df"], found["f"]) == (df, approx(f, rel=1e-9) if df else None)


@pytest.mark.parametrize("clusters, has_f", [(2, False), (3, True)])
def test_walds_f_needs_more_clusters_than_tested_weights(clusters, has_f):
    text = csv_text("a,b,k,y", [(a, b, i % clusters, y) for i, (a, b, _, _, y) in enumerate(noisy_rows())])
    result = figures(text, formula="y ~ a + b", cluster="k")
    assert (result["fit"]["f"] is not None) == has_f and result["coefficients"]["a"]["std_error"] > 0


@pytest.mark.parametrize("repeated, verdict", [(2, "too few"), (12, "no sign of a missed pattern")])
def test_a_few_repeated_rows_cannot_clear_a_model(repeated, verdict):
    rows = [(x, 3 * x + (-1) ** x) for x in range(20)] + [(x, 3 * x - (-1) ** x) for x in range(repeated)]
    assert verdict in " ".join(str(run(csv_text("x,y", rows), anova=True)).split())
