"""The command line: arguments in, a report or a message out."""

from __future__ import annotations

import argparse
import gc
import io
import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from . import __version__, running
from .errors import RegressionError, UsageError, printable, quote, suggestion
from .options import Options, checked_options, flag

HELP = """\
usage: linreg-pure FILE [options]      or: python -m linreg_pure FILE [options]

  linreg-pure flats.csv                       guess the target, use every column
  linreg-pure salary.csv --predict 7 --explain       predict, and show the steps
  linreg-pure flats.csv --formula "log(rent) ~ area * zone" --save model.json
  linreg-pure new.csv --model model.json             add predictions to new rows

model      --target COL    --features A,B    --ignore A,B    --categorical A,B
           --degree N      add each number's powers, up to N
           --formula TEXT  R's notation: y ~ a * b + log(c) + I(d^2) + C(e)
           --weights COL   --no-intercept    --robust (HC3 standard errors)
cleaning   --missing mean|drop       --duplicates auto|drop|keep
           --na TEXT       one more way to write a gap; may be repeated
checking   --split 60/20/20          --seed N          --no-shuffle
           --diagnostics   residual plots, VIF and influential rows
predicting --predict 7     or --predict area=80,zone=north; may be repeated
           --save MODEL.json         --model MODEL.json
output     --explain       --json    --no-plot         --version
reading    --delimiter C   --decimal .|,     --encoding NAME
           --header        --no-header       --date-order dmy|mdy

FILE is CSV or similar text, or - for standard input.
"""
REPEATABLE = ("features", "ignore", "categorical", "na", "predict")
READING = ("delimiter", "decimal", "encoding", "header", "date_order", "na")
QUIET_SECONDS = 2


class _Formatter(argparse.HelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=80)  # asking for the terminal's width would import several modules


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return HELP

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message[0].upper() + message[1:])}. See --help.")


def parse(arguments: Sequence[str]) -> dict[str, Any]:
    """Return the options that were given. Their values are checked later, as those of analyze() are."""
    parser = _Parser(argument_default=argparse.SUPPRESS, allow_abbrev=False, formatter_class=_Formatter)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--version", action="version", version=f"linreg_pure {__version__}")
    parser.add_argument("--no-header", dest="header", action="store_false")
    takes_value = set()
    for name, default in {**Options._field_defaults, "header": False, "json": False, "model": None}.items():
        action = "store_true" if default is False else "append" if name in REPEATABLE else "store"
        parser.add_argument(flag(name), action=action)
        takes_value |= set() if default is False else {flag(name)}

    words: list[str] = []
    for word in arguments:  # argparse would take the value in --predict -1e3 for an option
        if words and words[-1] in takes_value and re.match(r"-[\d.,]|-[iI]nf", word):
            words[-1] += "=" + word
        else:
            words.append(word)
    given, unknown = parser.parse_known_args(words)
    if unknown:
        word = unknown[0]
        if word.startswith("--"):
            choices = map(flag, (*Options._fields, "no_header", "json", "model"))
            raise UsageError(f"There is no option {quote(word)}. {suggestion(word, choices)}")
        raise UsageError(f"Did not expect {quote(word)}. Give one FILE, and put quotes around a value with spaces.")
    if "na" in given:  # some versions of argparse turn the value of --na=-- into an empty list
        given.na = ["--" if text == [] else text for text in given.na]
    return vars(given)


def respond(given: dict[str, Any]) -> Iterator[str]:
    """Do the job, and yield what is to be printed."""
    file, as_json, model = given.pop("file"), given.pop("json", False), given.pop("model", None)
    if model is not None:
        from .scoring import score_file

        if unused := [name for name in given if name not in READING] + ["json"] * as_json:
            raise UsageError(f"--model fits nothing and writes CSV, so it cannot go with {flag(unused[0])}.")
        yield from score_file(file, model, checked_options(given), for_terminal=sys.stdout.isatty())
        return

    from .pipeline import analyze

    result = analyze(file, **given)
    if as_json:
        import json

        working = {"explain": result.explain()} if given.get("explain") else {}
        yield json.dumps({**result.to_dict(), **working}, indent=2, allow_nan=False) + "\n"
    else:
        yield f"{result}\n"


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
            sys.stderr.write(f"\r{text.ljust(len(self.shown))}\r")
            sys.stderr.flush()
        self.shown = text


@contextmanager
def _progress_shown() -> Iterator[_Progress]:
    progress = _Progress()
    if sys.stderr.isatty():
        running.listeners.append(progress)
    try:
        yield progress
    finally:
        running.listeners.clear()
        progress.show("")


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        given = parse(arguments)
        if isinstance(sys.stdout, io.TextIOWrapper):
            if "model" in given and not sys.stdout.isatty():  # data, which must come out as it went in
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
            else:
                sys.stdout.reconfigure(errors="backslashreplace")
        with _progress_shown() as progress:
            for text in respond(given):
                progress.show("")
                sys.stdout.write(text)
        sys.stdout.flush()
    except RegressionError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except MemoryError:
        print("error: There is not enough memory for this file. Try fewer rows or columns.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if isinstance(error, BrokenPipeError):
            return 0
        print(f"error: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 1
    return 0


def run() -> NoReturn:
    gc.disable()
    status = main(sys.argv[1:])
    gc.freeze()  # spares Python a last search for cycles on its way out
    sys.exit(status)
