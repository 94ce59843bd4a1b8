"""Blocks as Markdown that renders on GitHub. Plots and working stay ASCII, in fenced blocks."""

import re
from collections.abc import Iterable

from ..errors import printable
from ..report.blocks import GLUE, Block, Heading, Paragraph, Table
from . import text


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, (_block(block, is_first=not i) for i, block in enumerate(blocks)))) + "\n"


def _block(block: Block, is_first: bool) -> str:
    if isinstance(block, Heading):
        return f"## {_escaped(block.text)}"
    if isinstance(block, Paragraph):
        lines = list(map(_escaped, block.lines))
        for i, command in enumerate(block.commands):
            lines[i] += f" Try {_fence(command, 1)} {printable(command)} {_fence(command, 1)}" if command else ""
        if is_first:
            return "\n\n".join([f"# {lines[0]}", *lines[1:]])
        if block.role == "equation":
            return f"**{lines[0]}**"
        if block.role == "items" or any(line.startswith(" ") for line in block.lines):
            return "\n".join(f"  - {line}" if raw[0] == " " else f"- {line}" for raw, line in zip(block.lines, lines))
        return "  \n".join(lines)
    if isinstance(block, Table):
        width = len(block.rows[0])
        rows = [list(map(_escaped, row)) for row in block.rows]
        header = rows.pop(0) if block.has_header else [""] * width
        table = "\n".join(f"| {' | '.join(row)} |" for row in [header, [":--", *["--:"] * (width - 1)], *rows])
        return "\n\n".join(filter(None, [_escaped(block.caption), table, _escaped(block.footer)]))
    content = text.render([block])
    return f"{_fence(content, 3)}text\n{content}\n{_fence(content, 3)}"


def _fence(content: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", content))])


def _escaped(words: str) -> str:
    """Return text in which nothing is markup, a link or a formula. An underscore inside a word never is."""
    words = printable(words.replace(GLUE, " ")).strip()
    words = re.sub(r"[\\`*\[\]|~$#@]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|:(?=//|\w+:)|(?<=www)\.", r"\\\g<0>", words)
    words = re.sub(r"^(\d+)([.)]) ", r"\1\\\2 ", words)
    return words.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
