"""The cleaning steps, by their identities; and the product's hold-out check, against the whole recipe."""

import math
from fractions import Fraction
from random import Random

from helpers import cramer, csv_text, dot, figures
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from linreg_pure.textbook import cleaning, normal_equation, simple
from linreg_pure.textbook.recipe import recipe

SHARES = st.sampled_from([(60, 20, 20), (80, 0, 20), (1, 98, 1), (64, 29, 7)])


@given(st.lists(st.one_of(st.none(), st.integers(-9, 9))))
def test_filling_keeps_the_mean_and_leaves_no_gap(column):
    known = [value for value in column if value is not None]
    assume(known)
    filled = cleaning.fill_gaps(column, simple.mean(known))
    assert simple.mean(filled) == Fraction(sum(known), len(known))
    assert [new for new, old in zip(filled, column) if old is not None] == known
    assert (cleaning.count_gaps(column), cleaning.count_gaps(filled)) == (len(column) - len(known), 0)


@given(st.lists(st.lists(st.sampled_from([0, 1, None]), min_size=2, max_size=2)))
def test_removing_duplicates_keeps_the_first_of_each_in_order_and_is_idempotent(rows):
    unique = cleaning.remove_duplicates(rows)
    assert unique == [row for i, row in enumerate(rows) if row not in rows[:i]] == cleaning.remove_duplicates(unique)


@given(st.lists(st.sampled_from("abc")))
def test_dummies_add_up_to_one_but_for_the_reference(labels):
    assert list(map(sum, zip(*cleaning.one_hot(labels, "bc")))) == [label != "a" for label in labels]


@given(st.integers(1, 300), SHARES, st.integers())
def test_the_parts_are_disjoint_complete_and_of_the_stated_sizes(n, shares, seed):
    kept = n * (shares[0] + shares[1]) // 100
    in_order, shuffled = cleaning.split(range(n), shares), cleaning.split(range(n), shares, Random(seed).random)
    assert sum(in_order, []) == sorted(sum(shuffled, [])) == list(range(n))
    for _, validation, test in (in_order, shuffled):
        assert (len(validation), len(test)) == (kept * shares[1] // (shares[0] + shares[1]), n - kept)


def test_every_row_is_as_likely_as_any_other_to_be_in_each_part():
    random = Random(0).random
    splits = [cleaning.split(range(5), (60, 20, 20), random) for _ in range(4000)]
    for row in range(5):
        assert [sum(row in parts[k] for parts in splits) / 4000 for k in range(3)] == approx([0.6, 0.2, 0.2], abs=0.025)


def test_least_squares_is_cramers_rule():
    X, y = [[1, 0], [2, 1], [3, 0], [4, 3]], [3, 8, 7, 14]
    assert normal_equation.least_squares([normal_equation.ones(4), *zip(*X)], y) == cramer(X, y)


def test_the_recipe_scores_each_part_with_the_training_rows_line_and_mean():
    rows = [[None if i in (1, 6, 9) else i, i * i] for i in range(10)]
    parts = cleaning.split(rows, (60, 20, 20), Random(0).random)
    known = [x for x, _ in parts[0] if x is not None]
    parts = [[(Fraction(sum(known), len(known)) if x is None else x, y) for x, y in part] for part in parts]
    w = cramer([[x] for x, _ in parts[0]], [y for _, y in parts[0]])
    errors = [math.sqrt(sum((y - dot([1, x], w)) ** 2 for x, y in part) / len(part)) for part in parts]
    found_w, found_errors = recipe([*rows, rows[0], [3, None]])
    assert (found_w, list(map(float, found_errors))) == (w, approx(errors))


@given(st.integers(), st.integers(40, 70), st.integers(0, 99), st.sampled_from([(60, 20, 20), (70, 10, 20)]))
def test_the_products_hold_out_check_is_the_recipe_exactly(data_seed, n, seed, shares):
    rng = Random(data_seed)

    def number(gaps):
        return None if rng.random() < gaps else Fraction(rng.randrange(-9999, 9999), 100)

    rows = [[number(0.1), "abc"[i % 3], number(0.2), number(0.03)] for i in range(n)]
    rows[5][1] = None
    rows.insert(20, rows[7])
    text = csv_text("a,g,b,y", [["" if c is None else c if isinstance(c, str) else float(c) for c in r] for r in rows])
    check = figures(text, seed=seed, split=shares, duplicates="drop")["holdout"]
    w, errors = recipe(rows, shares, seed)
    assert list(check["coefficients"].values()) == list(map(float, w))
    assert [check[part]["rmse"] for part in ("train", "validation", "test")] == list(map(float, errors))
