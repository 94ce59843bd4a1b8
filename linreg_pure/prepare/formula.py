"""R's notation for a model, such as y ~ a * b + log(c + 1) + I(1/d)."""

import math
import re
from collections.abc import Callable, Collection, Iterable
from itertools import chain, product
from typing import Optional

from ..errors import MAX_POWER, Notes, UsageError, check_size, quote
from ..reading.table import matching
from .parser import NUMBER, Parser
from .terms import COMPARISONS, FUNCTIONS, Expression, Formula, Term, column, name_of, power

NESTING = "Nesting is not supported. Write a + a:b, or I(a / b) to divide."
UNSUPPORTED = {
    "/": NESTING,
    "%in%": NESTING,
    "|": "Random effects are not supported. Write C(group) for fixed ones, or use --cluster.",
    **dict.fromkeys(COMPARISONS, "A comparison goes inside I(), as in I(x > 3). To keep some rows, use --where."),
}

Terms = list[frozenset[Expression]]
Others = Callable[[Expression], list[str]]  # given the target, the columns that a dot stands for


def parse_formula(text: str, names: Collection[str], others: Others, notes: Notes, option: str) -> Formula:
    """Return the formula's terms in R's order."""
    return _FormulaParser(text, names, option).formula(others, notes)


def _distinct(terms: Iterable[frozenset[Expression]]) -> Terms:
    seen: dict[frozenset[Expression], None] = {}
    for term in terms:
        seen[term] = None
        check_size(len(seen))
    return list(seen)


def _interact(left: Terms, right: Terms) -> Terms:
    """Return left:right."""
    return _distinct(a | b for a in left for b in right)


class _FormulaParser(Parser):
    """Here + adds a term and * crosses terms. Inside I() or a function, they are arithmetic again."""

    def formula(self, others: Others, notes: Notes) -> Formula:
        self.others, self.notes = others, notes
        self.intercept, self.removing = True, False
        self.references: dict[str, Optional[str]] = {}
        self.as_numbers: set[str] = set()  # the columns and factors that are added outside C()
        self.powers: dict[Expression, list[Expression]] = {}  # a poly() is one factor, until the terms are known
        self.order: dict[Expression, int] = {}

        self.target = self.expression()
        self.expect("~")
        terms = self.added()
        self.finish("+, -, * or :")
        if both_ways := self.as_numbers.intersection(self.references):
            name = min(both_ways)
            raise UsageError(f"The formula has {quote(name)} both in C() and outside it. Write it one way throughout.")
        ordered = [tuple(sorted(term, key=self.order.__getitem__)) for term in sorted(terms, key=len)]
        spelled_out = {name_of(term): self.multiplied_out(term) for term in ordered}
        columns = list(dict.fromkeys(chain.from_iterable(spelled_out.values())))
        wholes = {name: parts for name, parts in spelled_out.items() if len(parts) > 1}
        return Formula(self.target, columns, self.intercept, self.references, wholes)

    def multiplied_out(self, term: Term) -> list[Term]:
        """Return the terms that one with poly() in it stands for. As in R, the first factor changes fastest."""
        choices = [self.powers.get(factor, [factor]) for factor in reversed(term)]
        check_size(math.prod(map(len, choices)))
        return [factors[::-1] for factors in product(*choices)]

    def added(self) -> Terms:
        terms: Terms = []
        sign = self.take("+", "-") or "+"
        while sign:
            outer, self.removing = self.removing, self.removing != (sign == "-")
            more = self.crossed()
            self.removing = outer
            terms = _distinct(terms + more) if sign == "+" else [term for term in terms if term not in more]
            sign = self.take("+", "-")
            if sign == "+" and self.take("-"):
                sign = "-"
        if self.next in UNSUPPORTED:
            self.fail(UNSUPPORTED[self.next])
        return terms

    def crossed(self) -> Terms:
        """a * b is a + b + a:b."""
        terms = self.interaction()
        while self.take("*"):
            more = self.interaction()
            terms = _distinct(terms + more + _interact(terms, more))
        return terms

    def interaction(self) -> Terms:
        terms = self.group()
        while self.take(":"):
            terms = _interact(terms, self.group())
        return terms

    def group(self) -> Terms:
        if self.next in ("0", "1") and self.tokens[self.at + 1][0] in ("", "+", "-", ")", "|"):
            self.intercept = (self.take("0", "1") == "1") != self.removing
            return []
        if self.take("("):
            terms = self.closed(self.nested(self.added))
        else:
            terms = [frozenset([factor]) for factor in self.factors()]
            for [factor] in terms:
                self.order.setdefault(factor, len(self.order))
        if not self.take("^"):
            return terms
        if len(terms) == 1:
            self.fail("In a formula, ^ crosses terms. For a power, write I(x^2).", back=1)
        crossed = terms
        for _ in range(self.degree() - 1):
            crossed = _interact(terms, crossed)
        return crossed

    def factors(self) -> list[Expression]:
        if self.take("."):
            return list(map(column, self.others(self.target)))
        if self.take_call("C", "factor", "as.factor"):
            factor = self.expression()
            self.references[factor.name] = self.word("a level") if self.take(",") else self.references.get(factor.name)
            return [self.closed(factor)]
        if self.take_call("poly"):
            factors = [self.polynomial()]
        elif self.take_call("I"):
            factors = [self.closed(self.expression())]
        elif function := self.take_call(*FUNCTIONS):
            factors = [self.call(function, self.expression())]
        elif re.fullmatch(NUMBER, self.next) and not matching(self.next, self.names):
            self.fail("A number is not a term. Put arithmetic inside I(), as in I(2 * x).")
        else:
            factors = [self.column()]
        for factor in factors:
            if any(part.operation == "is.na" for part in factor.parts()):
                self.fail("is.na is supported only in --where, since rows with gaps are left out or filled.", back=1)
            if factor.operation in ("month", "weekday") or factor.is_condition:
                self.references.setdefault(factor.name, None)
            elif not self.removing:
                self.as_numbers.update([factor.name, *factor.columns])
        return factors

    def polynomial(self) -> Expression:
        base = self.expression()
        self.expect(",")
        if self.take("degree"):
            self.expect("==")
        degree = self.degree()
        if self.take(",") and not (self.take("raw") and self.take("==") and self.take("TRUE", "T", "True")):
            self.fail("Only plain powers are supported. Write poly(x, 2).")
        self.notes.add("poly() gives plain powers, as R's does with raw = TRUE")
        factors = [power(base, exponent) for exponent in range(1, degree + 1)]
        if factors[-1].highest_power > MAX_POWER:
            self.fail(f"A whole power must be from 1 to {MAX_POWER}.", back=1)
        whole = Expression("poly", (base,), text=str(degree))
        self.powers[whole] = factors
        return self.closed(whole)

    def degree(self) -> int:
        if self.next not in map(str, range(1, MAX_POWER + 1)):
            self.fail(f"A power must be a whole number from 1 to {MAX_POWER}.")
        return int(self.take(self.next))
