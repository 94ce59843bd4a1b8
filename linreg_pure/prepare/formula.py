"""R's notation for a model, such as y ~ a * b + log(c) + I(d^2). It is parsed, and never evaluated."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from typing import NoReturn

from ..errors import UsageError, printable, quote, suggestion
from ..options import MAX_POWER
from ..reading.table import matching
from .terms import FUNCTIONS, Factor, Formula, check_size

TOKEN = r"""`[^`]*`|"[^"]*"|'[^']*'|[^\s~+\-:*^(),/=|`"']+|\S"""
SYMBOLS = "~+-:*^(),/=|`\"'"
DEEPEST = 50  # nested parentheses

Terms = list[frozenset[Factor]]


def parse(text: str, names: Collection[str], others: Callable[[str], list[str]]) -> Formula:
    """Return the formula's terms in R's order. `others(target)` lists the columns that a dot stands for.

    >>> formula = parse("y ~ a * log(b) - 1", ["a", "b", "y"], lambda target: [])
    >>> [":".join(factor.name for factor in term) for term in formula.terms], formula.intercept
    (['a', 'log(b)', 'a:log(b)'], False)
    """
    return _Parser(text, names, others).formula()


def _distinct(terms: Iterable[frozenset[Factor]]) -> Terms:
    seen: dict[frozenset[Factor], None] = {}
    for term in terms:
        seen[term] = None
        check_size(len(seen))
    return list(seen)


def _interact(left: Terms, right: Terms) -> Terms:
    """Return left:right."""
    return _distinct(a | b for a in left for b in right)


def _cross(left: Terms, right: Terms) -> Terms:
    """Return left * right, which is left + right + left:right."""
    return _distinct(left + right + _interact(left, right))


class _Parser:
    """One method for each rule of the grammar, from the loosest operator to the tightest."""

    def __init__(self, text: str, names: Collection[str], others: Callable[[str], list[str]]) -> None:
        self.text, self.names, self.others = text, names, others
        self.tokens = [(match[0], match.start()) for match in re.finditer(TOKEN, text)] + [("", len(text))] * 2
        self.at = self.depth = 0
        self.intercept = True
        self.references: dict[str, str | None] = {}
        self.bare: set[str] = set()  # columns that are added outside C()
        self.removing = False
        self.order: dict[Factor, int] = {}

    def formula(self) -> Formula:
        self.target = self.factor()
        self.expect("~")
        terms = self.sum()
        if self.next:
            self.fail(f"Expected +, -, * or : but found {quote(self.next)}. Put `backquotes` around unusual names.")
        if both_ways := self.bare.intersection(self.references) - {self.target.column}:
            name = min(both_ways)
            raise UsageError(f"The formula has {quote(name)} both in C() and outside it. Write it one way throughout.")
        ordered = [tuple(sorted(term, key=self.order.__getitem__)) for term in sorted(terms, key=len)]
        return Formula(self.target, ordered, self.intercept, self.references)

    def sum(self) -> Terms:
        terms: Terms = []
        sign = self.take("+", "-") or "+"
        while sign:
            if number := self.take("0", "1"):
                self.intercept = (number == "1") == (sign == "+")
            else:
                outer, self.removing = self.removing, self.removing or sign == "-"
                more = self.product()
                self.removing = outer
                terms = _distinct(terms + more) if sign == "+" else [term for term in terms if term not in more]
            sign = self.take("+", "-")
            if sign == "+" and self.take("-"):
                sign = "-"
        return terms

    def product(self) -> Terms:
        terms = self.interaction()
        while self.take("*"):
            terms = _cross(terms, self.interaction())
        return terms

    def interaction(self) -> Terms:
        terms = self.group()
        while self.take(":"):
            terms = _interact(terms, self.group())
        return terms

    def group(self) -> Terms:
        if self.take("("):
            self.depth += 1
            if self.depth > DEEPEST:
                self.fail("The parentheses are nested too deeply.")
            terms = self.sum()
            self.expect(")")
            self.depth -= 1
        else:
            factors = list(map(Factor, self.others(self.target.column))) if self.take(".") else [self.factor()]
            terms = [frozenset([factor]) for factor in factors]
            for factor in factors:
                self.order.setdefault(factor, len(self.order))
        if self.next == "^" and len(terms) == 1:
            self.fail("In a formula, ^ crosses terms. For a power, write I(x^2).")
        crossed = terms
        for _ in range(self.power() - 1):
            crossed = _cross(crossed, terms)
        return crossed

    def factor(self) -> Factor:
        if self.tokens[self.at + 1][0] != "(" or self.next in SYMBOLS:
            name = self.column()
            self.bare.update([] if self.removing else [name])
            return Factor(name)
        function = self.take(*FUNCTIONS, "I", "C", "factor")
        if not function:
            self.fail(f"{quote(self.next)} is not one of log, sqrt, I and C. Put `backquotes` around unusual names.")
        self.expect("(")
        factor = Factor(self.column(), function if function in FUNCTIONS else "")
        if function == "I":
            factor = factor._replace(power=self.power())
        elif function not in FUNCTIONS:
            level = self.word("a level") if self.take(",") else self.references.get(factor.column)
            self.references[factor.column] = level
        self.expect(")")
        return factor

    def power(self) -> int:
        if not self.take("^"):
            return 1
        if not self.take(*map(str, range(1, MAX_POWER + 1))):
            self.fail(f"A power must be a whole number from 1 to {MAX_POWER}.")
        return int(self.tokens[self.at - 1][0])

    def column(self) -> str:
        word = self.word("a column")
        name = matching(word, self.names)
        if name is None:
            self.at -= 1
            unusual = any(word in other and not other.isidentifier() for other in self.names)
            advice = " Put `backquotes` around unusual names." * unusual
            self.fail(f"There is no column {quote(word)}. {suggestion(word, self.names)}{advice}")
        return name

    def word(self, wanted: str) -> str:
        word = self.next
        if len(word) <= 1 and word in SYMBOLS:
            self.fail("This quote is never closed." if word and word in "`\"'" else f"Expected {wanted} here.")
        self.at += 1
        return word[1:-1] if word[0] in "`\"'" else word

    @property
    def next(self) -> str:
        return self.tokens[self.at][0]

    def take(self, *choices: str) -> str:
        """Move past the next token and return it, if it is one of these."""
        token = self.next if self.next in choices else ""
        self.at += bool(token)
        return token

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            self.fail(f"Expected {quote(symbol)} here, as in y ~ a + log(b) + I(c^2).")

    def fail(self, message: str) -> NoReturn:
        place = self.tokens[self.at][1]
        before, after = printable(self.text[:place][-35:]), printable(self.text[place:][:35])
        raise UsageError(f"In the formula, at character {place + 1}: {message}\n  {before}>>>{after}")
