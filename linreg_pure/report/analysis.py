"""The sections that options add: predictions, the tests of terms, the comparison of models, and the means."""

from fractions import Fraction
from typing import Any, Optional

from ..errors import count, listing
from ..exact import Y, figure, magnitude
from ..model.means import Means
from ..model.predict import can_undo, undone
from ..model.requests import Answers
from ..pipeline import Run
from ..reading.columns import shown
from ..reading.formats import NUMBER, Format
from ..stats.comparison import Comparison
from ..stats.tests import Test
from .blocks import Block, Heading, Paragraph, Table, sentence, unbroken
from .opening import log_of
from .phrases import one_decimal, p_clause, p_value, percent, prose, share

FEWEST_REPEATS = 5  # degrees of freedom of pure error, below which a large p clears no model
MOST_PAIRS = 15


def sections(run: Run) -> list[Block]:
    blocks = predictions(run.answers) if run.answers else []
    blocks += anova(run, run.anova) if run.anova is not None else []
    blocks += comparison(run.comparison) if run.comparison else []
    return blocks + [block for name, means in run.means.items() for block in means_by(run, name, means)]


def predictions(answers: Answers) -> list[Block]:
    formats, formula, lines = answers.model.formats, answers.model.encoding.formula, []

    def text(name: str, value: Optional[float]) -> str:
        return "n/a" if value is None else shown(Fraction(value), formats.get(name, Format(NUMBER)))

    def equals(name: str, value: Optional[float]) -> str:
        return unbroken(f"{name} = {text(name, value)}")

    def interval(which: str, name: str, low: Optional[float], high: Optional[float]) -> list[str]:
        lead = f"{percent(answers.model.level)} interval for {which}:"
        return [] if low is None else [f"  {lead:28} {text(name, low)} to {text(name, high)}"]

    for asked, _, p, _ in answers.forwards:
        target, column = formula.target.name, formula.target.columns[0]
        if p.original and p.original.value is not None:
            lines.append(f"For {asked}: {equals(column, p.original.value)}, a median ({equals(target, p.value)})")
            lines += interval("a new row", column, p.original.low, p.original.high)
        else:
            lines.append(f"For {asked}: {equals(target, p.value)}")
            lines += interval("a new row", target, p.low, p.high)
            lines += interval("the mean", target, p.mean_low, p.mean_high)
        lines += [f"  Take care: {p.note}."] if p.note else []
    for asked, (value, low, high), note in answers.backwards:
        [name] = formula.predictors
        lines += [f"For {asked}, read backwards: {equals(name, value)}", *interval("one reading", name, low, high)]
        lines += [f"  Take care: {note}."] if note else []
    return [Heading("Prediction"), Paragraph(lines)]


def answer_figures(answers: Answers) -> dict[str, Any]:
    _, forwards, backwards = answers
    cautions = [f"The prediction for {asked}: {p.note}." for asked, _, p, _ in forwards if p.note]
    cautions += [f"The reading for {asked}: {note}." for asked, _, note in backwards if note]
    originals = [{"original": p.original._asdict()} if p.original else {} for _, _, p, _ in forwards]
    rows = [dict(zip(p._fields[:5], p)) | original for (_, _, p, _), original in zip(forwards, originals)]
    return {"predictions": rows, "inverse": [reading.x._asdict() for reading in backwards], "notes": cautions}


def anova(run: Run, tests: dict[str, Test]) -> list[Block]:
    rows = [["term", "df", "sum of squares", "F", "p"]]
    rows += [[name, f"{t.df:,}", figure(t.sum_sq), figure(t.f, 4), p_value(t.p)] for name, t in tests.items()]
    rows.append(["residuals", f"{run.fit.df:,}", figure(run.fit.sse), "", ""])
    caption = "What each term adds to the others, leaving out the interactions that hold it (type II)."
    footer = ""
    if run.covariance and run.fit.sse and any(test.f is None for test in tests.values()):
        footer = "F is undefined (n/a) for a term that the others explain, or that has too few clusters behind it."
    blocks: list[Block] = [Heading("Tests of whole terms"), Table(rows, caption, footer)]
    if (lack := run.lack_of_fit) and lack.p is not None:
        test = f"F = {figure(lack.f, 4)} on {lack.df:,} and {lack.pure_df:,} degrees of freedom, {p_clause(lack.p)}"
        verdict = "there is no sign of a missed pattern"
        if lack.p < 0.05:
            verdict = "the model misses a pattern: try a curve or an interaction"
        elif lack.pure_df < max(FEWEST_REPEATS, lack.df / 4):
            verdict = "nothing can be said: they are too few to show a missed pattern"
        blocks.append(sentence(f"Lack of fit: {test}. Judged by the rows that share their predictors, {verdict}."))
    elif lack:
        blocks.append(sentence("Lack of fit is undefined: rows that share their predictors also share their target."))
    return blocks


def comparison(found: Comparison) -> list[Block]:
    rows = [["model", "R^2", "adjusted", "AIC", "BIC", "LOO RMSE", "F", "df", "p"]]
    for i, m in enumerate(found.models, 1):
        test = ["", "", ""] if m.df is None else [figure(m.f, 4), f"{m.df:,}", p_value(m.p)]
        scores = [share(m.r2), share(m.adj_r2), one_decimal(m.aic), one_decimal(m.bic), figure(m.loo_rmse, 5)]
        rows.append([str(i), *scores, *test])
    is_tested = any(m.df is not None for m in found.models)
    caption = f"All are fitted to the same {count(found.fits[0].sums.n, 'row')}. LOO RMSE is the leave-one-out error."
    uncentred = [i for i, fit in enumerate(found.fits, 1) if not fit.intercept]
    footer = f"Without an intercept R^2 is uncentred, and cannot be compared: model {listing(uncentred)}."
    return [
        Heading("Comparison"),
        Paragraph([f"Model {i}: {m.formula}" for i, m in enumerate(found.models, 1)]),
        Table([row if is_tested else row[:-3] for row in rows], caption, footer if uncentred else ""),
        sentence(" ".join([_best(found), *(_verdict(found, i) for i in range(1, len(found.models)))]).strip()),
    ]


