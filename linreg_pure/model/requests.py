"""Single values, as people type them: --predict for a row, and --inverse for a target."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..errors import RegressionError, UsageError, listing, quote, suggestion
from ..exact import INTERCEPT, Design, block_of, block_of_ones, from_ratios, to_float
from ..prepare.evaluate import evaluate
from ..reading.cells import read_number
from ..reading.columns import Column, single
from ..reading.formats import NUMBER
from ..reading.levels import matching_level
from ..reading.sheet import Sheet
from ..reading.source import Reading
from ..reading.table import find, matching
from ..reading.values import as_mapping, sheet_of_values
from ..stats.tails import t_critical
from .model import Model, read_new_column, read_new_rows
from .predict import Interval, Prediction, can_undo, predict, reaches, row_variances, undone


class Answer(NamedTuple):
    asked: str
    row: dict[str, Fraction]  # what was asked, as a row of X
    prediction: Prediction
    columns: dict[str, Column]  # what was asked, as it was read


class Inverse(NamedTuple):
    """The x at which the line has a given y."""

    asked: str
    x: Interval
    note: str


class Answers(NamedTuple):
    model: Model
    forwards: list[Answer]
    backwards: list[Inverse]


def answer_all(model: Model, predict: Sequence[Any], inverse: Sequence[Any]) -> Answers:
    return Answers(model, [answer(model, x) for x in predict], [read_backwards(model, y) for y in inverse])


def as_record(model: Model, row: Any) -> Mapping[str, Any]:
    """Return a row with names. A model of one predictor takes a bare value too."""
    predictors, named = model.encoding.formula.predictors, as_mapping(row)
    if named is not None:
        return named or {"": ""}
    if isinstance(row, (list, tuple)):
        if len(row) != 1:
            raise UsageError(f"Each row must be a dict, with values for {listing(list(map(quote, predictors)))}.")
        [row] = row
    if len(predictors) != 1:
        example = ",".join(f"{name}=..." for name in predictors[:3]) + (",..." if predictors[3:] else "")
        raise UsageError(f"The model has {len(predictors)} predictors, so name each value, as in {quote(example)}.")
    return {predictors[0]: row}


def answer(model: Model, request: Any) -> Answer:
    """Answer one --predict."""
    formula = model.encoding.formula
    predictors = formula.predictors
    is_named = isinstance(request, str) and "=" in request
    asked = as_record(model, _named_values(request, list(model.formats)) if is_named else request)
    for name in map(str, asked):
        if matching(name, formula.target.columns) and not matching(name, predictors):
            raise UsageError(f"{quote(name)} is the target. To find the x that gives a value of it, use --inverse.")
    known = [*predictors, *(model.row_weight.columns if model.row_weight else ())]
    record = {find(str(name), known): value for name, value in asked.items() if name != ""}
    if absent := [quote(name) for name in predictors if name not in record]:
        raise UsageError(f"--predict needs a value for {listing(absent)}. For a number, a blank value takes the mean.")

    lenient, sheet = _as_typed(model, record, "--predict")
    new = read_new_rows(lenient, sheet, Reading())
    [prediction] = predict(model, new)
    if prediction.value is None:
        advice = [
            f" {suggestion(str(record[name]), levels)}"
            for name, levels in model.encoding.levels.items()
            if name in record and not matching_level(str(record[name]), levels, model.formats[name].decimal)
        ]
        raise RegressionError(f"--predict has {prediction.note}.{''.join(advice[:1])}")
    in_words = ", ".join(f"{name} = {record[name]}" for name in dict.fromkeys(known) if name in record)
    return Answer(in_words, new.X.row(0), prediction, new.columns)


def _as_typed(model: Model, record: Mapping[str, Any], option: str) -> tuple[Model, Sheet]:
    """A typed number may leave out its unit, and may have a decimal point where that leaves no doubt."""
    formats = dict(model.formats)
    for name, value in record.items():
        format = formats[name]
        if format.kind == NUMBER and isinstance(value, str):
            has_comma = format.decimal == "," and read_number(value, ",")
            if "," in value and not has_comma and not (format.grouped and read_number(value, ".")):
                form = f"one number for {quote(name)}, with a point for decimals and no comma"
                raise UsageError(f"{option} takes {form}, not {quote(value)}. For several, give {option} again.")
            formats[name] = format._replace(decimal="," if has_comma else ".", units=(*format.units, ""))
    return model._replace(formats=formats), sheet_of_values([record or {"": ""}])


def _named_values(text: str, names: list[str]) -> dict[str, str]:
    """Split a=1,b=2. A comma ends a value only where a name follows, since names and values may hold commas."""
    name, *middles, last = text.split("=")
    values: list[tuple[str, str]] = []
    value = ""
    for middle in middles:
        cuts = [i for i, character in enumerate(middle) if character == ","]
        if not cuts:
            value += middle + "="
            continue
        cut = next((i for i in cuts if matching(middle[i + 1 :], names)), cuts[-1])
        values.append((name, (value + middle[:cut]).strip()))
        name, value = middle[cut + 1 :], ""
    values.append((name, (value + last).strip()))
    found = [matching(name, names) or name for name, _ in values]
    if twice := [name for name in found if found.count(name) > 1]:
        raise UsageError(f"--predict has {quote(twice[0])} twice. To predict two rows, give --predict twice.")
    return dict(values)


def read_backwards(model: Model, request: Any) -> Inverse:
    """Answer one --inverse: x = (y - c) / m. Its interval is that of a new row at this x, divided by the slope."""
    formula, terms = model.encoding.formula, [name for name in model.weights if name != INTERCEPT]
    factor = formula.factors[0] if len(formula.factors) == 1 else None
    if not factor or terms != [factor.name] or (factor.arguments and not can_undo(factor)):
        raise UsageError("--inverse needs a line: one numerical predictor, in one term. Choose it with --features.")
    m, c = model.weights[factor.name], model.weights.get(INTERCEPT, 0)
    if not m:
        raise RegressionError("The line is flat, so --inverse cannot tell one x from another.")

    y = _typed_target(model, request)
    x = (y - c) / m
    [name], value = factor.columns, undone(factor, to_float(x)).value
    if value is None:
        raise RegressionError(f"No value of {quote(name)} gives {quote(str(request))}.")
    X = Design([block_of_ones(1), block_of(factor.name, from_ratios([x]))])
    variances, doubt = row_variances(model, {name: single(name, model.formats[name], value)}, 1)
    widths = [to_float(reach / abs(to_float(m))) for [reach] in reaches(model, X, [variances]) if variances[0]]
    found = undone(factor, to_float(x), *(to_float(x + sign * Fraction(width)) for width in widths for sign in (-1, 1)))

    low, high = model.ranges[name]
    doubts = [doubt] if doubt else []
    if not float(low) <= value <= float(high):
        doubts.append("this is outside the range that was fitted")
    if model.covariance and found.low is None and not doubt:
        doubts.append("there is no interval, since a weight or a transform is undefined near here")
    if model.covariance and found.low is not None:
        # The interval is an approximation, which is good while the slope's own interval is within about a third of it.
        reach = Fraction(t_critical(model.covariance.df, model.level))
        if 10 * reach**2 * model.covariance.matrix.entry(factor.name, factor.name) > m * m:
            doubts.append("the slope is so uncertain that the true interval is wider")
    return Inverse(f"{formula.target.columns[0]} = {request}", found, "; ".join(doubts))


def _typed_target(model: Model, request: Any) -> Fraction:
    """Return the model's y for a value in the target column's own units."""
    target = model.encoding.formula.target
    if len(target.columns) > 1:
        raise UsageError("--inverse needs a target that is made from one column.")
    [name] = target.columns
    named, _, rest = str(request).partition("=")
    value = rest if matching(named, [name]) else request
    column = read_new_column(*_as_typed(model, {name: value}, "--inverse"), name, Reading())
    numbers, unknown = evaluate(target, {name: column}, 1)
    if 1 in unknown:
        needs = "a number" if 1 in column.gaps else f"a value for which {target.name} is defined"
        raise UsageError(f"--inverse must be {needs}, not {quote(str(request))}.")
    return numbers.at(0)
