"""New rows: how they are read, predicted and written."""

import csv
import io
import json
import math
import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pytest
from helpers import command, csv_text, figures, noisy_rows, run, scored
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import RegressionError, load

# y = 1 + 2 x + 10 [g = b] exactly, and z = 2 x is aliased. The mean of x is 3.5.
PLANTED = "x,z,g,y\n1,2,a,3\n2,4,b,15\n3,6,a,7\n4,8,b,19\n5,10,a,11\n6,12,b,23\n"
LINE = "x,y\n1,2\n2,4\n3,3\n4,6\n"


def test_scoring_keeps_every_row_and_its_dialect_and_explains_each_doubt(tmp_path):
    new = '\ufeffG;note;z;x\nB;=1+1;5;2,5\na;" k ";7;\na;-;20;10\n=c;;2;1\na;-2,5;3;1\na;;2;one\nTotal;;39;14,5\n'
    done = scored(tmp_path, PLANTED, new)
    header, *rows = csv.reader(io.StringIO(done.stdout), delimiter=";")
    assert header == ["\ufeffG", "note_input", "z", "x", "prediction", "low", "high", "note"]
    assert [row[:4] for row in rows] == list(csv.reader(io.StringIO(new.replace("=", "'=")), delimiter=";"))[1:]
    assert [row[4] for row in rows] == ["16,0", "8,0", "21,0", "", "", "", ""]
    for row, word in zip(rows[1:], ["filled", "outside", "no level", "followed from", "cannot read", "not a row"]):
        assert word in row[7] and row[7][0].isalpha()
    assert done.stderr.startswith("Scored 7 rows; 4 got no prediction")


@pytest.mark.parametrize(
    "fitted, new, expected",
    [
        ("x,y\n1 kg,2\n2 kg,4\n3 kg,6\n", "x\n5 kg\n6 lb\n7\n", [10, None, 14]),
        ("x;y\n1,5;3\n2;4\n3;6\n", "x\n2\n2,5\n1,250\n2.5\n1.200\n", [4, 5, 2.5, None, None]),
        ("x,y\n1.5,3\n2,4\n3,6\n", "k;x\na;1,250\nb;1.250\n", [None, 2.5]),
        ("x,y\n1.5,3\n2,4\n3,6\n", 'k,x\na,"1,250"\nb,"2,5"\n', [2500, None]),
        ("x,y\n$1,2\n$2,4\n$3,6\n", "x\n\u20ac5\n$5\n5%\n5\n", [None, 10, None, 10]),
        ("x,y\n1%,2\n2%,4\n3%,6\n", "x\n5%\n0.05\n0\n", [10, None, 0]),
        ("x,y\n1K,2000\n500,1000\n2M,4e6\n", "x\n3K\n", [6000]),
        ("x,y\n1,2\n2,4\n3,6\n", "id,x\n#12,5\n", [10]),
        ("x,y\n1,2\n2,4\n3,6\n", "Details,Values\nid,x\n,-\na,5\n", [10]),
        ("x,z,y\n1,2,2\n2,4,4\n3,6,6\n", "x,z\n5,\n", [10]),
        ("x,y\n1,2\n2,4\n3,6\n4,8\n-999,1\n-999,2\n", "x\n-999\n", [5]),
        ("x,y\n13/01/1970,12\n02/01/1970,1\n", "x\n03/02/1970\n01/13/1970\n1970-01-05\n", [33, None, 4]),
        ("x,y\n1970-01-13,12\n1970-01-02,1\n", "x\n03/02/1970\n", [None]),
        ("x,y\n31/12/67,-732\n31/12/69,-1\n", "x\n31/12/68\n", [-366]),
    ],
)
def test_new_rows_are_read_in_the_fitted_format(tmp_path, fitted, new, expected):
    run(fitted, target="y", save=tmp_path / "m.json")
    assert load(tmp_path / "m.json").predict(io.StringIO(new)) == expected


def test_the_advice_for_a_file_written_another_way_works(tmp_path):
    fitted, new = "x,y\n1.5,3\n2,4\n3,6\n", "k;x\na;2,5\n"
    assert '--decimal ","' in scored(tmp_path, fitted, new).stderr
    assert "a;2,5;5,0;" in scored(tmp_path, fitted, new, "--decimal", ",").stdout


