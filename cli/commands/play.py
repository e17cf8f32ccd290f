"""The `play` and `fork` commands, for games that the program deals."""

from typing import Annotated

from typer import Exit, Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..options import AnyGame, BoardName, Db, DealSeed, Json, MaybeStored, Name, Rules, open_app
from ..prompting import is_scripted
from ..show.output import counted, print_json, say, warn


def play(
    game: MaybeStored = None,
    players: Annotated[
        str | None,
        Option(
            help="Two to four players in the order of play, with commas. Each is a person's name, "
            "a bot (random, greedy, expert) or NAME=BOT. Default: North,greedy."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None, Option(help="When resuming, a bot of your own that the game may run.")
    ] = None,
    seed: DealSeed = None,
    name: Name = "",
    board: BoardName = None,
    rules: Rules = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Play at this keyboard, against people or bots. With GAME, resume it.

    Example: ginnykub play --players North,expert
    """
    from ..interactive.playing import play_game  # This avoids loading the library for `--help`.

    if game and (players or seed is not None or name or board or rules):
        raise BadInputError("A resumed game keeps its players, seed, name, board and rules.")
    if bot and not game:
        raise BadInputError("--bot is for resuming. Name a new game's bots in --players.")
    app = open_app(db)
    if game:
        last, refused = play_game(app, game, bot or [])
    else:
        seats = (players or "North,greedy").split(",")
        dealt = app.playing.start(seats, name=name, board=board, rules=rules, seed=seed)
        last, refused = play_game(app, dealt, ginnykub.app.own_bots_among(seats))
    if json:
        print_json(app.games.audit(last))
    if refused and is_scripted():
        warn(f"Refused {counted(len(refused), 'line')}, starting with: {refused[0][:80]}")
        raise Exit(2)


def fork(
    game: AnyGame,
    turn: Annotated[int, Option(help="The turn that you will take again.")],
    bot: Annotated[str, Option(help="The bot that takes the other seats.")] = "expert",
    seed: DealSeed = None,
    name: Name = "",
    db: Db = None,
    json: Json = False,
) -> None:
    """Start a new game from just before a turn, to play it differently against a bot.

    Example: ginnykub fork last --turn 4
    """
    new = open_app(db).playing.fork(game, turn, bot=bot, name=name, seed=seed)
    print_json({"id": new.id}) if json else say(f"Forked. Play on with: ginnykub play {new.id}")
