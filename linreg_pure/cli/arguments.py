"""The words after the command, to options. Their values are checked later, as those of analyze() are."""

import argparse
import re
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from ..errors import LOOK, UsageError, printable, quote, suggestion
from ..options import REPEATABLE, SINGLE, TWO_WAY, flag, switch

HELP = """\
usage: linreg-pure FILE [options]      or: python -m linreg_pure FILE [options]
  linreg-pure flats.csv --describe           look at the data, and fit nothing
  linreg-pure flats.csv                      guess the target, use every column
  linreg-pure flats.csv --formula "log(rent) ~ area * zone" --save model.json
  linreg-pure new.csv --model model.json             add predictions to new rows

model      --target COL    --features A,B    --ignore A,B    --categorical A,B
           --formula TEXT  R's notation: y ~ a * b + log(c + 1) + I(1/d) + C(e)
           --degree N      --no-intercept    --weights EXPR  --where "age >= 30"
inference  --robust (HC3)  --cluster COL     --level 95
           --anova         --compare FORMULA --means COL
cleaning   --missing auto|mean|drop          --duplicates auto|drop|keep
           --na TEXT       one more gap      --not-na VALUE  not a gap
checking   --split 60/20/20        --seed N  --no-shuffle
           --diagnostics   --residuals FILE.csv
predicting --predict 7     or --predict area=80,zone=north   --inverse Y
           --save MODEL.json   --model MODEL.json, with FILE or with --predict
output     --explain       --json            --no-plot       --version
           --output FILE.html|.md|.csv|.json|.txt
reading    --delimiter C   --decimal .|,     --encoding NAME --lines A-B
           --header   --multiply (K, M, B), or --no-...      --date-order dmy

FILE is CSV or similar text, or - for standard input. --predict, --inverse,
--compare, --means, --output, --na and --not-na may be repeated.
"""


class _Parser(argparse.ArgumentParser):
    def format_help(self) -> str:
        return HELP

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{printable(message[0].upper() + message[1:])}. See --help.")


def parse(arguments: Sequence[str]) -> dict[str, Any]:
    actions = {name: "store_true" if check is switch else "store" for name, check in SINGLE.items()}
    actions.update(dict.fromkeys(REPEATABLE, "append"), json="store_true", model="store")
    formatter = partial(argparse.HelpFormatter, width=80)  # asking for the terminal's width would import more modules
    parser = _Parser(argument_default=argparse.SUPPRESS, allow_abbrev=False, formatter_class=formatter)
    parser.add_argument("file", metavar="FILE", nargs="?")
    parser.add_argument("--version", action="version", version=f"linreg_pure {__version__}")
    for name in TWO_WAY:
        parser.add_argument(flag(f"no_{name}"), dest=name, action="store_false")
    typed = {word.partition("=")[0] for word in arguments}
    for name, action in actions.items():
        if flag(name) in typed:  # declaring all forty would be a fiftieth of a small file's time
            parser.add_argument(flag(name), action=action)

    takes_value = {flag(name) for name, action in actions.items() if action != "store_true"}
    words: list[str] = []
    for word in arguments:  # argparse would take the value in --predict -1e3 for an option
        if words and words[-1] in takes_value and re.match(r"-[^-]", word):
            words[-1] += "=" + word
        else:
            words.append(word)
    given, unknown = parser.parse_known_args(words)
    if unknown:
        word = unknown[0]
        if word.startswith("--"):
            choices = (name.replace("_", "-") for name in (*actions, *(f"no_{name}" for name in TWO_WAY)))
            advice = suggestion(word[2:].partition("=")[0], choices, "See --help.").replace("mean '", "mean '--")
            advice = LOOK if word in ("--head", "--summary", "--info", "--preview") else advice
            raise UsageError(f"There is no option {quote(word)}. {advice}")
        raise UsageError(f"Did not expect {quote(word)}. Give one FILE, and put quotes around a value with spaces.")
    if "na" in given:  # some versions of argparse turn the value of --na=-- into an empty list
        given.na = ["--" if text == [] else text for text in given.na]
    return vars(given)
