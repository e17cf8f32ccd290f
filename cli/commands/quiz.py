"""Practising on one's own mistakes."""

from typing import Annotated

from typer import Option

from ..options import Db, Effort, Json, MaybeGame, Seed, Thinking, open_log


def quiz(
    game: MaybeGame = None,
    player: Annotated[str | None, Option(help="Whose mistakes. Default: everyone's.")] = None,
    count: Annotated[int, Option(min=1, help="How many positions to set.")] = 5,
    seed: Seed = 0,
    effort: Thinking = Effort.normal,
    db: Db = None,
    json: Json = False,
) -> None:
    """Try again the positions that a player got wrong, in one game or in the latest ones.

    Example: ginnykub quiz last --player North
    """
    from itertools import islice

    from ginnykub.services.quizzing import questions_from

    from ..interactive.quizzing import ask_all
    from ..show.output import print_json
    from ..show.waiting import load_kernel, progress_shown

    load_kernel()
    with progress_shown() as progress:
        found = questions_from(open_log(db), game, player, seed, effort.value, progress)
        questions = list(islice(found, count))
    answers = ask_all(questions)
    if json:
        print_json({"answers": answers})
