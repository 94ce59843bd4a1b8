"""Blocks as one HTML page, with no script, font or link to fetch."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby, zip_longest

from ..errors import printable
from ..report.blocks import GLUE, Bars, Block, Chart, Heading, Paragraph, Table, Working
from . import svg

# Every rule starts with .linreg, and colours come from the text's own, so a notebook around it is left alone.
STYLE = """
.linreg{--rule:rgba(128,128,128,.3);--wash:rgba(128,128,128,.09);max-width:56rem;line-height:1.5;text-align:left;
font-family:system-ui,-apple-system,"Segoe UI",sans-serif;font-variant-numeric:tabular-nums;overflow-wrap:break-word}
.linreg h1,.linreg h2,.linreg .equation{font-family:Charter,"Bitstream Charter",Cambria,Georgia,serif;line-height:1.25}
.linreg h1{font-size:clamp(1.3em,4.5vw,1.75em);margin:0 0 .4em}
.linreg h2{font-size:1.25em;margin:1.9em 0 .6em;padding-top:.7em;border-top:1px solid var(--rule);break-after:avoid}
.linreg p,.linreg ul{margin:.7em 0}
.linreg ul{padding-left:1.2em}.linreg li{margin:.2em 0}
.linreg p>span{display:block}.linreg p>.under{padding-left:1.2em}
.linreg .unseen{display:inline-block;width:1px;overflow:hidden;opacity:0;vertical-align:bottom;white-space:nowrap}
.linreg .aside{opacity:.75;font-size:.92em}
.linreg .equation{font-size:1.25em;margin:1em 0;padding:.65em .9em;background:var(--wash);
border-left:3px solid #3380c4}
.linreg code{font:.92em ui-monospace,Menlo,Consolas,monospace;background:none;color:inherit;padding:0;
white-space:nowrap}
.linreg .try{white-space:pre-wrap;background:var(--wash);padding:.1em .3em;user-select:all}
.linreg .bars{display:grid;grid-template-columns:auto minmax(4em,10em) auto 1fr;gap:.3em 1em;align-items:baseline}
.linreg .bars i{display:block;height:.75em;min-width:1px;background:#3380c4}.linreg .bars p{margin:0}
.linreg .table{margin:1em 0;break-inside:avoid}.linreg .table>p{margin:.4em 0}
.linreg .scroll{overflow-x:auto;background:linear-gradient(90deg,transparent,var(--paper) 40%) 100% 0/3em 100% no-repeat
local,linear-gradient(90deg,transparent,rgba(128,128,128,.5)) 100% 0/1em 100% no-repeat}
.linreg table{border-collapse:collapse;margin:0;font-size:.95em;border-top:1.5px solid;border-bottom:1.5px solid}
.linreg tr{background:none}.linreg thead th{border-bottom:1px solid;font-weight:600}
.linreg th,.linreg td{padding:.25em .2em .25em 1.3em;text-align:right;white-space:nowrap;vertical-align:baseline}
.linreg tr>:first-child{text-align:left;padding-left:.2em}.linreg tbody th{font-weight:400}
.linreg tbody tr+tr{border-top:1px solid var(--wash)}
.linreg .matrix{border:0;border-left:1.5px solid;border-right:1.5px solid}
.linreg .matrix td:last-child{padding-right:.6em}
.linreg .matrix th{opacity:.6;padding-left:.6em}
.linreg .working{font:.9em/1.6 ui-monospace,Menlo,Consolas,monospace;background:var(--wash);
padding:.7em .9em}
.linreg .working>span{padding-left:2em;text-indent:-2em}
.linreg .charts{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(100%,19rem),1fr));
gap:1.2em 2em;margin:1.4em 0}
.linreg figure{margin:0;max-width:34rem;break-inside:avoid}
.linreg figcaption{font-weight:600;font-size:.95em;margin-bottom:.4em}
.linreg figure>svg{display:block;width:100%;height:auto;color:inherit}
.linreg .name{stroke:var(--paper,none);stroke-width:3px;paint-order:stroke}
@media(max-width:36rem){.linreg{font-size:.92em}.linreg table{font-size:.8em}.linreg th,.linreg td{padding-left:.6em}
.linreg thead th{white-space:normal;vertical-align:bottom}.linreg .equation{font-size:1.1em}
.linreg tr>:first-child{position:sticky;left:0;background:var(--paper)}.linreg p>span{margin-bottom:.2em}}
@media(max-width:36rem){.linreg .bars{grid-template-columns:auto 1fr auto}.linreg .bars p{grid-column:1/-1}}
@media print{.linreg .scroll{overflow:visible}.linreg table{font-size:.85em}}
"""
PAGE_STYLE = """
:root{color-scheme:light dark;--paper:#fff;background:var(--paper);color:#1c2126}
body{margin:0;padding:clamp(1rem,4vw,3rem) clamp(.8rem,4vw,2rem)}main>.linreg{margin:auto}
@media screen and (prefers-color-scheme:dark){:root{--paper:#15191d;color:#e2e6ea}}
@media print{:root{font-size:10pt}body{padding:0}}
"""
REACHABLE = 'tabindex="0" role="group" aria-label="Table"'  # so that the keyboard can scroll it
# The report is written in ASCII. A page can show these as they are printed in books.
SYMBOLS = {"R^2": "R\u00b2", "X^T": "X\u1d40", ")^-1": ")\u207b\u00b9", "<-": "\u2190", "*": "\u00d7"}
SYMBOL = rf"(?<![^\s(\[{GLUE}])(?:R\^2|X\^T|<-|\*)(?![^\s,{GLUE}])|(?<= X)\)\^-1"


def page(blocks: Sequence[Block]) -> str:
    title = _plain(blocks[0].lines[0]) if isinstance(blocks[0], Paragraph) else ""
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{PAGE_STYLE}{STYLE}</style>\n</head>\n<body>\n"
        f"<main>\n{_article(blocks)}\n</main>\n</body>\n</html>\n"
    )


def fragment(blocks: Sequence[Block]) -> str:
    """Return the same report for a place inside another page, such as a notebook."""
    return f"<style>{STYLE}</style>\n{_article(blocks)}"


def _article(blocks: Sequence[Block]) -> str:
    parts = []
    for are_charts, run in groupby(enumerate(blocks), lambda item: isinstance(item[1], Chart)):
        content = "\n".join(_block(block, is_first=not i) for i, block in run)
        parts.append(f'<div class="charts">\n{content}\n</div>' if are_charts else content)
    # The last two classes stop a notebook from taking $ signs for formulas.
    return '<div class="linreg tex2jax_ignore mathjax_ignore">\n' + "\n".join(parts) + "\n</div>"


def _block(block: Block, is_first: bool) -> str:
    if isinstance(block, Heading):
        return f"<h2>{_words(block.text)}</h2>"
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Working):
        return _lines([" = ".join(stages) for stages in block.chains], "working")
    if isinstance(block, Chart):
        return f"<figure><figcaption>{_plain(block.title)}</figcaption>{svg.chart(block)}</figure>"
    if isinstance(block, Bars):
        bars = "".join(
            f'<b>{_plain(name)}</b><span><i style="width:{length:.0%}"></i></span>'
            f"<span>{_plain(figure)}</span><p>{_plain(remark)}</p>"
            for name, length, figure, remark in block.rows
        )
        return f'{_lines([block.caption], "")}<div class="bars">{bars}</div>{_lines([block.footer], "")}'
    if block.role == "items":
        tries = [command and f' Try <code class="try">{_plain(command)}</code>' for command in block.commands]
        entries = zip_longest(map(_words, block.lines), tries, fillvalue="")
        return "<ul>" + "".join(f"<li>{line}{command}</li>" for line, command in entries) + "</ul>"
    if is_first:
        title = "\u00a0".join(_plain(block.lines[0]).rsplit(" ", 1))  # no last word stands alone
        return f"<h1>{title}</h1>" + _lines(block.lines[1:], "aside")
    if block.role == "opening":  # a part of its own, whose first sentence names it
        title, _, rest = block.lines[0].partition(". ")
        return f"<h2>{_plain(title)}</h2>" + _lines([rest, *block.lines[1:]], "aside")
    return _lines([line.replace(" = ", f"{GLUE}={GLUE}") for line in block.lines], block.role)


def _lines(lines: Sequence[str], role: str) -> str:
    spans = (f'<span class="{"under" if line[:1] == " " else ""}">{_words(line)}</span>' for line in lines)
    return f'<p class="{role}">{" ".join(spans)}</p>'.replace(' class=""', "") if any(lines) else ""


def _table(block: Table) -> str:
    header, body = (block.rows[0], block.rows[1:]) if block.has_header else ((), block.rows)
    rows = ([f'<th scope="row">{_plain(name)}</th>', *map(_cell, cells)] for name, *cells in body)
    titles = (_words(cell) or f'<span class="unseen">column {j}</span>' for j, cell in enumerate(header, 1))
    head = "<thead><tr>" + "".join(f'<th scope="col">{title}</th>' for title in titles) + "</tr></thead>"
    table = ("<table>" + head if header else '<table class="matrix">') + "<tbody>\n"
    table += "".join(f"<tr>{''.join(row)}</tr>\n" for row in rows) + "</tbody></table>"
    caption, footer = _lines([block.caption], ""), _lines([block.footer], "aside")
    return f'<div class="table">{caption}<div class="scroll" {REACHABLE}>{table}</div>{footer}</div>'


def _cell(text: str) -> str:
    is_histogram = re.fullmatch(r"[_.:oO@]{10}", text)  # whose marks need equal room
    return f"<td><code>{text}</code></td>" if is_histogram else f"<td>{_plain(text)}</td>"


def _plain(words: str) -> str:
    return escape(printable(words.replace(GLUE, " ")).strip())


def _words(words: str) -> str:
    """Return a sentence with its symbols set, its options as code, and its unbroken parts kept whole."""
    pieces = re.sub(SYMBOL, lambda match: SYMBOLS[match[0]], words).split(GLUE)
    text = "\u00a0".join(escape(printable(piece)) for piece in pieces).strip()
    return re.sub(r"(?<!\S)--[a-z][a-z-]*(?: (?:keep|drop|mean)\b)?", r"<code>\g<0></code>", text)
