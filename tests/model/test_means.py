"""--means. The figures are from R 4.2: ptukey, and emmeans with sandwich's covariances."""

import math

import pytest
from helpers import DATA, csv_text, figures, noisy_table, run
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import RegressionError, analyze
from linreg_pure.stats.tails import range_critical, range_tail, t_tail

GROUPS = csv_text("g,y", [("a", 1), ("a", 2), ("a", 3), ("b", 2), ("b", 4), ("c", 8), ("c", 9), ("c", 13)])


@pytest.mark.parametrize(
    "q, k, df, tail",
    [
        (3.5, 3, 27, 0.0504906806003),
        (1, 5, 2, 0.937497664475),
        (6, 20, 10, 0.0774483607673),
        (5, 100, 500, 0.482935439842),
        (7.5, 4, 8, 0.00321373136819),
        (0.4, 3, 60, 0.956890565353),
        (4, 10, 20000, 0.126925799829),
    ],
)
def test_the_studentized_range_is_rs(q, k, df, tail):
    assert (range_tail(q, k, df), range_critical(tail, k, df)) == pytest.approx((tail, q), rel=5e-7)


@given(st.floats(1e-6, 30), st.integers(1, 10**6))
def test_the_range_of_two_means_is_a_t_test_however_small_its_tail(t, df):
    assert range_tail(t * math.sqrt(2), 2, df) == pytest.approx(t_tail(t, df), rel=1e-7, abs=0)


@pytest.mark.parametrize(
    "options, mean, pair",
    [
        ({"level": 90}, (8.284087534, 0.008823901882, 8.269532017), (-0.08816666915, -0.1141275249)),
        ({"robust": True}, (8.284087534, 0.008828493473, 8.266719326), (-0.08816666915, -0.1190243163)),
        ({"cluster": "year"}, (8.284087534, 0.01223865938, 8.231428833), (-0.08816666915, -0.2268572789)),
        ({"weights": "bill_depth_mm"}, (8.284528820, 0.008698211844, 8.267416914), (-0.08596470962, -0.1152782256)),
    ],
)
def test_means_are_emmeans(options, mean, pair):
    formula = "log(body_mass_g) ~ island * sex + log(flipper_length_mm) + I(bill_length_mm^2)"
    found = analyze(DATA / "penguins.csv", formula=formula, means="island", **options).to_dict()["means"]["island"]
    level, difference = found["levels"]["Dream"], found["pairs"]["Dream - Biscoe"]
    assert [level["mean"], level["std_error"], level["low"]] == pytest.approx(mean, rel=1e-8)
    assert [difference["difference"], difference["low"]] == pytest.approx(pair, rel=1e-7)
    assert (level["original"]["low"], difference["ratio"]["low"]) == pytest.approx(
        (math.exp(mean[2]), math.exp(pair[1]))
    )


@pytest.mark.parametrize("options", [{}, {"no_intercept": True}, {"formula": "y ~ C(g, 'c')"}])
def test_alone_they_are_the_groups_own_means_however_the_levels_are_coded(options):
    levels = figures(GROUPS, means="g", **options)["means"]["g"]["levels"]
    assert {name: level["mean"] for name, level in levels.items()} == {"a": 2, "b": 3, "c": 10}
    assert levels["b"]["std_error"] == pytest.approx(math.sqrt(18 / 5 / 2))


def test_a_sentence_says_which_pairs_differ():
    assert "2 pairs clearly differ: c is above a and c is above b." in " ".join(str(run(GROUPS, means="g")).split())
    assert "no pair clearly differs" in " ".join(str(run(noisy_table(), means=["g", "h"])).split())


def test_an_empty_cell_leaves_only_its_own_level_undetermined():
    cells = {"ap": 1, "aq": 3, "bp": 4, "bq": 10, "cp": 7}
    text = csv_text("g,h,y", [(*cell, y + noise) for cell, y in cells.items() for noise in (-1, 1)])
    found = figures(text, formula="y ~ g * h", means="g")["means"]["g"]
    assert [level["mean"] for level in found["levels"].values()] == [2, 7, None] and "no rows" in found["reason"]
    assert [pair["difference"] for pair in found["pairs"].values()] == [5, None, None]
    assert found["pairs"]["b - a"]["p"] == pytest.approx(t_tail(5, 5))


def test_filled_values_and_cancelled_residuals_give_no_interval():
    filled = figures("g,x,y\na,1,2\na,,3\na,2,7\nb,4,1\nb,6,5\nb,3,4\n", missing="mean", means="g")
    same = "".join(f"{line},{line[0]}2\n" for line in GROUPS.splitlines())
    for found in (filled, figures(same, formula="y ~ g", cluster="g2", means="g")):
        assert found["means"]["g"]["levels"]["a"]["low"] is found["means"]["g"]["pairs"]["b - a"]["p"] is None


def test_the_advice_for_a_number_works():
    text = csv_text("y,dose", [(i * i % 7, i % 3) for i in range(9)])
    with pytest.raises(RegressionError, match="--categorical dose"):
        run(text, means="dose")
    assert list(figures(text, means="dose", categorical="dose")["means"]["dose"]["levels"]) == ["0", "1", "2"]


def test_of_many_levels_the_clearest_pairs_are_printed_and_too_many_are_refused():
    def table(k):
        return csv_text("g,y", [(f"k{i % k}", i % k + i % 7) for i in range(3 * k)])

    result = run(table(20), means="g")
    assert len(result.to_dict()["means"]["g"]["pairs"]) == 190 and "clearest of 190" in str(result)
    with pytest.raises(RegressionError, match="100 levels"):
        run(table(101), means="g", categorical="g")


def test_the_table_has_the_digits_to_tell_the_means_apart():
    assert "1000000000002 " in str(run(csv_text("g,y", zip("aabb", [10**12 + y for y in (1, 3, 8, 9)])), means="g"))


def test_a_cluster_of_its_own_leaves_a_prediction_no_interval():
    [found] = figures(GROUPS, formula="y ~ g", cluster="g", predict="c")["predictions"]
    assert (found["value"], found["low"], found["mean_low"]) == (10, None, None)


def test_a_rare_group_is_in_the_picture_of_a_large_file():
    rows = [(i % 97, "rare" if i in (4001, 4002) else "usual", i % 89) for i in range(9000)]
    assert "o . rare" in str(run(csv_text("x,g,y", rows)))
