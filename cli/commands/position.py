"""The commands that answer a question about one position: `score`, `moves` and `advise`."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..options import (
    BoardName,
    Db,
    EffortName,
    EffortOption,
    Json,
    MaybeGame,
    Rules,
    Seed,
    open_app,
)
from ..show.board_note import STANDARD_BOARD_NOTE, board_note
from ..show.moves import print_moves_as_json, show_moves
from ..show.output import print_json, say, warn
from ..show.position import show_advice, show_scored_line, show_tried_play
from ..show.waiting import progress_shown

if TYPE_CHECKING:
    from ginnykub.app import App, Snapshot

On = Annotated[
    str | None,
    Option(metavar="SETUP", help="The plays already on the board, or '' for an empty board."),
]
TilesFile = Annotated[
    Path | None, Option(metavar="FILE", help="The position, as a file of plays or a grid.")
]
Before = Annotated[
    int | None, Option(help="Use the GAME's position before this turn. Default: after the last.")
]
Rack = Annotated[
    str | None, Option(metavar="TILES", help="The rack's tiles. Default: the GAME's recorded rack.")
]


def score(
    play: Annotated[
        list[str],
        Argument(
            metavar="PLAY",
            help="One line with no board: old tiles in brackets, and a square's colour after its "
            "tile. Or a whole turn, as in 'J6 down 7S 7D (7H)', with --on for the position.",
        ),
    ],
    on: On = None,
    tiles: TilesFile = None,
    board: BoardName = None,
    rules: Rules = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Score one line or one turn, and show the working. Exits with 1 if it breaks a rule.

    Example: ginnykub score "(5H 6H 7H) 8H 9H:red"
    """
    app, text = open_app(db), " ".join(play)
    if ginnykub.app.is_line(text):
        if on or tiles or board:
            raise BadInputError(
                "On a board, a play starts with its square and direction, as in 'K8 across 8H'. "
                "To score this line alone, leave out --on, --tiles and --board."
            )
        line = app.lines.score_text(text, rules)
        print_json(line) if json else show_scored_line(line)
        raise Exit(1 if line.findings else 0)
    tried = app.positions.try_play(text, _setup(app, on, tiles, board, rules) or "", board, rules)
    if json:
        print_json(tried.scored)
    else:
        show_tried_play(tried)
        if note := _note_on_board(app, None, board):
            say(note, "yellow")
    raise Exit(1 if tried.scored.findings else 0)


def moves(
    game: MaybeGame = None,
    turn: Before = None,
    rack: Rack = None,
    top: Annotated[
        int | None, Option(min=0, help="List this many. Default: 10, or all with --json.")
    ] = None,
    on: On = None,
    tiles: TilesFile = None,
    board: BoardName = None,
    rules: Rules = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """List the legal turns of a position, highest score first.

    Example: ginnykub moves --on "H8 across 5H 6H 7H" --rack "8H 9H 2C" --top 5
    """
    app, top = open_app(db), 10 if top is None and not json else top
    typed = {"on": on, "tiles": tiles, "board": board, "rules": rules}
    _require_one_position(game, turn, rack, typed)
    opened = app.games.open(game) if game else None
    with progress_shown() as progress:
        if opened:
            found = app.positions.stream_moves(opened, turn, rack, top, progress)
        else:
            setup = _setup(app, on, tiles, board, rules) or ""
            position = app.positions.typed(setup, board, rules, players=4)
            found = app.positions.stream_moves_on(position, rack or "", top, progress)
    with progress_shown() as progress:
        print_moves_as_json(found, progress) if json else show_moves(found, progress)
    if not json and (note := _note_on_board(app, opened, board)):
        warn(note)  # The list may be piped into another program.


def advise(
    game: MaybeGame = None,
    turn: Before = None,
    rack: Rack = None,
    on: On = None,
    tiles: TilesFile = None,
    box: Annotated[
        int | None,
        Option(min=0, help="The tiles left in the box. Default: all that are not in play."),
    ] = None,
    players: Annotated[
        int | None, Option(min=2, max=4, help="The number of players. Default: 2.")
    ] = None,
    board: BoardName = None,
    rules: Rules = None,
    tries: Annotated[
        list[str] | None,
        Option("--try", metavar="PLAY", help="Evaluate this play or swap too. Repeatable."),
    ] = None,
    seed: Seed = 0,
    effort: EffortOption = EffortName.normal,
    db: Db = None,
    json: Json = False,
) -> None:
    """Say what to play or to keep with a rack, on any position, and why.

    Example: ginnykub advise --on "H8 across 5H 6H 7H" --rack "2C 9C QD KD AS 3S 10S JH"
    """
    app, search = open_app(db), ginnykub.app.SearchSettings(seed, effort.value)
    typed = {"on": on, "tiles": tiles, "board": board, "rules": rules}
    _require_one_position(game, turn, rack, typed | {"box": box, "players": players})
    if opened := app.games.open(game) if game else None:
        advised = app.advice.in_game(opened, turn, rack, search, tries or ())
    else:
        setup = _setup(app, on, tiles, board, rules) or ""
        position = app.positions.typed(setup, board, rules, players or 2)
        advised = app.advice.on_position(position, rack or "", box, search, tries or ())
    if json:
        print_json(advised.advice)
    else:
        show_advice(advised)
        if note := _note_on_board(app, opened, board):
            say(note, "yellow")


def _note_on_board(app: "App", game: "Snapshot | None", board: str | None) -> str:
    """Return the warning that the answer rests on our standard board, or "" if it does not."""
    if game:
        return board_note(app.games.audit(game), game)
    return STANDARD_BOARD_NOTE if app.boards.is_assumed(board) else ""


def _require_one_position(
    game: str | None, turn: int | None, rack: str | None, typed: Mapping[str, object]
) -> None:
    """Raise `BadInputError` unless there is either a game, or a rack on a typed position."""
    given = [name for name, value in typed.items() if value is not None]
    if game and given:
        raise BadInputError(f"A GAME has its own position. Leave out --{given[0]}, or the GAME.")
    if not game and (turn is not None or rack is None):
        raise BadInputError(
            "Give a GAME, such as 'last', with --turn if you like. Or give a --rack, with --on for "
            "any plays that are on the board."
        )


def _setup(
    app: "App", on: str | None, tiles: Path | None, board: str | None, rules: str | None
) -> str | None:
    if on and tiles:
        raise BadInputError("Give the position with --on or with --tiles, not both.")
    return app.files.setup_in(tiles, board, rules) if tiles else on
