"""The outcome of a run: its figures as data, and the ways to print, save and use them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .errors import UsageError, listing
from .exact.scaled import ends, precision, to_decimal
from .exact.solver import ALIAS_SHARE
from .fitting import Fit
from .holdout import Holdout
from .inference.summary import classical_covariance, residual_variance, summarise
from .model import Alias, Model
from .notes import Notes
from .options import Options
from .prepare.choose import Plan
from .prepare.encode import Encoding
from .prepare.suspects import note_gap_codes, note_row_counters
from .reading.columns import DATE, NUMBER
from .reading.source import Source
from .reading.table import Table
from .running import collector_paused

if TYPE_CHECKING:
    from .inference.diagnostics import Diagnostics
    from .inference.residuals import Rows
    from .predicting import Answer, Prediction


class Steps(NamedTuple):
    """What each step of the pipeline produced."""

    source: Source
    options: Options
    loaded: Table
    gaps: dict[str, int]
    duplicates_removed: int
    plan: Plan
    table: Table
    encoding: Encoding
    fit: Fit
    holdout: Holdout | None
    notes: Notes


class Result:
    """What analyze() returns. Printing it gives the report."""

    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        options, fit = steps.options, steps.fit
        self._source_path = os.path.abspath(steps.source) if isinstance(steps.source, (str, os.PathLike)) else None
        numerical = {name: column.filled() for name, column in steps.table.columns.items() if column.kind == NUMBER}
        self._ends = {name: ends(values) for name, values in numerical.items()}

        if options.robust and fit.df:
            from .inference.residuals import robust_covariance

            self._covariance = robust_covariance(fit, self.rows)
        else:
            self._covariance = classical_covariance(fit)
        self.summary = summarise(fit, self._covariance)

        self.diagnostics: Diagnostics | None = None
        if options.diagnostics:
            from .inference.diagnostics import diagnose

            self.diagnostics = diagnose(fit, self.rows, steps.table.line)

        self.answers: list[Answer] = []
        for request in options.predict:
            from .predicting import answer_request

            self.answers.append(answer_request(self.model, request, options))

        note_row_counters(steps.loaded, steps.plan.formula.predictors, steps.notes)
        note_gap_codes(steps.table, self._ends, steps.notes)
        _note_fit(steps, has_errors=bool(self._covariance))
        if options.save is not None:
            self.save(options.save)

    @cached_property
    def rows(self) -> Rows:
        from .inference.residuals import examine_rows

        return examine_rows(self.steps.fit)

    @cached_property
    def model(self) -> Model:
        fit, columns, encoding = self.steps.fit, self.steps.table.columns, self.steps.encoding
        names, solution = fit.problem.X.names, fit.solution
        return Model(
            encoding=encoding,
            terms=names,
            weights=solution.weights,
            covariance=self._covariance,
            variance=residual_variance(fit),
            df=fit.df,
            aliases={names[j]: Alias(weights, _tolerance(fit, j)) for j, weights in solution.aliases.items()},
            ranges={
                n: (self._ends[n][0] * columns[n].unit, self._ends[n][1] * columns[n].unit) for n in encoding.means
            },
            dates=[name for name in encoding.means if self.steps.loaded.columns[name].kind == DATE],
            measures={name: columns[name].measure for name in encoding.means},
            decimal=self.steps.table.reader.decimal,
            na=list(self.steps.options.na),
            digits=solution.digits,
            zero=solution.zero,
        )

    def predict(self, rows: Iterable[Any]) -> list[float | None]:
        """Return a number for each row, or None where the model has no answer. A row is a dict."""
        return self.model.predict(rows)

    def predictions(self, rows: Iterable[Any]) -> list[Prediction]:
        """Return each row's prediction with its 95% intervals and its note."""
        return self.model.predictions(rows)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model as JSON, for load() or --model."""
        source = self._source_path
        if source and os.path.exists(source) and os.path.exists(path) and os.path.samefile(source, path):
            raise UsageError("--save names the data file itself. Choose another name, such as model.json.")
        self.model.save(path)

    def explain(self) -> str:
        """Return the calculation, step by step."""
        from .output.explain import explain

        with collector_paused():
            return explain(self)

    def guess(self, limit: int | None = None) -> str:
        """Return the sentence that announces a guessed target, or "" if the target was named."""
        others = self.steps.plan.other_targets
        if others is None:
            return ""
        choice = f" Others for --target: {listing(others, limit)}." if others else ""
        return f"Guessed that the target is {self.steps.plan.formula.target.name}.{choice}"

    def to_dict(self) -> dict[str, Any]:
        """Return every figure as plain data. This is what --json prints."""
        steps, holdout = self.steps, self.steps.holdout
        warnings = [f"The prediction for {asked}: {answer.note}." for asked, _, answer in self.answers if answer.note]
        return {
            "target": steps.plan.formula.target.name,
            "rows": {"read": steps.loaded.n, "used": steps.table.n, "duplicates_removed": steps.duplicates_removed},
            "missing": dict(steps.gaps),
            "columns": {
                "numerical": list(steps.encoding.means),
                "categorical": list(steps.encoding.levels),
                "skipped": dict(steps.plan.skipped),
            },
            "coefficients": {name: figures._asdict() for name, figures in self.summary.coefficients.items()},
            "aliased": steps.fit.aliased,
            "fit": self.summary.quality._asdict(),
            "holdout": holdout
            and {"coefficients": holdout.coefficients, **{part: s._asdict() for part, s in holdout.scores.items()}},
            "predictions": [dict(zip(answer._fields[:-1], answer)) for _, _, answer in self.answers],
            "diagnostics": self.diagnostics and self.diagnostics.to_dict(),
            "notes": [*filter(None, [self.guess()]), *steps.notes.sentences(), *warnings],
        }

    def __str__(self) -> str:
        from .output.report import report

        with collector_paused():
            return report(self) + ("\n\n" + self.explain() if self.steps.options.explain else "")

    def __repr__(self) -> str:
        return f"<Result for {self.steps.plan.formula.target.name!r}: print() it for the report>"


def _tolerance(fit: Fit, j: int) -> Decimal:
    """Return how far from zero an alias may be in a new row: ten times what the fitted rows were allowed."""
    weights = fit.problem.row_weights
    lightest = min(weights.ints) * weights.unit if weights else 1
    with precision(20):
        spread, size = (to_decimal(value / lightest).sqrt() for value in (fit.sums.variation(j), fit.sums.entry(j, j)))
        return 10 * ALIAS_SHARE * spread + size * Decimal("1e-20")


def _note_fit(steps: Steps, has_errors: bool) -> None:
    fit, notes, formula = steps.fit, steps.notes, steps.plan.formula
    if fit.aliased:
        notes.add("Left out as aliased, since earlier terms already hold the same information", fit.aliased)
    for name, levels in steps.encoding.levels.items():
        if len(levels) == 1:
            notes.add("Only one level is left to fit in", [name])
    if formula.target.name != formula.target.column:
        notes.add(f"Estimates, errors and predictions are on the scale of {formula.target.name}")
    if not fit.variation(-1):
        notes.add("The target is constant, so there is no variation to explain, and R^2, t and F are undefined")
    elif fit.df and not fit.sse:
        notes.add("The fit is perfect, so t, p and F are undefined")
        names = fit.problem.X.names
        involved = [names[j] for j in fit.solution.kept if j and fit.solution.weights[j]]
        if len(formula.predictors) > 1:
            notes.add("The target may be computed from", involved, "If so, leave those out with --ignore.")
    if not fit.df:
        notes.add("There are as many terms as rows, so any data would fit, and standard errors are undefined")
    elif not has_errors:
        notes.add("Robust standard errors are undefined, since a row has a term to itself (its leverage is 1)")
