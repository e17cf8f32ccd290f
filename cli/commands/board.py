"""Boards, and the defaults for records that name no board or rules."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from ..options import Json, Rules

if TYPE_CHECKING:
    from ginnykub.rules.board import Board

board = Typer(
    no_args_is_help=True,
    help="Show, check, save and list boards; set your default board and house rules.\n\n"
    "Example: ginnykub board new boxed",
)
Source = Annotated[
    str, Argument(metavar="BOARD", help="A saved board, a file of rows, or rows separated by '/'.")
]
NewName = Annotated[str, Argument(help="The name to save it under.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite a board of that name.")]


@board.command()
def show(source: Source = "standard", json: Json = False) -> None:
    """Draw a board.

    Example: ginnykub board show standard
    """
    _show(_read(source), json)


@board.command()
def check(source: Source, json: Json = False) -> None:
    """Check a layout, and point out squares that break its symmetry.

    Example: ginnykub board check boxed.txt
    """
    _show(_read(source), json, "The layout is valid.")


@board.command()
def save(name: NewName, source: Source, replace: Replace = False, json: Json = False) -> None:
    """Save a layout under a name, for --board and a record's Board: line.

    Example: ginnykub board save boxed boxed.txt
    """
    _save(name, _read(source), replace, json)


@board.command()
def new(name: NewName, replace: Replace = False, json: Json = False) -> None:
    """Type in the board from your own box, row by row, and save it.

    Example: ginnykub board new boxed
    """
    from ginnykub.records.settings import savable_name

    from ..interactive.boards import ask_board

    savable_name(name, replace)
    _save(name, ask_board(), replace, json)


@board.command("list")
def list_boards(json: Json = False) -> None:
    """List the boards, and your defaults.

    Example: ginnykub board list
    """
    from ginnykub.records.settings import board_names, defaults

    from ..show.output import print_json, say

    names, usual = board_names(), defaults()
    if json:
        print_json({"boards": names, "default": usual._asdict()})
    else:
        say("\n".join(names))
        say(f"Default board: {usual.board}. Default house rules: {usual.rules}.", "bold")


@board.command()
def default(
    name: Annotated[str | None, Argument(help="A saved board, or 'standard'.")] = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Set the board and house rules for games that name none. Stored games keep theirs.

    Example: ginnykub board default boxed --rules free-swap
    """
    from ginnykub.records.settings import save_defaults

    save_defaults(name, rules)
    list_boards(json)


def _read(source: str) -> "Board":
    from ginnykub.records.board_layouts import read_layout_file
    from ginnykub.records.settings import read_board

    is_file = os.path.isfile(source) or source.lower().endswith(".txt")
    return read_layout_file(Path(source)) if is_file else read_board(source)


def _save(name: str, layout: "Board", replace: bool, json: bool) -> None:
    from ginnykub.records.settings import save_board

    name = save_board(name, layout, replace)
    _show(layout, json, f'Saved. To make it your default: ginnykub board default "{name}"')


def _show(layout: "Board", json: bool, remark: str = "") -> None:
    from ginnykub.records.board_layouts import describe
    from ginnykub.rules.house import HouseRules
    from ginnykub.rules.position import Position

    from ..show.board import show_board
    from ..show.output import print_json, say

    facts = describe(layout)
    if json:
        print_json(facts)
        return
    show_board(Position(layout, HouseRules()))
    counts = ", ".join(f"{count} {colour}" for colour, count in facts.squares.items())
    say(f"{facts.width} by {facts.height}: {counts}.")
    if facts.asymmetric:
        say(f"These differ from the square opposite; is that meant? {' '.join(facts.asymmetric)}")
    if remark:
        say(remark, "bold")
