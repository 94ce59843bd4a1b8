"""The answers to --predict and --inverse, in words and as figures."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ..model.requests import Answers
from ..reading.columns import shown
from ..reading.formats import NUMBER, Format
from .blocks import Block, Heading, Paragraph, unbroken
from .phrases import percent


def predictions(answers: Answers) -> list[Block]:
    formats, formula, lines = answers.model.formats, answers.model.encoding.formula, []

    def text(name: str, value: float | None) -> str:
        return "n/a" if value is None else shown(Fraction(value), formats.get(name, Format(NUMBER)))

    def equals(name: str, value: float | None) -> str:
        return unbroken(f"{name} = {text(name, value)}")

    def interval(which: str, name: str, low: float | None, high: float | None) -> list[str]:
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
