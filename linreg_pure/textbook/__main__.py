"""The program: load a file, follow the tutorials, and print each step."""

import csv
import io
import sys
from typing import Any

if not __package__:
    sys.exit("Run this folder as a module, from the folder above it: python -m textbook FILE")

from . import metrics, simple
from .cleaning import count_gaps
from .errors import RegressionError
from .matrix import Matrix, transpose
from .plot import scatter
from .recipe import filling_for, follow, is_categorical, levels_of
from .table import load_table, read_cell

USAGE = "usage: python -m linreg_pure.textbook FILE [X]    FILE is a tidy CSV, target last; X is a value to predict for"
MOST_PRODUCTS = 3_000_000  # in X^T X, which takes rows * columns^2 of them
MOST_COLUMNS = 40


def one_predictor(names: list[str], rows: Matrix, new_x: Any) -> None:
    points = [(x, y) for x, y in rows if x is not None and y is not None]
    if len({x for x, _ in points}) < 2:
        raise RegressionError("A line needs two different values of x.")
    xs, ys = transpose(points)
    print(f"x is {names[0]} and y is {names[1]}. {len(points)} of the {len(rows)} rows have both.")

    x_bar, y_bar, s1, s2, m, c = simple.fit(xs, ys)
    step("The means", {"x_bar": x_bar, "y_bar": y_bar})
    step("The sums of deviations", {"s1": s1, "s2": s2})
    step("The slope and the intercept", {"m": m, "c": c})

    y_hat = [simple.predict(m, c, x) for x in xs]
    sse, sst = metrics.squared_error(ys, y_hat), metrics.squared_error(ys, [y_bar] * len(ys))
    step("The score", {"SSE": sse, "SST": sst, "R^2": metrics.r_squared(sse, sst) if sst else "undefined"})
    if new_x is not None:
        step("The prediction", {"x": new_x, "y_hat": simple.predict(m, c, new_x)})

    print(f"\n{names[1]} against {names[0]}: the points (o), the line (.) and the point of means (M)")
    line = [(x, simple.predict(m, c, x)) for x in (min(xs), max(xs))]
    print(scatter({"o": points, "M": [(x_bar, y_bar)]}, line))


def several_predictors(names: list[str], rows: Matrix) -> None:
    columns = transpose(rows)
    width = sum(len(set(column)) if is_categorical(column) else 1 for column in columns)
    if width > MOST_COLUMNS or len(rows) * width**2 > MOST_PRODUCTS:
        raise RegressionError(f"{len(rows):,} rows of {width:,} columns and levels are too many for fractions.")
    unique, parts, encoded, w, predictions, errors = follow(rows)

    print_table(f"The first of {len(rows)} rows", names, rows[:5])
    step("Gaps in each column", dict(zip(names, map(count_gaps, columns))))
    usable = sum(map(len, parts))
    step("Rows removed", {"duplicates": len(rows) - len(unique), "with no target or category": len(unique) - usable})
    kinds = ["categorical" if is_categorical(column) else "numerical" for column in columns]
    step("The kinds of column", dict(zip(names, kinds)))

    terms, fillings = [], {}
    for name, column in zip(names[:-1], transpose(parts[0])):
        if is_categorical(column):
            terms += [f"{name}={level}" for level in levels_of(column)[1:]]
        else:
            terms.append(name)
            fillings[name] = filling_for(column)
    step("The training rows' means, which fill any gaps", fillings)
    print_table("X, encoded, for the first training rows", ["ones", *terms], transpose(encoded[0][0])[:5])
    step("The split", dict(zip(["training", "validation", "test"], map(len, parts))))
    step("The weights, w = (X^T X)^-1 X^T y", dict(zip(terms, w[1:])))
    step("The weight of the ones", {"bias": w[0]})

    for part, (_, y), y_hat, error in zip(["Validation", "Test"], encoded[1:], predictions[1:], errors[1:]):
        step(f"{part} rows: predicted (up) against actual (across), and where they would be equal", {"RMSE": error})
        print(scatter({"o": list(zip(y, y_hat))}, line=[(min(y), min(y)), (max(y), max(y))]))


def shown(value: Any) -> str:
    if value is None:
        return "(gap)"
    return value if isinstance(value, str) else f"{float(value):.8g}"


def step(title: str, figures: dict[str, Any]) -> None:
    print(f"\n{title}")
    for name, value in figures.items():
        print(f"  {name} = {shown(value)}")


def print_table(title: str, names: list[str], rows: Matrix) -> None:
    cells = [[shown(value) for value in row] for row in [names, *rows]]
    widths = [max(map(len, column)) for column in transpose(cells)]
    print(f"\n{title}")
    for row in cells:
        print("".join(cell.rjust(width + 2) for cell, width in zip(row, widths)))


def main(arguments: list[str]) -> None:
    new_x = read_cell(arguments[1]) if len(arguments) == 2 else None
    if len(arguments) not in (1, 2) or arguments[0].startswith("-") or isinstance(new_x, str):
        sys.exit(USAGE)
    try:
        names, rows = load_table(arguments[0])
        if len(names) == 2 and not is_categorical([x for x, _ in rows]):
            one_predictor(names, rows, new_x)
        elif new_x is None:
            several_predictors(names, rows)
        else:
            raise RegressionError("One value is enough to predict from only if there is one numerical predictor.")
    except (RegressionError, UnicodeError, csv.Error, OverflowError) as error:
        sys.exit(f"{str(error).rstrip('.')}; for such a file, use the main command: python -m linreg_pure FILE")
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a letter that the file has
    main(sys.argv[1:])
