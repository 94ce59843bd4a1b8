"""The Python names: what they accept, what they refuse, and what they leave alone."""

import csv
import decimal
import gc
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import DATA, run

import linreg_pure
from linreg_pure import LinearRegression, RegressionError, analyze, fit_line, invert, r_squared, rmse, scatter

NAN = float("nan")


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: fit_line([1, 2], [1, 2, 3]), "x has 2 values and y has 3"),
        (lambda: fit_line([1, NAN], [1, 2]), "NaN"),
        (lambda: fit_line([1.0] * 200 + [NAN], range(201)), "NaN"),
        (lambda: fit_line([1, "2"], [1, 2]), "not a number"),
        (lambda: fit_line([1, 1], [1, 2]), "constant"),
        (lambda: fit_line([], []), "empty"),
        (lambda: fit_line([0, 1e-300], [0, 1e300]), "range of a float"),
        (lambda: invert([[1, 2], [2, 4]]), "no inverse"),
        (lambda: invert([[1, 2]]), "square"),
        (lambda: rmse([1], [float("inf")]), "infinite"),
        (lambda: r_squared([1, 1], [1, 2]), "constant"),
        (lambda: scatter(None, [1]), "iterable"),
        (lambda: LinearRegression().fit([1, 2], [1, 2]), "must hold rows"),
        (lambda: LinearRegression().fit([[1], [2, 3]], [1, 2]), "has 2 values"),
        (lambda: LinearRegression().fit([[1, 2]], [1]), "Too few rows"),
        (lambda: LinearRegression().fit([[1], [2]], [1, 2], sample_weight=[1, -1]), "negative"),
        (lambda: LinearRegression().predict([[1]]), "not fitted"),
        (lambda: LinearRegression().fit([[1], [2]], [1, 2]).predict([[1, 2]]), "2 columns"),
        (lambda: analyze([[1, 2]]), "list of dicts"),
        (lambda: analyze(DATA / "flats.csv", traget="rent"), "Did you mean 'target'"),
        (lambda: analyze(DATA / "flats.csv", missing="median"), "'mean' or 'drop'"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(RegressionError, match=cause):
        call()


def test_any_iterable_of_real_numbers_is_accepted():
    line = fit_line(range(1, 6), (decimal.Decimal(v) for v in (3, 4, 2, 4, 5)))
    assert (line.slope, line.intercept, line.r2, line.predict([0, 7])) == (0.4, 2.4, 4 / 13, [2.4, 5.2])


def test_an_aliased_column_gets_zero_and_is_named():
    model = LinearRegression().fit([[1, 2], [2, 4], [3, 6], [4, 8]], [2, 4, 3, 6])
    assert (model.coef_, model.aliased_) == ([1.1, 0], ["x2"])
    assert "aliased: x2" in model.summary()


def test_no_intercept_and_the_estimator_protocol():
    model = LinearRegression().set_params(fit_intercept=False).fit([[1], [2]], [2, 5])
    assert (model.get_params(), model.intercept_, model.coef_) == ({"fit_intercept": False}, 0, [12 / 5])
    assert pickle.loads(pickle.dumps(model)).score([[1], [2]], [2, 5]) == pytest.approx(1 - 0.2 / 4.5)
    assert model.__sklearn_tags__().estimator_type == "regressor"


def test_data_frames_match_by_name():
    class Frame(dict):
        columns = property(list)

    model = LinearRegression().fit(Frame(a=[1, 2, 3, 4], b=[0, 1, 0, 2]), [3, 8, 7, 15])
    assert model.predict(Frame(b=[1], a=[5])) == [14]


def test_dicts_give_what_the_file_gives():
    with open(DATA / "flats.csv") as file:
        from_dicts = analyze(list(csv.DictReader(file))).to_dict()
    assert from_dicts["coefficients"] == analyze(DATA / "flats.csv").to_dict()["coefficients"]


def test_the_callers_state_is_left_alone_and_does_not_matter(capsys):
    def everything():
        result = analyze(DATA / "flats.csv", diagnostics=True, robust=True, explain=True)
        return str(result), result.predictions([{"area": 1, "age": 2, "zone": "north"}])

    expected, before = everything(), (random.getstate(), gc.isenabled(), csv.field_size_limit())
    with decimal.localcontext(decimal.Context(prec=2, traps=[decimal.Inexact, decimal.FloatOperation])) as context:
        assert everything() == expected
        assert not any(context.flags.values())
    assert (random.getstate(), gc.isenabled(), csv.field_size_limit()) == before
    assert capsys.readouterr() == ("", "")


def test_traps_in_the_default_context_do_not_reach_us(monkeypatch):
    def report():
        return str(analyze(DATA / "flats.csv", explain=True, predict="area=80,age=2,zone=north"))

    expected = report()
    for signal in (decimal.Inexact, decimal.Rounded, decimal.FloatOperation):
        monkeypatch.setitem(decimal.DefaultContext.traps, signal, True)
    monkeypatch.setattr(decimal.DefaultContext, "rounding", decimal.ROUND_UP)
    with ThreadPoolExecutor(1) as pool:  # a new thread starts from the default
        assert pool.submit(report).result() == expected


def test_threads_can_read_long_cells_at_once():
    text, before = (
        "note,x,y\n" + "".join(f"{'a' * 140_000}{i},{i},{2 * i}\n" for i in range(12)),
        csv.field_size_limit(),
    )
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: run(text).predict([5]), range(12))) == [[10]] * 12
    assert (csv.field_size_limit(), gc.isenabled()) == (before, True)


def test_every_public_name_exists():
    assert all(callable(getattr(linreg_pure, name)) for name in linreg_pure.__all__)
