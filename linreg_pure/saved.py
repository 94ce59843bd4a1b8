"""Models as JSON files. Numbers are written as text, so that no digit is lost on the way."""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .errors import RegressionError, printable
from .exact.scaled import precision
from .model import Alias, Model
from .notes import Notes
from .options import MAX_POWER
from .prepare.encode import Encoding, encode, number_of_terms
from .prepare.terms import FUNCTIONS, Factor, Formula, check_size
from .reading.columns import NUMBER, Column

FORMAT = "linreg_pure model"
VERSION = 1
MOST_DIGITS = 100_000


def save(model: Model, path: str | os.PathLike[str]) -> None:
    """Write a whole file beside the destination, then move it into place, so that no half is ever seen."""
    destination = os.path.realpath(path)
    draft = f"{destination}.{os.urandom(4).hex()}.tmp"
    try:
        _check_replaceable(destination)
        with open(draft, "x", encoding="utf-8") as file:
            file.write(json.dumps(_to_json(model), indent=1) + "\n")
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, destination)
    except OSError as error:
        raise RegressionError(f"Cannot save to {printable(str(path))}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def _check_replaceable(path: str) -> None:
    """A slip such as --save data.csv must not cost anyone a file, so only a model is ever replaced."""
    if not os.path.exists(path):
        return
    if os.path.isfile(path):
        with open(path, "rb") as file:
            start = file.read(200)
        if FORMAT.encode() in start or start.strip() in (b"", b"{}"):
            return
    raise FileExistsError("it exists and is not a saved model. Choose another name, or delete it first")


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model that --save or save() wrote."""
    name = printable(str(path))
    try:
        with open(path, encoding="utf-8-sig") as file:
            start = file.read(100)
            data = json.loads(start + file.read()) if start.lstrip().startswith("{") else {}
        if data.get("format") != FORMAT:
            raise RegressionError(f"{name} is not a saved model. Make one with --save.")
        if data["version"] > VERSION:
            raise RegressionError(
                f"{name} is in format version {data['version']}, from a newer linreg_pure. Upgrade to read it."
            )
        with precision(20):
            return _checked(_from_json(data))
    except OSError as error:
        raise RegressionError(f"Cannot read {name}: {error.strerror or error}.") from None
    except RegressionError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise RegressionError(f"The model file {name} is damaged. Fit and save the model again.") from None


def _to_json(model: Model) -> dict[str, Any]:
    formula, means, levels = model.encoding
    return {
        "format": FORMAT,
        "version": VERSION,
        "target": formula.target._asdict(),
        "intercept": formula.intercept,
        "coefficients": [[term, str(weight)] for term, weight in zip(model.terms, model.weights)],
        "numerical": {
            name: {
                "mean": str(mean),
                "range": list(map(str, model.ranges[name])),
                "date": name in model.dates,
                "unit": model.measures[name],
            }
            for name, mean in means.items()
        },
        "categorical": levels,
        "terms": [[factor._asdict() for factor in term] for term in formula.terms],
        "decimal": model.decimal,
        "na": model.na,
        "df": model.df,
        "variance": None if model.variance is None else str(model.variance),
        "digits": model.digits,
        "zero": str(model.zero),
        "aliases": {
            term: {"weights": list(map(str, alias.weights)), "tolerance": str(alias.tolerance)}
            for term, alias in model.aliases.items()
        },
        "covariance": [" ".join(map(str, row)) for row in model.covariance],
    }


def _from_json(data: dict[str, Any]) -> Model:
    numerical = data["numerical"]
    terms = [tuple(map(_factor, term)) for term in data["terms"]]
    formula = Formula(_factor(data["target"]), terms, _of(bool, data["intercept"]), {})
    means = {name: _fraction(column["mean"]) for name, column in numerical.items()}
    levels = {name: [_of(str, level) for level in own] for name, own in data["categorical"].items()}
    return Model(
        encoding=Encoding(formula, means, levels),
        terms=[term for term, _ in data["coefficients"]],
        weights=[_decimal(weight) for _, weight in data["coefficients"]],
        covariance=[list(map(_decimal, row.split())) for row in data["covariance"]],
        variance=None if data["variance"] is None else _decimal(data["variance"]),
        df=_of(int, data["df"]),
        aliases={
            term: Alias(list(map(_decimal, alias["weights"])), _decimal(alias["tolerance"]))
            for term, alias in data["aliases"].items()
        },
        ranges={name: (_fraction(own["range"][0]), _fraction(own["range"][1])) for name, own in numerical.items()},
        dates=[name for name, column in numerical.items() if column["date"]],
        measures={name: _of(str, column["unit"]) for name, column in numerical.items()},
        decimal=data["decimal"],
        na=[_of(str, text) for text in data["na"]],
        digits=_of(int, data["digits"]),
        zero=_decimal(data["zero"]),
    )


def _checked(model: Model) -> Model:
    """Make sure that the parts fit together, so that a damaged file cannot give a wrong prediction."""
    formula, means, levels = model.encoding
    _require(sorted(formula.predictors) == sorted([*means, *levels]) and all(levels.values()))
    check_size(number_of_terms(model.encoding))
    no_rows = {name: Column(name, NUMBER, [], b"", Notes()) for name in formula.predictors}
    _require(encode(no_rows, model.encoding, 0).names == model.terms)
    _require(model.decimal in (".", ","))
    vectors = [*model.covariance, *(alias.weights for alias in model.aliases.values())]
    _require(all(len(vector) == len(model.terms) for vector in vectors))
    _require(len(model.covariance) in (0, len(model.terms)) and 17 <= model.digits <= MOST_DIGITS)
    _require(not model.covariance or (0 < model.df < 10**15 and model.variance is not None and model.variance >= 0))
    return model


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _of(kind: type, value: Any) -> Any:
    _require(type(value) is kind)
    return value


def _factor(data: dict[str, Any]) -> Factor:
    _require(data["function"] in ("", *FUNCTIONS) and 1 <= _of(int, data["power"]) <= MAX_POWER)
    return Factor(_of(str, data["column"]), data["function"], data["power"])


def _decimal(text: str) -> Decimal:
    value = Decimal(_of(str, text))
    _require(value.is_finite() and abs(value.adjusted()) < MOST_DIGITS)
    return value


def _fraction(text: str) -> Fraction:
    _require(re.fullmatch(r"-?\d+(/\d+)?", text))
    value = Fraction(text)
    float(value)  # raises if it is out of range
    return value
