"""The `board` commands, which manage saved boards and the default board and house rules."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

import ginnykub.app

from ..interactive.boards import ask_layout
from ..options import Json, Rules, open_app
from ..show.board import show_board
from ..show.output import print_json, say

if TYPE_CHECKING:
    from ginnykub.app import BoardFacts, SavedBoards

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
    _show(open_app().boards.facts(source), json)


@board.command()
def check(source: Source, json: Json = False) -> None:
    """Check a layout, and point out squares that break its symmetry.

    Example: ginnykub board check boxed.txt
    """
    _show(open_app().boards.facts(source), json, "The layout is valid.")


@board.command()
def save(name: NewName, source: Source, replace: Replace = False, json: Json = False) -> None:
    """Save a layout under a name, for --board and a record's Board: line.

    Example: ginnykub board save boxed boxed.txt
    """
    _save(name, source, replace, json)


@board.command()
def new(name: NewName, replace: Replace = False, json: Json = False) -> None:
    """Type in the board from your own box, row by row, and save it.

    Example: ginnykub board new boxed
    """
    open_app().boards.check_name(name, replace)
    _save(name, ask_layout(), replace, json)


@board.command("list")
def list_boards(json: Json = False) -> None:
    """List the boards, and your defaults.

    Example: ginnykub board list
    """
    _list(open_app().boards.saved(), json)


@board.command()
def default(
    name: Annotated[str | None, Argument(help="A saved board, or 'standard'.")] = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Set the board and house rules for games that name none. Stored games keep theirs.

    Example: ginnykub board default boxed --rules free-swap
    """
    _list(open_app().boards.set_defaults(name, rules), json)


def _list(saved: "SavedBoards", json: bool) -> None:
    usual = saved.default
    if json:
        print_json({"boards": saved.boards, "default": usual._asdict()})
    else:
        say("\n".join(saved.boards))
        say(f"Default board: {usual.board}. Default house rules: {usual.rules}.", "bold")


def _save(name: str, source: str, replace: bool, json: bool) -> None:
    name, facts = open_app().boards.save(name, source, replace)
    _show(facts, json, f'Saved. To make it your default: ginnykub board default "{name}"')


def _show(facts: "BoardFacts", json: bool, remark: str = "") -> None:

    if json:
        print_json(facts)
        return
    show_board(ginnykub.app.Diagram(facts.layout, {}))
    counts = ", ".join(f"{count} {colour}" for colour, count in facts.squares.items())
    say(f"{facts.width} by {facts.height}: {counts}.")
    if facts.asymmetric:
        say(
            "Check these squares, which differ from the square opposite: "
            + " ".join(facts.asymmetric)
        )
    if remark:
        say(remark, "bold")
