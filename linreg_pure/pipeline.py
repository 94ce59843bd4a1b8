"""The tutorials' steps, in order."""

from __future__ import annotations

from typing import Any

from .fitting import Problem, least_squares
from .holdout import check_holdout
from .notes import Notes
from .options import Options, checked_options
from .prepare.choose import choose_columns
from .prepare.clean import count_gaps, drop_incomplete, remove_duplicates
from .prepare.encode import encode, learn_encoding, transformed
from .prepare.split import split
from .reading.source import Source, load_table
from .result import Result, Steps
from .running import collector_paused


def run(source: Source, options: Options) -> Steps:
    notes = Notes()  # a line for everything that is dropped, filled, merged or guessed

    # Load and clean.
    loaded = load_table(source, options, notes)
    gaps = count_gaps(loaded)
    unique = remove_duplicates(loaded, options.duplicates, notes)
    plan, chosen = choose_columns(unique, options, notes)
    table = drop_incomplete(chosen, plan, options.missing, notes)

    # Fill gaps with the mean, one-hot encode the categories, and put a column of ones in front.
    encoding = learn_encoding(table, plan.formula)
    X = encode(table.columns, encoding, table.n)
    y = transformed(table.columns[plan.formula.target.column].numbers, plan.formula.target)
    row_weights = table.columns[plan.weights].numbers if plan.weights else None

    # Split 60/20/20. Fit all the rows for the answer, and the training rows alone to check it.
    parts = split(table.n, options.split, options.seed, shuffle=not options.no_shuffle)
    fit = least_squares(Problem(X, y, row_weights, plan.formula.intercept), parts)
    holdout = check_holdout(table, encoding, fit, parts, notes)

    return Steps(source, options, loaded, gaps, loaded.n - unique.n, plan, table, encoding, fit, holdout, notes)


def analyze(source: Source, **options: Any) -> Result:
    """Fit a CSV file or a list of dicts. The keywords are the command line's options.

    >>> result = analyze([{"x": 1, "y": 3}, {"x": 2, "y": 5}, {"x": 3, "y": 7}], target="y")
    >>> result.predict([{"x": 10}])
    [21.0]
    """
    with collector_paused():
        return Result(run(source, checked_options(options)))
