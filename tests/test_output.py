"""The report, the plots and the working."""

import math
import re
from fractions import Fraction

import pytest
from helpers import DATA, cramer, csv_text, run
from hypothesis import given
from hypothesis import strategies as st

from linreg_pure import analyze, scatter
from linreg_pure.output.axis import axis_for
from linreg_pure.output.text import width

finite = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize("name", ["five_points", "salary", "flats", "penguins"])
@pytest.mark.parametrize("options", [{}, {"degree": 2, "no_intercept": True, "robust": True}])
def test_reports_are_ascii_in_80_columns(name, options):
    text = str(analyze(DATA / f"{name}.csv", explain=True, diagnostics=True, **options))
    assert text.isascii() and max(map(len, text.splitlines())) <= 80


def test_long_wide_and_hostile_names_break_nothing():
    rows = [(i * i, ["\x1b[31mred", "\u9752" * 60][i % 2], i * 10**40 + i % 5) for i in range(20)]
    text = str(run(csv_text(f"{'long name ' * 12},\u8272,\x07y", rows), explain=True, diagnostics=True))
    assert text.replace("\n", "").isprintable() and max(map(width, text.splitlines())) <= 80


@given(finite, finite, st.sampled_from([(64, 10), (14, 2), (17, 2)]))
def test_ticks_are_distinct_and_true_to_their_place(a, b, size):
    low, high = sorted(map(Fraction, (a, b)))
    axis = axis_for(low, high, *size)
    labels, name = axis.labels("v")
    offset = -Fraction(name[2:].replace(" ", "") or 0)
    assert len(labels) >= 2 and axis.length <= size[0]
    assert all(Fraction(label) + offset == axis.value(cell) for cell, label in labels.items())
    assert axis.value(0) - axis.size / 2 <= low <= high < axis.value(axis.length) - axis.size / 2


@given(st.lists(st.tuples(finite, finite), min_size=1, max_size=5))
def test_any_points_can_be_drawn(points):
    lines = scatter(*zip(*points)).splitlines()
    assert max(map(len, lines)) <= 80 and re.search("[|+].*[oO8@]", "\n".join(lines))


def test_a_point_stands_at_its_ticks_and_crowds_look_denser():
    lines = scatter([0, 4, *[2] * 50], [0, 40, *[20] * 50]).splitlines()
    row = next(line for line in lines if line.lstrip().startswith("20 +"))
    assert lines[-3][row.index("@")] == "2"


def value(text):
    """Do what a student with a calculator does."""
    python = re.sub(r"\d+(\.\d+)?(e[-+]?\d+)?", lambda m: f"F('{m[0]}')", text).replace("^", "**")
    return eval(python, {"F": Fraction, "sqrt": math.sqrt})


TABLE = "a,b,w,y\n1,2,1,4\n2,1,2,5\n3,5,1,11\n4,3,3,9\n5,4,1,14\n"


@pytest.mark.parametrize(
    "options",
    [{"features": "a", "predict": 7}, {"features": "a,b"}, {"weights": "w"}, {"features": "a,b", "no_intercept": True}],
)
def test_every_printed_sum_can_be_redone(options):
    text = re.sub(r"\n +([=(\d])", r" \1", run(TABLE, **options).explain())
    checked = 0
    for line in text.splitlines():
        stages = [s for s in line.split(" = ")[1:] if re.fullmatch(r"([-+*/^(). \d]|sqrt)+", s)]
        for left, right in zip(stages, stages[1:]):
            assert value(left) == pytest.approx(value(right), rel=1e-5), line
            checked += 1
    assert checked >= 6


def test_the_named_row_operations_lead_to_the_weights():
    text = run(TABLE, features="a,b").explain()
    data = [list(map(int, line.split(","))) for line in TABLE.split()[1:]]
    X = [[1, a, b] for a, b, _, _ in data]
    rows = [[sum(x[i] * x[j] for x in X) for j in range(3)] + [int(i == j) for j in range(3)] for i in range(3)]
    for block in text.split("Pivot ")[1:]:
        for i, sign, factor, k in re.findall(r"R(\d) <- R\d ([-+/]) (\S+)(?: \* R(\d))?", block):
            i, factor = int(i) - 1, value(factor)
            if sign == "/":
                rows[i] = [entry / factor for entry in rows[i]]
            else:
                rows[i] = [a + int(sign + "1") * factor * b for a, b in zip(rows[i], rows[int(k) - 1])]
        printed = [line.replace("|", "").split()[1:] for line in block.splitlines() if "|" in line]
        assert [list(map(Fraction, row)) for row in printed] == rows
    w = cramer([x[1:] for x in X], [row[-1] for row in data])
    assert [Fraction(weight) for weight in re.findall(r"w\d +(\S+)\n", text)] == w
