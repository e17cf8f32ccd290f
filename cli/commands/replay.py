"""The `games` and `replay` commands, which list the stored games and step through one."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..options import AnyGame, AsOf, Db, Json, open_app
from ..prompting import is_interactive
from ..show.output import print_file, print_json, say, table
from ..show.replay import show_replay
from ..show.waiting import progress_shown

if TYPE_CHECKING:
    from ginnykub.app import App, Review, Snapshot

_LISTED = 30


def games(
    limit: Annotated[
        int | None, Option(min=1, help=f"List this many. Default: {_LISTED}, or all with --json.")
    ] = None,
    everything: Annotated[bool, Option("--all", help="Include void games.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the stored games, ending with the most recent.

    Example: ginnykub games --limit 5
    """
    archive = open_app(db).games
    found = archive.latest(limit or (None if json else _LISTED), void=everything)
    if json:
        print_json({"games": found})
    elif not found and archive.count(void=True):
        say("Every stored game is void. Add --all to list them.")
    elif not found:
        say("No game is stored yet. Try 'ginnykub demo' or 'ginnykub import'.")
    else:
        rows = ((g.id, g.name, ", ".join(g.players), g.date, g.kind) for g in found)
        table(("Id", "Name", "Players", "Date", "Kind"), rows)
        if (count := archive.count(void=everything)) > len(found):
            say(f"The latest {len(found)} of {count:,}. Use --limit for more.", "dim")


def replay(
    game: AnyGame,
    turn: Annotated[
        int | None, Option(help="Print the board after this turn; 0 is the deal.")
    ] = None,
    grid: Annotated[
        bool, Option("--grid", help="Write the board as a grid, which --tiles reads.")
    ] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file for --grid: CSV if it ends in .csv.")
    ] = None,
    as_of: AsOf = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Step through a game with its working and its review, or print one position.

    Example: ginnykub replay last --turn 9
    """
    if grid:
        _write_grid(open_app(db), game, turn, as_of, output, json)
        return
    if output:
        raise BadInputError("--output writes a grid. Add --grid.")
    app = open_app(db)
    snapshot = app.games.open(game, as_of)
    view = app.games.view(snapshot)
    if json:
        print_json(view.replay(turn))
    elif turn is None and is_interactive():
        from ..interactive.stepping import step_through  # This avoids loading prompt_toolkit.

        step_through(view, _cached_review(app, snapshot), partial(_new_review, app, snapshot))
    else:
        show_replay(view, turn)


def _cached_review(app: "App", game: "Snapshot") -> "Review | None":
    """Return a cached review of exactly this state of the game, which `--as-of` may have chosen."""
    if not game.stored:
        return None
    latest = app.insights.review_of(game.id)
    if latest and latest.receipt == game.receipt:
        return latest
    return app.analysis.cached_review_of(game, ginnykub.app.SearchSettings())


def _new_review(app: "App", game: "Snapshot") -> "Review":
    say("Reviewing the game. The replay will go on when that is done.")
    with progress_shown() as progress:
        return app.analysis.review(game, ginnykub.app.SearchSettings(), progress=progress)


def _write_grid(
    app: "App", game: str, turn: int | None, as_of: int | None, output: Path | None, json: bool
) -> None:
    ending = output.suffix.lower() if output else ""
    if ending in (".xlsx", ".xls", ".ods"):
        raise BadInputError("A workbook cannot be written. Name the file .csv, which Excel opens.")
    snapshot = app.games.open(game, as_of)
    text = app.files.grid(snapshot, turn, as_csv=ending == ".csv")
    if output:
        app.files.save(output, text, snapshot)
        print_json({"paths": [output]}) if json else say(f"Wrote {output}")
    else:
        print_json({"grid": text}) if json else print_file(text)
