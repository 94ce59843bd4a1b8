"""From the scale of a transform such as log(price + 1) back to the column's own units."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from ..exact.rounding import nearest_float
from ..prepare.evaluate import evaluate
from ..prepare.terms import Expression

Undo = Callable[[float], float]

FUNCTIONS: dict[str, Undo] = {
    "()": lambda v: v,
    "minus": lambda v: -v,
    "log": math.exp,
    "log10": lambda v: math.pow(10, v),
    "log2": lambda v: math.pow(2, v),
    "exp": math.log,
    "sqrt": lambda v: _root(v, 0.5),
}
# With a constant k: how to undo (column, k), and how to undo (k, column).
OPERATORS: dict[str, tuple[Callable[..., float], ...]] = {
    "+": (lambda v, k: v - k, lambda v, k: v - k),
    "-": (lambda v, k: v + k, lambda v, k: k - v),
    "*": (lambda v, k: v / k, lambda v, k: v / k),
    "/": (lambda v, k: v * k, lambda v, k: k / v),
    "^": (lambda v, k: _root(v, k), lambda v, k: math.log(v, k)),
}


class Interval(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None


def can_undo(expression: Expression) -> bool:
    return bool(_steps(expression))


@lru_cache(maxsize=16)
def _steps(expression: Expression) -> list[Undo] | None:
    """Return what undoes each operation, from the outermost in. That needs one column, which stands once."""
    steps: list[Undo] = []
    while expression.arguments:
        inner = [i for i, argument in enumerate(expression.arguments) if argument.columns]
        if expression.operation in FUNCTIONS:
            steps.append(FUNCTIONS[expression.operation])
        elif expression.operation in OPERATORS and len(inner) == 1:
            constant = evaluate(expression.arguments[1 - inner[0]], {}, 1).numbers.at(0)
            if expression.operation == "^" and inner == [0] and constant % 2 == 0:  # a square forgets the sign
                return None
            steps.append(partial(OPERATORS[expression.operation][inner[0]], k=nearest_float(constant)))
        else:
            return None
        expression = expression.arguments[inner[0]]
    return steps


def _root(value: float, exponent: float) -> float:
    """Undo a power. Only an odd one can have been negative."""
    if value < 0 and exponent % 2 != 1:
        raise ValueError(value)
    return math.copysign(math.pow(abs(value), 1 / exponent), value)


def undone(expression: Expression, *figures: float | None) -> Interval:
    """Return a value and its interval as the column would have them. Order is kept, so a mean becomes a median.

    >>> from linreg_pure.prepare.parser import parse_expression
    >>> undone(parse_expression("1 / (y - 1)", ["y"], ""), 0.5, 0.25, 1.0)
    Interval(value=3.0, low=2.0, high=5.0)
    """
    steps = _steps(expression) or []
    if expression.operation == "sqrt":  # an interval that reaches below 0 stops there
        figures = (figures[0], *(end and max(end, 0.0) for end in figures[1:]))
    value, *ends = (_through(steps, figure) for figure in figures)
    known = sorted(end for end in ends if end is not None)
    if value is None or len(known) < 2 or not known[0] <= value <= known[1]:  # as where 1 / y passes through 0
        return Interval(value)
    return Interval(value, *known)


def _through(steps: list[Undo], value: float | None) -> float | None:
    if value is None:
        return None
    try:
        for step in steps:
            value = step(value)
    except (ValueError, ArithmeticError):
        return None
    return value if math.isfinite(value) else None
