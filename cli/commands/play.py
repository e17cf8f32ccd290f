"""Games that the program deals."""

from typing import Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError

from ..options import AnyGame, BoardName, Db, DealSeed, Json, MaybeStored, Name, Rules, open_app


def play(
    game: MaybeStored = None,
    players: Annotated[
        str | None,
        Option(
            help="Two to four, with commas, first to move first: a person's name, a bot "
            "(random, greedy, expert), or NAME=BOT. Default: North,greedy."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None, Option(help="On resuming: a bot of your own that the game may run.")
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
    from ginnykub.app import own_bots_among

    from ..interactive.playing import play_on
    from ..prompting import is_scripted
    from ..show.output import counted, print_json, warn

    if game and (players or seed is not None or name or board or rules):
        raise BadInputError("A resumed game keeps its players, seed, name, board and rules.")
    if bot and not game:
        raise BadInputError("--bot is for resuming. Name a new game's bots in --players.")
    app = open_app(db)
    if game:
        last, refused = play_on(app, game, bot or [])
    else:
        seats = (players or "North,greedy").split(",")
        dealt = app.playing.start(seats, name=name, board=board, rules=rules, seed=seed)
        last, refused = play_on(app, dealt, own_bots_among(seats))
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
    """Start a new game from just before a turn, to try another line against a bot.

    Example: ginnykub fork last --turn 4
    """
    from ..show.output import print_json, say

    new = open_app(db).playing.fork(game, turn, bot=bot, name=name, seed=seed)
    print_json({"id": new.id}) if json else say(f"Forked. Play on with: ginnykub play {new.id}")
