"""Write a file whole or not at all, and say why one cannot be read or written."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import Union

from .errors import RegressionError, printable

Path = Union[str, "os.PathLike[str]"]


def cannot_read(path: Path, error: OSError) -> RegressionError:
    reason = error.strerror or str(error)
    if isinstance(error, FileNotFoundError):
        reason = f"there is no such file in the folder {os.path.dirname(os.path.abspath(path))}"
    return RegressionError(printable(f"Cannot read {path}: {reason}."))


def cannot_write(path: Path, reason: str) -> RegressionError:
    return RegressionError(f"Cannot write {printable(str(path))}: {reason}.")


def check_writable(path: Path) -> None:
    """Find what would stop a write, before the work is done."""
    destination = os.path.realpath(path)
    if not os.path.isdir(os.path.dirname(destination)):
        raise cannot_write(path, "there is no such folder")
    if os.path.exists(destination) and not os.path.isfile(destination):
        raise cannot_write(path, "it is a folder or a device, and not a file")
    if os.path.exists(destination) and not os.access(destination, os.W_OK):
        raise cannot_write(path, "it is read-only")


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Write UTF-8 beside the destination, then move it into place. A file that is replaced keeps its permissions."""
    check_writable(path)
    destination = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(destination), f".{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            with suppress(OSError):  # there may be nothing to replace, and some drives have no permissions
                os.chmod(draft, stat.S_IMODE(os.stat(destination).st_mode))
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, destination)
    except OSError as error:
        raise cannot_write(path, error.strerror or str(error)) from None
    finally:
        with suppress(OSError):
            os.remove(draft)
