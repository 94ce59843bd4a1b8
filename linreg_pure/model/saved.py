"""Models as JSON files. Numbers are written as text, so that no digit is lost on the way."""

import json
import os
import re
from contextlib import suppress
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from ..errors import MAX_POWER, RegressionError, check_size, printable
from ..exact import INTERCEPT, from_decimals, written
from ..files import Path, cannot_read, cannot_write, write_whole
from ..prepare.encode import Encoding
from ..prepare.terms import OPERATIONS, TALLEST, Expression, Formula, column, power
from ..reading.cells import Numeral, read_number
from ..reading.dates import ORDERS
from ..reading.formats import DATE, LABEL, NUMBER, Format, typed_value
from ..reading.sheet import Sheet
from ..reading.source import Reading
from ..stats.covariance import CLASSICAL, CLUSTERED, ROBUST, Covariance
from .model import Alias, Model, read_new_rows

FORMAT = "linreg_pure model"
VERSION = 3
MOST_DIGITS = 100_000


def save(model: Model, path: Path) -> None:
    check_replaceable(path)
    write_whole(path, [json.dumps(_to_json(model), indent=1), "\n"])


def check_replaceable(path: Path) -> None:
    """A slip such as --save data.csv must not cost anyone a file, so only a model, or nothing, is ever replaced."""
    if os.path.isfile(path) and not is_saved_model(path):
        with suppress(OSError), open(path, "rb") as file:
            if file.read(100).strip() in (b"", b"{}") and not file.read(1):
                return
        raise cannot_write(path, "it exists and is not a saved model. Choose another name, or delete it first")


def is_saved_model(path: Path) -> bool:
    try:
        return os.path.isfile(path) and _read(path).get("format") == FORMAT
    except (OSError, ValueError, RecursionError):
        return False


def _read(path: Path) -> dict[str, Any]:
    with open(path, encoding="utf-8-sig") as file:
        start = file.read(100)
        return dict(json.loads(start + file.read())) if start.lstrip().startswith("{") else {}


def load(path: Path) -> Model:
    name = printable(str(path))
    try:
        data = _read(path)
        if data.get("format") != FORMAT:
            raise RegressionError(f"{name} is not a saved model. Make one with --save.")
        if data["version"] > VERSION:
            raise RegressionError(f"{name} is from a newer linreg_pure (format {data['version']}). Upgrade to read it.")
        for upgrade in (_from_version_1, _from_version_2)[data["version"] - 1 :]:
            data = upgrade(data)
        return _checked(_from_json(data))
    except OSError as error:
        raise cannot_read(path, error) from None
    except RegressionError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise RegressionError(f"The model file {name} is damaged. Fit and save the model again.") from None


def _to_json(model: Model) -> dict[str, Any]:
    def text(value: Fraction) -> str:
        return written(value, model.digits)

    (formula, _, means, levels), covariance = model.encoding, model.covariance
    return {
        "format": FORMAT,
        "version": VERSION,
        "target": _tree(formula.target),
        "intercept": formula.intercept,
        "coefficients": [[term, text(weight)] for term, weight in model.weights.items()],
        "numerical": {x: {"mean": str(mean), "range": list(map(str, model.ranges[x]))} for x, mean in means.items()},
        "categorical": levels,
        "formats": {name: format._asdict() for name, format in model.formats.items()},
        "terms": [list(map(_tree, term)) for term in formula.terms],
        "row_weight": model.row_weight and _tree(model.row_weight),
        "level": str(model.level),
        "df": covariance.df if covariance else 0,
        "errors": covariance.kind if covariance else CLASSICAL,
        "variance": None if model.variance is None else text(model.variance),
        "digits": model.digits,
        "zero": text(model.zero),
        "aliases": {
            term: {"weights": {name: text(r) for name, r in combination.items()}, "tolerance": text(tolerance)}
            for term, (combination, tolerance) in model.aliases.items()
        },
        "covariance": covariance.matrix.to_text(model.digits) if covariance else [],
    }


