"""The `quiz` command, with which players practise on their own mistakes."""

from typing import Annotated

from typer import Option

import ginnykub.app

from ..league_options import Bots, Header, Kind, Last, LeagueOptions, Since, Until
from ..options import Db, EffortName, EffortOption, Json, MaybeGame, Seed, Simulated, open_app
from ..show.output import print_json, say
from ..show.waiting import progress_shown


def quiz(
    game: MaybeGame = None,
    player: Annotated[
        str | None, Option(help="The player whose mistakes to use. Default: everyone.")
    ] = None,
    cause: Annotated[
        str | None,
        Option(help="Only mistakes with this cause, such as swap. 'insights' lists yours."),
    ] = None,
    count: Annotated[int, Option(min=1, help="How many positions to ask about.")] = 5,
    last: Last = None,
    since: Since = None,
    until: Until = None,
    simulated: Simulated = False,
    kind: Kind = None,
    bots: Bots = None,
    header: Header = None,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    db: Db = None,
    json: Json = False,
) -> None:
    """Try again the positions that a player got wrong, in one game or in the latest ones.

    Example: ginnykub quiz last --player North
    """
    from ..interactive.quizzing import ask_all  # This avoids loading the library for `--help`.

    options = LeagueOptions(since, until, kind=kind, bots=bots, header=header)
    app = open_app(db)
    choice = ginnykub.app.QuizChoice(game, options.choice(player, simulated), cause, last)
    with progress_shown() as progress:
        questions = app.quizzes.questions(
            choice, count, ginnykub.app.SearchSettings(seed, effort.value), progress
        )
    if not questions and cause:
        say("No mistake has that cause. 'ginnykub insights' lists the causes of a player's losses.")
    elif not questions:
        say("There is no mistake to practise. Play a game, or import one with its tiles.")
    answers = ask_all(app, questions)
    if json:
        print_json({"answers": answers})
