"""Prints text, tables and JSON.

What users typed is never read as markup, and its control characters are replaced.
"""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, is_dataclass
from functools import cache

from rich import box
from rich.console import Console
from rich.text import Text

from ginnykub.reporting.blocks import Block, Remark, TextTable, Title

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ASCII = str.maketrans({"×": "x", "±": "+-", "≥": ">=", "·": "-", "…": "..."})
_RECEIPT_SHOWN = 16  # `verify --receipt` accepts this many characters
Cell = str | int | float | Text | None


@cache
def console() -> Console:
    """Return the console for text that people read. With `--json` it writes to standard error."""
    shown = Console(markup=False, highlight=False, emoji=False, stderr="--json" in sys.argv)
    if not shown.is_terminal:
        shown.width = 10_000  # Lines that go to a pipe are not wrapped.
    return shown


def has_unicode() -> bool:
    return console().encoding.startswith("utf")


def safe(text: object) -> str:
    """Replace control characters, and any symbols that the terminal's encoding lacks."""
    shown = _CONTROL.sub("?", str(text))
    return shown if has_unicode() else shown.translate(_ASCII)


def say(text: object = "", style: str = "") -> None:
    """Print a line for people to read, in an optional Rich style."""
    shown = text if isinstance(text, Text) else Text(safe(text), style)
    console().print(shown)


def warn(text: object) -> None:
    """Print a line to standard error."""
    print(safe(text), file=sys.stderr, flush=True)


def say_all(title: str, lines: Iterable[object]) -> None:
    """Print indented lines under a title, or print nothing if there are no lines."""
    if listed := list(lines):
        say(f"\n{title}", "bold")
        for line in listed:
            say(f"  {line}")


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Print a table. A column whose heading starts with ">" is aligned to the right."""
    from rich.table import Table  # A command that prints no table, such as `replay`, skips this.

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        right = heading.startswith(">")
        title = Text(safe(heading.removeprefix(">")))
        grid.add_column(title, justify="right" if right else "left", no_wrap=right, overflow="fold")
    for row in rows:
        grid.add_row(
            *(c if isinstance(c, Text) else Text("" if c is None else safe(c)) for c in row)
        )
    console().print(grid)


def table_by_columns(columns: Mapping[str, Sequence[Cell]]) -> list[str]:
    """Print a table without its empty columns, and return the headings that were printed."""
    shown = {heading: cells for heading, cells in columns.items() if any(map(_is_filled, cells))}
    table(list(shown), zip(*shown.values(), strict=True))
    return [heading.removeprefix(">") for heading in shown]


def _is_filled(cell: Cell) -> bool:
    return cell is not None and str(cell) != ""


def unless_repeated(cells: Sequence[Cell], neighbour: Sequence[Cell]) -> Sequence[Cell]:
    """Return a column's cells, or no cells if each is empty or the same as its neighbour."""
    pairs = zip(cells, neighbour, strict=True)
    return cells if any(cell not in (None, other) for cell, other in pairs) else ()


def receipt_text(receipt: str | None, full: bool = False) -> str:
    """Return the start of a receipt, which is enough to verify a game, or with `full` all of it."""
    return (receipt or "")[: None if full else _RECEIPT_SHOWN]


def show_blocks(blocks: Iterable[Block]) -> None:
    """Print sentences and tables that a notebook can show too."""
    for block in blocks:
        if isinstance(block, TextTable):
            table(*block)
        else:
            say(block, {Title: "bold", Remark: "dim"}.get(type(block), ""))


def counted(number: int, noun: str) -> str:
    """Return a number with its noun in the singular or plural, such as "3 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def print_json(value: object) -> None:
    """Print a value as JSON in pure ASCII, which no terminal or pipe can garble."""
    print(json.dumps(value, default=_plain), flush=True)


def print_file(text: str) -> None:
    """Write a file's content to standard output, exactly and in UTF-8.

    On a terminal, control characters are replaced, because the terminal would act on them.
    """
    if sys.stdout.isatty():
        print(safe(text.lstrip("\ufeff")), end="")
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.flush()


def _plain(value: object) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
