"""Draws a page of help. Typer's own page cannot put commands first, or leave out Python's types."""

from collections.abc import Mapping, Sequence

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

Row = tuple[str, str]  # What to type, and what it means.


def show_help(usage: str, about: str, panels: Mapping[str, Sequence[Row]]) -> None:
    """Print a usage line, some paragraphs, and a panel of rows under each title."""
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(Padding(Text(f"Usage: {usage}", "bold"), (0, 1, 1, 1), expand=False))
    for paragraph in about.split("\n\n"):
        console.print(Padding(" ".join(paragraph.split()), (0, 1, 1, 1), expand=False))
    for title, rows in panels.items():
        grid = Table.grid(padding=(0, 2))
        grid.add_column(style="bold cyan", no_wrap=True)
        grid.add_column(overflow="fold")
        for row in rows:
            grid.add_row(*row)
        console.print(Panel(grid, title=title, title_align="left", border_style="dim"))
