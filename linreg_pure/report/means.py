"""--means in words and tables: each level's mean, the differences, and which of them are clear."""

from __future__ import annotations

from typing import Any

from ..errors import count
from ..exact.rounding import figure
from ..model.means import Means
from ..model.original import can_undo, undone
from ..pipeline import Run
from .blocks import Block, Heading, Table, sentence
from .opening import log_of
from .phrases import p_value, percent, prose

MOST_PAIRS = 15


def figures(run: Run, means: Means) -> dict[str, Any]:
    """Return the JSON. Under a logarithm, a difference undone is a ratio."""
    target = run.plan.formula.target
    levels: dict[str, Any] = {level: m._asdict() for level, m in means.levels.items()}
    pairs: dict[str, Any] = {" - ".join(names): pair._asdict() for names, pair in means.pairs.items()}
    for found in levels.values() if can_undo(target) else ():
        found["original"] = undone(target, found["mean"], found["low"], found["high"])._asdict()
    for found in pairs.values() if log_of(target) else ():
        found["ratio"] = undone(target, found["difference"], found["low"], found["high"])._asdict()
    return {"levels": levels, "pairs": pairs, "reason": _reason(means)}


def _reason(means: Means) -> str | None:
    lacking = [level for level, m in means.levels.items() if m.mean is None]
    cause = "some combination of levels has no rows, or the other predictors already tell the levels apart"
    return f"The mean is undetermined for {prose(lacking)}: {cause}." if lacking else None


def section(run: Run, name: str, means: Means) -> list[Block]:
    formula, found, level = run.plan.formula, figures(run, means), percent(run.summary.level)
    caption = "Other things are equal: numbers at their means, and levels counted alike." if formula.factors[1:] else ""
    if any(name in (factor.name for factor in term) for term in formula.terms if len(term) > 1):
        caption += f" {name} is in an interaction, so these averages can hide differences."
    ends, target = [f"{level} low", f"{level} high"], formula.target.columns[0]
    rows = [[name, "mean", "std error", *ends], *([each, *map(_short, m)] for each, m in means.levels.items())]
    blocks: list[Block] = [Heading(f"Means by {name}"), Table(rows, caption, found["reason"] or "")]
    if can_undo(formula.target):
        rows = [[each, *map(_short, m["original"].values())] for each, m in found["levels"].items()]
        blocks.append(Table([[name, "median", *ends], *rows], f"The same, in the units of {target}:"))

    clearest = sorted(found["pairs"], key=lambda pair: 2 if (p := found["pairs"][pair]["p"]) is None else p)
    shown = clearest[:MOST_PAIRS] if clearest[MOST_PAIRS:] else found["pairs"]
    rows = [["pair", "difference", *ends, "p", *(["ratio"] if log_of(formula.target) else [])]]
    for pair in shown:
        difference, low, high, p, *ratio = found["pairs"][pair].values()
        rows.append([pair, *map(_short, (difference, low, high)), p_value(p), *(_short(r["value"]) for r in ratio)])
    footer = f"These are the clearest of {len(clearest):,} pairs. --json has them all." if clearest[MOST_PAIRS:] else ""
    return [*blocks, Table(rows, footer=footer), sentence(_verdict(run, means))] if shown else blocks


def _short(value: float | None) -> str:
    return figure(value, 5)


def _verdict(run: Run, means: Means) -> str:
    tested = sorted((pair.p, names, pair.difference) for names, pair in means.pairs.items() if pair.p is not None)
    if not tested:
        return "These differences have no standard errors, so none can be tested."
    lead = f"Allowing for {count(len(tested), 'comparison')} (Tukey)" if tested[1:] else "By this test"
    chance = 1 - run.summary.level / 100
    clear = [f"{b} is {'above' if (gap or 0) > 0 else 'below'} {a}" for p, (b, a), gap in tested if p < chance]
    if not clear:
        return f"{lead}, no pair clearly differs. That does not show that they are equal."
    return f"{lead}, {count(len(clear), 'pair')} clearly differ{'' if clear[1:] else 's'}: {prose(clear)}."
