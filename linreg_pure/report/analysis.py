"""--anova and --compare in words and tables: the tests of terms, and the comparison of models."""

from __future__ import annotations

from ..errors import count, listing
from ..exact.rounding import figure
from ..pipeline import Run
from ..stats.comparison import Comparison
from ..stats.tests import Anova
from .blocks import Block, Heading, Paragraph, Table, sentence
from .phrases import one_decimal, p_clause, p_value, prose, share

FEWEST_REPEATS = 5  # degrees of freedom of pure error, below which a large p clears no model


def anova(run: Run, found: Anova) -> list[Block]:
    rows = [["term", "df", "sum of squares", "F", "p"]]
    rows += [[name, f"{t.df:,}", figure(t.sum_sq), figure(t.f, 4), p_value(t.p)] for name, t in found.terms.items()]
    rows.append(["residuals", f"{run.fit.df:,}", figure(run.fit.sse), "", ""])
    caption = "What each term adds to the others, leaving out the interactions that hold it (type II)."
    footer = ""
    if run.covariance and run.fit.sse and any(test.f is None for test in found.terms.values()):
        footer = "F is undefined (n/a) for a term that the others explain, or that has too few clusters behind it."
    blocks: list[Block] = [Heading("Tests of whole terms"), Table(rows, caption, footer)]
    if (lack := found.lack_of_fit) and lack.p is not None:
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
    caption = f"All are fitted to the same {count(found.rows, 'row')}. LOO RMSE is the leave-one-out error."
    uncentred = [i for i, intercept in enumerate(found.intercepts, 1) if not intercept]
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
    small, large = (1, i + 1) if found.sizes[0] < found.sizes[i] else (i + 1, 1)
    verdict = "more than chance would" if model.p < 0.05 else "no more than chance could"
    return f"What model {large} adds to model {small} explains {verdict} ({p_clause(model.p)})."
