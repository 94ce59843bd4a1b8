"""What the data came from: enough to name it in a report, and never to write over it."""

from __future__ import annotations

import os
from typing import Any

from ..reading.source import Source, is_file
from ..tuples import NamedTuple

FROM_PYTHON = "data from Python"


class Input(NamedTuple):
    name: str
    stat: os.stat_result | None
    sha256: str = ""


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
    return Input("standard input" if name == "-" else os.path.basename(name), stat)


def new_digest(source: Source) -> Any:
    """Return a hash for a file's bytes to pass through. Data that is text already has no bytes to show."""
    from hashlib import sha256

    return sha256() if isinstance(source, (str, os.PathLike)) else None
