"""Text such as log(x + 1) or age >= 30 & zone == 'north', to an Expression. It is parsed, and never run as code."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NoReturn, TypeVar

from ..errors import MAX_POWER, UsageError, printable, quote, suggestion
from ..reading.cells import read_number
from ..reading.formats import value_of
from ..reading.table import matching
from .terms import COMPARISONS, FUNCTIONS, LINE, TALLEST, TRUTH, Expression, column

QUOTES = "`\"'"
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
NAME = r"""[^\s~+\-:*^(),/=|`"']+"""  # a column's name may hold & < > ! or %, which otherwise end a word
WORD = r"""[^\s~+\-:*^(),/=|`"'&<>!%]+"""
TOKEN = rf"""`[^`]*`|"[^"]*"|'(?:[^']|'')*'|{NUMBER}(?![\w.])|{WORD}|\*\*|[<>=!]=|&&|\|\||%\w*%|\S"""
SPELLINGS = {"**": "^", "&&": "&", "and": "&", "||": "|", "or": "|", "not": "!", "=": "=="}
UNUSUAL = "Put 'single quotes' around an unusual name, and double any apostrophe in it."
DEEPEST = 40  # levels of brackets

Parsed = TypeVar("Parsed")

# What other tools' users will type, and how it is written here.
INSTEAD = {
    "ln": "log(x)",
    "log1p": "log(x + 1)",
    "pow|power": "I(x^2)",
    "scale|center|standardize": "I((x - 3) / 2), with the mean and the standard deviation as numbers",
    "bs|ns|cr|s": "poly(x, 3)",
    "relevel|Treatment": "C(x, 'level')",
    "offset": "I(y - x) on the left of the ~",
    "as.numeric|as.integer|as.Date|Q": "the column's name alone",
    "ifelse|cut": "I(x > 3), which is a category",
    "%in%|in": "x == 'a' | x == 'b'",
}


def parse_expression(text: str, names: Collection[str], option: str) -> Expression:
    """Return the expression that an option holds. A column's whole name needs no quotes."""
    if name := matching(text, names):
        return column(name)
    parser = Parser(text, names, option)
    expression = parser.expression()
    parser.finish("an operator")
    return expression


def _tokens(text: str, names: Collection[str]) -> Iterator[tuple[str, int]]:
    name, token, start = re.compile(NAME), re.compile(TOKEN), 0
    while match := token.search(text, start):
        longer = name.match(text, match.start())
        if longer and longer.end() > match.end() and matching(longer[0], names):
            match = longer
        yield match[0] if match[0] in names else SPELLINGS.get(match[0], match[0]), match.start()
        start = match.end()


class Parser:
    """One method for each rule of the grammar, from the loosest operator to the tightest."""

    def __init__(self, text: str, names: Collection[str], option: str) -> None:
        self.text, self.names, self.option = text, names, option
        self.tokens = [*_tokens(text, names), ("", len(text)), ("", len(text))]
        self.at = self.depth = 0

    def expression(self) -> Expression:
        """Parse a whole expression, which must hold a column. A name such as 2020 looks like a number."""
        start = self.at
        tree = self.either()
        if not tree.columns:
            numbers = (i for i in range(start, self.at) if matching(self.tokens[i][0], self.names))
            self.at = first = next(numbers, start)
            if not matching(self.next, self.names):
                self.fail(f"Expected a column here. {UNUSUAL}")
            self.tokens[first], self.at = (f"`{self.next}`", self.tokens[first][1]), start
            tree = self.either()
        while tree.operation == "()":
            [tree] = tree.arguments
        return tree

    def either(self) -> Expression:
        return self.chain(self.both, "|")

    def both(self) -> Expression:
        return self.chain(self.comparison, "&")

    def comparison(self) -> Expression:
        if self.take("!"):
            return self.node("!", self.nested(self.comparison))
        tree = self.sum()
        if operation := self.take(*COMPARISONS):
            tree = self.node(operation, tree, self.sum())
        if self.next in COMPARISONS:
            self.fail("Comparisons cannot be chained. Write 1 < x & x < 5.")
        return tree

    def sum(self) -> Expression:
        return self.chain(lambda: self.chain(self.signed, "*", "/"), "+", "-")

    def signed(self) -> Expression:
        if sign := self.take("-", "+"):
            inner = self.nested(self.signed)
            return self.node("minus", inner) if sign == "-" else inner
        base = self.atom()
        if not self.take("^"):
            return base
        tree = self.node("^", base, self.nested(self.signed))
        if tree.highest_power > MAX_POWER:
            self.fail(f"A whole power must be from 1 to {MAX_POWER}.", back=1)
        return base if tree.arguments[1].whole_number == 1 else tree

    def atom(self) -> Expression:
        word = self.next
        if self.take("(") or self.take_call("I"):
            return self.node("()", self.closed(self.nested(self.either)))
        if self.option == "--where" and self.take_call("line"):
            return self.closed(column(LINE))
        if function := self.take_call(*FUNCTIONS):
            return self.call(function, self.nested(self.either))
        if re.fullmatch(NUMBER, word):
            if value_of(read_number(word, ".")) is None:
                self.fail("This number is outside the range of a float.")
            return Expression("number", text=self.take(word))
        if word.upper() in TRUTH and not matching(word, self.names):
            return Expression("text", text=self.take(word).upper())
        # Text in quotes is a label beside a comparison, and anywhere else it can only be a column.
        if word[:1] in ("'", '"') and len(word) > 1 and self._is_label():
            return Expression("text", text=self.word("a label"))
        return self.column()

    def call(self, function: str, argument: Expression) -> Expression:
        if self.next == "," and function == "log":
            self.fail("log takes no base. Write log10(x), log2(x) or I(log(x) / log(3)).")
        return self.node(function, self.closed(argument))

    def _is_label(self) -> bool:
        before, after = self.tokens[self.at - 1][0], self.tokens[self.at + 1][0]
        is_a_column = matching(self.next[1:-1].replace("''", "'"), self.names)
        if before in COMPARISONS:
            return before in ("==", "!=") or not is_a_column
        return after in COMPARISONS and not is_a_column and not re.fullmatch(NUMBER, self.tokens[self.at + 2][0])

    def column(self) -> Expression:
        word = self.word("a column")
        name = matching(word, self.names)
        if name is None:
            advice = " Put 'quotes' around a label." if self.tokens[self.at - 2][0] in COMPARISONS else ""
            if any(word in name and not name.isidentifier() for name in self.names):
                advice = " " + UNUSUAL
            self.fail(f"There is no column {quote(word)}. {suggestion(word, self.names)}{advice}", back=1)
        return column(name)

    def unsupported(self) -> NoReturn:
        bare = re.sub(r"^(np|numpy|math)\.", "", self.next)
        spelling = next((ours for words, ours in INSTEAD.items() if bare in words.split("|")), "")
        spelling = f"{bare.lower()}(x)" if bare.lower() in FUNCTIONS else spelling
        known = f"The functions are {', '.join(FUNCTIONS[:-1])} and, in a formula, I, C and poly."
        if any(name.startswith((self.next + "(", self.next + " (")) for name in self.names):
            known = UNUSUAL
        self.fail(f"{quote(self.next)} is not supported. " + (f"Write {spelling}." if spelling else known))

    def chain(self, part: Callable[[], Expression], *operations: str) -> Expression:
        tree = part()
        while operation := self.take(*operations):
            tree = self.node(operation, tree, part())
        return tree

    def node(self, operation: str, *arguments: Expression) -> Expression:
        tree = Expression(operation, arguments)
        if tree.height > TALLEST:
            self.fail(f"This is nested too deeply: the limit is {TALLEST} operations, one upon another.")
        return tree

    def nested(self, rule: Callable[[], Parsed]) -> Parsed:
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"This is nested too deeply: the limit is {DEEPEST} levels.")
        inner = rule()
        self.depth -= 1
        return inner

    def closed(self, inner: Parsed) -> Parsed:
        self.expect(")")
        return inner

    def word(self, wanted: str) -> str:
        word = self.next
        if self.tokens[self.at + 1][0] == "(" and re.fullmatch(WORD, word):
            self.unsupported()
        if len(word) == 1 and word in QUOTES:
            self.fail("This quote is never closed.")
        if not word or (word[0] not in QUOTES and not re.fullmatch(WORD, word) and not matching(word, self.names)):
            self.fail(f"Expected {wanted} here.")
        self.at += 1
        return word[1:-1].replace(2 * word[0], word[0]) if word[0] in QUOTES else word

    @property
    def next(self) -> str:
        return self.tokens[self.at][0]

    def take(self, *choices: str) -> str:
        """Move past the next token and return it, if it is one of these."""
        token = self.next if self.next in choices else ""
        self.at += bool(token)
        return token

    def take_call(self, *functions: str) -> str:
        """Move past a function's name and its opening bracket, and return the name, if it is one of these."""
        function = self.take(*functions) if self.tokens[self.at + 1][0] == "(" else ""
        self.at += bool(function)
        return function

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            advice = " A formula looks like y ~ a + log(b)." if symbol == "~" else ""
            self.fail(f"Expected {quote(symbol)} here.{advice}")

    def finish(self, wanted: str) -> None:
        if self.next in ("%in%", "in"):
            self.unsupported()
        if self.next:
            self.fail(f"Expected {wanted} but found {quote(self.next)}. {UNUSUAL}")

    def fail(self, message: str, back: int = 0) -> NoReturn:
        place = self.tokens[self.at - back][1]
        before, after = printable(self.text[:place][-35:]), printable(self.text[place:][:35])
        raise UsageError(f"In {self.option}, at character {place + 1}: {message}\n  {before}>>>{after}")
