"""The `quiz` command, with which players practise on their own mistakes."""

from typing import Annotated

from typer import Option

import ginnykub.app

from ..options import Db, EffortName, EffortOption, Json, MaybeGame, Seed, open_app
from ..show.output import print_json
from ..show.waiting import progress_shown


def quiz(
    game: MaybeGame = None,
    player: Annotated[
        str | None, Option(help="The player whose mistakes to use. Default: everyone.")
    ] = None,
    count: Annotated[int, Option(min=1, help="How many positions to ask about.")] = 5,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    db: Db = None,
    json: Json = False,
) -> None:
    """Try again the positions that a player got wrong, in one game or in the latest ones.

    Example: ginnykub quiz last --player North
    """
    from ..interactive.quizzing import ask_all  # This avoids loading the library for `--help`.

    app = open_app(db)
    with progress_shown() as progress:
        questions = app.analysis.quiz(
            game, player, count, ginnykub.app.SearchSettings(seed, effort.value), progress
        )
    answers = ask_all(app, questions)
    if json:
        print_json({"answers": answers})
