"""Predicting, saving, loading and scoring."""

import csv
import io
import json
import shutil

import pytest
from helpers import DATA, ROOT, command, run

from linreg_pure import RegressionError, analyze, load

# y = 1 + 2 x + 10 [g = b] exactly, and z = 2 x is aliased. The mean of x is 3.5.
PLANTED = "x,z,g,y\n1,2,a,3\n2,4,b,15\n3,6,a,7\n4,8,b,19\n5,10,a,11\n6,12,b,23\n"
VERSION_1 = ROOT / "tests/fixtures/model_v1.json"


def test_a_loaded_model_is_the_fresh_one(tmp_path):
    result = analyze(DATA / "flats.csv", formula="log(rent) ~ sqrt(area) * zone + I(age^2)", robust=True)
    result.save(tmp_path / "model.json")
    rows = [{"area": 70.5, "age": None, "zone": "NORTH"}, {"area": 900, "age": 3, "zone": "south"}]
    assert load(tmp_path / "model.json").predictions(rows) == result.predictions(rows)
    assert [path.name for path in tmp_path.iterdir()] == ["model.json"]


def test_a_version_1_file_opens_whole():
    """It holds rent ~ log(area) * zone + age, fitted to data/flats.csv's complete rows. The figures are R's."""
    [answer] = load(VERSION_1).predictions([{"area": 80, "age": 12, "zone": "north"}])
    assert answer[:3] == pytest.approx((977.094820829, 851.0262656658, 1103.163375992), rel=1e-11)


def test_scoring_keeps_every_row_and_explains_each_doubt(tmp_path):
    run(PLANTED, save=tmp_path / "m.json")
    new = 'G;note;z;x\nB;=1+1;5;2,5\na;" k ";7;\na;;20;10\n=c;;2;1\na;;3;1\na;;2;one\nTotal;;39;14,5\n'
    done = command("-", "--model", tmp_path / "m.json", input=new)
    header, *rows = csv.reader(io.StringIO(done.stdout))
    assert header == ["G", "note_input", "z", "x", "prediction", "low", "high", "note"]
    assert [row[:4] for row in rows] == list(csv.reader(io.StringIO(new), delimiter=";"))[1:]
    assert [row[4] for row in rows] == ["16.0", "8.0", "21.0", "", "", "", ""]
    for row, word in zip(rows[1:], ["filled", "outside", "no level", "followed from", "cannot read", "not a row"]):
        assert word in row[7] and row[7][0].isalpha()


@pytest.mark.parametrize(
    "fitted, new, expected",
    [
        ("x,y\n1 kg,2\n2 kg,4\n3 kg,6\n", "x\n5 kg\n6 lb\n7\n", ["10.0", "", "14.0"]),
        ("x;y\n1,5;3\n2;4\n3;6\n", "x\n2\n2,5\n", ["4.0", "5.0"]),
        ("x;y\n1,5;3\n2;4\n3;6\n", "x\n1.200\n", "--decimal"),
        ("x,y\n$1,2\n$2,4\n$3,6\n", "x\n\u20ac5\n", "currencies"),
        ("x,z,y\n1,2,2\n2,4,4\n3,6,6\n", "x,z\n5,\n", ["10.0"]),
    ],
)
def test_new_rows_are_read_in_the_light_of_the_fitted_file(tmp_path, fitted, new, expected):
    run(fitted, target="y", save=tmp_path / "m.json")
    done = command("-", "--model", tmp_path / "m.json", input=new)
    if isinstance(expected, str):
        assert expected in done.stderr
    else:
        assert [row["prediction"] for row in csv.DictReader(io.StringIO(done.stdout))] == expected


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a saved model"),
        ({"coefficients": []}, "damaged"),
        ({"categorical": {"zone": ["a", "b", "c"]}}, "damaged"),
        ({"covariance": ["1 2"]}, "damaged"),
        ({"variance": "NaN"}, "damaged"),
        ({"digits": 10**12}, "damaged"),
        ({"terms": 5}, "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, change, cause):
    (tmp_path / "m.json").write_text(json.dumps({**json.loads(VERSION_1.read_text()), **change}))
    with pytest.raises(RegressionError, match=cause):
        load(tmp_path / "m.json")


def test_saving_replaces_nothing_but_a_model(tmp_path):
    data = shutil.copy(DATA / "flats.csv", tmp_path)
    other = shutil.copy(DATA / "salary.csv", tmp_path)
    for path in (data, other, tmp_path, tmp_path / "absent" / "m.json"):
        with pytest.raises(RegressionError):
            analyze(data, save=path)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {
        n: (DATA / n).read_bytes() for n in ("flats.csv", "salary.csv")
    }
    analyze(data, save=tmp_path / "m.json")
    analyze(other, save=tmp_path / "m.json")
    assert load(tmp_path / "m.json").target == "Salary"


@pytest.mark.parametrize(
    "request_, cause",
    [("7", "name each value"), ("x=1", "needs a value for 'g'"), ("x=1,g=bb", "Did you mean 'b'"), ("x=q,g=a", "'q'")],
)
def test_a_bad_predict_names_its_cause(request_, cause):
    with pytest.raises(RegressionError, match=cause):
        run(PLANTED, features="x,g", target="y", predict=request_)
