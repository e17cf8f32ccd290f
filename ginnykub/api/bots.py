"""Users' own bots: the protocol, and how one is found, run and simulated."""

import importlib
import runpy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol, runtime_checkable

from ginnykub.analysis import simulation
from ginnykub.analysis.simulation import Match, Simulation
from ginnykub.api.archive import Archive
from ginnykub.api.position import Position
from ginnykub.engine.bots import BOTS
from ginnykub.errors import GinnykubError, did_you_mean
from ginnykub.game.dealer import SeatView
from ginnykub.game.record import Action, Heading
from ginnykub.records.names import checked, name_key
from ginnykub.records.settings import board_and_rules
from ginnykub.records.typed_notation import read_action
from ginnykub.rules.tiles import tiles_text
from ginnykub.services.playing import Seat
from ginnykub.workers import Workers


@dataclass(frozen=True)
class View:
    """What a bot can see on its turn, after the opening draw."""

    position: Position
    rack: str
    seat: int
    totals: tuple[int, ...]
    box: int
    seed: int  # for any random choice, so that a simulation can be repeated


@runtime_checkable
class Bot(Protocol):
    """Anything with this method can play."""

    def choose(self, view: View) -> str:
        """A turn in record notation: plays, `swap` with its tiles, or `pass`."""


@dataclass(frozen=True)
class _OwnBot:
    bot: Bot | str  # one that is named is loaded where it runs, which may be another process

    def __call__(self, view: SeatView, seed: int) -> Action:
        bot = _load(self.bot) if isinstance(self.bot, str) else self.bot
        rack = tiles_text(view.rack)
        shown = View(Position(view.position), rack, view.seat, view.totals, view.box, seed)
        try:
            return read_action(bot.choose(shown))
        except Exception as error:
            raise GinnykubError(
                f"The bot {type(bot).__name__} failed with the rack {rack}: {error!r}. "
                "Its choose() must return a turn in record notation."
            ) from error


@cache
def _load(spec: str) -> Bot:
    source, _, name = spec.rpartition(":")
    try:
        names = (
            runpy.run_path(source)
            if source.endswith(".py")
            else vars(importlib.import_module(source))
        )
        bot = names[name]() if isinstance(names[name], type) else names[name]
    except Exception as error:
        raise GinnykubError(
            f"The bot {spec} cannot be loaded: {error!r}. Name it as FILE.py:Class or module:Class."
        ) from error
    if not isinstance(bot, Bot):
        raise GinnykubError(f"{spec} is not a bot. Give it a method choose(self, view).")
    return bot


def bot_seat(bot: Bot | str) -> Seat:
    if not isinstance(bot, str):
        return Seat(type(bot).__name__, type(bot).__name__, _OwnBot(bot))
    if (name := bot.strip().casefold()) in BOTS:
        return Seat(name, name, BOTS[name])
    if ":" not in bot:
        raise GinnykubError(f"{bot!r} is not a bot. {did_you_mean(bot, BOTS)}")
    _load(bot := bot.strip())
    return Seat(bot.rpartition(":")[2], bot, _OwnBot(bot))


def seat_for(player: str) -> Seat:
    """A person's name, a built-in bot, or `NAME=BOT`."""
    name, equals, bot = player.partition("=")
    if equals and name.strip():
        return bot_seat(bot)._replace(name=name.strip())
    return bot_seat(player) if player.casefold() in BOTS or ".py:" in player else Seat(player)


def distinct(seats: Sequence[Seat]) -> list[Seat]:
    """A second bot of one name becomes `greedy 2`."""
    seen, result = Counter[str](), []
    for seat in seats:
        seen[key := name_key(seat.name)] += 1
        again = seat.bot and seen[key] > 1
        result.append(seat._replace(name=f"{seat.name} {seen[key]}") if again else seat)
    checked([seat.name for seat in result])
    return result


def match_of(bots: Sequence[Bot | str], seed: int, board: str | None, rules: str | None) -> Match:
    seats = distinct([bot_seat(bot) for bot in bots])
    heading = Heading(tuple(seat.name for seat in seats), *board_and_rules(board, rules))
    return Match(heading, tuple(seat.strategy for seat in seats if seat.strategy), seed)


def simulate(
    bots: Sequence[Bot | str],
    games: int,
    *,
    seed: int = 0,
    board: str | None = None,
    rules: str | None = None,
    archive: Archive | None = None,
    jobs: int = 1,
) -> Simulation:
    """Play bots, or built-in bots by name, against each other. Games go into `archive` if given."""
    if games < 1 or jobs < 1:
        raise GinnykubError("games and jobs must each be at least 1.")
    log = archive._log if archive else None
    return simulation.simulate(match_of(bots, seed, board, rules), games, log, Workers(jobs))
