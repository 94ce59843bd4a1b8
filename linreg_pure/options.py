"""The choices that shape a run. The command line and analyze() share them, and their checks."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Optional

from .errors import MAX_POWER, UsageError, quote, suggestion
from .prepare.choose import Choices
from .prepare.rows import Splitting
from .reading.dates import ORDERS
from .reading.source import EVERY_LINE, Reading

DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


class Options(NamedTuple):
    """Each stage is handed only its own part of these."""

    given: dict[str, Any]  # as they were passed, for the record
    reading: Reading
    choices: Choices
    splitting: Splitting
    describe: bool = False
    where: Optional[str] = None
    duplicates: str = "auto"
    missing: str = "auto"
    robust: bool = False
    level: Fraction = Fraction(95)
    anova: bool = False
    compare: Sequence[str] = ()
    diagnostics: bool = False
    predict: Sequence[Any] = ()
    inverse: Sequence[Any] = ()
    explain: bool = False
    no_plot: bool = False
    save: Optional[str] = None
    residuals: Optional[str] = None
    output: Sequence[str] = ()


class _Needs(Exception):
    """Says what an option's value must be."""


def switch(value: Any) -> bool:
    if value not in (True, False):
        raise _Needs("True or False")
    return bool(value)


def _text(value: Any) -> str:
    if not str(value).strip() or isinstance(value, (list, tuple, dict, set, bool)):
        raise _Needs("one name or expression")
    return str(value)


def _one_of(*choices: str) -> Callable[[Any], str]:
    def check(value: Any) -> str:
        if value not in choices:
            raise _Needs(" or ".join(map(quote, choices)))
        return str(value)

    return check


def _whole(value: Any) -> int:
    if not re.fullmatch(r"-?[0-9]{1,40}", str(value)):
        raise _Needs("a whole number")
    return int(value)


def _degree(value: Any) -> int:
    if not 1 <= _whole(value) <= MAX_POWER:
        raise _Needs(f"from 1 to {MAX_POWER}")
    return int(value)


def _level(value: Any) -> Fraction:
    text = str(value).strip().removesuffix("%").replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,2}(\.[0-9]{0,6})?", text) or Fraction(text) <= 1:
        raise _Needs("a percentage over 1 and under 100, such as 90 or 99.9")
    return Fraction(text)


def _shares(value: Any) -> list[int]:
    text = "/".join(map(str, _several(value)))
    shares = list(map(int, text.split("/"))) if re.fullmatch(r"[0-9]{1,3}(/[0-9]{1,3}){2}", text) else [0]
    if sum(shares) != 100 or not shares[0]:
        raise _Needs("the training, validation and test shares, adding up to 100, as in 80/0/20")
    return shares


def _lines(value: Any) -> range:
    text = "-".join("" if part is None else str(part) for part in _several(value))
    match = re.fullmatch(r"([0-9]{1,15})-([0-9]{0,15})", text.replace(" ", ""))
    lines = range(int(match[1]), int(match[2]) + 1 if match[2] else EVERY_LINE.stop - 1) if match else range(0)
    if not lines or not lines.start:
        raise _Needs("the first and the last line, counted from 1, as in 3-40, or 3- for the rest")
    return lines


def _delimiter(value: Any) -> str:
    character = DELIMITER_NAMES.get(str(value).lower(), str(value))
    if len(character) != 1 or character in '"\r\n\0':
        raise _Needs("one character, 'tab' or 'space'")
    return character


def _path(value: Any) -> str:
    path = os.fspath(value) if isinstance(value, (str, os.PathLike)) else ""
    if not isinstance(path, str) or path in ("", "-") or "\0" in path:
        raise _Needs("the name of a file")
    return path


def _several(value: Any) -> list[Any]:
    is_one = isinstance(value, (str, bytes, Mapping)) or hasattr(value, "_fields") or not isinstance(value, Iterable)
    return [value] if is_one else list(value)


