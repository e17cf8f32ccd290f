"""The `insights` command, which says what a player's games show."""

from typing import Annotated

from typer import Option

import ginnykub.app

from ..league_options import Bots, Header, Kind, Last, LeagueOptions, Since, Until
from ..options import Db, EffortName, EffortOption, JobCount, Json, Seed, Simulated, open_app
from ..player_commands import SameGames
from ..prompting import confirm, is_interactive
from ..show.league import show_insights
from ..show.output import counted, print_json
from ..show.waiting import progress_shown


def insights(
    player: Annotated[str, Option(metavar="NAME", help="The player whose games to use.")],
    last: Last = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
    review: Annotated[
        bool | None,
        Option(help="First review their games that have no review. By default a terminal asks."),
    ] = None,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    jobs: JobCount = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Say whether a player is improving, and what they should work on.

    Example: ginnykub insights --player North --last 10
    """
    app = open_app(db)
    choice = LeagueOptions(since, until, kind=kind, bots=bots, header=header).choice(
        player, simulated
    )
    with progress_shown() as progress:
        found = app.insights.of_player(choice, last, progress)
    if found.unreviewed and review is None and is_interactive() and not json:
        games = counted(len(found.unreviewed), "game")
        review = confirm(f"Review the {games} with no review first? Each takes some seconds.")
    if found.unreviewed and review:
        search = ginnykub.app.SearchSettings(seed, effort.value, jobs)
        with progress_shown() as progress:
            app.analysis.review_all(search, progress=progress, ids=found.unreviewed)
            found = app.insights.of_player(choice, last, progress)
    print_json(found) if json else show_insights(found, SameGames(choice, last))
