"""A game that the program deals: it draws the tiles, and refuses any turn that has a finding."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ginnykub.errors import GinnykubError, IllegalTurnError, RecordError
from ginnykub.game import events as ev
from ginnykub.game.box import Box, commitment_to
from ginnykub.game.event_codec import ending_fields, events_of, turn_event
from ginnykub.game.jokers import has_unnamed, namings
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import Action, Ending, Record, Turn
from ginnykub.rules.flow import RACK, nobody_can_play, refill
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Position
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, in_order, tiles_text, without


class SeatView(NamedTuple):
    """All that the player to move can see, after their opening draw."""

    position: Position
    seat: int
    rack: Tiles  # as far as it is known
    held: tuple[int, ...]  # how many tiles each seat has
    box: int
    totals: tuple[int, ...]
    passes: int  # turns in a row
    idle: int

    def unseen(self) -> Tiles:
        seen = (*as_held(self.position.tiles.values()), *self.rack)
        return without(all_tiles(len(self.totals)), seen)


def require_tiles(action: Action) -> None:
    """A record may leave a turn's tiles unknown, but a turn that is being made cannot."""
    if action.kind == "unknown" or (action.kind == "swap" and not action.tiles):
        raise RecordError("Name the tiles, as in 'swap 2C KS' or 'H8 across 5H 6H 7H'.")


class Dealer:
    """Deals on from the end of `record`, which has turns only in a fork.

    `events` is the whole game so far. It holds a turn's opening draw only once the turn is made.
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
        self.racks = list(kept or [()] * len(self.players))
        self.finished = False
        out = [*as_held(self.position.tiles.values()), *(t for rack in self.racks for t in rack)]
        self.box = Box(without(all_tiles(len(self.players)), out), seed)
        self._deal()
        # A fork may start with the whole rack of its first turn.
        self._has_drawn = len(self.racks[first]) > self.judge.racks.held[first]

    @property
    def position(self) -> Position:
        assert self.judge.position, "a game with unknown plays is never dealt"
        return self.judge.position

    def view(self) -> SeatView:
        judge, rack = self.judge, self._rack()
        held = [len(rack if seat == self.seat else r) for seat, r in enumerate(self.racks)]
        box = len(self.box.pile) - self._opening_draws()
        return SeatView(
            self.position, self.seat, rack, tuple(held), box, judge.totals, judge.passes, judge.idle
        )

    def preview(self, action: Action) -> Verdict:
        """What a turn would do. Raises if it is illegal."""
        return self._judged(action)[1]

    def take(self, action: Action) -> Verdict:
        self.judge, verdict = self._judged(action)
        self.carry_out(verdict)
        if self.judge.ended_by_count or (
            not self.box.pile and nobody_can_play(self.position, self.racks)
        ):
            self.end(agreed=False)
        return verdict

    def carry_out(self, verdict: Verdict) -> None:
        """Move the tiles for a turn that the judge has taken."""
        seat, action = self.seat, verdict.turn.action
        self._draw(self._opening_draws())
        self.events.append(turn_event(Turn(seat, action, claimed=verdict.score or None)))
        self.racks[seat] = without(self.racks[seat], action.tiles or as_held(verdict.new.values()))
        self.box.put_back(action.tiles)
        self._draw(refill(len(self.racks[seat]), len(self.box.pile)))
        self.seat, self._has_drawn = (seat + 1) % len(self.players), False

    def end(self, agreed: bool) -> None:
        totals = zip(self.judge.totals, self.racks, strict=True)
        final = tuple(points - rack_value(rack) for points, rack in totals)
        ending = Ending(tuple(map(in_order, self.racks)), final, agreed)
        self.events.append(ev.GameEnded(**ending_fields(ending), seed=self.seed))
        self.finished, self.final = True, final

    def _judged(self, action: Action) -> tuple[Judge, Verdict]:
        if self.finished:
            raise GinnykubError("The game is over.")
        require_tiles(action)
        if has_unnamed(action.plays):
            choices, ambiguity = namings(self.position, action.plays)
            if ambiguity:
                raise RecordError(ambiguity)
            action = action._replace(plays=choices[0].plays)
        judge = self.judge.copy()
        verdict = judge.take(Turn(self.seat, action, self._rack()))
        if verdict.breaches:
            raise IllegalTurnError(verdict.breaches[0].message, verdict.breaches[0].code)
        if verdict.other_reading:
            raise RecordError("These plays can be read in two ways. Put old tiles in brackets.")
        written = sum(not old for play in action.plays for old in play.bracketed)
        if written != len(verdict.new):  # the log brackets every old tile
            exact = action._replace(plays=plays_for(self.position, verdict.new))
            verdict = verdict._replace(turn=verdict.turn._replace(action=exact))
        return judge, verdict

    def _deal(self) -> None:
        racks, count = self.judge.racks, len(self.players)
        for seat in [(self.seat + step) % count for step in range(count)]:
            kept = self.racks[seat]
            tiles = self.box.draw(max(0, (racks.held[seat] if racks.counted else RACK) - len(kept)))
            self.racks[seat] += tiles
            dealt = ev.TilesDealt(seat=seat, tiles=tiles_text(tiles), kept=tiles_text(kept))
            self.events.append(dealt)

    def _opening_draws(self) -> int:
        return 1 if self.box.pile and not self._has_drawn else 0

    def _rack(self) -> Tiles:
        drawn = self.box.pile[-1:] if self._opening_draws() else []
        return in_order((*self.racks[self.seat], *drawn))

    def _draw(self, number: int) -> None:
        if tiles := self.box.draw(number):
            self.racks[self.seat] += tiles
            self.events.append(ev.TilesDrawn(seat=self.seat, tiles=tiles_text(tiles)))
