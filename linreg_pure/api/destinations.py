"""Where a file may be written: never over the input, and never over a saved model but by --save."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import Any

from ..errors import UsageError, listing, quote
from ..files import Path, cannot_write, check_writable
from ..model.saved import check_replaceable, is_saved_model
from ..options import Options
from .inputs import Input

ENDINGS = (".html", ".md", ".csv", ".json", ".txt")


def ending_of(path: Path) -> str:
    ending = os.path.splitext(path)[1].lower()
    return ".html" if ending == ".htm" else ending


def check_destination(path: Path, option: str, endings: Collection[str], data: Input) -> None:
    if endings and ending_of(path) not in endings:
        raise UsageError(f"{option} takes a name that ends in {listing(list(endings))}, not {quote(str(path))}.")
    check_writable(path)
    if data.stat and os.path.exists(path) and os.path.samestat(data.stat, os.stat(path)):
        raise UsageError(f"{option} names the data file itself. Choose another name.")
    if option == "--save":
        check_replaceable(path)
    elif is_saved_model(path):
        raise cannot_write(path, "it holds a saved model. Choose another name, or delete it first")


def check_destinations(options: Options, data: Input) -> None:
    """Refuse a wrong name before any work is done."""
    wanted: list[tuple[Any, str, Collection[str]]] = [(path, "--output", ENDINGS) for path in options.output]
    taken: dict[str, str] = {}
    for path, option, endings in [(options.save, "--save", ()), (options.residuals, "--residuals", [".csv"]), *wanted]:
        if path is not None:
            check_destination(path, option, endings, data)
            if (other := taken.setdefault(os.path.normcase(os.path.realpath(path)), option)) != option:
                raise UsageError(f"{other} and {option} both name {quote(path)}. Give each its own file.")
