"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from ginnykub.archive.log import Log
    from ginnykub.game.game import Game


class Effort(StrEnum):
    quick = "quick"
    normal = "normal"
    deep = "deep"


_STORED = "A stored game's id, a prefix of it, its name, or 'last'."
_ANY = "A stored game's id, a prefix of it, its name or 'last'; or the path of a record."
AnyGame = Annotated[str, Argument(metavar="GAME", help=_ANY)]
MaybeGame = Annotated[str | None, Argument(metavar="[GAME]", help=_ANY)]
StoredGame = Annotated[str, Argument(metavar="GAME", help=_STORED)]
MaybeStored = Annotated[str | None, Argument(metavar="[GAME]", help=_STORED)]

Db = Annotated[
    Path | None, Option(help="The database. Default: GINNYKUB_DB, else one in your data folder.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
AsOf = Annotated[
    int | None, Option(metavar="SEQ", help="The game as it stood at this event; see 'log'.")
]
BoardName = Annotated[
    str | None, Option(help="'standard', a saved board, or a layout with rows separated by '/'.")
]
Rules = Annotated[str | None, Option(help="House rules, separated by commas, or 'none'.")]
Name = Annotated[str, Option(help="A name for the game.")]
DealSeed = Annotated[int | None, Option(help="Repeat a deal. Anyone who knows it knows the box.")]
Seed = Annotated[int, Option(help="The same seed gives the same answer.")]
Thinking = Annotated[Effort, Option(help="How hard to think.")]
Jobs = Annotated[int | None, Option(min=1, max=60, help="How many cores to use. Default: all.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]
Simulated = Annotated[bool, Option("--simulated", help="Include bots' simulated games.")]
By = Annotated[str | None, Option(help="Who is doing this. Default: your login name.")]
Why = Annotated[str, Option("--why", "--reason", help="The reason, for the log.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Store the change without asking.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would change, and store nothing.")]


def open_log(db: Path | None) -> "Log":
    from ginnykub.archive.log import Log

    return Log(db)


def open_game(reference: str, db: Path | None, as_of: int | None = None) -> "Game":
    from ginnykub.services.lookup import find

    return find(open_log(db), reference).game.as_of(as_of)


def open_stored(reference: str, db: Path | None) -> "tuple[Log, Game]":
    from ginnykub.services.lookup import find_stored

    log = open_log(db)
    return log, find_stored(log, reference)


def author(by: str | None) -> str:
    import getpass

    try:
        return by or getpass.getuser()
    except (KeyError, OSError, ImportError):
        return "unknown"
