"""A game that the program deals, stored turn by turn as it is played."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.analysis.practice import hints
from ginnykub.analysis.results import Advice
from ginnykub.archive.log import Log
from ginnykub.engine.bots import BOTS, Strategy, choose
from ginnykub.errors import DamagedError, GinnykubError
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.events import Event, HintGiven
from ginnykub.game.game import Game, dated, now
from ginnykub.game.judge import Verdict
from ginnykub.game.record import Action, Heading, Record
from ginnykub.game.redealing import deal_again, fork


class Seat(NamedTuple):
    name: str
    bot: str = ""  # as the user named it; "" is a person
    strategy: Strategy | None = None


class Playing:
    def __init__(self, log: Log, game: Game, dealer: Dealer, seats: Sequence[Seat]) -> None:
        self.log, self.game, self.dealer, self.seats = log, game, dealer, seats

    @classmethod
    def start(
        cls, log: Log, heading: Heading, seats: Sequence[Seat], seed: int | None
    ) -> "Playing":
        record = Record(dated(heading._replace(players=tuple(seat.name for seat in seats))))
        dealer = Dealer(record, new_seed(seed), at=now(), bots=tuple(s.bot for s in seats))
        return cls(log, _begin(log, dealer), dealer, seats)

    @classmethod
    def resume(cls, log: Log, game: Game, given: Sequence[Seat]) -> "Playing":
        """A user's own bot must be `given` again: a stored game never makes us run code."""
        if not game.is_dealt:
            raise GinnykubError(f"This is a table game. Go on with 'ginnykub record {game.id}'.")
        if not game.is_secret:
            raise GinnykubError(f"This game is over. See 'ginnykub analyze {game.id}'.")
        dealer, flaw = deal_again(game, log.seed_of(game))
        if flaw:
            raise DamagedError(f"Game {game.id} cannot be resumed: {flaw.message}.")
        known = BOTS | {seat.bot: seat.strategy for seat in given if seat.strategy}
        bots = game.folded.start.bots or ("",) * len(game.heading.players)
        for bot in bots:
            if bot and bot not in known:
                raise GinnykubError(f"This game has a bot of your own. To run it, add --bot {bot}")
        seats = map(Seat, game.heading.players, bots, map(known.get, bots))
        return cls(log, game, dealer, list(seats))

    @property
    def seat(self) -> Seat:
        return self.seats[self.dealer.seat]

    def take(self, action: Action) -> Verdict:
        had = len(self.dealer.events)
        verdict = self.dealer.take(action)
        self._store(self.dealer.events[had:])
        return verdict

    def let_bot_move(self) -> Verdict:
        assert self.seat.strategy, "it is a person's turn"
        return self.take(choose(self.seat.strategy, self.dealer))

    def hint(self) -> list[Advice]:
        advice = hints(self.dealer.view())
        self._store([HintGiven(seat=self.dealer.seat, advice=advice[0].play)])
        return advice

    def agree_to_stop(self) -> None:
        self.dealer.end(agreed=True)
        self._store(self.dealer.events[-1:])

    def _store(self, events: list[Event]) -> None:
        after = self.game.extended(events)
        self.log.append(self.game, after)
        self.game = after


def start_fork(log: Log, game: Game, number: int, bot: str, seed: int | None, name: str) -> Game:
    """The player to move is a person, and `bot` takes the other seats."""
    return _begin(log, fork(game, number, new_seed(seed), bot, name))


def _begin(log: Log, dealer: Dealer) -> Game:
    game = Game.from_events(dealer.events)
    log.begin(game, dealer.seed)
    return game