@given(
    seed=st.integers(),
    separator=st.sampled_from(",;\t|"),
    marks=st.sampled_from([".,", ",."]),
    form=st.sampled_from(["{:.3f}", "{:,.3f}", "{:,.0f}", "${:,.2f}", "{:.1f}%", "{:,.3f} kg", "{:.3e}"]),
    day=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%y-%m-%d", "%Y%m%d", "%d %b %Y"]),
)
@settings(max_examples=60)
def test_any_fitted_row_scored_alone_gives_its_fitted_value(seed, separator, marks, form, day):
    rng = random.Random(seed)

    def number(form):
        return form.format(rng.uniform(-1, 1) * 10 ** rng.randrange(1, 6)).translate(str.maketrans(".,", marks))

    def text(rows):
        file = io.StringIO()
        csv.writer(file, delimiter=separator).writerows([["x", "d", "zip", "y"], *rows])
        return file.getvalue()

    days = (date(1960, 1, 13) + timedelta(rng.randrange(6000)) for _ in range(24))
    rows = [[number(form), d.strftime(day), ["02134", "10001"][i % 2], number("{:.2f}")] for i, d in enumerate(days)]
    with tempfile.TemporaryDirectory() as folder:
        result = run(text(rows), formula="y ~ x + d + zip", save=Path(folder, "m.json"))
        model = load(Path(folder, "m.json"))
    assert [model.predict(io.StringIO(text([row])))[0] for row in rows] == [
        fitted["fitted"] for fitted in result.residuals()
    ]


def test_a_new_row_with_a_gap_gets_the_mean_and_no_interval():
    [answer] = run(LINE).predictions([{"x": None}])
    assert answer[:5] == (3.75, None, None, None, None)


@pytest.mark.parametrize(
    "target, undo",
    [
        ("log(y)", math.exp),
        ("log10(y + 1)", lambda v: 10**v - 1),
        ("log2(2 * y)", lambda v: 2**v / 2),
        ("sqrt(y)", lambda v: v * v),
        ("I(1/y)", lambda v: 1 / v),
        ("I((100 - y) / 4)", lambda v: 100 - 4 * v),
        ("I(y^3 - 3)", lambda v: (v + 3) ** (1 / 3)),
        ("exp(-y / 50)", lambda v: -50 * math.log(v)),
    ],
)
def test_a_transform_is_undone_on_the_value_and_its_interval(target, undo):
    [found] = figures("x,y\n1,20\n2,24\n3,25\n4,29\n5,30\n", formula=f"{target} ~ x", predict=3)["predictions"]
    low, high = sorted(map(undo, (found["low"], found["high"])))
    assert found["original"] == approx({"value": undo(found["value"]), "low": low, "high": high})


@pytest.mark.parametrize("formula", ["y ~ x", "y ~ x - 1", "log(y) ~ log(x)", "y ~ I(1/x)"])
def test_inverse_undoes_predict(formula):
    [found] = figures(LINE, formula=formula, predict=2.75)["predictions"]
    y = found.get("original", found)["value"]
    assert figures(LINE, formula=formula, inverse=y)["inverse"][0]["value"] == approx(2.75, rel=1e-14)


def test_a_square_is_not_undone_since_its_sign_is_lost():
    assert "original" not in figures("x,y\n1,-2\n2,-4\n3,-7\n", formula="y^2 ~ x", predict=3)["predictions"][0]


def test_intervals_use_a_new_rows_own_weight_so_the_weights_scale_does_not_matter(tmp_path):
    one, other = (figures(LINE, weights=weights, predict=3, inverse=4) for weights in ("1/x^2", "100/x^2"))
    assert [*one["predictions"], *one["inverse"]] == [
        approx(answer) for answer in (*other["predictions"], *other["inverse"])
    ]
    [new], s = one["predictions"], one["fit"]["residual_se"]
    row, mean = new["high"] - new["value"], new["mean_high"] - new["value"]
    assert row**2 - mean**2 == approx(2 * 0.95**2 / (1 - 0.95**2) * s * s * 9)  # t^2 s^2 / weight, on 2 df
    run(LINE, weights="1/x^2", save=tmp_path / "m.json")
    assert [answer.high for answer in load(tmp_path / "m.json").predictions([3, 0])] == [approx(new["high"]), None]


def test_no_x_gives_a_negative_root():
    with pytest.raises(RegressionError, match="No value of 'x'"):
        run("x,y\n1,12\n4,14\n9,17\n", formula="y ~ sqrt(x)", inverse=2)
    assert figures(LINE, formula="sqrt(y) ~ x", predict=1)["predictions"][0]["original"]["low"] == 0


def test_a_reading_too_large_for_a_float_is_refused():
    with pytest.raises(RegressionError, match="range of a float"):
        run(LINE, inverse=1.7e308)


