"""Games that the program deals."""

from typing import Annotated

from typer import Option

from ginnykub import GinnykubError

from ..options import (
    AnyGame,
    BoardName,
    Db,
    DealSeed,
    Json,
    MaybeStored,
    Name,
    Rules,
    open_game,
    open_log,
    open_stored,
)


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
    from ginnykub.api.bots import bot_seat, distinct, seat_for
    from ginnykub.audit.score_sheet import score_sheet_of
    from ginnykub.game.record import Heading, one_line
    from ginnykub.records.settings import board_and_rules
    from ginnykub.services.playing import Playing

    from ..interactive.playing import play_on
    from ..show.output import print_json

    if game and (players or seed is not None or name or board or rules):
        raise GinnykubError("A resumed game keeps its players, seed, name, board and rules.")
    if bot and not game:
        raise GinnykubError("--bot is for resuming. Name a new game's bots in --players.")
    if game:
        playing = Playing.resume(*open_stored(game, db), [bot_seat(each) for each in bot or ()])
    else:
        seats = distinct([seat_for(one_line(p)) for p in (players or "North,greedy").split(",")])
        heading = Heading((), *board_and_rules(board, rules), one_line(name))
        playing = Playing.start(open_log(db), heading, seats, seed)
    play_on(playing)
    if json:
        print_json(score_sheet_of(playing.game))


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
    from ginnykub.api.bots import bot_seat
    from ginnykub.game.record import one_line
    from ginnykub.services.playing import start_fork

    from ..show.output import print_json, say

    new = start_fork(
        open_log(db), open_game(game, db), turn, bot_seat(bot).bot, seed, one_line(name)
    )
    print_json({"id": new.id}) if json else say(f"Forked. Play on with: ginnykub play {new.id}")
