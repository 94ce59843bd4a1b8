"""Every step of a run, in order. textbook/recipe.py has the same steps without the checks and the statistics.

Steps that need an option are imported when it is given, since start-up is most of a small file's time.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Optional

from .errors import MAX_TERMS, Notes
from .exact import Fit, Sample, is_a_line, solve, with_line_by_loops
from .options import Options
from .prepare.choose import Plan, choose_columns
from .prepare.clean import CLUSTER, drop_unusable, has_gaps, keep_where, select_columns
from .prepare.duplicates import Duplicates, judge_duplicates, with_repeats_marked
from .prepare.encode import Encoding
from .prepare.rows import Recipe, add_up, encode_for_estimates, prepare_recipe
from .reading.source import Source, read_table
from .reading.table import Table, find_all
from .stats import covariance as covariances
from .stats.covariance import Covariance
from .stats.findings import Findings, find
from .stats.holdout import Filled, Holdout, check_holdout, fit_filled
from .stats.residuals import Diagnostics, Residuals, diagnose
from .stats.summary import Summary, note_undefined, summarise
from .stats.tests import LackOfFit, Test, anova, lack_of_fit

if TYPE_CHECKING:
    from .model.means import Means
    from .model.model import Model
    from .model.requests import Answer, Answers
    from .stats.comparison import Comparison
    from .stats.describe import Description


class Run(NamedTuple):
    options: Options
    loaded: Table
    duplicates: Duplicates
    plan: Plan
    usable: Table  # the rows that have a target, gaps and all
    table: Table  # the rows of the estimates
    encoding: Encoding
    sample: Sample
    fit: Fit
    residuals: Residuals
    covariance: Optional[Covariance]
    summary: Summary
    findings: Findings
    recipe: Recipe
    filled: Optional[Filled]
    holdout: Optional[Holdout]
    notes: Notes
    anova: Optional[dict[str, Test]] = None
    lack_of_fit: Optional[LackOfFit] = None
    comparison: Optional["Comparison"] = None
    diagnostics: Optional[Diagnostics] = None
    answers: Optional["Answers"] = None
    means: Mapping[str, "Means"] = {}

    @property
    def predictions(self) -> list["Answer"]:
        return self.answers.forwards if self.answers else []


def look(source: Source, options: Options, digest: Any = None) -> "Description":
    """Read the rows that a run would, and fit nothing."""
    from .stats.describe import describe

    notes = Notes()
    loaded = read_table(source, options.reading, notes, digest)
    return describe(keep_where(loaded, options.where, notes), options.choices, notes)


def run(source: Source, options: Options, digest: Any = None) -> Run:
    notes = Notes()  # a line for everything that is dropped, filled, merged or guessed

    # Load, and sort the columns into numerical and categorical.
    loaded = read_table(source, options.reading, notes, digest, _unused_columns(options))
    wanted = with_repeats_marked(keep_where(loaded, options.where, notes))
    plan = choose_columns(wanted, options.choices, notes)

    # No fit uses a row that is proven to be a copy, or one that lacks the target.
    duplicates = judge_duplicates(wanted, plan, options.duplicates, notes)
    wanted = wanted.without_repeats() if duplicates.leave_the_estimates else wanted
    selected = select_columns(wanted, plan, notes)
    usable = drop_unusable(selected, plan, options.missing, notes)

    # The estimates take the complete rows. The tutorial's recipe takes the unique rows, and splits them 60/20/20.
    table, encoding, sample = estimates = encode_for_estimates(usable, plan.formula, options.missing, notes)
    recipe = prepare_recipe(usable, estimates, duplicates, options.splitting)

    # The estimates: w = (X^T X)^-1 X^T y, or for one predictor m = s1 / s2, with their standard errors.
    fit = solve(add_up(table, encoding, reusing=recipe.subtotal), plan.formula.intercept)
    if is_a_line(sample, fit):
        fit = with_line_by_loops(fit, sample)
    residuals = Residuals(sample, fit)
    covariance = _covariance(residuals, table, plan, options.robust, notes)
    summary = summarise(fit, covariance, options.level, plan.formula.is_additive)
    note_undefined(fit, summary, len(plan.formula.predictors), notes)
    findings = find(selected, duplicates, estimates, residuals, summary)

    # The recipe: fill the gaps with the mean, and solve for all its rows, then for the training rows alone.
    # Those weights give the validation and test RMSE.
    filled = fit_filled(recipe, fit, table)
    holdout = check_holdout(recipe, fit)

    done = Run(
        options, loaded, duplicates, plan, usable, table, encoding, sample,
        fit, residuals, covariance, summary, findings, recipe, filled, holdout, notes,
    )  # fmt: skip
    return _on_request(done, wanted, options)


def _on_request(done: Run, wanted: Table, options: Options) -> Run:
    """The steps that only an option asks for."""
    plan, notes = done.plan, done.notes
    if options.anova:
        done = done._replace(anova=anova(done.fit, done.covariance, plan.formula))
        if done.covariance and done.covariance.kind == covariances.CLASSICAL:  # pure error has one size in all rows
            done = done._replace(lack_of_fit=lack_of_fit(done.sample, done.fit, plan.formula, done.table))
    if options.compare:
        from .stats.comparison import Contender, compare, rival

        def covariance_of(residuals: Residuals, table: Table) -> Optional[Covariance]:
            return _covariance(residuals, table, plan, options.robust, Notes())

        main = Contender(options.choices.formula or plan.formula.text, plan.formula, done.usable)
        rivals = [rival(wanted, text, options.choices, options.missing, notes) for text in options.compare]
        done = done._replace(comparison=compare([main, *rivals], done.residuals, covariance_of))
    if options.diagnostics:
        done = done._replace(diagnostics=diagnose(done.residuals, done.table, plan.formula))
    if options.predict or options.inverse:
        from .model.requests import answer_all

        done = done._replace(answers=answer_all(model_of(done), options.predict, options.inverse))
    if options.choices.means:
        from .model.means import Means, category_named

        model = model_of(done)
        words = find_all(options.choices.means, dict.fromkeys([*wanted.columns, *model.encoding.levels]))
        names = (category_named(word, model, plan.cluster) for word in words)
        done = done._replace(means={name: Means(model, name) for name in names})
    return done


def _covariance(residuals: Residuals, table: Table, plan: Plan, robust: bool, notes: Notes) -> Optional[Covariance]:
    if has_gaps(table, plan.formula):  # filled values were never observed, so errors from them would be false
        return None
    if plan.cluster:
        return covariances.clustered(residuals, table.columns[CLUSTER].values, plan.cluster)
    return covariances.robust(residuals, notes) if robust else covariances.classical(residuals.fit)


def _unused_columns(options: Options) -> Optional[int]:
    """Return the most columns that the model could do without, or None if it names its own."""
    choices = options.choices
    if choices.features or choices.formula or options.where:
        return None
    return MAX_TERMS // 20 + sum(names.count(",") + 1 for names in choices.ignore)  # the margin is for ids


def model_of(done: Run) -> "Model":
    """Return all that is needed to predict new rows."""
    from .model.model import make_model

    return make_model(done.table, done.encoding, done.plan, done.fit, done.summary)
