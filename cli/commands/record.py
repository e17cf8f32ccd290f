"""The `record` command, which keeps the score at a real table."""

from typing import Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError

from ..interactive.recording import record_game, start_game
from ..options import BoardName, By, Db, Json, MaybeStored, Name, Rules, author, open_app
from ..prompting import Prompter, is_scripted
from ..show.output import counted, print_json, warn


def record(
    game: MaybeStored = None,
    players: Annotated[
        str | None, Option(help="The players' names in the order of play, with commas.")
    ] = None,
    name: Name = "",
    board: BoardName = None,
    rules: Rules = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Record a table game turn by turn, with the sums done for you. With GAME, resume it.

    Example: ginnykub record --players North,South --name "Friday night"
    """
    if game and (name or players or board or rules):
        raise BadInputError("A resumed game keeps its headers. Change them with 'ginnykub amend'.")
    app, prompter, first_line = open_app(db), Prompter(), None
    if not game:
        game, first_line = start_game(app, prompter, players, name=name, board=board, rules=rules)
    sheet, refused = record_game(app, app.recording.resume(game), author(by), prompter, first_line)
    if json:
        print_json(sheet)
    if refused and is_scripted():
        warn(f"{counted(refused, 'line')} could not be recorded.")
        raise Exit(2)
