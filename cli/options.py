"""Arguments and options that several commands share."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import ginnykub.app

from .show.output import warn
from .show.questions import ask

if TYPE_CHECKING:
    from ginnykub.app import App


class EffortName(StrEnum):
    quick = "quick"
    normal = "normal"
    deep = "deep"


# The titles of the panels that follow a command's usual options in its help.
ADVANCED = "Advanced options"
_SHEETS = "Reading a score sheet"

_STORED = "A stored game's id, a prefix of it, its name, or 'last'."
_ANY = "A stored game's id, a prefix of it, its name or 'last'; or the path of a record."
AnyGame = Annotated[str, Argument(metavar="GAME", help=_ANY)]
MaybeGame = Annotated[str | None, Argument(metavar="GAME", help=_ANY)]
StoredGame = Annotated[str, Argument(metavar="GAME", help=_STORED)]
MaybeStored = Annotated[str | None, Argument(metavar="GAME", help=_STORED)]

Db = Annotated[
    Path | None,
    Option(
        help="The database. Default: GINNYKUB_DB, else one in your data folder.",
        rich_help_panel=ADVANCED,
    ),
]
Json = Annotated[
    bool, Option("--json", help="Print one JSON value and nothing else.", rich_help_panel=ADVANCED)
]
FullReceipt = Annotated[
    bool,
    Option(
        "--full-receipt",
        help="Show the whole receipt, and not only its first 16 characters.",
        rich_help_panel=ADVANCED,
    ),
]
AsOf = Annotated[
    int | None,
    Option(
        metavar="SEQ",
        help="Use the game as it stood at this event of its 'log'.",
        rich_help_panel=ADVANCED,
    ),
]
BoardName = Annotated[
    str | None, Option(help="'standard', a saved board, or a layout with rows separated by '/'.")
]
Rules = Annotated[str | None, Option(help="House rules, separated by commas, or 'none'.")]
Name = Annotated[str, Option(help="A name for the game.")]
DealSeed = Annotated[
    int | None,
    Option(
        help="Make the deal repeatable. Whoever knows the seed can predict every draw.",
        rich_help_panel=ADVANCED,
    ),
]
Seed = Annotated[int, Option(help="The same seed gives the same answer.", rich_help_panel=ADVANCED)]
EffortOption = Annotated[EffortName, Option(help="How long to search at each turn.")]
JobCount = Annotated[
    int | None,
    Option(min=1, max=60, help="How many cores to use. Default: all.", rich_help_panel=ADVANCED),
]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask scheduler.", rich_help_panel=ADVANCED),
]
Simulated = Annotated[bool, Option("--simulated", help="Include bots' simulated games.")]
By = Annotated[
    str | None, Option(metavar="NAME", help="Who is doing this. Default: your login name.")
]
Why = Annotated[str, Option("--why", "--reason", metavar="TEXT", help="The reason, for the log.")]
KeepTotal = Annotated[
    bool,
    Option(
        "--keep-total",
        help="The written total is right: keep it, and work out the last rack again.",
    ),
]
Yes = Annotated[bool, Option("--yes", "-y", help="Store the change without asking.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would change, and store nothing.")]


ReadAs = Annotated[
    list[str] | None,
    Option(
        metavar="WORD",
        help="Choose a reading that an error offered, such as 'running'.",
        rich_help_panel=_SHEETS,
    ),
]
Columns = Annotated[
    str | None,
    Option(
        metavar="ROLES",
        help="What each column of a sheet holds, in order, such as date,name,score,name,score.",
        rich_help_panel=_SHEETS,
    ),
]
Rows = Annotated[
    str | None,
    Option(
        metavar="KIND",
        help="What the rows of a sheet are: turns, totals, games or players.",
        rich_help_panel=_SHEETS,
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help="The code page of a text file, such as cp1251.",
        rich_help_panel=_SHEETS,
    ),
]


def open_app(
    db: Path | None = None,
    read_as: list[str] | None = None,
    encoding: str | None = None,
    columns: str | None = None,
    rows: str | None = None,
) -> "App":
    """Return an `App` for the person at the terminal, who may name files and run their own bots."""

    roles = tuple(split_words([columns])) if columns else ()
    kind = (rows or "").strip().casefold()
    reading = ginnykub.app.Answers(split_words(read_as or ()), encoding, ask, roles, kind)
    return ginnykub.app.App(
        db,
        use_files=True,
        load_bots=True,
        jobs=None,
        notify=warn,
        announce_compiling=True,
        reading=reading,
        how_to_override=(
            "To read the sheet differently, import it with --columns and --rows. "
            "That choice is then remembered instead."
        ),
    )


def split_words(options: Iterable[str]) -> list[str]:
    """Return the comma-separated words of a repeatable option, trimmed and in lower case."""
    return [word.strip().casefold() for option in options for word in option.split(",")]


def author(by: str | None) -> str:
    """Return the name to sign a change with: the one given, or else the user's login name."""
    return by or ginnykub.app.login_name()
