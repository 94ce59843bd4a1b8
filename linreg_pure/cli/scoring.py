"""The command with --model: it fits nothing, and predicts new rows or single values."""

import json
from collections.abc import Callable, Iterator
from typing import Any, Optional

from ..api.paths import check_destination, ending_of, input_of
from ..errors import UsageError, count, printable
from ..exact import figure
from ..files import write_whole
from ..model.requests import answer_all
from ..model.saved import load
from ..model.scoring import Scored, score
from ..options import checked_options, refuse_others
from ..render.spreadsheet import scored_rows
from ..render.text import render
from ..report.analysis import answer_figures, predictions
from ..report.phrases import share

ENDINGS = (".csv", ".tsv", ".txt", ".json")


def use_model(
    file: Optional[str], path: str, given: dict[str, Any], as_json: bool, for_terminal: bool, say: Callable[[str], None]
) -> Iterator[str]:
    """Yield what is to be printed, and then say how it went. Nothing is yielded until every row has its answer."""
    if (file is None) != ("predict" in given or "inverse" in given) or (file is None and "output" in given):
        raise UsageError("--model takes a FILE of new rows or, with no FILE and no --output, --predict or --inverse.")
    refuse_others(given, "--model", ["level", "predict", "inverse"])
    options = checked_options(given)
    for output in options.output:
        check_destination(output, "With --model, --output", ENDINGS, input_of(file))
    model = load(path)
    model = model._replace(level=options.level) if "level" in given else model
    if file is None:
        order = options.reading.date_order
        formats = {name: saved._replace(date_order=order or saved.date_order) for name, saved in model.formats.items()}
        answers = answer_all(model._replace(formats=formats), options.predict, options.inverse)
        yield (json.dumps(answer_figures(answers), indent=2) if as_json else render(predictions(answers))) + "\n"
        return

    scored = score(model, file, options.reading)
    figures = json.dumps(scored.figures, indent=2, allow_nan=False) + "\n"
    for output in options.output:
        write_whole(output, [figures] if ending_of(output) == ".json" else scored_rows(scored, for_terminal=False))
    if as_json:
        yield figures
        return
    yield from [""] if options.output else scored_rows(scored, for_terminal)
    say(printable(_summary(scored)))


def _summary(scored: Scored) -> str:
    figures = scored.figures
    without = figures["without_prediction"]
    reasons = (prediction.note.partition("no prediction: ")[2] for prediction in scored.predictions)
    line = f"Scored {count(figures['rows'], 'row')}; {without:,} got no prediction"
    if without and (first := next(filter(None, reasons), "")):
        line += f" (the first: {first})"
    for found in filter(None, [figures.get("original"), figures]):
        if found["compared"]:
            scores = f"RMSE = {figure(found['rmse'])}, R^2 = {share(found['r2'])}"
            line += f". For {found['target']}, on {count(found['compared'], 'row')}: {scores}"
    return line + "."
