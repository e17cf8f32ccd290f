"""Keeping score at a real table."""

from typing import Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError

from ..options import BoardName, By, Db, Json, MaybeStored, Name, Rules, author, open_app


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
    from ..interactive.recording import record_on, start_game
    from ..prompting import Prompter, is_scripted
    from ..show.output import counted, print_json, warn

    if game and (name or players or board or rules):
        raise BadInputError("A resumed game keeps its headers. Change them with 'ginnykub amend'.")
    app, prompter, first_line = open_app(db), Prompter(), None
    if not game:
        game, first_line = start_game(app, prompter, players, name=name, board=board, rules=rules)
    sheet, refused = record_on(app, app.recording.resume(game), author(by), prompter, first_line)
    if json:
        print_json(sheet)
    if refused and is_scripted():
        warn(f"{counted(refused, 'line')} could not be recorded.")
        raise Exit(2)
