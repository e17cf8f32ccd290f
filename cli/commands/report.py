"""The `report` and `stats` commands, which write pages and print the league."""

import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..league_options import (
    AsWritten,
    Bots,
    Header,
    Kind,
    Last,
    LeagueOptions,
    MinGames,
    Player,
    Since,
    Until,
)
from ..options import (
    Db,
    EffortName,
    EffortOption,
    Json,
    MaybeGame,
    Seed,
    Simulated,
    open_app,
)
from ..player_commands import SameGames
from ..show.league import show_league
from ..show.output import counted, print_json, say, warn
from ..show.waiting import progress_shown

if TYPE_CHECKING:
    from ginnykub.app import App, League, LeagueChoice, SearchSettings, Snapshot


def report(
    game: MaybeGame = None,
    turn: Annotated[int | None, Option(help="Write the dispute sheet for this turn.")] = None,
    league: Annotated[bool, Option("--league", help="Write the league report.")] = False,
    site: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write the league, each player and each game as linked pages."),
    ] = None,
    player: Player = None,
    last: Last = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    as_written: AsWritten = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
    min_games: MinGames = None,
    analysis: Annotated[bool, Option(help="Review the game's decisions.")] = True,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file to write. Default: one in reports/.")
    ] = None,
    show: Annotated[bool, Option("--open", help="Open it in the browser.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Write an offline page on a game, a disputed turn, the league or a player, or a whole site.

    Example: ginnykub report last --open
    """
    of_league = league or player or site
    options = LeagueOptions(since, until, as_written, kind or None, bots, header or None, min_games)
    is_mixed = turn is not None if of_league else options != LeagueOptions()
    if bool(game) == bool(of_league) or is_mixed:
        raise BadInputError(
            "Give a GAME (with --turn for a dispute sheet), or --league, --player or --site (with "
            "dates, other filters or --as-written)."
        )
    if site and (player or output):
        raise BadInputError(
            "--site writes all the pages into one folder. Leave out --player and --output."
        )
    if last and not player:
        raise BadInputError("--last chooses one player's latest games. Add --player.")
    app, snapshot, review = open_app(db), None, None
    search = ginnykub.app.SearchSettings(seed, effort.value) if analysis else None
    if site:
        _write_site(app, site, options.choice(None, simulated), search, show, json)
        return
    if not game:
        page, name = _league_page(app, options.choice(player, simulated), last)
    elif turn is not None:
        snapshot = app.games.open(game)
        page, name = (
            app.reports.dispute_sheet(snapshot, turn),
            app.reports.file_name(snapshot, turn),
        )
    else:
        snapshot = app.games.open(game)
        if search and app.reports.can_review(snapshot):
            with progress_shown() as progress:
                review = app.analysis.review(snapshot, search, progress=progress)
        page, name = app.reports.game_page(snapshot, review), app.reports.file_name(snapshot)
    path = write_page(app, page, name, output, show, snapshot)
    print_json({"path": path}) if json else say(f"Wrote {path}")


def _league_page(app: "App", choice: "LeagueChoice", last: int | None) -> tuple[str, str]:
    """Return the page of the league or of one player, and a name for its file."""
    from ginnykub.reporting import league_report, names  # This avoids loading Plotly.

    if not choice.player:
        return league_report.league_report(_league(app, choice)), "league.html"
    with progress_shown() as progress:
        player, page = app.insights.page(
            choice, last=last, progress=progress, commands=SameGames(choice, last)
        )
    return page, f"player-{names.player_file(player)}"


def write_page(
    app: "App",
    page: str,
    name: str,
    output: Path | None,
    show: bool,
    source: "Snapshot | None" = None,
) -> Path:
    """Save a page and return its path, opening it in the browser if `show` is true.

    `output` is the file to write, or a folder in which the file is called `name`. The default
    folder is `reports`. The file that `source` was read from is never overwritten.
    """
    folder = output or Path("reports")
    path = output if output and not output.is_dir() else folder / name
    app.files.save(path, page, source)
    if show:
        _open_in_browser(path)
    return path


def _write_site(
    app: "App",
    folder: Path,
    choice: "LeagueChoice",
    search: "SearchSettings | None",
    show: bool,
    json: bool,
) -> None:
    with progress_shown() as progress:
        site = app.publishing.write_site(folder, choice, search, progress, SameGames(choice))
    if json:
        print_json(site)
    else:
        removed = f", {counted(site.removed, 'old page')} removed" if site.removed else ""
        say(
            f"Wrote {site.path}: {counted(site.players, 'player')} and "
            f"{counted(site.games, 'game')} ({site.games_written:,} new or changed{removed})."
        )
    if show:
        _open_in_browser(site.path)


def _open_in_browser(path: Path) -> None:

    if not webbrowser.open(path.resolve().as_uri()):
        warn("No browser was found. Open the file yourself.")


def stats(
    player: Player = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    as_written: AsWritten = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
    min_games: MinGames = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Print the league: standings, ratings, head to head, costly mistakes and highest scores.

    Example: ginnykub stats --player North --since 2026-01-01
    """
    options = LeagueOptions(since, until, as_written, kind, bots, header, min_games)
    league = _league(open_app(db), options.choice(player, simulated))
    print_json(league) if json else show_league(league)


def _league(app: "App", choice: "LeagueChoice") -> "League":
    with progress_shown() as progress:
        return app.archive.league(choice, progress)
