"""Reports, and the league in the terminal."""

import re
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Option

from ginnykub.errors import BadInputError

from ..options import Db, Effort, Json, MaybeGame, Seed, Simulated, Thinking, open_app, split_words

if TYPE_CHECKING:
    from ginnykub.app import App
    from ginnykub.app.access import Snapshot
    from ginnykub.app.results import League

Player = Annotated[str | None, Option(metavar="NAME", help="The league as it concerns one player.")]
Since = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="Games from this day on.")]
Until = Annotated[datetime | None, Option(formats=["%Y-%m-%d"], help="Games up to this day.")]
AsWritten = Annotated[
    bool, Option("--as-written", help="Count the table's own results, not those by the rules.")
]
Kind = Annotated[
    list[str] | None, Option(help="Only games of this kind: table, dealt or simulated. Repeatable.")
]
Bots = Annotated[
    bool | None, Option("--with-bots/--no-bots", help="Only games with a bot, or only without.")
]
Header = Annotated[
    list[str] | None,
    Option(metavar="KEY=VALUE", help="Only games with this header, as in Venue=club. Repeatable."),
]


class _LeagueOptions(NamedTuple):
    since: Since = None
    until: Until = None
    as_written: bool = False
    kind: Kind = None
    bots: Bots = None
    header: Header = None


def report(
    game: MaybeGame = None,
    turn: Annotated[int | None, Option(help="Write the dispute sheet for this turn.")] = None,
    league: Annotated[bool, Option("--league", help="Write the league report.")] = False,
    player: Player = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    as_written: AsWritten = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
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
    from ginnykub.app.analysis import Search
    from ginnykub.reporting.league_report import league_report

    from ..show.output import print_json, say
    from ..show.waiting import progress_shown

    of_league = league or player
    options = _LeagueOptions(since, until, as_written, kind or None, bots, header or None)
    is_mixed = turn is not None if of_league else options != _LeagueOptions()
    if bool(game) == bool(of_league) or is_mixed:
        raise BadInputError(
            "Give a GAME (with --turn for a dispute sheet), or --league or --player (with dates, "
            "other filters or --as-written)."
        )
    app, snapshot = open_app(db), None
    if not game:
        page = league_report(_league(app, player, simulated, options))
        name = f"player-{player.casefold()}" if player else "league"
    elif turn is not None:
        snapshot = app.games.open(game)
        page, name = app.reports.dispute_sheet(snapshot, turn), f"{snapshot.id}-turn-{turn}"
    else:
        snapshot, review = app.games.open(game), None
        if analysis and app.reports.can_review(snapshot):
            with progress_shown() as progress:
                review = app.analysis.review(
                    snapshot, Search(seed, effort.value), progress=progress
                )
        page, name = app.reports.game_page(snapshot, review), snapshot.id
    path = write_page(app, page, name, output, show, snapshot)
    print_json({"path": path}) if json else say(f"Wrote {path}")


def write_page(
    app: "App",
    page: str,
    name: str,
    output: Path | None,
    show: bool,
    source: "Snapshot | None" = None,
) -> Path:
    import webbrowser

    from ..show.output import warn

    file = re.sub(r"[^\w-]+", "-", name)[:60] + ".html"
    folder = output or Path("reports")
    path = output if output and not output.is_dir() else folder / file
    app.files.save(path, page, source)
    if show and not webbrowser.open(path.resolve().as_uri()):
        warn("No browser was found. Open the file yourself.")
    return path


def stats(
    player: Player = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    as_written: AsWritten = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Print the league: standings, ratings, head to head, accuracy and best turns.

    Example: ginnykub stats --player North --since 2026-01-01
    """
    from ..show.league import show_league
    from ..show.output import print_json

    options = _LeagueOptions(since, until, as_written, kind, bots, header)
    league = _league(open_app(db), player, simulated, options)
    print_json(league) if json else show_league(league)


def _league(app: "App", player: Player, simulated: bool, options: _LeagueOptions) -> "League":
    from ..show.waiting import progress_shown

    with progress_shown() as progress:
        return app.archive.league(
            player=player,
            since=options.since.date() if options.since else None,
            until=options.until.date() if options.until else None,
            simulated=simulated,
            as_written=options.as_written,
            kinds=split_words(options.kind or ()),
            with_bots=options.bots,
            headers=[_header(text) for text in options.header or ()],
            progress=progress,
        )


def _header(text: str) -> tuple[str, str]:
    if not (parts := re.fullmatch(r"([^=:]+)[=:](.*)", text)):
        raise BadInputError(f"{text!r} needs a key and a value, as in --header Venue=club.")
    return parts[1].strip(), parts[2].strip()
