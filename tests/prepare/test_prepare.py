"""Choosing columns, formulas, expressions and encoding."""

import math

import pytest
from helpers import cramer, csv_text, estimates, figures, noisy_rows, noisy_table, run

from linreg_pure import RegressionError

TABLE = noisy_table()


def test_a_category_becomes_dummies_after_its_first_level():
    rows = noisy_rows()
    found = estimates(TABLE, features="a,g")
    assert list(found) == ["(intercept)", "a", "g=v", "g=w"]
    expected = cramer([[a, g == "v", g == "w"] for a, _, g, _, _ in rows], [row[-1] for row in rows])
    assert list(found.values()) == list(map(float, expected))


def test_two_categories_that_interact_give_each_cell_its_own_weight():
    bonus = {("v", "q"): 1, ("v", "r"): 2, ("v", "s"): 3, ("w", "q"): 4, ("w", "r"): 5, ("w", "s"): 6}
    rows = [(g, h, bonus.get((g, h), 0) + noise) for g in "uvw" for h in "pqrs" for noise in (-1, 1)]
    found = estimates(csv_text("g,h,y", rows), formula="y ~ g * h")
    assert {name: w for name, w in found.items() if w} == {f"g={g}:h={h}": w for (g, h), w in bonus.items()}


def test_a_product_is_exact_and_so_is_kept_however_close_it_comes():
    rows = [(10**12 + a, 10**12 + b, 3 * a * b) for a, b, *_ in noisy_rows()]
    assert estimates(csv_text("a,b,y", rows), formula="y ~ a * b")["a:b"] == 3


def test_a_negative_weight_and_a_single_cluster_are_refused():
    with pytest.raises(RegressionError, match="negative on line 3"):
        run("x,w,y\n1,2,3\n2,-1,5\n3,1,4\n4,1,9\n", weights="w")
    with pytest.raises(RegressionError, match="cluster"):
        run("x,k,y\n1,a,3\n2,a,5\n3,a,4\n4,a,9\n", cluster="k")


def test_an_id_that_repeats_is_neither_the_target_nor_a_slope():
    text = csv_text("x,score,patient_id", [(a, y, 7 + i % 4) for i, (a, *_, y) in enumerate(noisy_rows())])
    result = figures(text)
    assert (result["target"], list(result["coefficients"])) == ("score", ["(intercept)", "x"])
    assert "--categorical" in " ".join(result["notes"]) and len(estimates(text, categorical="patient_id")) == 5


@pytest.mark.parametrize(
    "text, options, cause",
    [
        ("zone,zone=b,y\na,5,3\nb,3,8\na,9,7\nb,1,20\na,4,22\n", {}, "both named 'zone=b'"),
        (csv_text("week,y", [(f"w{i}", i * i) for i in range(20)]), {"features": "week"}, "nearly every row"),
        ("x,y\n1,2\n0,4\n3,3\n4,6\n", {"formula": "y ~ I(1/x)"}, 'line 3.*--where "x != 0"'),
        ("x,y\n1,2\n2,0\n3,3\n4,6\n", {"formula": "log(y) ~ x"}, 'line 3.*--where "y > 0"'),
        ("x,y\n1,2\n-1,4\n3,3\n4,6\n", {"formula": "y ~ I(log(x) / 2)"}, "line 3.*with --where\\.$"),
        ("x,y\n1,2\n-1,4\n3,3\n3,6\n1,1\n", {"formula": "y ~ C(log(x))"}, "line 3"),
        ("x,y\n1,2\n0,4\n3,3\n4,6\n", {"weights": "1/x^2"}, "line 3.*--where"),
    ],
)
def test_a_model_that_would_mislead_is_refused(text, options, cause):
    with pytest.raises(RegressionError, match=cause):
        run(text, **options)


@pytest.mark.parametrize(
    "term, name, value",
    [
        ("I(a + 2 * b)", "a+2*b", lambda a, b: a + 2 * b),
        ("I((a - 3) ** 2 / 7)", "(a-3)^2/7", lambda a, b: (a - 3) ** 2 / 7),
        ("I(-a^2 - -b)", "-a^2--b", lambda a, b: b - a * a),
        ("I(a - b - 1)", "a-b-1", lambda a, b: a - b - 1),
        ("I(a / b * a)", "a/b*a", lambda a, b: a / b * a),
        ("I(a^-1)", "a^-1", lambda a, b: 1 / a),
        ("I(a^0.5)", "a^0.5", lambda a, b: math.sqrt(a)),
        ("log(a + 1)", "log(a+1)", lambda a, b: math.log(a + 1)),
        ("log10(A)", "log10(a)", lambda a, b: math.log10(a)),
        ("log2(abs(a - 1e3))", "log2(abs(a-1e3))", lambda a, b: math.log2(1000 - a)),
        ("exp(-a / 500)", "exp(-a/500)", lambda a, b: math.exp(-a / 500)),
        ("I(a > b)", "a>b=TRUE", lambda a, b: int(a > b)),
    ],
)
def test_an_expression_is_the_column_that_it_spells(term, name, value):
    expected = estimates(csv_text("v,y", [(repr(value(a, b)), y) for a, b, *_, y in noisy_rows()]))
    assert estimates(TABLE, formula=f"y ~ {term}")[name] == pytest.approx(expected["v"], rel=1e-12)


