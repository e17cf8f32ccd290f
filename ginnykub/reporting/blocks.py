"""Sentences and tables that the terminal, `print` and a notebook each show in their own way."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple


class Title(str):
    """A line that heads a part of the text."""

    __slots__ = ()


class Remark(str):
    """A line of lesser importance, such as what a figure rests on."""

    __slots__ = ()


class TextTable(NamedTuple):
    """A table. A heading that starts with ">" belongs to a column that is aligned to the right."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = str | TextTable  # an empty string stands for a blank line


def table_of(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> TextTable:
    """Return a table of any values, with a dash in place of None."""
    return TextTable(headings, [["-" if c is None else str(c) for c in row] for row in rows])


def blocks_text(blocks: Iterable[Block]) -> str:
    return "\n".join(_aligned(each) if isinstance(each, TextTable) else each for each in blocks)


def blocks_html(blocks: Iterable[Block]) -> str:
    """Return a fragment of HTML that needs no style sheet and no script."""
    parts = []
    for block in filter(None, blocks):
        if isinstance(block, TextTable):
            parts.append(_html_table(block))
        else:
            tag = "h4" if isinstance(block, Title) else "p"
            parts.append(f"<{tag}>{escape(block)}</{tag}>")
    return f"<div>{''.join(parts)}</div>"


def _aligned(table: TextTable) -> str:
    headings, rows = table
    lines = [tuple(heading.removeprefix(">") for heading in headings), *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            cell.rjust(width) if heading.startswith(">") else cell.ljust(width)
            for cell, width, heading in zip(line, widths, headings, strict=True)
        ).rstrip()
        for line in lines
    )


def _html_table(table: TextTable) -> str:
    headings, rows = table
    sides = ["right" if heading.startswith(">") else "left" for heading in headings]

    def row(tag: str, cells: Sequence[str]) -> str:
        inside = "".join(
            f'<{tag} style="text-align:{side};padding:.2em .6em">{escape(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        return f"<tr>{inside}</tr>"

    head = row("th", [heading.removeprefix(">") for heading in headings])
    body = "".join(row("td", cells) for cells in rows)
    return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