def _tree(expression: Expression) -> list[Any]:
    """Return log(x) as ["log", ["column", "x"]]."""
    return [expression.operation, *(map(_tree, expression.arguments) if expression.arguments else [expression.text])]


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 had one decimal mark for the file, took any number with a % after it, and kept no order for dates."""

    def tree(factor: dict[str, Any]) -> list[Any]:
        base = column(factor["column"])
        return _tree(power(Expression(factor["function"], (base,)) if factor["function"] else base, factor["power"]))

    def format(kind: str, unit: str = "") -> dict[str, Any]:
        number = read_number(f"1 {unit}", ".") or Numeral(1, 0)
        units = [number.unit or "%", ""]
        return Format(kind, data["decimal"], False, number.currency, units, gaps=data["na"])._asdict()

    formats = {name: format(DATE if x["date"] else NUMBER, x["unit"]) for name, x in data["numerical"].items()}
    formats.update((name, format(LABEL)) for name in data["categorical"])
    terms = [term for term, _ in data["coefficients"]]
    return {
        **data,
        "target": tree(data["target"]),
        "terms": [list(map(tree, term)) for term in data["terms"]],
        "level": "95",
        "row_weight": None,
        "formats": {data["target"]["column"]: format(NUMBER), **formats},
        "aliases": {term: {**a, "weights": dict(zip(terms, a["weights"]))} for term, a in data["aliases"].items()},
    }


def _from_version_2(data: dict[str, Any]) -> dict[str, Any]:
    """Version 2 did not record the kind of its errors, and gave C(x > 3) the levels 0 and 1."""
    factors = (_expression(tree) for term in data["terms"] for tree in term)
    text = json.dumps(data)
    conditions = [factor.name for factor in factors if factor.is_condition and factor.name in data["categorical"]]
    truth = {"0": "FALSE", "1": "TRUE"}
    for name in conditions:
        for old, new in truth.items():
            text = re.sub(rf'(?<=[":]{re.escape(json.dumps(name)[1:-1])}=){old}(?=[":])', new, text)
    levels = {name: [truth[level] for level in data["categorical"][name]] for name in conditions}
    return {**json.loads(text), "categorical": {**data["categorical"], **levels}, "errors": CLASSICAL}


def _from_json(data: dict[str, Any]) -> Model:
    digits, df = _of(int, data["digits"]), _of(int, data["df"])
    weights = {_of(str, term): _number(weight) for term, weight in data["coefficients"]}
    rows = [list(map(_decimal, row.split())) for row in data["covariance"]]
    _require(17 <= digits <= MOST_DIGITS and (not rows or (0 < df < 10**15 and _number(data["variance"]) >= 0)))
    _require(data["errors"] in (CLASSICAL, ROBUST, CLUSTERED))
    _require(not rows or {len(rows), *map(len, rows)} == {len(weights)})

    levels = {name: [_of(str, level) for level in labels] for name, labels in data["categorical"].items()}
    terms = [tuple(map(_expression, term)) for term in data["terms"]]
    formula = Formula(_expression(data["target"]), terms, _of(bool, data["intercept"]), dict.fromkeys(levels))
    means = {name: _fraction(saved["mean"]) for name, saved in data["numerical"].items()}
    return Model(
        encoding=Encoding(formula, list(means), means, levels),
        formats={name: _format(saved) for name, saved in data["formats"].items()},
        ranges={name: (_fraction(x["range"][0]), _fraction(x["range"][1])) for name, x in data["numerical"].items()},
        weights=weights,
        aliases={
            term: Alias({name: _number(r) for name, r in alias["weights"].items()}, _number(alias["tolerance"]))
            for term, alias in data["aliases"].items()
        },
        covariance=Covariance(from_decimals(list(weights), rows, digits), df, data["errors"]) if rows else None,
        variance=None if data["variance"] is None else _number(data["variance"]),
        row_weight=None if data["row_weight"] is None else _expression(data["row_weight"]),
        level=_fraction(data["level"]),
        zero=_number(data["zero"]),
        digits=digits,
    )


def _checked(model: Model) -> Model:
    """Make sure that the parts fit together, so that a damaged file cannot give a wrong prediction."""
    formula, _, means, levels = model.encoding
    _require(all(levels.values()) and 1 < model.level < 100 and set(formula.target.columns) <= set(model.formats))
    _require(not model.row_weight or set(model.row_weight.columns) <= set(model.formats))
    check_size(model.encoding.size)
    no_rows = Sheet(formula.predictors)
    for factor in formula.factors:
        numerical = (name for name in factor.columns if model.formats[name].kind != LABEL)
        _require(factor.name in levels or all(name in means for name in numerical))
    names = read_new_rows(model, no_rows, Reading()).X.names
    _require(set(names) == {INTERCEPT, *model.weights, *model.aliases})
    _require(INTERCEPT in model.weights or not formula.intercept)
    _require(all(set(alias.combination) <= set(names) for alias in model.aliases.values()))
    return model


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _of(kind: type, value: Any) -> Any:
    _require(type(value) is kind)
    return value


def _expression(tree: list[Any]) -> Expression:
    operation, *rest = _of(list, tree)
    if OPERATIONS[operation]:
        _require(len(rest) == OPERATIONS[operation])
        expression = Expression(operation, tuple(map(_expression, rest)))
        _require(expression.height <= TALLEST and expression.highest_power <= MAX_POWER)
        return expression
    [text] = rest
    _require(operation != "number" or typed_value(text, ".") is not None)
    return Expression(operation, text=_of(str, text))


def _format(data: dict[str, Any]) -> Format:
    format = Format(**data)
    _require(format.kind in (NUMBER, DATE, LABEL) and format.decimal in ("", ".", ","))
    _require(format.date_order in ("", *ORDERS) and type(format.first_year) is int)
    _require(all(isinstance(text, str) for text in (format.currency, *format.units, *format.gaps, *format.kept)))
    return format


def _decimal(text: str) -> Decimal:
    value = Decimal(_of(str, text), Context(traps=[]))  # NaN if it is no number
    _require(value.is_finite() and abs(value.adjusted()) < MOST_DIGITS)
    return value


def _number(text: str) -> Fraction:
    return Fraction(_decimal(text))


def _fraction(text: str) -> Fraction:
    _require(re.fullmatch(r"-?\d+(/\d+)?", text))
    value = Fraction(text)
    float(value)  # raises if it is out of range
    return value
