"""What a model is made of. A term is a product of factors, and a factor is an expression: often just a column."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Optional

FUNCTIONS = ("log", "log10", "log2", "exp", "sqrt", "abs", "year", "month", "weekday", "is.na")
COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
TRUTH = ["FALSE", "TRUE"]
LINE = "line()"  # in --where, a column of the rows' lines in the file
TALLEST = 100  # operations, one upon another
# Each operation, and how many arguments it has.
OPERATIONS = {
    **dict.fromkeys(["column", "number", "text"], 0),
    **dict.fromkeys(["()", "minus", "!", *FUNCTIONS], 1),
    **dict.fromkeys(["+", "-", "*", "/", "^", "&", "|", *COMPARISONS], 2),
}


class Expression(NamedTuple):
    """A tree of operations. A leaf is a column, a number or a piece of text."""

    operation: str
    arguments: tuple["Expression", ...] = ()
    text: str = ""

    @property
    def name(self) -> str:
        """Return it as it was typed, without spaces: log(x^2)."""
        names = [argument.name for argument in self.arguments]
        if len(names) == 2:
            return self.operation.join(names)
        if self.operation == "poly":
            return f"poly({names[0]},{self.text})"
        if not names:
            return f"'{self.text}'" if self.operation == "text" else self.text
        return {"()": "({})", "minus": "-{}", "!": "!{}"}.get(self.operation, self.operation + "({})").format(*names)

    def quoted(self) -> "Expression":
        """Return it with quotes around unusual names, so that its name can be parsed again."""
        if self.operation == "column" and not re.fullmatch(r"[^\W\d][\w.]*", self.text):
            return column(in_quotes(self.text))
        arguments = [argument.quoted() for argument in self.arguments]
        if self.operation in COMPARISONS and arguments[1] != self.arguments[1]:  # there, quotes alone make a label
            arguments[1] = Expression("()", (arguments[1],))
        return self._replace(arguments=tuple(arguments))

    def parts(self) -> Iterator["Expression"]:
        yield self
        for argument in self.arguments:
            yield from argument.parts()

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(part.text for part in self.parts() if part.operation == "column"))

    @property
    def is_condition(self) -> bool:
        return self.operation in (*COMPARISONS, "&", "|", "!", "is.na")

    @property
    def height(self) -> int:
        return 1 + max([argument.height for argument in self.arguments], default=0)

    @property
    def highest_power(self) -> int:
        """Return the largest exact power in it. That of (x^2)^3 is 6."""
        exponent = self.arguments[1].whole_number if self.operation == "^" else None
        return abs(exponent or 1) * max([argument.highest_power for argument in self.arguments], default=1)

    @property
    def whole_number(self) -> Optional[int]:
        """Return the whole number that this spells, as 2 and (-1) do."""
        if self.operation in ("()", "minus"):
            inner = self.arguments[0].whole_number
            return inner if inner is None or self.operation == "()" else -inner
        return int(self.text) if self.operation == "number" and self.text.isdigit() else None

    @property
    def is_product(self) -> bool:
        """Tell whether it is a whole power or a product of columns, which is exact."""
        if self.operation == "^":
            return (self.arguments[1].whole_number or 0) > 1
        if self.operation == "*" and all(argument.columns for argument in self.arguments):
            return True
        return self.operation in ("()", "minus", "+", "-", "*") and any(a.is_product for a in self.arguments)


def column(name: str) -> Expression:
    return Expression("column", text=name)


def in_quotes(text: str) -> str:
    """Single quotes are the ones that every shell leaves alone between double quotes."""
    return "'" + text.replace("'", "''") + "'"


def power(base: Expression, exponent: int) -> Expression:
    if exponent == 1:
        return base
    bracketed = base if len(base.arguments) < 2 and base.operation != "minus" else Expression("()", (base,))
    return Expression("^", (bracketed, Expression("number", text=str(exponent))))


Term = tuple[Expression, ...]


def name_of(term: Term) -> str:
    return ":".join(factor.name for factor in term)


class Formula(NamedTuple):
    """The model that is asked for, whether by --formula or by the other options."""

    target: Expression
    terms: list[Term]
    intercept: bool
    references: dict[str, Optional[str]]  # the factors to treat as categories, and the level to compare with
    wholes: Mapping[str, list[Term]] = {}  # each term that has a poly() in it, and the terms that it stands for

    @property
    def factors(self) -> list[Expression]:
        return list(dict.fromkeys(factor for term in self.terms for factor in term))

    @property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(name for factor in self.factors for name in factor.columns))

    @property
    def text(self) -> str:
        text = f"{self.target.quoted().name} ~ {' + '.join(map(self.typed, self.terms)) or 1}"
        return text if self.intercept else f"{text} - 1"

    def typed(self, term: Term) -> str:
        """Return a term as it is typed in a formula."""
        factors = []
        for factor in term:
            text, reference = factor.quoted().name, self.references.get(factor.name)
            if factor.name in self.references and factor.operation not in ("month", "weekday"):
                text = f"C({text})" if reference is None else f"C({text}, {in_quotes(reference)})"
            is_bare = factor.operation in ("column", *FUNCTIONS) or text.startswith("C(")
            factors.append(text if is_bare else f"I({text})")
        return ":".join(factors)

    @property
    def as_written(self) -> dict[str, list[Term]]:
        """Return the terms by name, with the powers of a poly() together as one."""
        parts = {term for terms in self.wholes.values() for term in terms}
        return {**{name_of(term): [term] for term in self.terms if term not in parts}, **self.wholes}

    @property
    def is_additive(self) -> bool:
        return all(len(term) == 1 and not term[0].is_product for term in self.terms)

    @property
    def derived_categories(self) -> list[Expression]:
        """Return the factors, such as month(day), that make labels out of another column."""
        return [factor for factor in self.factors if factor.arguments and factor.name in self.references]
