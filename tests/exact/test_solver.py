"""The quick forms of the sums and of the elimination, held equal to the plain ones; and hard problems."""

import random
from fractions import Fraction

import pytest
from helpers import csv_text, dot, estimates, exact_sse, figures, noisy_rows
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import LinearRegression
from linreg_pure.exact import fit as fitting
from linreg_pure.exact.design import NO_COLUMN, Block, Design, Origin, block_of, block_of_ones
from linreg_pure.exact.scaled import Scaled
from linreg_pure.exact.sums import Sample, Y
from linreg_pure.textbook import cleaning, gauss_jordan, matrix, normal_equation


def random_sample(seed, n, sizes, weighted=False, largest=10**6):
    """Return a sample, and the same X as plain columns. A size of 0 is a number, and any other is a category."""
    rng = random.Random(seed)

    def numbers(low=-largest):
        return Scaled([rng.randint(low, largest) for _ in range(n)], Fraction(1, rng.choice([1, 7, 1000])))

    blocks, columns = [block_of_ones(n)], [[1] * n]
    for k, size in enumerate(sizes):
        factor = numbers() if not size or rng.random() < 0.3 else Scaled([1] * n, Fraction(1))
        values = [factor.at(i) for i in range(n)]
        if size:
            codes = [rng.randrange(NO_COLUMN, size) for _ in range(n)]
            blocks.append(Block([f"g{k}={j}" for j in range(size)], Origin(f"g{k}", dummy=True), *factor, codes))
            columns += [[a * b for a, b in zip(dummy, values)] for dummy in cleaning.one_hot(codes, range(size))]
        else:
            blocks.append(block_of(f"x{k}", factor))
            columns.append(values)
    return Sample(Design(blocks), numbers(), numbers(1) if weighted else None), columns


def entries(symmetric):
    return [[symmetric.entry(a, b) for b in symmetric.names] for a in symmetric.names]


@given(
    st.integers(),
    st.lists(st.sampled_from([0, 0, 0, 1, 3]), max_size=6),
    st.booleans(),
    st.sampled_from([1, 255, 2**31, 2**63 - 1, 10**40]),
)
def test_packed_sums_are_the_plain_cross_products(seed, sizes, weighted, largest):
    check_sums(*random_sample(seed, 7, sizes, weighted, largest))


@pytest.mark.parametrize("weighted", [False, True])
def test_tallies_of_large_categories_are_the_plain_cross_products(weighted):
    check_sums(*random_sample(3, 9, [0, 41, 2, 42], weighted))


def check_sums(sample, columns):
    columns = [*columns, list(map(sample.y.at, range(sample.X.n)))]
    w = list(map(sample.row_weights.at, range(sample.X.n))) if sample.row_weights else [1] * sample.X.n
    plain = [normal_equation.cross_products(columns, [a * b for a, b in zip(w, column)]) for column in columns]
    assert (
        entries(sample.sums().matrix)
        == plain
        == entries(sample.sums([0, 2]).plus(sample.sums([1, *range(3, sample.X.n)])).matrix)
    )


def test_lanes_hold_the_largest_totals():
    for value in (127, 128, -128, 255, 2**15 - 1, -(2**31), 2**62):
        column = Scaled([value] * 2047, Fraction(1))
        sums = Sample(Design([block_of_ones(2047), block_of("a", column), block_of("b", column)]), column).sums()
        assert sums.matrix.entry("a", "b") == sums.matrix.entry("a", Y) == 2047 * value * value


@given(st.integers(), st.lists(st.sampled_from([0, 0, 2]), min_size=1, max_size=3))
def test_products_with_blocks_are_those_of_the_plain_matrix(seed, sizes):
    sample, columns = random_sample(seed, 40, sizes)
    fit = fitting.solve(sample.sums(), intercept=True)
    inverse = gauss_jordan.invert([normal_equation.cross_products(columns, column) for column in columns])
    assert [list(map(float, row)) for row in entries(fit.inverse)] == [
        pytest.approx(list(map(float, row)), rel=1e-15, abs=1e-40) for row in inverse
    ]
    assert list(map(sample.X.predict(fit.weights).at, range(40))) == normal_equation.predict(
        columns, list(fit.weights.values())
    )
    leverages = [float(dot(row, matrix.times(inverse, row))) for row in zip(*columns)]
    assert sample.X.quadratic(fit.inverse).floats() == pytest.approx(leverages, rel=1e-15)


def test_a_cut_of_the_sums_is_the_smaller_models_own():
    sample, columns = random_sample(1, 20, [0, 2, 0])
    cut = fitting.solve(sample.sums().cut(["x2", "g1=0"]), intercept=True)
    expected = normal_equation.least_squares([columns[0], columns[4], columns[2]], list(map(sample.y.at, range(20))))
    assert list(map(float, cut.weights.values())) == list(map(float, expected))


