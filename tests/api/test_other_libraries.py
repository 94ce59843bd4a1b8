"""With the real pandas, polars and scikit-learn. Each test is skipped where its library is absent."""

import sqlite3
from datetime import date

import pytest

from linreg_pure import LinearRegression, RegressionError, analyze, describe, fit_line

SIZES, Y = ["small", "large", "medium"] * 2, [1, 9, 4, 3, 11, 6]


def estimates(data, **options):
    return {name: term["estimate"] for name, term in analyze(data, **options).to_dict()["coefficients"].items()}


def test_pandas_types_are_kept():
    pd = pytest.importorskip("pandas")
    codes = pd.DataFrame({"g": pd.Categorical([3, 1, 2] * 2, categories=[3, 2, 1]), "y": Y})
    assert list(estimates(codes).items()) == [("(intercept)", 2), ("g=2", 3), ("g=1", 8)]
    assert analyze(codes).predict(codes[:3]) == [2, 10, 5]
    assert analyze(codes).predict(codes.iloc[1]) == [10]
    days = pd.to_datetime(["1970-01-02", "1970-01-03", "1970-01-04", "1970-01-05", None])
    for x in (
        days,
        days.tz_localize("UTC"),
        *(pd.array([1, 2, 3, 4, None], dtype=kind) for kind in ("Int64", "Float32")),
    ):
        assert estimates(pd.DataFrame({"x": x, "y": [2, 4, 3, 6, 9]})) == {"(intercept)": 1, "x": 1.1}


def test_polars_types_are_kept():
    pl = pytest.importorskip("polars")
    frame = pl.DataFrame({"g": pl.Series(SIZES, dtype=pl.Enum(["small", "medium", "large"])), "y": Y})
    assert list(estimates(frame).items()) == [("(intercept)", 2), ("g=medium", 3), ("g=large", 8)]
    assert analyze(frame).predict(frame[:3]) == [2, 10, 5]
    assert list(estimates(frame.with_columns(pl.Series("g", SIZES, dtype=pl.Categorical)))) == [
        "(intercept)",
        "g=medium",
        "g=small",
    ]
    dated = pl.DataFrame({"x": [*(date(1970, 1, day) for day in range(2, 6)), None], "y": [2, 4, 3, 6, 9]})
    assert estimates(dated) == {"(intercept)": 1, "x": 1.1}
    assert LinearRegression().fit(pl.DataFrame({"x": [1, 2, 3, 4]}), dated["y"][:4]).coef_ == [1.1]


@pytest.mark.parametrize("routing", [False, True])
def test_scikit_learn_takes_the_estimator(routing):
    sklearn, pd = pytest.importorskip("sklearn"), pytest.importorskip("pandas")
    from sklearn import linear_model, model_selection, pipeline, preprocessing

    X, y = pd.DataFrame({"a": range(12), "b": [i * i % 7 for i in range(12)]}), [i * 5 % 11 for i in range(12)]
    with sklearn.config_context(enable_metadata_routing=routing):
        found = []
        for model in (LinearRegression(), linear_model.LinearRegression()):
            steps = pipeline.make_pipeline(preprocessing.StandardScaler(), model)
            search = model_selection.GridSearchCV(steps, {"linearregression__fit_intercept": [True, False]}, cv=3)
            scores = model_selection.cross_val_score(model, X, y, cv=3)
            found.append([steps.fit(X, y).score(X, y), search.fit(X, y).best_score_, *scores])
    assert found[0] == pytest.approx(found[1])
    assert LinearRegression().fit(X, y).feature_names_in_ == ["a", "b"]


def test_database_rows_with_equal_names_keep_every_column():
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    rows = [database.execute("select ? as a, ? as A, ? as a", (i, i * i, 7)).fetchone() for i in range(4)]
    database.close()
    summary = describe(rows).to_dict()["summary"]
    assert {name: column["max"] for name, column in summary.items()} == {"a": 3, "A": 9, "a (2)": 7}


def test_a_pyarrow_table():
    table = pytest.importorskip("pyarrow").table({"x": [1, 2, 3, None], "y": [3.0, 5.0, 7.0, 1.0]})
    assert analyze(table).predict(table.slice(0, 2)) == [3, 5]
    assert LinearRegression().fit(table.select(["x"]).slice(0, 3), table["y"].slice(0, 3)).coef_ == [2]


def test_durations_count_in_seconds_and_bare_lists_refuse_them():
    np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
    times = np.array([60_000, 90_500, 120_000, "NaT"], "timedelta64[ms]").astype("timedelta64[ns]")
    for column in (times, pd.Series(times), times.astype("timedelta64[ms]").tolist()):
        found = analyze({"t": column, "y": [120, 181, 240, 5]}).to_dict()
        assert found["coefficients"]["t"]["estimate"] == 2 and "Counted durations in seconds: t." in found["notes"]
        with pytest.raises(RegressionError, match="duration"):
            fit_line(column[:3], [1, 2, 3])