def test_sums_and_products_of_columns_lose_no_digit():
    rows = [(10**17 + a, y) for a, *_, y in noisy_rows()]
    expected = cramer([[(x + 1) ** 2 - x * x] for x, _ in rows], [y for _, y in rows])
    assert list(estimates(csv_text("x,y", rows), formula="y ~ I((x + 1)^2 - x * x)").values()) == list(
        map(float, expected)
    )


@pytest.mark.parametrize(
    "condition, test",
    [
        ("a >= 500 & g == 'v'", lambda a, b, g: a >= 500 and g == "v"),
        ('g != "U" or a < b', lambda a, b, g: g != "u" or a < b),
        ("!(a <= 300 || b > 800)", lambda a, b, g: a > 300 and b <= 800),
        ("a > 200 | b > 200 & g = 'w'", lambda a, b, g: a > 200 or (b > 200 and g == "w")),
    ],
)
def test_where_is_the_file_without_the_other_rows(condition, test):
    kept = noisy_table([row for row in noisy_rows() if test(*row[:3])])
    assert estimates(TABLE, where=condition, features="a") == estimates(kept, features="a")


@pytest.mark.parametrize(
    "condition, lines",
    [
        ("z > 0", [2, 4, 5]),
        ("!(z > 4)", [2, 4]),
        ("z > 0 | x < 3", [2, 3, 4, 5]),
        ("!is.na(z)", [2, 4, 5]),
        ("!(z > 0 & x > 3)", [2, 3, 4]),
    ],
)
def test_a_gap_leaves_a_condition_unknown_unless_the_rest_settles_it(condition, lines):
    result = run("x,z,y\n1,1,2\n2,,4\n3,2,3\n4,5,6\n", formula="y ~ x", where=condition)
    assert [row["line"] for row in result.residuals()] == lines


