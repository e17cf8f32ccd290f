"""Works out who sits in each seat: a person, a built-in bot, or one of the user's own bots."""

import importlib
import pickle
import runpy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from ginnykub.app.viewing.positions import Move, Position
from ginnykub.engine.bots import BOTS, Strategy
from ginnykub.errors import BadInputError, did_you_mean
from ginnykub.game.record import Action, one_line
from ginnykub.game.secrecy import SeatView
from ginnykub.records.formats.typed_notation import read_move
from ginnykub.records.names import name_key, validate_players
from ginnykub.rules.tiles import tiles_text


@dataclass(frozen=True)
class View:
    """What a player may see when it is their turn, after any draw that opens the turn.

    Attributes:
        position: The board.
        rack: The player's own tiles, in record notation.
        seat: The player's place in the order of play, counted from 0.
        totals: Every player's total so far, in seat order.
        box: The number of tiles left in the box.
        seed: A seed for any random choice, so that a simulation can be repeated.
    """

    position: Position
    rack: str
    seat: int
    totals: tuple[int, ...]
    box: int
    seed: int


@runtime_checkable
class Bot(Protocol):
    """A player of your own. Any object with a `choose` method is a bot; it need not inherit."""

    def choose(self, view: View) -> str | Move:
        """Choose the turn to take.

        If this raises an exception or returns something that cannot be read, the call that runs the
        bot raises `BadInputError`. If the turn is illegal, that call raises `IllegalTurnError`.

        Args:
            view: What the bot may see.

        Returns:
            A `Move` from `view.position.moves`, or the turn in record notation: its plays, `swap`
            with the tiles to return, `swap all` or `pass`.
        """


class Seat(NamedTuple):
    """A player of a dealt game, with the strategy that chooses their turns if they are a bot."""

    name: str
    bot: str = ""  # The bot as the user named it, or "" for a person.
    strategy: Strategy | None = None


def view_for_bot(seen: SeatView, seed: int) -> View:
    """Convert a `SeatView` to the public `View`, which therefore reveals nothing more."""
    return View(
        position=Position(seen.position, len(seen.totals)),
        rack=tiles_text(seen.rack),
        seat=seen.seat,
        totals=seen.totals,
        box=seen.box,
        seed=seed,
    )


def bot_seat(bot: Bot | str, may_load: bool) -> Seat:
    """Return the seat for a bot object or a built-in bot's name, or raise `BadInputError`.

    If `may_load` is true, the bot may also be named as `FILE.py:Class` or `module:Class`, and that
    code is then run.
    """
    if not isinstance(bot, str):
        if isinstance(bot, type) or not isinstance(bot, Bot):
            raise BadInputError(
                f"{bot!r} is neither a name nor a bot. A bot is an object, not its class, "
                "with a method choose(self, view)."
            )
        return Seat(type(bot).__name__, type(bot).__name__, _OwnBot(bot))
    bot = bot.strip()
    if (name := bot.casefold()) in BOTS:
        return Seat(name, name, BOTS[name])
    if ":" not in bot or not may_load:
        raise BadInputError(f"{bot!r} is not a bot. {did_you_mean(bot, BOTS)}")
    _load(bot)
    return Seat(bot.rpartition(":")[2], bot, _OwnBot(bot))


def seat_named(name: str) -> Seat:
    """Return a built-in bot's seat if the name is one, or else a person's. No code is loaded."""
    return bot_seat(name, may_load=False) if name.strip().casefold() in BOTS else Seat(name)


def seats_for(players: Sequence[Bot | Seat | str], may_load: bool) -> list[Seat]:
    """Return a seat for each player, given as a person's name, a bot, or `NAME=BOT`."""
    return with_distinct_names([_seat_for(player, may_load) for player in players])


def with_distinct_names(seats: Sequence[Seat]) -> list[Seat]:
    """Number any bots that share a name, as in `greedy 2`, and check that the names are valid."""
    seen, result = Counter[str](), []
    for seat in seats:
        key = name_key(seat.name)
        seen[key] += 1
        is_repeat = seat.bot and seen[key] > 1
        result.append(seat._replace(name=f"{seat.name} {seen[key]}") if is_repeat else seat)
    validate_players([seat.name for seat in result])
    return result


def own_bots_among(players: Sequence[Bot | str]) -> list[Bot | str]:
    """Return the user's own bots among the players. `move_bots` must be given these each time."""
    seats = [_seat_for(player, may_load=True) for player in players]
    return [seat.strategy.bot for seat in seats if isinstance(seat.strategy, _OwnBot)]


def kinds_of_bots(strategies: Sequence[Strategy]) -> tuple[int, ...]:
    """Return a number for each bot, which is the same for bots that are identical.

    Those are bots that were named alike, and objects of one class whose attributes are the same.
    """
    identities = [_identity(each.bot) if isinstance(each, _OwnBot) else each for each in strategies]
    return tuple(identities.index(identity) for identity in identities)


def _identity(bot: Bot | str) -> object:
    if isinstance(bot, str):
        source, _, name = bot.rpartition(":")
        return Path(source).resolve() if source.endswith(".py") else source, name
    try:
        return type(bot), pickle.dumps(bot.__getstate__())
    except Exception:
        # Go by the class alone. Taking different bots for identical ones only gives each game its
        # own deal, whereas the opposite mistake would play every game twice.
        return type(bot)


def _seat_for(player: Bot | Seat | str, may_load: bool) -> Seat:
    if isinstance(player, Seat):
        return player._replace(name=one_line(player.name))
    if not isinstance(player, str):
        return bot_seat(player, may_load)
    player = one_line(player)
    name, equals, bot = player.partition("=")
    if equals and name.strip():
        return bot_seat(bot, may_load)._replace(name=name.strip())
    if player.casefold() in BOTS or ".py:" in player:
        return bot_seat(player, may_load)
    return Seat(player)


@dataclass(frozen=True)
class _OwnBot:
    """Adapts a user's `Bot` to the `Strategy` that the engine calls."""

    # A bot that is given by name is loaded where it runs, which may be in another process.
    bot: Bot | str

    def __call__(self, seen: SeatView, seed: int) -> Action:
        bot = _load(self.bot) if isinstance(self.bot, str) else self.bot
        view = view_for_bot(seen, seed)
        try:
            turn = bot.choose(view)
            if not isinstance(turn, str | Move):
                raise TypeError(f"choose() returned {turn!r}")
            return read_move(turn.play if isinstance(turn, Move) else turn, seen.rack)
        except Exception as error:
            raise BadInputError(
                f"The bot {type(bot).__name__} failed with the rack {view.rack}: {error!r}. "
                "Its choose() must return a Move, or a turn in record notation."
            ) from error


@cache
def _load(spec: str) -> Bot:
    source, _, name = spec.rpartition(":")
    try:
        if source.endswith(".py"):
            found = runpy.run_path(source)[name]
        else:
            found = vars(importlib.import_module(source))[name]
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        raise BadInputError(
            f"The bot {spec} cannot be loaded: {error!r}. Name it as FILE.py:Class or module:Class."
        ) from error
    if not isinstance(bot, Bot):
        raise BadInputError(f"{spec} is not a bot. Give it a method choose(self, view).")
    return bot
