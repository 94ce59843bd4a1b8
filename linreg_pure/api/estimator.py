"""LinearRegression: the normal equation behind scikit-learn's interface, without scikit-learn."""

import sys
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from ..errors import RegressionError, check_size, count, listing, quote
from ..exact import INTERCEPT, Design, Sample, Scaled, Y, block_of, block_of_ones, solve, to_float
from ..exact.given import named_columns, rows_of, same_length, vector
from ..running import collector_paused
from .functions import defined_r_squared


class LinearRegression:
    """Least squares on rows of numbers. A column that earlier ones explain gets 0, and is named in aliased_.

    >>> model = LinearRegression().fit([[1, 0], [2, 1], [3, 0], [4, 2]], [3, 8, 7, 15])
    >>> model.intercept_, model.coef_, model.predict([[5, 1]])
    (1.0, [2.0, 3.0], [14.0])
    """

    _estimator_type = "regressor"

    def __init__(self, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    @collector_paused
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "LinearRegression":
        """Fit y to the rows of X. A row with a weight of zero is left out."""
        columns = _columns(X)
        sample = _sample(columns, y, sample_weight)
        check_size(len(columns) + bool(self.fit_intercept), sample.X.n)
        self._fit = solve(sample.sums(), bool(self.fit_intercept))
        self.intercept_, *self.coef_ = (to_float(self._fit.weights.get(name, 0)) for name in (INTERCEPT, *columns))
        self.aliased_ = list(self._fit.aliases)
        self.n_features_in_ = len(columns)
        vars(self).pop("feature_names_in_", None)
        if hasattr(X, "columns"):
            self.feature_names_in_ = list(columns)
        return self

    @collector_paused
    def predict(self, X: Any) -> list[float]:
        """Return a prediction for each row of X."""
        values = _design(self._matching_columns(X)).predict(self._fit.weights).floats(self._fit.zero)
        to_float(max(map(abs, values)))  # refuses an overflow
        return values

    @collector_paused
    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Return R^2 on these rows, about their own mean."""
        sums = _sample(self._matching_columns(X), y, sample_weight).sums()
        return defined_r_squared(self._fit.squared_error(sums), sums.variation(Y))

    def summary(self) -> str:
        """Return the table of estimates, with standard errors, and the figures for the whole fit."""
        from ..render.text import render
        from ..report.blocks import sentence
        from ..report.estimates import estimates
        from ..stats.covariance import classical
        from ..stats.summary import summarise

        self._require_fitted()
        aliased = [sentence(f"Left out as aliased: {listing(self.aliased_)}.")] if self.aliased_ else []
        return render([*estimates(self._fit, summarise(self._fit, classical(self._fit), Fraction(95))), *aliased])

    def _require_fitted(self) -> None:
        if not hasattr(self, "coef_"):
            raise RegressionError("This LinearRegression is not fitted yet. Call fit(X, y) first.")

    def _matching_columns(self, X: Any) -> dict[str, Scaled]:
        """Return X's columns in the fitted order. Data frames match by name."""
        self._require_fitted()
        columns, names = _columns(X), list(self._fit.sums.origins)[1:]
        if len(columns) != len(names):
            raise RegressionError(f"X has {count(len(columns), 'column')}, but the model was fitted to {len(names)}.")
        if not (hasattr(self, "feature_names_in_") and hasattr(X, "columns")):
            return dict(zip(names, columns.values()))
        if absent := [quote(name) for name in names if name not in columns]:
            raise RegressionError(f"X lacks the fitted columns {listing(absent)}.")
        return {name: columns[name] for name in names}

    def __repr__(self) -> str:
        return "LinearRegression()" if self.fit_intercept else "LinearRegression(fit_intercept=False)"

    # What scikit-learn asks of an estimator.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"fit_intercept": self.fit_intercept}

    def set_params(self, **params: Any) -> "LinearRegression":
        if unknown := params.keys() - self.get_params().keys():
            raise RegressionError(f"There is no parameter {quote(min(unknown))}. The only one is fit_intercept.")
        vars(self).update(params)
        return self

    def get_metadata_routing(self) -> Any:
        """Ask for sample_weight wherever it is passed. Only scikit-learn calls this, so it is loaded already."""
        request = sys.modules["sklearn.utils.metadata_routing"].MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=True)
        return request

    def __sklearn_tags__(self) -> SimpleNamespace:
        unsupported = "one_d_array three_d_array sparse categorical string dict positive_only allow_nan pairwise"
        return SimpleNamespace(
            estimator_type="regressor",
            input_tags=SimpleNamespace(two_d_array=True, **dict.fromkeys(unsupported.split(), False)),
            target_tags=SimpleNamespace(
                required=True, single_output=True, multi_output=False, positive_only=False,
                one_d_labels=False, two_d_labels=False,
            ),
            regressor_tags=SimpleNamespace(poor_score=False),
            classifier_tags=None, transformer_tags=None,
            requires_fit=True, array_api_support=False, no_validation=False, non_deterministic=False, _skip_test=False,
        )  # fmt: skip


def _columns(X: Any) -> dict[str, Scaled]:
    if hasattr(X, "columns"):
        columns = named_columns(X)
        if not len(columns) == len({str(name) for name, _ in columns} - {Y, INTERCEPT}) > 0:
            raise RegressionError("X must have columns, each with a name of its own.")
        return {str(name): vector(column, f"X[{name!r}]") for name, column in columns}
    rows = rows_of(X, "X")
    check_size(len(rows[0]))
    return {f"x{j + 1}": vector([row[j] for row in rows], f"X[:, {j}]") for j in range(len(rows[0]))}


def _design(columns: dict[str, Scaled]) -> Design:
    blocks = [block_of(name, column) for name, column in columns.items()]
    return Design([block_of_ones(len(blocks[0].values)), *blocks])


def _sample(columns: dict[str, Scaled], y: Any, sample_weight: Any) -> Sample:
    target = vector(y, "y")
    same_length(X=next(iter(columns.values())), y=target)
    if sample_weight is None:
        return Sample(_design(columns), target)
    row_weights = vector(sample_weight, "sample_weight")
    same_length(y=target, sample_weight=row_weights)
    if min(row_weights.ints) < 0 or not any(row_weights.ints):
        raise RegressionError("sample_weight must have no negative value, and at least one above zero.")
    kept = [row for row, row_weight in enumerate(row_weights.ints) if row_weight]
    X = _design({name: column.take(kept) for name, column in columns.items()})
    return Sample(X, target.take(kept), row_weights.take(kept))
