"""Practising on one's own mistakes."""

from typing import Annotated

from typer import Option

from ..options import Db, EffortName, Json, MaybeGame, Seed, Thinking, open_app


def quiz(
    game: MaybeGame = None,
    player: Annotated[str | None, Option(help="Whose mistakes. Default: everyone's.")] = None,
    count: Annotated[int, Option(min=1, help="How many positions to set.")] = 5,
    seed: Seed = 0,
    effort: Thinking = EffortName.normal,
    db: Db = None,
    json: Json = False,
) -> None:
    """Try again the positions that a player got wrong, in one game or in the latest ones.

    Example: ginnykub quiz last --player North
    """
    from ginnykub.app import SearchSettings

    from ..interactive.quizzing import ask_all
    from ..show.output import print_json
    from ..show.waiting import progress_shown

    app = open_app(db)
    with progress_shown() as progress:
        questions = app.analysis.quiz(
            game, player, count, SearchSettings(seed, effort.value), progress
        )
    answers = ask_all(app, questions)
    if json:
        print_json({"answers": answers})
