"""The command: arguments in, a report or a message out."""

import atexit
import errno
import gc
import io
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from .. import running
from ..api.result import carry_out
from ..errors import RegressionError, UsageError
from ..options import checked_options

QUIET_SECONDS = 2


def _parse(arguments: Sequence[str]) -> dict[str, Any]:
    if len(arguments) == 1 and not arguments[0].startswith("-"):
        return {"file": arguments[0]}  # the commonest call need not wait for argparse to load
    from .arguments import parse

    return parse(arguments)


def respond(given: dict[str, Any]) -> Iterator[str]:
    """Do the job, and yield what is to be printed."""
    file, as_json, model = given.pop("file", None), given.pop("json", False), given.pop("model", None)
    if file is None and model is None:
        raise UsageError("Give a FILE. --help lists the options. For example:\n  python -m linreg_pure data.csv")
    is_terminal = _is_terminal(sys.stdout)
    if isinstance(sys.stdout, io.TextIOWrapper):
        as_data: dict[str, Any] = {"encoding": "utf-8", "newline": ""}  # rows must come out as they went in
        sys.stdout.reconfigure(errors="backslashreplace", **(as_data if model and file and not is_terminal else {}))
    if model is not None:
        from .scoring import use_model

        yield from use_model(file, model, given, as_json, is_terminal, say=lambda line: _say(line + "\n"))
    else:
        options = checked_options(given)
        result = carry_out(file, options, is_recorded=bool(options.output))
        yield (result.to_json() if as_json else str(result)) + "\n"


def _is_terminal(stream: Any) -> bool:
    return stream is not None and not stream.closed and bool(stream.isatty())


def _say(text: str) -> None:
    """Write to stderr. If that is closed, the results still matter."""
    try:
        sys.stderr.write(text)
        sys.stderr.flush()
    except (AttributeError, OSError, ValueError):
        _silence(sys.stderr)


def _silence(stream: Any) -> None:
    """Point a broken stream at nothing, or Python would try it again as it exits."""
    with suppress(AttributeError, OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Progress:
    """One line on the terminal, rewritten in place, once the work has lasted a while."""

    def __init__(self) -> None:
        self.due = time.monotonic() + QUIET_SECONDS
        self.shown = ""

    def __call__(self, task: str, done: int, total: int) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + 0.2
            self.show(f"{task} {done:,}" + (f" of {total:,}" if total else "") + " ...")

    def show(self, text: str) -> None:
        if text or self.shown:
            _say(f"\r{text.ljust(len(self.shown))}\r")
        self.shown = text


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    progress = _Progress()
    running.listeners[:] = [progress] if _is_terminal(sys.stderr) else []
    try:
        for text in respond(_parse(arguments)):
            progress.show("")
            if text and sys.stdout is None:
                raise RegressionError("Cannot write the output: standard output is closed.")
            print(text, end="", flush=True)
        status, message = 0, ""
    except RegressionError as error:
        status, message = 2 if isinstance(error, UsageError) else 1, str(error)
    except MemoryError:
        status, message = 1, "There is not enough memory for this file. Try fewer rows or columns."
    except KeyboardInterrupt:
        status, message = 130, ""
    except OSError as error:
        _silence(sys.stdout)
        has_left = error.errno in (errno.EPIPE, errno.EINVAL)  # the reader has gone; Windows calls that EINVAL
        status, message = (0, "") if has_left else (1, f"Cannot write the output: {error.strerror}.")
    running.listeners.clear()
    progress.show("")
    _say(f"error: {message}\n" if message else "")
    return status


def run() -> NoReturn:
    with running.collector_paused:
        status = main(sys.argv[1:])
        if hasattr(gc, "freeze"):  # spare Python a search for cycles now, and another on its way out
            gc.freeze()
            gc.unfreeze()
            atexit.register(gc.freeze)
    sys.exit(status)
