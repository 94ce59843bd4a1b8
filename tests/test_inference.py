"""Standard errors, tails and diagnostics, against closed forms and against R."""

import json
import math
from fractions import Fraction

import pytest
from helpers import DATA, ROOT, cramer, csv_text, dot, figures, run
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import analyze
from linreg_pure.inference.tails import chi_square_tail, f_tail, t_critical, t_tail

points = st.lists(
    st.tuples(st.integers(-99, 99), st.integers(-99, 99)), min_size=5, max_size=12, unique_by=lambda p: p[0]
)


@pytest.mark.parametrize("x", [1e-3, 0.5, 3, 70, 1200])
def test_tails_match_their_closed_forms_however_small(x):
    assert t_tail(x, 1) == approx(2 / math.pi * math.atan(1 / x), rel=1e-14, abs=0)
    assert f_tail(x, 2, 10**6) == approx(math.exp(-5e5 * math.log1p(2 * x / 1e6)), rel=1e-12, abs=0)
    assert chi_square_tail(x, 1) == approx(math.erfc(math.sqrt(x / 2)), rel=1e-12, abs=0)


@pytest.mark.parametrize("df", [1, 2, 30, 10**6])
def test_the_critical_value_leaves_five_percent(df):
    assert t_tail(t_critical(df), df) == approx(0.05, rel=1e-14)


@given(points)
def test_f_is_t_squared_and_leverages_sum_to_p(rows):
    result = run(csv_text("x,y", rows))
    fit, slope = result.to_dict()["fit"], result.to_dict()["coefficients"]["x"]
    assume(fit["rmse"])
    assert (fit["f"], fit["f_p"]) == approx((slope["t"] ** 2, slope["p"]), rel=1e-14)
    assert sum(result.rows.leverages) == approx(2, rel=1e-14)


@given(points)
def test_leave_one_out_and_hc3_equal_refitting(rows):
    def refit(kept):
        return cramer([[x] for x, _ in kept], [y for _, y in kept])

    without = [refit(rows[:i] + rows[i + 1 :]) for i in range(len(rows))]
    errors = [y - dot([1, x], w) for (x, y), w in zip(rows, without)]
    moves = [w[1] - refit(rows)[1] for w in without]
    result = figures(csv_text("x,y", rows), diagnostics=True, robust=True)
    assert result["diagnostics"]["loo_rmse"] == approx(math.sqrt(Fraction(dot(errors, errors), len(rows))), rel=1e-13)
    assert result["coefficients"]["x"]["std_error"] == approx(math.sqrt(dot(moves, moves)), rel=1e-13)


def test_undefined_figures_are_none_and_explained():
    two_rows, constant = figures("x,y\n1,2\n2,5\n"), figures("x,y\n1,2\n2,2\n3,2\n")
    assert two_rows["coefficients"]["x"]["std_error"] is None and "undefined" in two_rows["notes"][-1]
    assert constant["fit"]["r2"] is None and "constant" in constant["notes"][-1]


def test_a_zero_weight_is_a_deleted_row():
    text = "x,y,w\n1,2,1\n2,4,2\n3,3,1\n4,6,3\n"
    assert figures(text + "9,0,0\n", weights="w")["fit"] == figures(text, weights="w")["fit"]


@pytest.mark.parametrize(
    "case", json.loads((ROOT / "tests/fixtures/r_models.json").read_text()), ids=lambda c: c["formula"]
)
def test_figures_agree_with_r(case):
    """fixtures/r_models.R computed these with R's lm, sandwich and lmtest."""
    options = {"formula": case["formula"], "weights": case["weights"] or None, "missing": "drop", "diagnostics": True}
    result = analyze(DATA / "penguins.csv", **options)
    ours, robust = result.to_dict(), analyze(DATA / "penguins.csv", robust=True, **options).to_dict()
    [new] = result.predictions([case["new"]])
    found = {
        **{key: [own[key] for own in ours["coefficients"].values()] for key in ("estimate", "std_error", "p", "low")},
        **{key: [ours["fit"][key]] for key in ("r2", "adj_r2", "residual_se", "f", "aic", "bic")},
        "hc3": [own["std_error"] for own in robust["coefficients"].values()],
        "cooks_d": [row["cooks_d"] for row in ours["diagnostics"]["influential"]],
        "durbin_watson": [ours["diagnostics"]["durbin_watson"]],
        "breusch_pagan_p": [ours["diagnostics"]["breusch_pagan_p"]],
        "prediction": list(new[:5]),
    }
    for key, expected in case["figures"].items():
        assert found[key] == approx(expected, rel=1e-9, abs=1e-300), key
