"""The choices that shape a run. The command line and analyze() share them, and their checks."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from .errors import UsageError, quote, suggestion

MAX_POWER = 20
MAX_TERMS = 1000
CHOICES = {
    "missing": ("mean", "drop"),
    "duplicates": ("auto", "drop", "keep"),
    "decimal": (".", ","),
    "date_order": ("dmy", "mdy"),
}
DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


class Options(NamedTuple):
    """Each field is the command-line option of the same name."""

    target: str | None = None
    features: Sequence[str] = ()
    ignore: Sequence[str] = ()
    categorical: Sequence[str] = ()
    degree: int = 1
    no_intercept: bool = False
    formula: str | None = None
    weights: str | None = None
    robust: bool = False
    missing: str = "mean"
    duplicates: str = "auto"
    na: Sequence[str] = ()
    split: Sequence[int] = (60, 20, 20)
    seed: int = 0
    no_shuffle: bool = False
    diagnostics: bool = False
    predict: Sequence[Any] = ()
    save: str | os.PathLike[str] | None = None
    explain: bool = False
    no_plot: bool = False
    delimiter: str | None = None
    decimal: str | None = None
    encoding: str = "utf-8-sig"
    header: bool | None = None
    date_order: str | None = None


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def checked_options(keywords: Mapping[str, Any]) -> Options:
    """Return the options in their standard forms. None stands for the default.

    >>> checked_options({"split": "80/10/10", "na": -200}).na
    ['-200']
    """
    for name in keywords:
        if name not in Options._fields:
            raise UsageError(f"There is no option {quote(name)}. {suggestion(name, Options._fields)}")
    given = {name: _standard(name, value) for name, value in keywords.items() if value is not None}
    options = Options(**given)
    if not 1 <= options.degree <= MAX_POWER:
        raise UsageError(f"--degree must be from 1 to {MAX_POWER}, not {options.degree}.")
    if options.formula is not None and (options.features or options.degree > 1):
        raise UsageError("--formula lists the terms itself, so it cannot go with --features or --degree.")
    return options


def _standard(name: str, value: Any) -> Any:
    if name in CHOICES and value not in CHOICES[name]:
        raise UsageError(f"{flag(name)} must be {' or '.join(map(quote, CHOICES[name]))}, not {quote(str(value))}.")
    if name in ("degree", "seed"):
        if not re.fullmatch(r"-?[0-9]{1,40}", str(value)):
            raise UsageError(f"{flag(name)} must be a whole number, not {quote(str(value))}.")
        return int(value)
    if name in ("features", "ignore", "categorical", "na"):
        return [str(item) for item in _several(value)]
    if name in ("target", "weights", "formula", "encoding"):
        return str(value)
    if name == "predict":
        return _several(value)
    if name == "split":
        return _shares(value)
    if name == "delimiter":
        return _delimiter(str(value))
    return value


def _several(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, (str, Mapping)) else [value]


def _shares(value: Any) -> list[int]:
    text = "/".join(map(str, _several(value)))
    if re.fullmatch(r"[0-9]{1,3}(/[0-9]{1,3}){2}", text):
        shares = [int(share) for share in text.split("/")]
        if sum(shares) == 100 and shares[0]:
            return shares
    raise UsageError(
        f"--split takes the training, validation and test shares, adding up to 100, as in 80/0/20, not {quote(text)}."
    )


def _delimiter(text: str) -> str:
    character = DELIMITER_NAMES.get(text.lower(), text)
    if len(character) != 1 or character in '"\r\n\0':
        raise UsageError(f"--delimiter must be one character, 'tab' or 'space', not {quote(text)}.")
    return character
