"""A run in each of its formats. A renderer is imported when its format is asked for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import __version__
from ..errors import shell_word
from ..options import REPEATABLE, TWO_WAY, Options, flag
from ..pipeline import Run
from ..render import text
from ..report.blocks import Block, Heading, items
from ..report.report import report
from ..stats.summary import Coefficient
from ..tuples import NamedTuple
from .inputs import Input


class Documents(NamedTuple):
    run: Run
    options: Options
    data: Input

    def of_kind(self, ending: str) -> Iterable[str]:
        if ending == ".csv":
            found = self.run.summary.coefficients
            figures = {name: [getattr(own, name) for own in found.values()] for name in Coefficient._fields}
            return self.csv({"term": list(found), **figures})
        return [{".html": self.html, ".md": self.markdown, ".json": self.json, ".txt": self.text}[ending]()]

    def text(self) -> str:
        return text.render(self.blocks()) + "\n"

    def json(self) -> str:
        import json

        from ..report.figures import figures

        working = {"explain": text.render(self.working())} if self.options.explain else {}
        return json.dumps({**figures(self.run), **working}, indent=2, allow_nan=False) + "\n"

    def markdown(self) -> str:
        from ..render.markdown import render

        return render(self.blocks() + self.record())

    def html(self, whole_page: bool = True) -> str:
        from ..render.html import fragment, page

        return (page if whole_page else fragment)(self.blocks(pictures=True) + self.record())

    def csv(self, columns: dict[str, Any]) -> Iterable[str]:
        """Where a comma is the decimal mark, a spreadsheet expects it, and semicolons between the cells."""
        from ..render.spreadsheet import table

        return table(columns, ";", ",") if self.run.loaded.dialect[1] == "," else table(columns, ",", ".")

    def blocks(self, pictures: bool = False) -> list[Block]:
        return report(self.run, not self.options.no_plot, pictures) + (self.working() if self.options.explain else [])

    def working(self) -> list[Block]:
        from ..report.explain import explain

        return explain(self.run)

    def record(self) -> list[Block]:
        """Return what an auditor needs to repeat the run."""
        words = []
        for name, value in self.options.given.items():
            if name not in ("output", "save", "residuals"):
                words += [_as_typed(name, own) for own in (value if name in REPEATABLE else [value])]
        lines = [
            f"Made by linreg_pure {__version__}",
            f"Input: {self.data.name}",
            *[f"SHA-256: {self.data.sha256}"] * bool(self.data.sha256),
            f"Options: {' '.join(filter(None, words)) or 'none'}",
        ]
        return [Heading("To repeat this run"), items(lines)]


def _as_typed(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return flag(name) if value else flag(f"no_{name}") if name in TWO_WAY else ""
    if isinstance(value, dict):
        value = ",".join(f"{key}={own}" for key, own in value.items())
    elif isinstance(value, (list, tuple)):
        value = ("-" if name == "lines" else "/").join("" if part is None else str(part) for part in value)
    return f"{flag(name)} {shell_word(str(value))}"