def test_the_inverse_interval_is_the_calibration_formula():
    """Here m = 1.1, c = 1, s^2 = 2.7 / 2 and s2 = 5. With 2 degrees of freedom, t is sqrt(2 p^2 / (1 - p^2))."""
    reach = math.sqrt(2 * 0.81 / 0.19) * math.sqrt(1.35) / 1.1 * math.sqrt(1 + 1 / 4 + (5 - 2.5) ** 2 / 5)
    assert figures(LINE, inverse=6.5, level=90)["inverse"] == [
        approx({"value": 5, "low": 5 - reach, "high": 5 + reach})
    ]


def test_a_model_is_checked_on_a_file_that_holds_its_target(tmp_path):
    done = scored(tmp_path, "x,y\n1,2\n2,4\n3,8\n", "x,y\n1,3\n2,3\n3,9\n4,\nfive,1\n", "--json", formula="log2(y) ~ x")
    found = json.loads(done.stdout)
    assert (found["rows"], found["without_prediction"], found["compared"]) == (5, 1, 3)
    assert found["original"] == approx({"target": "y", "compared": 3, "rmse": 1, "r2": 1 - 3 / 24})
    done = command("-", "--model", tmp_path / "m.json", "--output", tmp_path / "new.csv", input="x,y\n4,15\n")
    [row] = csv.DictReader((tmp_path / "new.csv").read_text().splitlines())
    assert (done.stdout, row["predicted_y"], row["prediction"]) == ("", "16.0", "4.0") and "RMSE = 1," in done.stderr


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"predict": "7"}, "name each value"),
        ({"predict": "x=1"}, "needs a value for 'g'"),
        ({"predict": "x=1,g=bb"}, "Did you mean 'b'"),
        ({"predict": "x=q,g=a"}, "'q'"),
        ({"predict": "x=1,X=2,g=a"}, "twice"),
        ({"inverse": 3}, "needs a line"),
    ],
)
def test_a_bad_request_names_its_cause(options, cause):
    with pytest.raises(RegressionError, match=cause):
        run(PLANTED, features="x,g", target="y", **options)


def test_a_typed_value_may_leave_out_its_unit_or_use_the_other_mark():
    found = figures("x;y\n1,5%;3\n2%;4\n3%;6\n", predict=["2.5", "2,5", "1,250%"])["predictions"]
    assert [answer["value"] for answer in found] == [5, 5, 2.5]


@pytest.mark.parametrize("weight", ["1e-12", "1", "1e12"])
def test_how_closely_a_new_row_must_keep_an_alias_does_not_depend_on_the_unit_of_the_weights(weight):
    rows = [(a, 2 * a, weight, y) for a, *_, y in noisy_rows()]
    result = run(csv_text("a,c,w,y", rows), formula="y ~ a + c", weights="w")
    kept, broken = result.predictions([{"a": 500, "c": 1000.000001}, {"a": 500, "c": 1000.1}])
    assert kept.value and broken.value is None and "'c'" in broken.note


@pytest.mark.parametrize("typed", ["5,10", "100,200", "x=2,5"])
def test_a_comma_is_no_decimal_mark_in_a_request_unless_the_file_has_one(typed):
    with pytest.raises(RegressionError, match="give --predict again"):
        run("x,y\n1.5,3\n2,4\n3,6\n", predict=typed)


def test_a_new_row_takes_its_weight_from_its_column_and_says_so_if_it_has_none(tmp_path):
    run("x,n,y\n1,4,2\n2,1,4\n3,9,3\n4,2,6\n", weights="n", save=tmp_path / "m.json")
    model = load(tmp_path / "m.json")
    (one, nine), [bare] = model.predictions({"x": [3, 3], "n": [1, 9]}), model.predictions([3])
    scatter = [(row.high - row.value) ** 2 - (row.mean_high - row.value) ** 2 for row in (one, nine)]
    assert scatter[0] == approx(9 * scatter[1]) and bare[:5] == one[:5] and "weight of 1" in bare.note and not one.note


def test_robust_errors_give_an_interval_for_the_mean_alone(tmp_path):
    result = figures(LINE, robust=True, predict=3, inverse=4, save=tmp_path / "m.json")
    [saved] = load(tmp_path / "m.json").predictions([3])
    assert result["predictions"][0]["low"] is result["inverse"][0]["low"] is saved.low is None
    assert saved.mean_low == approx(result["predictions"][0]["mean_low"]) and "robust" in saved.note


def test_a_typed_date_follows_the_order_given_with_a_saved_model(tmp_path):
    run("d,y\n2024-01-01,1\n2024-01-02,2\n2024-01-03,3\n", save=tmp_path / "m.json")
    assert "y = 32" in command("--model", tmp_path / "m.json", "--predict", "01/02/2024", "--date-order", "dmy").stdout