def test_the_parts_of_a_date():
    text = csv_text("d,y", [(f"202{k // 12}-{k % 12 + 1:02}-01", 100 * (k // 12) + k % 12) for k in range(24)])
    found = estimates(text, formula="y ~ year(d) + month(d)")
    assert list(found.items())[1:4] == [("year(d)", 100), ("month(d)=Feb", 1), ("month(d)=Mar", 2)]
    week = csv_text("d,y", [(f"2024-01-{day:02}", (day - 1) % 7) for day in range(1, 15)])  # the 1st was a Monday
    assert list(estimates(week, formula="y ~ weekday(d)").items())[1::5] == [
        ("weekday(d)=Tue", 1),
        ("weekday(d)=Sun", 6),
    ]
    assert figures(text, where="d >= '2021-03-01' & month(d) != 'Dec'")["rows"]["used"] == 9


def test_a_date_with_a_zone_keeps_the_month_that_it_shows():
    text = csv_text("d,y", [(f"2021-0{month}-01T00:0{k}+01:00", 10 * month + k) for month in (1, 2) for k in (0, 2)])
    assert estimates(text, formula="y ~ month(d)") == {"(intercept)": 11, "month(d)=Feb": 10}
    assert estimates(text, formula="y ~ 1", where="d >= '2021-02-01'") == {"(intercept)": 21}


def test_weights_by_expression_are_those_of_a_column():
    rows = [(a, b * b, b, y) for a, b, *_, y in noisy_rows()]
    text = csv_text("a,w,b,y", rows)
    assert (
        figures(text, weights="b^2", ignore="w")["coefficients"]
        == figures(text, weights="w", ignore="b")["coefficients"]
    )


@pytest.mark.parametrize("wobble, aliased", [(1e-7, []), (1e-9, ["b"])])
def test_a_column_is_aliased_within_a_hundred_millionth_of_its_spread(wobble, aliased):
    rows = [(a, f"{a + wobble * b:.12f}", y) for a, b, *_, y in noisy_rows()]
    assert figures(csv_text("a,b,y", rows))["aliased"] == aliased


def test_a_unit_conversion_is_aliased_but_close_timestamps_are_not():
    rows = [(a, f"{a / 2.54:.10g}", 17 * 10**17 + b, y) for a, b, *_, y in noisy_rows()]
    assert figures(csv_text("cm,inches,ns,y", rows))["aliased"] == ["inches"]


def test_a_planted_polynomial_of_degree_twelve_comes_back_exactly():
    rows = [(x, sum((k + 1) * x**k for k in range(13))) for x in range(1000, 1030)]
    result = figures(csv_text("x,y", rows), degree=12)
    assert [term["estimate"] for term in result["coefficients"].values()] == list(range(1, 14))
    assert (result["fit"]["rmse"], result["fit"]["f"]) == (0, None)


def test_suspicious_data_gets_a_note_and_clean_data_none():
    assert figures(TABLE, target="y")["notes"] == []
    rows = [
        (i + 1, -999 if i % 10 == 0 else a, b, a + b if i % 10 else b - 999)
        for i, (a, b, *_) in enumerate(noisy_rows())
    ]
    notes = " ".join(figures(csv_text("day,a,b,y", rows))["notes"])
    assert "--not-na -999" in notes and "computed from: a, b." in notes and "counts the rows: day" in notes


@pytest.mark.parametrize(
    "formula, terms",
    [  # as R's lm names and orders them
        ("y ~ a * g", "(intercept) a g=v g=w a:g=v a:g=w"),
        ("y ~ g:a", "(intercept) g=u:a g=v:a g=w:a"),
        ("y ~ g + h - 1", "g=u g=v g=w h=q"),
        ("y ~ g * h", "(intercept) g=v g=w h=q g=v:h=q g=w:h=q"),
        ("y ~ a:b + sqrt(b) + 0", "sqrt(b) a:b"),
        ("y ~ (a + b):h + h", "(intercept) h=q a:h=p a:h=q b:h=p b:h=q"),
        ('log(`y`) ~ . - g - h + I(a^2) + C(g, "W")', "(intercept) a b a^2 g=u g=v"),
        ("y ~ 1", "(intercept)"),
        ("y ~ a:I(b > 500)", "(intercept) a:b>500=FALSE a:b>500=TRUE"),
        ("y ~ (poly(a, 2) + b)^2", "(intercept) a a^2 b a:b a^2:b"),
        ("y ~ poly(a, 2):poly(b, 2)", "(intercept) a:b a^2:b a:b^2 a^2:b^2"),
        ("y ~ a - (1)", "a"),
        ("y ~ a - (0)", "(intercept) a"),
        ("y ~ poly(a, 2, raw = TRUE) + as.factor(h)", "(intercept) a a^2 h=q"),
        ("y ~ (a + b + h + log(a))**2", "(intercept) a b h=q log(a) a:b a:h=q a:log(a) b:h=q b:log(a) h=q:log(a)"),
    ],
)
def test_a_formula_expands_as_in_r(formula, terms):
    assert " ".join(estimates(TABLE, formula=formula)) == terms


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"formula": "y ~ a +"}, "character 8"),
        ({"formula": "y ~ a^2"}, r"I\(x\^2\)"),
        ({"formula": "y ~ __import__('os')"}, "is not supported"),
        ({"formula": "y ~ " + "(" * 999}, "too deeply"),
        ({"formula": "y ~ log(g)"}, "needs numbers"),
        ({"formula": "y ~ I(a^21)"}, "1 to 20"),
        ({"formula": "y ~ " + "*".join(f"I(a^{k})" for k in range(1, 21))}, "limit is 1,000"),
        ({"formula": "y ~ C(g, 'x')"}, "no level 'x'"),
        ({"formula": "y ~ C(a) + a:b"}, "one way throughout"),
        ({"formula": "y ~ I((a^5)^5)"}, "1 to 20"),
        ({"formula": "y ~ I(" + "a + " * 200 + "a)"}, "too deeply"),
        ({"formula": "y ~ " + "log(" * 999}, "too deeply"),
        ({"formula": "y ~ np.log(a)"}, r"Write log\(x\)"),
        ({"formula": "y ~ g / a"}, r"Write a \+ a:b"),
        ({"formula": "y ~ a + (1 | g)"}, "Random effects"),
        ({"formula": "y ~ month(a)"}, "dates"),
        ({"where": "print(a) > 1"}, "'print' is not supported"),
        ({"where": "g == u"}, "quotes"),
        ({"where": "g == 'x'"}, "no level 'x'"),
        ({"where": "a"}, "needs a condition"),
        ({"where": "a > 1e9"}, "No row meets"),
        ({"level": 0.95}, "percentage"),
        ({"lines": "9-3"}, "first and the last"),
        ({"cluster": "g", "robust": True}, "robust already"),
        ({"target": "g"}, "must hold numbers"),
        ({"target": "y", "features": "a,y"}, "is in the target"),
        ({"ignore": "a,b,g,h"}, "No usable column"),
        ({"degree": 20}, "Too few rows"),
        ({"split": "50/20/20"}, "adding up to 100"),
    ],
)
def test_a_bad_request_names_its_cause(options, cause):
    with pytest.raises(RegressionError, match=cause):
        run(TABLE, **options)
