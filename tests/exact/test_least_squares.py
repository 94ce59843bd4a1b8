"""What algebra says about least squares, checked through the Python names."""

import math
from fractions import Fraction

from helpers import cramer, dot
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure import LinearRegression, fit_line, invert, r_squared, rmse
from linreg_pure.textbook import gauss_jordan, matrix, metrics, simple

numbers = st.integers(-9999, 9999).map(lambda value: Fraction(value, 100))


@st.composite
def problems(draw, most_columns=3):
    p = draw(st.integers(1, most_columns))
    rows = draw(
        st.lists(st.lists(numbers, min_size=p + 1, max_size=p + 1), min_size=p + 2, max_size=12, unique_by=tuple)
    )
    X, y = [row[:-1] for row in rows], [row[-1] for row in rows]
    w = cramer(X, y)
    assume(w and len(set(y)) > 1)
    return X, y, w


def weights(X, y, **more):
    model = LinearRegression().fit(X, y, **more)
    return [model.intercept_, *model.coef_]


@given(problems())
def test_weights_are_the_exact_solution_rounded_once(problem):
    X, y, w = problem
    assert weights(X, y) == list(map(float, w))
    assert weights([list(map(float, row)) for row in X], map(float, y)) == list(map(float, w))


@given(problems())
def test_residuals_sum_to_zero_and_are_orthogonal_to_every_column(problem):
    X, y, _ = problem
    residuals = [a - b for a, b in zip(y, LinearRegression().fit(X, y).predict(X))]
    for column in [[1] * len(y), *zip(*X)]:
        assert dot(column, residuals) == approx(0, abs=1e-9)


@given(problems(), st.integers(0, 3), st.sampled_from([-1e-4, 1e-4]))
def test_no_nudge_lowers_the_error(problem, j, nudge):
    X, y, _ = problem
    best = list(map(Fraction, weights(X, y)))
    nudged = [value + Fraction(nudge) * (i == j % len(best)) for i, value in enumerate(best)]
    errors = [metrics.squared_error(y, [dot([1, *row], w) for row in X]) for w in (best, nudged)]
    assert errors[0] < errors[1]


@given(problems(), st.lists(st.integers(-50, 50), min_size=4, max_size=4))
def test_planted_weights_come_back_exactly(problem, planted):
    X, _, w = problem
    assert weights(X, [dot([1, *row], planted) for row in X]) == planted[: len(w)]


@given(problems(), st.randoms(use_true_random=False))
def test_shifting_scaling_and_reordering(problem, random):
    X, y, w = problem
    assert weights([[x + 10**12 for x in row] for row in X], y)[1:] == list(map(float, w[1:]))
    assert weights([[x * 10**90 for x in row] for row in X], y)[1:] == [float(value / 10**90) for value in w[1:]]
    assert weights(X, [3 * value + 7 for value in y]) == [float(3 * w[0] + 7), *(float(3 * v) for v in w[1:])]
    order = random.sample(range(len(y)), len(y))
    assert weights([X[i][::-1] for i in order], [y[i] for i in order]) == list(map(float, [w[0], *w[:0:-1]]))


@given(problems(), st.lists(st.integers(1, 4), min_size=12, max_size=12))
def test_integer_weights_are_repeated_rows(problem, times):
    X, y, _ = problem
    rows = [i for i in range(len(y)) for _ in range(times[i])]
    expected = cramer([X[i] for i in rows], [y[i] for i in rows])
    assert weights(X, y, sample_weight=times[: len(y)]) == list(map(float, expected))


@given(problems(most_columns=1))
def test_the_loops_agree_with_the_normal_equation(problem):
    X, y, (c, m) = problem
    x = [row[0] for row in X]
    line, x_bar, y_bar = fit_line(x, y), sum(x) / len(x), sum(y) / len(y)
    assert (line.slope, line.intercept) == (float(m), float(c))
    assert line.predict(x_bar) == float(y_bar)

    dx, dy = [v - x_bar for v in x], [v - y_bar for v in y]
    assert line.r2 == float(dot(dx, dy) ** 2 / (dot(dx, dx) * dot(dy, dy)))  # R^2 = r^2
    fitted = [m * v + c for v in x]
    sse = metrics.squared_error(y, fitted)
    assert simple.explained_variation(m, dot(dx, dy)) + sse == dot(dy, dy)  # SST = SSR + SSE
    assert r_squared(y, fitted) == line.r2
    assert rmse(y, fitted) == approx(math.sqrt(sse / len(y)), rel=1e-15)


@given(problems())
def test_a_matrix_times_its_inverse_is_the_identity(problem):
    columns = matrix.transpose(problem[0])
    A = [matrix.times(columns, column) for column in columns]
    assert [matrix.times(A, column) for column in zip(*gauss_jordan.invert(A))] == matrix.identity(len(A))


def test_the_hilbert_matrix_has_its_known_inverse():
    n, comb = 12, math.comb
    known = [
        [
            (-1) ** (i + j) * (i + j + 1) * comb(n + i, n - j - 1) * comb(n + j, n - i - 1) * comb(i + j, i) ** 2
            for j in range(n)
        ]
        for i in range(n)
    ]
    assert invert([[Fraction(1, i + j + 1) for j in range(n)] for i in range(n)]) == [
        list(map(float, r)) for r in known
    ]


def test_long_columns_of_any_floats_keep_their_digits():
    x = [math.sin(i) * 10 ** (i % 5) for i in range(2500)]
    y = [round(3 * value + math.cos(i), 2) for i, value in enumerate(x)]
    expected = cramer([[Fraction(value)] for value in x], [Fraction(repr(value)) for value in y])
    assert weights([[value] for value in x], y) == list(map(float, expected))
