"""analyze(), and its result: the ways to print, write and use what the pipeline found."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from .. import pipeline
from ..files import Path, write_whole
from ..options import Options, checked_options
from ..reading.source import Source
from ..render import text
from ..running import collector_paused
from .documents import Documents
from .inputs import input_of, new_digest
from .predictor import Predictor

if TYPE_CHECKING:
    from ..model.model import Model


def analyze(source: Source, **options: Any) -> Result:
    """Fit a CSV file, a data frame, or rows or columns from Python. The keywords are the command line's options.

    >>> result = analyze({"x": [1, 2, 3], "y": [3, 5, 7]}, target="y")
    >>> result.predict([{"x": 10}])
    [21.0]
    """
    return analyze_with(source, checked_options(options), new_digest(source))


@collector_paused
def analyze_with(source: Source, options: Options, digest: Any) -> Result:
    """Check where the files are to go, do the work, and write them."""
    data = input_of(source)
    if options.save or options.residuals or options.output:
        from .destinations import check_destinations

        check_destinations(options, data)
    run = pipeline.run(source, options, digest)
    result = Result(Documents(run, options, data._replace(sha256=digest.hexdigest() if digest else "")))
    if options.save:
        result.save(options.save)
    if options.residuals:
        from ..report.figures import residual_columns

        write_whole(options.residuals, result.documents.csv(residual_columns(run)))
    for path in options.output:
        result.write(path)
    return result


class Result(Predictor):
    """What analyze() returns. Printing it gives the report."""

    def __init__(self, documents: Documents) -> None:
        self.documents = documents

    @cached_property
    def model(self) -> Model:  # type: ignore[override]
        return pipeline.model_of(self.documents.run)

    def to_dict(self) -> dict[str, Any]:
        """Return every figure as plain data. This is what --json prints."""
        from ..report.figures import figures

        return figures(self.documents.run)

    @collector_paused
    def residuals(self) -> list[dict[str, Any]]:
        """Return line, actual, fitted, residual, leverage and cooks_d for each fitted row."""
        from ..report.figures import residual_columns

        columns = residual_columns(self.documents.run)
        return [dict(zip(columns, row)) for row in zip(*columns.values())]

    @collector_paused
    def explain(self) -> str:
        """Return the calculation, step by step."""
        return text.render(self.documents.working())

    @collector_paused
    def write(self, path: Path) -> None:
        """Write the result as .html, .md, .csv, .json or .txt, by the name's ending."""
        from .destinations import ENDINGS, check_destination, ending_of

        check_destination(path, "--output", ENDINGS, self.documents.data)
        write_whole(path, self.documents.of_kind(ending_of(path)))

    @collector_paused
    def __str__(self) -> str:
        return self.documents.text().removesuffix("\n")

    @collector_paused
    def _repr_html_(self) -> str:
        return self.documents.html(whole_page=False)

    def __repr__(self) -> str:
        return f"<Result for {self.documents.run.plan.formula.target.name!r}: print() it for the report>"
