"""analyze(), describe() and load(), and what they return: the ways to print, write and use what was found."""

import json
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any, Optional, cast

from .. import __version__, pipeline
from ..errors import shell_word
from ..files import Path, write_whole
from ..options import Options, as_typed, checked_options
from ..reading.source import Source
from ..render import text
from ..report.blocks import Block, Heading, items
from ..report.figures import estimate_columns, figures, residual_columns
from ..report.report import report
from ..running import collector_paused
from .paths import ENDINGS, Input, check_destination, check_destinations, ending_of, input_of

if TYPE_CHECKING:
    from ..model.model import Model
    from ..model.predict import Prediction


def analyze(source: Source, **options: Any) -> "Result":
    """Fit a CSV file, a data frame, or rows or columns from Python. The keywords are the command line's options.

    >>> result = analyze({"x": [1, 2, 3], "y": [3, 5, 7]}, target="y")
    >>> result.predict([{"x": 10}])
    [21.0]
    """
    return cast(Result, carry_out(source, checked_options(options)))


def describe(source: Source, **options: Any) -> "Document":
    """Show the data as it is read, and fit nothing.

    >>> describe({"x": [1, 2, 6]}).to_dict()["summary"]["x"]["median"]
    2.0
    """
    return carry_out(source, checked_options({**options, "describe": True}))


def load(path: Path) -> "Predictor":
    """Read a model that --save or save() wrote."""
    from ..model import saved

    return Predictor(saved.load(path))


@collector_paused
def carry_out(source: Source, options: Options, is_recorded: bool = True) -> "Document":
    """Check where the files are to go, do the work, and write them."""
    data, digest = input_of(source), None
    if is_recorded and isinstance(source, (str, PathLike)):  # data that is text already has no bytes to hash
        from hashlib import sha256

        digest = sha256()
    check_destinations(options, data)
    if options.describe:
        from ..report.describe import description, summary_columns, summary_figures

        writers = description, summary_figures, summary_columns
        result = Document(pipeline.look(source, options, digest), writers, options, data, digest)
    else:
        run = pipeline.run(source, options, digest)
        result = Result(run, (report, figures, estimate_columns), options, data, digest)
        if options.save:
            result.save(options.save)
        if options.residuals:
            result._write_csv(options.residuals, residual_columns(run))
    for path in options.output:
        result.write(path)
    return result


class Document:
    """What was found, in each format. Printing it gives the report. A renderer is imported when it is asked for."""

    def __init__(self, run: Any, writers: Any, options: Options, data: Input, digest: Any) -> None:
        self._run, self._options, self._data, self._sha256 = run, options, data, digest and digest.hexdigest()
        self._report_of, self._figures_of, self._columns_of = writers

    def to_dict(self) -> dict[str, Any]:
        """Return every figure as plain data. This is what --json prints."""
        return dict(json.loads(json.dumps(self._figures_of(self._run))))  # a copy, which is safe to change

    def to_json(self) -> str:
        working = {"explain": text.render(self._working)} if self._options.explain else {}
        return json.dumps(self.to_dict() | working, indent=2, allow_nan=False)

    def write(self, path: Path) -> None:
        """Write the result as .html, .md, .csv, .json or .txt, by the name's ending."""
        from ..render import html, markdown

        check_destination(path, "--output", ENDINGS, self._data)
        ending = ending_of(path)
        if ending == ".csv":
            self._write_csv(path, self._columns_of(self._run))
        elif ending in (".html", ".md"):
            render = html.page if ending == ".html" else markdown.render
            write_whole(path, [render(self._blocks + self._record())])
        else:
            write_whole(path, [self.to_json() if ending == ".json" else str(self), "\n"])

    def __str__(self) -> str:
        return text.render(self._blocks)

    def _repr_html_(self) -> str:
        from ..render.html import fragment

        return fragment(self._blocks + self._record())

    def __repr__(self) -> str:
        return f"<Result for {self._data.name}: print() it for the report>"

    @cached_property
    def _blocks(self) -> list[Block]:
        return [*self._report_of(self._run), *(self._working if self._options.explain else [])]

    @cached_property
    def _working(self) -> list[Block]:
        from ..report.explain import explain

        return explain(self._run)

    def _write_csv(self, path: Path, columns: dict[str, Any]) -> None:
        from ..render.spreadsheet import table

        write_whole(path, table(columns, *self._run.table.dialect))

    def _record(self) -> list[Block]:
        """Return what an auditor needs to repeat the run."""
        lines = [f"Made by linreg_pure {__version__}", f"Input: {self._data.name}"]
        if self._sha256:
            lines.append(f"SHA-256: {self._sha256}")
        words = as_typed(self._options.given, without=("output", "save", "residuals"))
        lines.append(f"Options: {' '.join(map(shell_word, words)) or 'none'}")
        return [Heading("To repeat this run"), items(lines)]


class Predictor:
    """Rows may be a path, an open file, a data frame, a dict of lists, or a list of rows that have names."""

    def __init__(self, model: "Model") -> None:
        self.model = model

    @property
    def target(self) -> str:
        return self.model.encoding.formula.target.name

    def predict(self, rows: Any) -> list[Optional[float]]:
        """Return a number for each row, on the model's own scale, or None where the model has no answer."""
        return [prediction.value for prediction in self.predictions(rows, intervals=False)]

    def predictions(self, rows: Any, intervals: bool = True) -> list["Prediction"]:
        """Return each row's prediction with its intervals and its note."""
        from ..model.scoring import predict_rows

        return predict_rows(self.model, rows, intervals)

    def save(self, path: Path) -> None:
        """Write the model as JSON, for load() or --model."""
        from ..model.saved import save

        save(self.model, path)

    def __repr__(self) -> str:
        return f"<Model of {self.target!r} from {self.model.encoding.formula.predictors!r}>"


class Result(Document, Predictor):
    """What analyze() returns."""

    @cached_property
    def model(self) -> "Model":  # type: ignore[override]
        return pipeline.model_of(self._run)

    @collector_paused
    def residuals(self) -> list[dict[str, Any]]:
        """Return the figures of each fitted row, as --residuals writes them."""
        columns = residual_columns(self._run)
        return [dict(zip(columns, row)) for row in zip(*columns.values())]

    def explain(self) -> str:
        """Return the calculation, step by step."""
        return text.render(self._working)
