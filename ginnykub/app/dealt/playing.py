"""Starts and shows the games that the program deals, moves their bots, and gives hints.

A person's turn is not taken here. It is proposed and committed as a `PlayTurn`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ginnykub.analysis.practice import hint_for
from ginnykub.analysis.results import Hint
from ginnykub.app.access import GameRef, Jobs, Snapshot
from ginnykub.app.dealt.bots import Bot, Seat, View, bot_seat, seats_for, view_for_bot
from ginnykub.app.dealt.dealing import dealer_of, require_person, require_to_move
from ginnykub.app.viewing.game_view import view_of
from ginnykub.archive.settings import RuleNames, board_and_rules
from ginnykub.audit.game_view import GameView
from ginnykub.audit.turn_view import TurnView
from ginnykub.engine.bots import BOTS, Strategy, choose
from ginnykub.errors import BadInputError, IllegalTurnError, MovedOnError
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.events import Event, HintGiven
from ginnykub.game.game import GameState, dated, now
from ginnykub.game.record import Heading, Record, one_line
from ginnykub.game.redealing import fork
from ginnykub.game.secrecy import salted
from ginnykub.records.formats.typed_notation import read_move
from ginnykub.rules.listing import can_play
from ginnykub.rules.tiles import tiles_text


@dataclass(frozen=True)
class TableView:
    """A dealt game that is under way, as seen from one seat or by an onlooker."""

    game: GameView
    rack: str  # The seat's tiles, with the opening draw if it is to move. An onlooker gets "".
    box: int  # The number of tiles in the box after the opening draw of the seat to move.
    can_lay: bool = False  # Whether the rack has a legal play.
    must_lay: bool = False  # Whether it has one, and the rules therefore forbid a swap or a pass.
    unseen: str = ""  # The tiles that are neither on the board nor on this seat's rack.


class PlayingJobs(Jobs):
    """The jobs for games that the program deals."""

    def start(
        self,
        players: Sequence[Bot | Seat | str],
        *,
        name: str = "",
        board: str | None = None,
        rules: RuleNames | None = None,
        seed: int | None = None,
    ) -> Snapshot:
        """Deal and store a game. Each player, in order, is a person's name, a bot or `NAME=BOT`."""
        seats = seats_for(players, self._access.load_bots)
        names = tuple(seat.name for seat in seats)
        heading = Heading(names, *board_and_rules(board, rules), name=one_line(name))
        bots = tuple(seat.bot for seat in seats)
        return self._begin(Dealer(Record(dated(heading)), new_seed(seed), at=now(), bots=bots))

    def fork(
        self, game: GameRef, turn: int, *, bot: str, name: str = "", seed: int | None = None
    ) -> Snapshot:
        """Store a new dealt game that starts just before a turn of another game.

        A person gets the seat that took that turn, and `bot` gets all the other seats.
        """
        source, others = self._access.game(game), bot_seat(bot, self._access.load_bots)
        forked = self._begin(fork(source, turn, new_seed(seed), others.bot, one_line(name)))
        if source.record.adjustments or any(number < turn for number in source.result.awards):
            self._access.notify(
                "A fork starts from the scores by the rules, without any award, penalty or bonus."
            )
        return forked

    def view(self, game: GameRef, seat: int | None = None) -> TableView:
        """Return the game as the person in `seat` sees it, or by default as an onlooker does."""
        whole = self._whole(game)
        dealer = dealer_of(self._log, whole)
        if seat is None:
            return TableView(view_of(whole), "", dealer.view().box)
        require_person(whole, seat)
        rack, position = dealer.rack_of(seat), dealer.position
        can_lay = can_play(position, rack)
        must_lay = can_lay and not position.rules.free_swap
        seen = dealer.view()._replace(rack=rack)
        return TableView(
            view_of(whole, seat), tiles_text(rack), seen.box, can_lay, must_lay,
            unseen=tiles_text(seen.unseen()),
        )  # fmt: skip

    def view_to_move(self, game: GameRef, seat: int) -> View:
        """Return the `View` that a bot would get, for the person in `seat`, who must be due."""
        whole = self._whole(game)
        dealer = dealer_of(self._log, whole)
        require_to_move(whole, seat)
        return view_for_bot(dealer.view(), seed=0)

    def move_bots(
        self,
        game: GameRef,
        own_bots: Sequence[Bot | str] = (),
        on_turn: Callable[[TurnView], None] | None = None,
    ) -> Snapshot:
        """Let the bots move until a person is due or the game is over, storing each turn.

        The user's own bots must be given again, so that a stored game can never cause code to run.
        """
        whole = self._whole(game)
        if whole.is_dealt and not whole.is_secret:
            return Snapshot(whole, stored=True)
        dealer = dealer_of(self._log, whole)
        strategies = self._strategies(whole, own_bots)
        if strategies[dealer.seat]:
            self._access.load_kernel()
        while not dealer.finished and (strategy := strategies[dealer.seat]):
            had = len(dealer.events)
            _take_bot_turn(dealer, strategy)
            try:
                whole = self._append(whole, dealer.events[had:])
            except MovedOnError:  # For example, a server showing this game moved the bot first.
                now = Snapshot(self._log.rows_of(whole.id).whole_game(), stored=True)
                return self.move_bots(now, own_bots, on_turn)
            if on_turn:
                on_turn(view_of(whole).turns[-1])
        return Snapshot(whole, stored=True)

    def check_bots(self, game: GameRef, own_bots: Sequence[Bot | str] = ()) -> None:
        """Raise `BadInputError` if the game has one of the user's bots that is not given.

        Call this before a person moves, so that `move_bots` does not fail after their turn is
        stored.
        """
        self._strategies(self._whole(game), own_bots)

    def hint(self, game: GameRef, seat: int, tries: Sequence[str] = ()) -> Hint:
        """Return the engine's best turns for the person to move, with their `tries` evaluated too.

        The log records that they asked for a hint, unless one of the tries is refused.
        """
        whole = self._whole(game)
        dealer = dealer_of(self._log, whole)
        require_to_move(whole, seat)
        view = dealer.view()
        # Each try is played on a fresh dealer, which is then thrown away.
        tried = [dealer_of(self._log, whole).take(read_move(each, view.rack)) for each in tries]
        self._access.load_kernel()
        advice = hint_for(dealer.players, view, tried)
        after = self._append(whole, [HintGiven(seat=seat, advice=advice.options[0].play)])
        return replace(advice, receipt=after.receipt)

    def _whole(self, game: GameRef) -> GameState:
        return self._access.whole_game(self._access.open_stored(game))

    def _strategies(self, game: GameState, own_bots: Sequence[Bot | str]) -> list[Strategy | None]:
        """Return each seat's strategy, or None for a person.

        Several bots of one class take that class's seats in the order in which they are given.
        """
        given = [bot_seat(bot, self._access.load_bots) for bot in own_bots]
        strategies: list[Strategy | None] = []
        for bot in game.folded.start.bots or ("",) * len(game.heading.players):
            fitting = [seat for seat in given if seat.bot == bot]
            if bot and not fitting and bot not in BOTS:
                message = f"This game has a bot of your own, {bot}, which must be given again."
                raise BadInputError(message, "bot-needed", bot=bot)
            strategies.append(fitting[0].strategy if fitting else BOTS.get(bot))
            if len(fitting) > 1:
                given = [seat for seat in given if seat is not fitting[0]]
        return strategies

    def _begin(self, dealer: Dealer) -> Snapshot:
        game = GameState.from_events(salted(dealer.events))
        self._log.begin(game, dealer.seed)
        return Snapshot(game, stored=True)

    def _append(self, game: GameState, events: list[Event]) -> GameState:
        after = game.extended(salted(events))
        self._log.append(game, after)
        return after


def _take_bot_turn(dealer: Dealer, strategy: Strategy) -> None:
    """Have a bot take its turn. Errors leave out its tiles, which opponents must not see."""
    name, stored = dealer.players[dealer.seat], "Every turn before that one is stored."
    try:
        dealer.take(choose(strategy, dealer))
    except IllegalTurnError as error:
        message = f"The bot {name} chose an illegal turn. {stored}"
        raise IllegalTurnError(message, error.code) from error
    except BadInputError as error:
        raised = f" ({type(error.__cause__).__name__})" if error.__cause__ else ""
        message = f"The bot {name} failed to give a turn in record notation{raised}. {stored}"
        raise BadInputError(message, "bot-failed") from error
