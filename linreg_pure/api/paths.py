"""What the data came from, and where a file may be written: never over the input, nor over a model but by --save."""

import os
from collections.abc import Collection
from typing import Any, NamedTuple, Optional

from ..errors import UsageError, listing, quote
from ..files import Path, cannot_write, check_writable
from ..options import Options
from ..reading.source import Source, is_file

ENDINGS = (".html", ".md", ".csv", ".json", ".txt")
FROM_PYTHON = "data from Python"


class Input(NamedTuple):
    name: str
    stat: Optional[os.stat_result]
    path: str = ""

    def is_at(self, path: Path) -> bool:
        """Some network drives give every file the number 0. There the name must tell, or else the size and the time."""
        other = os.stat(path) if os.path.exists(path) else None
        if not (self.stat and other and os.path.samestat(self.stat, other)):
            return False
        is_twin = (self.stat.st_size, self.stat.st_mtime_ns) == (other.st_size, other.st_mtime_ns)
        return bool(other.st_ino) or is_twin or self.path == _full_name(path)


def _full_name(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def input_of(source: Source) -> Input:
    if not is_file(source):
        return Input(FROM_PYTHON, None)
    name = os.fspath(source) if isinstance(source, (str, os.PathLike)) else getattr(source, "name", None)
    try:
        stat = os.stat(source.fileno() if hasattr(source, "fileno") else 0 if name == "-" else name or "")
    except (OSError, ValueError):
        stat = None
    if not isinstance(name, str):
        return Input(FROM_PYTHON, stat)
    return Input("standard input" if name == "-" else os.path.basename(name), stat, _full_name(name))


def ending_of(path: Path) -> str:
    ending = os.path.splitext(path)[1].lower()
    return ".html" if ending == ".htm" else ending


def check_destination(path: Path, option: str, endings: Collection[str], data: Input) -> None:
    from ..model.saved import check_replaceable, is_saved_model

    if endings and ending_of(path) not in endings:
        raise UsageError(f"{option} takes a name that ends in {listing(list(endings))}, not {quote(str(path))}.")
    check_writable(path)
    if data.is_at(path):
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
            if (other := taken.setdefault(_full_name(path), option)) != option:
                raise UsageError(f"{other} and {option} both name {quote(path)}. Give each its own file.")