def test_a_wide_model_has_every_digit_and_its_true_zeros():
    rng = random.Random(1)
    X, w = [[rng.randrange(1990, 2020) for _ in range(60)] for _ in range(90)], [Fraction(j % 5, 7) for j in range(60)]
    rows = [[*row, 7 * dot(row, w)] for row in X]
    result = figures(csv_text(",".join(f"x{j}" for j in range(60)) + ",y", rows), split="80/10/10")
    expected = [0, *(7 * value for value in w)]
    assert [term["estimate"] for term in result["coefficients"].values()] == expected
    assert (list(result["holdout"]["coefficients"].values()), result["fit"]["rmse"]) == (expected, 0)


@pytest.mark.parametrize(
    "formula", ["y ~ x + g", "y ~ fixed + x + half + g", "y ~ g + fixed + x", "y ~ fixed + g - 1", "y ~ x + near + g"]
)
def test_pivoting_on_dummies_first_changes_nothing(monkeypatch, formula):
    rng = random.Random(2)
    rows = [
        (f"p{i // 3:02}", i // 3 % 7, i < 60, x := rng.randrange(99), x + rng.random() / 1e8, rng.randrange(999))
        for i in range(180)
    ]
    text = csv_text("g,fixed,half,x,near,y", rows)
    quick = figures(text, formula=formula)
    monkeypatch.setattr(fitting, "_solve_dummies_first", lambda *_: None)
    assert quick == figures(text, formula=formula) and bool(quick["aliased"]) == (formula != "y ~ x + g")


@pytest.mark.parametrize("weights", [[1] * 6, [Fraction(1, 10**k) for k in range(6)]], ids=["Wampler1", "Wampler2"])
def test_nists_wampler_sets(weights):
    """NIST defines each as a polynomial at x = 0 to 20, and certifies its coefficients, with errors of 0."""
    rows = [(x, f"{float(dot(weights, [x**k for k in range(6)])):.5f}") for x in range(21)]
    found = figures(csv_text("x,y", rows), degree=5)["coefficients"].values()
    assert [(term["estimate"], term["std_error"]) for term in found] == [(float(w), 0) for w in weights]


@pytest.mark.parametrize("degree, start", [(10, 5), (20, 10**4)])
def test_an_ill_conditioned_polynomial_equals_fractions(degree, start):
    rows = [(start + Fraction(i, 8), y) for i, (*_, y) in enumerate(noisy_rows(24))]
    columns, y = [[x**k for x, _ in rows] for k in range(degree + 1)], [y for _, y in rows]
    result = figures(csv_text("x,y", [(float(x), y) for x, y in rows]), degree=degree)
    found = list(result["coefficients"].values())
    assert [term["estimate"] for term in found] == list(map(float, normal_equation.least_squares(columns, y)))
    variance = exact_sse(columns, y)[0] / (23 - degree) / exact_sse(columns[:-1], columns[-1])[0]
    assert found[-1]["std_error"] ** 2 == pytest.approx(float(variance), rel=1e-15)


def test_digits_lost_a_little_at_every_step_are_made_up():
    """No pivot of this triangular X is small, but its inverse grows tenfold with each column."""
    X = [[1 if i == j else -9 * (j > i) for j in range(40)] for i in range(40)]
    y = [i % 3 for i in range(40)]
    expected = matrix.times(gauss_jordan.invert(X), y)
    assert LinearRegression(fit_intercept=False).fit(X, y).coef_ == list(map(float, expected))


def test_a_power_is_aliased_only_if_nothing_is_left_of_it():
    two_values = csv_text("x,y", [(f"{1 + i % 2}.{'123456789' * 5}", i * i) for i in range(6)])
    assert figures(two_values, degree=2)["aliased"] == ["x^2"]
    nearly = two_values + f"1.{'123456789' * 5}{'0' * 40}1,3\n"
    assert list(estimates(nearly, degree=2)) == ["(intercept)", "x", "x^2"]


def test_a_wide_model_keeps_the_last_digits_of_a_huge_target():
    """Adding a multiple of one column to y changes that column's weight, and nothing else."""
    rng = random.Random(3)
    X, y = [[rng.randrange(99) for _ in range(55)] for _ in range(70)], [rng.randrange(99) for _ in range(70)]
    huge = LinearRegression().fit(X, [value + 10**60 * row[0] for row, value in zip(X, y)])
    assert huge.coef_[1:] == LinearRegression().fit(X, y).coef_[1:]


def test_a_dummy_that_two_earlier_columns_explain_together_is_aliased():
    """(a - b) / 10^6 is the last dummy to 1e-11, although a and b are each far from the dummies."""
    rng = random.Random(4)
    rows = [
        (f"p{i // 3:02}", u + 10**6 * (i >= 177), u + rng.random() / 1e5, i % 7)
        for i in range(180)
        for u in [rng.random()]
    ]
    assert figures(csv_text("g,a,b,y", rows), formula="y ~ a + b + g")["aliased"] == ["g=p59"]
