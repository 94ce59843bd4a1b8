"""Saving and loading."""

import json
import shutil

import pytest
from helpers import DATA, ROOT, run

from linreg_pure import RegressionError, analyze, load

# y = 1 + 2 x + 10 [g = b] exactly, and z = 2 x is aliased. The mean of x is 3.5.
PLANTED = "x,z,g,y\n1,2,a,3\n2,4,b,15\n3,6,a,7\n4,8,b,19\n5,10,a,11\n6,12,b,23\n"
VERSION_1 = ROOT / "tests/fixtures/model_v1.json"
VERSION_2 = ROOT / "tests/fixtures/model_v2.json"


def test_a_loaded_model_is_the_fresh_one(tmp_path):
    result = analyze(
        DATA / "flats.csv", formula="log(rent) ~ sqrt(area) * zone + I((age - 3)^2 / 2)", robust=True, level=90
    )
    result.save(tmp_path / "model.json")
    rows = [{"area": 70.5, "age": None, "zone": "NORTH"}, {"area": 900, "age": 3, "zone": "south"}]
    assert load(tmp_path / "model.json").predictions(rows) == result.predictions(rows)
    assert [path.name for path in tmp_path.iterdir()] == ["model.json"]


def test_a_version_1_file_opens_whole():
    """It holds rent ~ log(area) * zone + age, fitted to data/flats.csv's complete rows. The figures are R's."""
    [answer] = load(VERSION_1).predictions([{"area": 80, "age": 12, "zone": "north"}])
    assert answer[:3] == pytest.approx((977.094820829, 851.0262656658, 1103.163375992), rel=1e-11)


def test_a_version_1_file_keeps_its_dates_units_gaps_and_aliases():
    """Release 1 fitted y = 1 + 2 d + 3 w^2 + 4 p exactly, where z is 2 p, and -1 is a gap."""
    model = load(ROOT / "tests/fixtures/model_v1_formats.json")
    row = {"d": "1970-01-11", "w": "2,5 kg", "p": "10%", "z": "20"}
    rows = [row, {**row, "z": "21"}, {**row, "w": "2 lb"}, {**row, "d": "14/01/1970"}, {**row, "z": "-1"}]
    assert model.predict(rows) == [79.75, None, None, 85.75, 79.75]
    assert model.predict([{**row, "w": "1.125 kg"}]) == [None]  # which could be either


def test_a_version_2_file_opens_whole():
    """It holds the same model as the version 1 file."""
    [answer] = load(VERSION_2).predictions([{"area": 80, "age": 12, "zone": "north"}])
    assert answer[:3] == pytest.approx((977.094820829, 851.0262656658, 1103.163375992), rel=1e-11)


def test_a_version_2_file_keeps_its_comparisons_and_its_weights():
    """Release 2 fitted y = 1 + 10 [a > 2] + 3 [a > 2] b + 100 [b > 4], with the first in C(), weighted by a column."""
    model = load(ROOT / "tests/fixtures/model_v2_comparisons.json")
    assert model.predict([{"a": 1, "b": 2}, {"a": 3, "b": 2}, {"a": 3, "b": 5}]) == [1, 17, 126]


def test_a_version_3_file_opens_whole():
    """It holds the same model as the version 1 file."""
    [answer] = load(ROOT / "tests/fixtures/model_v3.json").predictions([{"area": 80, "age": 12, "zone": "north"}])
    assert answer[:3] == pytest.approx((977.094820829, 851.0262656658, 1103.163375992), rel=1e-11)


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"version": 4}, "newer"),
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


def test_saving_is_not_fooled_by_a_mention_and_keeps_permissions(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("My linreg_pure model needs more data")
    with pytest.raises(RegressionError, match="not a saved model"):
        run(PLANTED, save=path)
    run(PLANTED, save=tmp_path / "m.json")
    (tmp_path / "m.json").chmod(0o600)
    mode = (tmp_path / "m.json").stat().st_mode
    run(PLANTED, save=tmp_path / "m.json")
    assert ((tmp_path / "m.json").stat().st_mode, path.read_text()) == (mode, "My linreg_pure model needs more data")


def test_a_saved_formula_is_checked_like_a_typed_one(tmp_path):
    data = json.loads(VERSION_2.read_text())
    for factor in (["open", ["column", "age"]], ["^", ["column", "age"], ["number", "999999"]]):
        (tmp_path / "m.json").write_text(json.dumps({**data, "terms": [[factor]]}))
        with pytest.raises(RegressionError, match="damaged"):
            load(tmp_path / "m.json")
