"""Importance by its definition, and the warnings by seeded simulation."""

import json
import math
import shlex
from random import Random

import pytest
from helpers import DATA, command, csv_text, exact_sse, figures, noisy_rows, noisy_table, run
from pytest import approx

from linreg_pure import analyze

IN_THE_ERRORS = {"bend", "interaction", "row", "spread", "series"}


def warnings(data, **options):
    return {warning["kind"]: warning for warning in reversed(analyze(data, **options).to_dict()["warnings"])}


def simulated(seed, more=lambda a, b, g: 0, n=None):
    rng = Random(seed)
    n = n or rng.choice([15, 30, 60, 150])
    rows = [(round(rng.gauss(0, 1), 2), round(rng.uniform(-2, 2), 2), i % 3) for i in range(n)]
    return [
        {"year": i, "a": a, "b": b, "g": "uvw"[g], "y": round(2 * a - b + g + more(a, b, g) + rng.gauss(0, 1), 2)}
        for i, (a, b, g) in enumerate(rows)
    ]


def said(result):
    return " ".join(str(result).split())


def test_sound_models_seldom_raise_an_alarm():
    assert sum(bool(IN_THE_ERRORS & warnings(simulated(seed)).keys()) for seed in range(250)) <= 0.06 * 250


@pytest.mark.parametrize(
    "kind, about, more",
    [
        ("bend", {"b"}, lambda a, b, g: 0.7 * b * b),
        ("interaction", {"a", "g"}, lambda a, b, g: 1.2 * a * (g == 1) - a * (g == 2)),
    ],
)
def test_a_clear_pattern_is_found_nine_times_in_ten(kind, about, more):
    found = [warnings(simulated(seed, more, n=80)).get(kind, {"about": []})["about"] for seed in range(40)]
    assert sum(set(names) == about for names in found) >= 36


def test_importance_and_standardized_weights_by_their_definitions():
    a, b, g, _, y = zip(*noisy_rows())
    ones, dummies = [1] * 30, [[int(label == level) for label in g] for level in "vw"]
    products = [[x * dummy for x, dummy in zip(a, column)] for column in dummies]
    sst, sse = exact_sse([ones], y)[0], exact_sse([ones, a, b, *dummies, *products], y)[0]
    without = {"a": [b, *dummies], "b": [a, *dummies, *products], "g": [a, b]}
    crossed, plain = figures(noisy_table(), formula="y ~ a * g + b"), figures(noisy_table(), features="a")
    assert crossed["importance"] == approx(
        {k: float((exact_sse([ones, *X], y)[0] - sse) / sst) for k, X in without.items()}
    )
    assert crossed["coefficients"]["b"]["standardized"] is None
    assert plain["coefficients"]["a"]["standardized"] ** 2 == approx(plain["fit"]["r2"])  # it is r


def test_a_terms_gain_is_what_refitting_gives_and_a_gvif_ignores_the_reference():
    rows = simulated(1, lambda a, b, g: a * g, n=60)
    before, after = (analyze(rows, formula=f"y ~ a + b + g{more}").to_dict() for more in ("", " + a:g"))
    assert f"by {1 - after['fit']['rmse'] / before['fit']['rmse']:.0%}." in before["warnings"][0]["text"]
    u, w = (analyze(rows, formula=f"y ~ a + C(g, '{r}')", diagnostics=True).to_dict()["diagnostics"] for r in "uw")
    assert u["gvif"] == approx(w["gvif"]) == dict.fromkeys("ag", approx(u["vif"]["a"]))


def test_a_studentized_residual_is_the_t_of_a_dummy_for_its_row():
    rows = [[*row, int(i == 4)] for i, row in enumerate(noisy_rows())]
    text = csv_text("a,b,g,h,y,fifth", rows)
    t = figures(text, formula="y ~ a + fifth", weights="b")["coefficients"]["fifth"]["t"]
    assert run(text, formula="y ~ a", weights="b").residuals()[4]["studentized"] == approx(t)


@pytest.mark.parametrize("column, value", [("y", 900), ("a", 4000), ("y", 0)])
def test_one_wild_cell_in_a_large_file_is_found(column, value):
    rows = [{"a": i % 97, "y": 2 * (i % 97) + (i * i % 11) / 50} for i in range(30_000)]
    rows[12_345][column] = value
    assert warnings(rows)["row"]["about"] == [12_346]


def test_the_other_kinds():
    rng = Random(0)
    x, noise = [i + rng.random() for i in range(90)], [rng.gauss(0, 1) for _ in range(90)]
    walk, line = [sum(noise[:i]) for i in range(90)], [a + e for a, e in zip(x, noise)]
    cases = {
        "spread": {"x": x, "y": [a + a * e / 9 for a, e in zip(x, noise)]},
        "series": {"year": range(90), "y": walk},
        "overlap": {"x": x, "z": [a + rng.random() for a in x], "y": line},
        "lost": {"x": x, "z": [None if i % 3 else rng.random() for i in range(90)], "y": line},
        "duplicates": {"x": x * 2, "y": line * 2},
        "target": {"x": x, "y": [int(a > 40) for a in line]},
        "overfit": {name: [rng.random() for _ in range(12)] for name in "abcdefy"},
        "row": {"x": [8] * 10 + [19], "y": noise[:11]},
    }
    assert [kind for kind, data in cases.items() if kind not in warnings(data)] == []
    assert "spread" not in warnings(cases["spread"], robust=True) and not warnings({"x": x, "y": line})


@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--features", "floor area,g"],
        ["--formula", "log(y) ~ 'floor area' + C(g, 'v') - 1"],
        ["--where", "y > 3 | y < 2"],
    ],
)
def test_what_is_printed_runs_and_keeps_the_other_options(tmp_path, options):
    rows = [(i, "uvw"[i % 3], i * 7 % 11, 5 + i * i * (1 + i % 3) + i % 4) for i in range(40)]
    (tmp_path / "t.csv").write_text(csv_text("floor area,g,b,y", rows).replace(",", ":"))
    given = [tmp_path / "t.csv", "--delimiter", ":", *options]
    lines = [line.split("Try ")[1] for line in command(*given).stdout.splitlines() if line.startswith("    Try ")]
    first = json.loads(command(*given, "--json").stdout)
    assert shlex.split(lines[0]) == first["warnings"][0]["try"]
    assert json.loads(command(given[0], *shlex.split(lines[0]), "--json").stdout)["fit"]["r2"] > first["fit"]["r2"]


def test_the_words():
    rows = [{"x": 1.1**i, "g": "ab"[i % 2], "y": 1.21**i * (1 + i % 2) * math.exp(i * i % 5 / 1e4)} for i in range(40)]
    logged = said(analyze(rows, formula="log(y) ~ log(x) + g"))
    assert "10% more goes with 21% more" in logged and "b goes with 100% more than a" in logged
    assert "not one number" in said(analyze(DATA / "penguins.csv", formula="body_mass_g ~ flipper_length_mm * species"))
    assert "rows) This fit could be chance" in said(run(noisy_table(), target="y"))
    filled = said(analyze(DATA / "flats.csv", missing="mean")).split("Estimates")[0]
    assert "goes with" in filled and "clear" not in filled and "interval" not in filled
