"""Keeping score at a real table."""

from typing import Annotated

from typer import Option

from ginnykub import GinnykubError

from ..options import (
    BoardName,
    By,
    Db,
    Json,
    MaybeStored,
    Name,
    Rules,
    author,
    open_log,
    open_stored,
)


def record(
    game: MaybeStored = None,
    players: Annotated[str | None, Option(help="Their names in order, with commas.")] = None,
    name: Name = "",
    board: BoardName = None,
    rules: Rules = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Take down a table game turn by turn, with the sums done for you. With GAME, resume it.

    Example: ginnykub record --players North,South --name "Friday night"
    """
    from ginnykub.audit.score_sheet import score_sheet_of
    from ginnykub.services.recording import Recording

    from ..interactive.recording import ask_heading, record_on
    from ..prompting import Prompter
    from ..show.output import print_json

    given = {"Game": name, "Players": players, "Board": board, "Rules": rules}
    headers = [f"{key}: {value}" for key, value in given.items() if value]
    prompter, first = Prompter(), None
    if game and headers:
        raise GinnykubError("A resumed game keeps its headers. Change them with 'ginnykub amend'.")
    if game:
        recording = Recording(*open_stored(game, db), author(by))
    else:
        heading, first = ask_heading(prompter, headers)
        recording = Recording.start(open_log(db), heading, author(by))
    record_on(recording, prompter, first)
    if json:
        print_json(score_sheet_of(recording.game))