# Each option, and the check that returns its value in standard form.
SINGLE: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["target", "formula", "weights", "where", "cluster", "encoding"], _text),
    **dict.fromkeys(["no_intercept", "robust", "anova", "no_shuffle", "diagnostics", "explain"], switch),
    **dict.fromkeys(["describe", "no_plot", "header", "multiply"], switch),
    **dict.fromkeys(["save", "residuals"], _path),
    "degree": _degree,
    "level": _level,
    "missing": _one_of("auto", "mean", "drop"),
    "duplicates": _one_of("auto", "drop", "keep"),
    "split": _shares,
    "seed": _whole,
    "delimiter": _delimiter,
    "decimal": _one_of(".", ","),
    "lines": _lines,
    "date_order": _one_of(*ORDERS),
}
REPEATABLE: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(["features", "ignore", "categorical", "na", "not_na"], str),
    **dict.fromkeys(["predict", "inverse"], lambda value: value),
    **dict.fromkeys(["compare", "means"], _text),
    "output": _path,
}
TWO_WAY = ("header", "multiply")  # these are guessed unless they are given, so each has a --no- form


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def checked_options(keywords: Mapping[str, Any]) -> Options:
    """Return the options in their standard forms. None stands for the default."""
    given = {name: _several(v) if name in REPEATABLE else v for name, v in keywords.items() if v is not None}
    values = {name: _standard(name, value) for name, value in given.items()}
    if values.get("describe"):
        refuse_others(given, "--describe", ["describe", "target", "features", "ignore", "where"])
    if "formula" in values and (values.get("features") or values.get("degree", 1) > 1):
        raise UsageError("--formula lists the terms itself, so it cannot go with --features or --degree.")
    if values.get("robust") and "cluster" in values:
        raise UsageError("Clustered errors are robust already, so --cluster cannot go with --robust.")
    for request in values.get("predict", ()):
        names = re.findall(r"([^,=]+)=", request) if isinstance(request, str) else request
        values.setdefault("predicted_from", []).extend(map(str, names) if isinstance(names, (list, dict)) else ())

    def fields_of(group: Any) -> dict[str, Any]:
        return {name: values[name] for name in group._fields if name in values}

    groups = Reading(**fields_of(Reading)), Choices(**fields_of(Choices)), Splitting(**fields_of(Splitting))
    return Options(given, *groups, **fields_of(Options))


def refuse_others(given: Mapping[str, Any], option: str, allowed: Collection[str]) -> None:
    """Refuse what an option that fits nothing has no use for."""
    for name, value in given.items():
        if name not in (*allowed, *Reading._fields, "output", "no_plot") and value is not False:
            raise UsageError(f"{option} fits nothing, so it cannot go with {flag(name)}. Leave one of them out.")


def _standard(name: str, value: Any) -> Any:
    if name not in SINGLE and name not in REPEATABLE:
        raise UsageError(f"There is no option {quote(name)}. {suggestion(name, [*SINGLE, *REPEATABLE], 'See --help.')}")
    try:
        return SINGLE[name](value) if name in SINGLE else list(map(REPEATABLE[name], value))
    except _Needs as needs:
        shown = value[0] if name in REPEATABLE and len(value) == 1 else value
        raise UsageError(f"{flag(name)} must be {needs}, not {quote(str(shown))}.") from None


def as_typed(given: Mapping[str, Any], without: Collection[str] = ()) -> list[str]:
    """Return options as the words of a command line."""
    pairs = [(name, value) for name in given for value in (given[name] if name in REPEATABLE else [given[name]])]
    return [word for name, value in pairs if name not in without for word in _words(name, value)]


def _words(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag(name)] if value else [flag(f"no_{name}")] if name in TWO_WAY else []
    if isinstance(value, dict):
        value = ",".join(f"{column}={cell}" for column, cell in value.items())
    elif isinstance(value, (list, tuple)):
        value = ("-" if name == "lines" else "/").join("" if part is None else str(part) for part in value)
    # PowerShell drops an empty word, and one with two dashes would pass for an option.
    return [f"{flag(name)}={value}"] if str(value)[:2] in ("", "--") else [flag(name), str(value)]