def _best(found: Comparison) -> str:
    winners: dict[int, list[str]] = {}
    for name, field in {"AIC": "aic", "BIC": "bic", "leave-one-out error": "loo_rmse"}.items():
        scores = [getattr(model, field) for model in found.models]
        known = [score for score in scores if score is not None]
        if len(known) == len(scores) and len(set(known)) > 1:
            winners.setdefault(known.index(min(known)) + 1, []).append(name)
    best = [f"Model {i} has the lowest {prose(criteria)}." for i, criteria in winners.items()]
    aic = sorted(m.aic for m in found.models if m.aic is not None)
    if len(aic) > 1 and aic[1] - aic[0] < 2:
        best.append("An AIC within 2 of the lowest is about as good.")
    return " ".join(best)


def _verdict(found: Comparison, i: int) -> str:
    model = found.models[i]
    if model.df is None:
        return f"Models 1 and {i + 1} have no F test, since neither is the other with terms added."
    if model.p is None:
        return f"The F test of models 1 and {i + 1} is undefined."
    small, large = (1, i + 1) if found.fits[0].df > found.fits[i].df else (i + 1, 1)
    verdict = "more than chance would" if model.p < 0.05 else "no more than chance could"
    return f"What model {large} adds to model {small} explains {verdict} ({p_clause(model.p)})."


def mean_figures(run: Run, means: Means) -> dict[str, Any]:
    """Return the JSON. Under a logarithm, a difference undone is a ratio."""
    target = run.plan.formula.target
    levels: dict[str, Any] = {level: m._asdict() for level, m in means.levels.items()}
    pairs: dict[str, Any] = {" - ".join(names): pair._asdict() for names, pair in means.pairs.items()}
    for found in levels.values() if can_undo(target) else ():
        found["original"] = undone(target, found["mean"], found["low"], found["high"])._asdict()
    for found in pairs.values() if log_of(target) else ():
        found["ratio"] = undone(target, found["difference"], found["low"], found["high"])._asdict()
    return {"levels": levels, "pairs": pairs, "reason": _reason(means)}


def _reason(means: Means) -> Optional[str]:
    lacking = [level for level, m in means.levels.items() if m.mean is None]
    cause = "some combination of levels has no rows, or the other predictors already tell the levels apart"
    return f"The mean is undetermined for {prose(lacking)}: {cause}." if lacking else None


def means_by(run: Run, name: str, means: Means) -> list[Block]:
    formula, found, level = run.plan.formula, mean_figures(run, means), percent(run.summary.level)
    caption = "Other things are equal: numbers at their means, and levels counted alike." if formula.factors[1:] else ""
    if any(name in (factor.name for factor in term) for term in formula.terms if len(term) > 1):
        caption += f" {name} is in an interaction, so these averages can hide differences."
    ends, target = [f"{level} low", f"{level} high"], formula.target.columns[0]
    rows, format = [[name, "mean", "std error", *ends]], run.table.columns[Y].format
    for each, (mean, error, *interval) in means.levels.items():
        digits = min(max(6, magnitude(mean) - magnitude(error) + 3), 15) if mean and error else 6
        middle, low, high = (shown(Fraction(x), format, digits) if x is not None else "n/a" for x in (mean, *interval))
        rows.append([each, middle, figure(error, 4), low, high])
    blocks: list[Block] = [Heading(f"Means by {name}"), Table(rows, caption, found["reason"] or "")]
    if can_undo(formula.target):
        rows = [[each, *map(figure, m["original"].values())] for each, m in found["levels"].items()]
        blocks.append(Table([[name, "median", *ends], *rows], f"The same, in the units of {target}:"))

    clearest = sorted(found["pairs"], key=lambda pair: 2 if (p := found["pairs"][pair]["p"]) is None else p)
    listed = clearest[:MOST_PAIRS] if clearest[MOST_PAIRS:] else found["pairs"]
    rows = [["pair", "difference", *ends, "p", *(["ratio"] if log_of(formula.target) else [])]]
    for pair in listed:
        difference, low, high, p, *ratio = found["pairs"][pair].values()
        rows.append([pair, *map(figure, (difference, low, high)), p_value(p), *(figure(r["value"]) for r in ratio)])
    footer = f"These are the clearest of {len(clearest):,} pairs. --json has them all." if clearest[MOST_PAIRS:] else ""
    return [*blocks, Table(rows, footer=footer), sentence(_clear_pairs(run, means))] if listed else blocks


def _clear_pairs(run: Run, means: Means) -> str:
    tested = sorted((pair.p, names, pair.difference) for names, pair in means.pairs.items() if pair.p is not None)
    if not tested:
        return "These differences have no standard errors, so none can be tested."
    lead = f"Allowing for {count(len(tested), 'comparison')} (Tukey)" if tested[1:] else "By this test"
    chance = 1 - run.summary.level / 100
    clear = [f"{b} is {'above' if (gap or 0) > 0 else 'below'} {a}" for p, (b, a), gap in tested if p < chance]
    if not clear:
        return f"{lead}, no pair clearly differs. That does not show that they are equal."
    return f"{lead}, {count(len(clear), 'pair')} clearly differ{'' if clear[1:] else 's'}: {prose(clear)}."
