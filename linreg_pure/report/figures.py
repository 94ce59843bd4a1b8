"""Every figure of a run as plain data. This is what --json prints."""

from typing import Any

from ..exact import picked, to_float
from ..pipeline import Run
from ..prepare.clean import count_gaps
from ..stats.summary import Coefficient
from .opening import advice_for
from .report import guess


def figures(run: Run) -> dict[str, Any]:
    filled, holdout, anova, found = run.filled, run.holdout, run.anova, run.diagnostics
    answers: dict[str, Any] = {"predictions": [], "inverse": [], "notes": []}
    if run.answers or run.means:
        from .analysis import answer_figures, mean_figures

        answers = answer_figures(run.answers) if run.answers else answers
    target = run.plan.formula.target
    scale = [f"Estimates, errors and predictions are on the scale of {target.name}."] if target.arguments else []
    steps = run.recipe.cleaning.sentences() + run.recipe.notes.sentences()
    recipe = [f"In the tutorial's recipe: {step}" for step in steps]
    means = {name: to_float(mean) for name, mean in run.recipe.encoding.means.items()}
    scores = {part: score._asdict() for part, score in holdout.scores.items()} if holdout else {}
    return {
        "target": target.name,
        "rows": {
            "read": run.loaded.n,
            "used": run.table.n,
            "duplicates": run.duplicates.found,
            "duplicates_removed": run.duplicates.found if run.duplicates.leave_the_estimates else 0,
        },
        "missing": count_gaps(run.loaded),
        "columns": {
            "numerical": list(run.encoding.numerical),
            "categorical": list(run.encoding.levels),
            "skipped": dict(run.plan.skipped),
        },
        "coefficients": {name: c._asdict() for name, c in run.summary.coefficients.items()},
        "importance": {name: found.share for name, found in run.findings.importance.items()},
        "warnings": advice_for(run),
        "aliased": list(run.fit.aliases),
        "fit": run.summary.quality._asdict(),
        "filled": filled and {"rows": filled.fit.sums.n, "means": means, **filled.figures},
        "holdout": holdout and {"coefficients": holdout.coefficients, **scores},
        "anova": anova and {name: t._asdict() | {"sum_sq": to_float(t.sum_sq)} for name, t in anova.items()},
        "lack_of_fit": run.lack_of_fit and run.lack_of_fit._asdict(),
        "comparison": run.comparison and [model._asdict() for model in run.comparison.models],
        "means": {name: mean_figures(run, means) for name, means in run.means.items()} or None,
        "diagnostics": found and {**found._asdict(), "influential": [i._asdict() for i in found.influential.values()]},
        **answers,
        "notes": [*guess(run), *recipe, *run.notes.sentences(), *scale, *answers["notes"]],
    }


def estimate_columns(run: Run) -> dict[str, Any]:
    found = run.summary.coefficients
    return {"term": list(found), **{name: [getattr(c, name) for c in found.values()] for name in Coefficient._fields}}


def residual_columns(run: Run) -> dict[str, Any]:
    """Return the figures of each fitted row, on the model's own scale."""
    rows, zero = run.residuals, run.fit.zero
    return {
        "line": list(picked(run.table.places.numbers, run.table.rows)),
        "actual": run.sample.y.floats(),
        "fitted": rows.fitted.floats(zero),
        "residual": rows.errors.floats(zero),
        "leverage": rows.leverages.floats(),
        "cooks_d": rows.cooks_distances(),
        "studentized": rows.studentized(),
    }
