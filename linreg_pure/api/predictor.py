"""Predicting with a model, whether it was just fitted or was loaded from its file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..reading.source import Reading, is_file
from ..reading.table import matching
from ..running import collector_paused

if TYPE_CHECKING:
    from ..files import Path
    from ..model.model import Model
    from ..model.predict import Prediction


class Predictor:
    """Rows may be a path, an open file, a data frame, a dict of lists, or a list of rows that have names."""

    def __init__(self, model: Model) -> None:
        self.model = model

    @property
    def target(self) -> str:
        return self.model.encoding.formula.target.name

    def predict(self, rows: Any) -> list[float | None]:
        """Return a number for each row, on the model's own scale, or None where the model has no answer."""
        return [prediction.value for prediction in self._predict(rows, intervals=False)]

    def predictions(self, rows: Any) -> list[Prediction]:
        """Return each row's prediction with its intervals and its note."""
        return self._predict(rows, intervals=True)

    @collector_paused
    def _predict(self, rows: Any, intervals: bool) -> list[Prediction]:
        from ..exact.given import as_list
        from ..model.new_rows import read_new_rows
        from ..model.predict import predict
        from ..model.requests import as_record
        from ..model.scoring import load_new_sheet

        if hasattr(rows, "keys") and not hasattr(rows, "columns") and not isinstance(rows, Mapping):
            is_one_row = any(isinstance(key, str) and matching(key, self.model.formats) for key in list(rows.keys()))
            rows = dict(rows) if is_one_row else rows  # a series may be one row of a frame, or one column
        if isinstance(rows, Mapping) and all(isinstance(v, str) or not hasattr(v, "__len__") for v in rows.values()):
            rows = [rows]
        if not (is_file(rows) or isinstance(rows, Mapping) or hasattr(rows, "columns")):
            rows = [as_record(self.model, row) for row in as_list(rows, "rows")]
            rows = rows or {name: [] for name in self.model.formats}
        sheet = load_new_sheet(self.model, rows, Reading())
        return predict(self.model, read_new_rows(self.model, sheet, Reading()), intervals)

    def save(self, path: Path) -> None:
        """Write the model as JSON, for load() or --model."""
        from ..model.saved import save

        save(self.model, path)

    def __repr__(self) -> str:
        return f"<Model of {self.target!r} from {self.model.encoding.formula.predictors!r}>"


def load(path: Path) -> Predictor:
    """Read a model that --save or save() wrote."""
    from ..model import saved

    return Predictor(saved.load(path))
