"""Reports, and the league in the terminal."""

import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ginnykub import GinnykubError

from ..options import Db, Effort, Json, MaybeGame, Seed, Simulated, Thinking, open_log

if TYPE_CHECKING:
    from ginnykub.analysis.league import League

Player = Annotated[str | None, Option(metavar="NAME", help="The league as it concerns one player.")]
Since = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="Games from this day on.")]
Until = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="Games up to this day.")]


def report(
    game: MaybeGame = None,
    turn: Annotated[int | None, Option(help="Write the dispute sheet for this turn.")] = None,
    league: Annotated[bool, Option("--league", help="Write the league report.")] = False,
    player: Player = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    analysis: Annotated[bool, Option(help="Review the game's decisions.")] = True,
    seed: Seed = 0,
    effort: Thinking = Effort.normal,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write. Default: one in reports/.")
    ] = None,
    show: Annotated[bool, Option("--open", help="Open it in the browser.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Write one offline HTML page: on a game, a disputed turn, the league or a player.

    Example: ginnykub report last --open
    """
    from ginnykub.analysis.review_cache import cached_review
    from ginnykub.reporting.game_report import dispute_sheet, game_report
    from ginnykub.services.lookup import find
    from ginnykub.workers import Workers

    from ..show.output import print_json, say
    from ..show.waiting import load_kernel, progress_shown

    of_league = league or player
    if bool(game) == bool(of_league) or (turn is not None if of_league else since or until):
        raise GinnykubError(
            "Give a GAME (with --turn for a dispute sheet), or --league or --player (with dates)."
        )
    if not game:
        from ginnykub.reporting.league_report import league_report

        page = league_report(_league(player, since, until, simulated, db))
        name = f"player-{player.casefold()}" if player else "league"
    elif turn is not None:
        disputed = find(open_log(db), game).game
        page, name = dispute_sheet(disputed, turn), f"{disputed.id}-turn-{turn}"
    else:
        found, review = find(open_log(db), game), None
        if analysis and any(verdict.after for verdict in found.game.audit.verdicts):
            load_kernel()
            with progress_shown() as progress:
                review = cached_review(*found, seed, effort.value, Workers(None), progress)
        page, name = game_report(found.game, review), found.game.id
    path = write_page(page, name, output, show)
    print_json({"path": path}) if json else say(f"Wrote {path}")


def write_page(page: str, name: str, output: Path | None, show: bool) -> Path:
    import webbrowser

    from ginnykub.records.atomic_write import save_text

    from ..show.output import warn

    file = re.sub(r"[^\w-]+", "-", name)[:60] + ".html"
    folder = output or Path("reports")
    path = output if output and not output.is_dir() else folder / file
    save_text(path, page)
    if show and not webbrowser.open(path.resolve().as_uri()):
        warn("No browser was found. Open the file yourself.")
    return path


def stats(
    player: Player = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Print the league: standings, ratings, head to head, accuracy and best turns.

    Example: ginnykub stats --player North --since 2026-01-01
    """
    from ..show.output import print_json
    from ..show.review import show_league

    league = _league(player, since, until, simulated, db)
    print_json(league) if json else show_league(league)


def _league(player: Player, since: Since, until: Until, simulated: bool, db: Db) -> "League":
    from ginnykub.analysis.league import Filters, league_of

    from .archive import fresh_views

    filters = Filters(
        player, since.date() if since else None, until.date() if until else None, simulated
    )
    return league_of(fresh_views(db, simulated=simulated), filters)
