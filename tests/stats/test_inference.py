"""Standard errors, tails and diagnostics, against closed forms and against R."""

import itertools
import json
import math
from fractions import Fraction

import pytest
from helpers import DATA, ROOT, cramer, csv_text, dot, exact_sse, figures, noisy_rows, noisy_table, run
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import analyze
from linreg_pure.stats.tails import chi_square_tail, f_tail, t_critical, t_tail

points = st.lists(
    st.tuples(st.integers(-99, 99), st.integers(-99, 99)), min_size=5, max_size=12, unique_by=lambda p: p[0]
)


@pytest.mark.parametrize("x", [1e-3, 0.5, 3, 70, 1200])
def test_tails_match_their_closed_forms_however_small(x):
    assert t_tail(x, 1) == approx(2 / math.pi * math.atan(1 / x), rel=1e-14, abs=0)
    assert f_tail(x, 2, 10**6) == approx(math.exp(-5e5 * math.log1p(2 * x / 1e6)), rel=1e-12, abs=0)
    assert chi_square_tail(x, 1) == approx(math.erfc(math.sqrt(x / 2)), rel=1e-12, abs=0)


@pytest.mark.parametrize("df", [1, 2, 30, 10**6])
@pytest.mark.parametrize("level", [2, 50, 95, Fraction("99.9999")])
def test_the_critical_value_leaves_the_rest_in_the_tails(df, level):
    assert t_tail(t_critical(df, level), df) == approx(float(1 - Fraction(level, 100)), rel=1e-14, abs=0)


@given(points)
def test_f_is_t_squared_and_leverages_sum_to_p(rows):
    result = run(csv_text("x,y", rows))
    fit, slope = result.to_dict()["fit"], result.to_dict()["coefficients"]["x"]
    assume(fit["rmse"])
    assert (fit["f"], fit["f_p"]) == approx((slope["t"] ** 2, slope["p"]), rel=1e-14)
    assert sum(row["leverage"] for row in result.residuals()) == approx(2, rel=1e-14)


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


def test_an_interval_is_even_about_its_estimate():
    for term in figures(noisy_table(), level=80)["coefficients"].values():
        assert term["high"] - term["estimate"] == approx(term["estimate"] - term["low"])
        assert approx(term["high"] - term["estimate"]) == t_critical(24, 80) * term["std_error"]


def test_vif_is_a_terms_variation_over_what_the_others_leave_of_it():
    a, b, *_ = zip(*noisy_rows())
    (whole, _), (left, _) = exact_sse([[1] * 30], a), exact_sse([[1] * 30, b], a)
    assert figures(noisy_table(), features="a,b", diagnostics=True)["diagnostics"]["vif"]["a"] == float(whole / left)


@given(points)
def test_residuals_and_cooks_distances_equal_refitting(rows):
    result, xs = run(csv_text("x,y", rows)), [x for x, _ in rows]
    w, variance = cramer([[x] for x in xs], [y for _, y in rows]), result.to_dict()["fit"]["residual_se"] ** 2
    assume(variance)
    for i, ((x, y), found) in enumerate(zip(rows, result.residuals())):
        rest = rows[:i] + rows[i + 1 :]
        v = cramer([[x] for x, _ in rest], [y for _, y in rest])
        moved = sum((dot([1, x], w) - dot([1, x], v)) ** 2 for x in xs)
        assert list(found.values())[:4] == [i + 2, y, float(dot([1, x], w)), float(y - dot([1, x], w))]
        assert found["cooks_d"] == approx(moved / (2 * variance), rel=1e-12)


@given(points)
def test_one_cluster_for_each_row_is_hc1(rows):
    xs, ys = zip(*rows)
    n, w = len(rows), cramer([[x] for x in xs], ys)
    dx, errors = [x - Fraction(sum(xs), n) for x in xs], [y - dot([1, x], w) for x, y in rows]
    variance = sum((d * e) ** 2 for d, e in zip(dx, errors)) / dot(dx, dx) ** 2 * Fraction(n, n - 2)
    assume(variance)
    result = figures(csv_text("k,x,y", [(i, *row) for i, row in enumerate(rows)]), cluster="k")
    slope = result["coefficients"]["x"]
    assert slope["std_error"] == approx(math.sqrt(variance), rel=1e-13)
    assert (slope["p"], result["fit"]["f"]) == approx((t_tail(slope["t"], n - 1), slope["t"] ** 2), rel=1e-12)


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
    [new] = result.predictions([{name: value for name, value in case["new"].items() if name != case["weights"]}])
    found = {
        **{key: [term[key] for term in ours["coefficients"].values()] for key in ("estimate", "std_error", "p", "low")},
        **{key: [ours["fit"][key]] for key in ("r2", "adj_r2", "residual_se", "f", "aic", "bic")},
        "hc3": [term["std_error"] for term in robust["coefficients"].values()],
        "cooks_d": [row["cooks_d"] for row in ours["diagnostics"]["influential"]],
        "durbin_watson": [ours["diagnostics"]["durbin_watson"]],
        "breusch_pagan_p": [ours["diagnostics"]["breusch_pagan_p"]],
        "prediction": list(new[:5]),
    }
    for key, expected in case["figures"].items():
        assert found[key] == approx(expected, rel=1e-9, abs=1e-300), key


@pytest.mark.parametrize("unit", ["e-90", "e90"])
def test_robust_t_does_not_depend_on_the_unit_of_y(unit):
    rows = [[*row, f"{y}{unit}"] for *row, y in noisy_rows()]
    scaled, plain = (figures(noisy_table(some), robust=True)["coefficients"]["a"]["t"] for some in (rows, None))
    assert scaled == approx(plain, rel=1e-14)


@given(
    st.randoms(use_true_random=False),
    st.sampled_from([{"cluster": "c"}, {"robust": True}, {"robust": True, "weights": "w"}]),
)
def test_a_panels_covariance_is_the_whole_product(rng, options):
    rows = [(f"g{i % 12}", i % 5, rng.random() * 1e4, i % 3 + 0.5, rng.random() + i) for i in range(48)]
    rows = [(g, c, round(x + i, 2), w, round(y, 3)) for i, (g, c, x, w, y) in enumerate(rows)]
    V = run(csv_text("g,c,x,w,y", rows), formula="y ~ x + g", **options).model.covariance.matrix
    product = V.cut(V.names).ints
    for i, j in itertools.product(range(len(product)), repeat=2):
        assert (V.ints[i][j] - product[i][j]) ** 2 * 10**40 <= product[i][i] * product[j][j]
