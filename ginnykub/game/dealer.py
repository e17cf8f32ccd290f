"""The dealer, which runs a dealt game: it draws the tiles and refuses any illegal turn."""

from collections.abc import Sequence
from typing import Any

from ginnykub.errors import BadInputError, IllegalTurnError, RecordError
from ginnykub.game import events as ev
from ginnykub.game.box import Box, commitment_to
from ginnykub.game.event_codec import ending_fields, events_of, turn_event
from ginnykub.game.jokers import has_unnamed, namings
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import Action, Ending, Record, Turn
from ginnykub.game.secrecy import SeatView, with_last_round
from ginnykub.rules.flow import RACK, nobody_can_play, refill
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, in_order, tiles_text, without


def require_tiles(action: Action) -> None:
    """Raise `RecordError` if an action does not name its tiles, as a turn in a dealt game must."""
    if action.kind == "unknown" or (action.kind == "swap" and not action.tiles):
        raise RecordError("Name the tiles, as in 'swap 2C KS' or 'H8 across 5H 6H 7H'.")


class Dealer:
    """The state of a game that the program deals, with the methods to play it.

    Play continues from the end of `record`, which has turns only if the game is a fork. `kept` has
    the tiles that each seat already holds in a fork. `events` is the whole game so far, but the
    draw that opens a turn is added to it only once that turn has been made.
    """

    def __init__(
        self, record: Record, seed: str, first: int = 0, kept: Sequence[Tiles] = (), **start: Any
    ) -> None:
        self.seed, self.seat, self.players = seed, first, record.heading.players
        self.events = events_of(record, commitment=commitment_to(seed), **start)
        self.judge = Judge(record.heading)
        for turn in record.turns:
            self.judge.take(turn)
        self.judge.to_move = first
        self.final: tuple[int, ...] = ()  # the totals less the last racks, once it has ended
        kept = kept or [()] * len(self.players)
        out = [*as_held(self.position.tiles.values()), *(tile for rack in kept for tile in rack)]
        self.box = Box(without(all_tiles(len(self.players)), out), seed)
        self._deal(kept)
        # A fork may start with the whole rack of its first turn.
        self._has_drawn = len(self.racks[first]) > self.judge.racks.held[first]

    @property
    def position(self) -> BoardPosition:
        assert self.judge.position, "a game with unknown plays is never dealt"
        return self.judge.position

    @property
    def racks(self) -> Sequence[Tiles]:
        """Return each seat's tiles, which the judge knows exactly because it sees every draw."""
        return self.judge.racks.known

    @property
    def finished(self) -> bool:
        return bool(self.final)

    def rack_of(self, seat: int) -> Tiles:
        """Return a seat's tiles, sorted, including the opening draw if it is that seat's turn."""
        drawn = self.box.pile[-1:] if seat == self.seat and self._opening_draws() else []
        return in_order((*self.racks[seat], *drawn))

    def view(self) -> SeatView:
        """Return what the player whose turn it is can see."""
        held = [len(rack) for rack in self.racks]
        held[self.seat] += self._opening_draws()
        view = SeatView(
            position=self.position,
            seat=self.seat,
            rack=self.rack_of(self.seat),
            held=tuple(held),
            box=len(self.box.pile) - self._opening_draws(),
            totals=self.judge.totals,
            passes=self.judge.passes,
            idle=self.judge.idle,
        )
        return with_last_round(view, self.judge.verdicts)

    def take(self, action: Action) -> Verdict:
        """Make the next turn, and end the game if it is then over.

        An illegal turn raises `IllegalTurnError` and changes nothing.
        """
        self.judge, verdict = self._judged(action)
        self._move_tiles(verdict)
        if self.judge.ended_by_count or (
            not self.box.pile and nobody_can_play(self.position, self.racks)
        ):
            self.end(agreed=False)
        return verdict

    def repeat(self, action: Action) -> None:
        """Replay a turn that is already stored, even if it breaks a rule."""
        self._move_tiles(self.judge.take(Turn(self.seat, action, self.rack_of(self.seat))))

    def end(self, agreed: bool) -> None:
        totals = zip(self.judge.totals, self.racks, strict=True)
        self.final = tuple(points - rack_value(rack) for points, rack in totals)
        ending = Ending(tuple(map(in_order, self.racks)), self.final, agreed)
        self.events.append(ev.GameEnded(**ending_fields(ending), seed=self.seed))

    def _move_tiles(self, verdict: Verdict) -> None:
        """Update the box, the rack and the events for a turn that the judge has accepted."""
        seat, action = self.seat, verdict.turn.action
        self._draw(self._opening_draws())
        self.events.append(turn_event(Turn(seat, action, claimed=verdict.score or None)))
        self.box.put_back(action.tiles)
        drawn = self._draw(refill(len(self.racks[seat]), len(self.box.pile)))
        self.judge.racks.receive(seat, drawn)
        self.seat, self._has_drawn = (seat + 1) % len(self.players), False

    def _judged(self, action: Action) -> tuple[Judge, Verdict]:
        """Judge an action on a copy of the judge, and return the copy and its verdict.

        Raise an error if the game is over, or the action is illegal or ambiguous.
        """
        if self.finished:
            raise BadInputError("The game is over.")
        require_tiles(action)
        if has_unnamed(action.plays):
            choices, ambiguity = namings(self.position, action.plays)
            if ambiguity:
                raise RecordError(ambiguity)
            action = action._replace(plays=choices[0].plays)
        judge = self.judge.copy()
        verdict = judge.take(Turn(self.seat, action, self.rack_of(self.seat)))
        if verdict.breaches:
            raise IllegalTurnError(verdict.breaches[0].to_player(), verdict.breaches[0].code)
        if verdict.other_reading:
            raise RecordError("These plays can be read in two ways. Put old tiles in brackets.")
        written = sum(not old for play in action.plays for old in play.bracketed)
        if written != len(verdict.new):  # in the log, every old tile must be in brackets
            exact = action._replace(plays=plays_for(self.position, verdict.new))
            verdict = verdict._replace(turn=verdict.turn._replace(action=exact))
        return judge, verdict

    def _deal(self, kept: Sequence[Tiles]) -> None:
        racks, count = self.judge.racks, len(self.players)
        for seat in range(count):
            racks.deal(seat, kept[seat])
        for step in range(count):
            seat = (self.seat + step) % count
            size = racks.held[seat] if racks.counted else RACK
            tiles = self.box.draw(max(0, size - len(kept[seat])))
            racks.receive(seat, tiles)
            dealt = ev.TilesDealt(seat=seat, tiles=tiles_text(tiles), kept=tiles_text(kept[seat]))
            self.events.append(dealt)

    def _opening_draws(self) -> int:
        return 1 if self.box.pile and not self._has_drawn else 0

    def _draw(self, number: int) -> Tiles:
        if tiles := self.box.draw(number):
            self.events.append(ev.TilesDrawn(seat=self.seat, tiles=tiles_text(tiles)))
        return tiles
