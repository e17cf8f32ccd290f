"""The judge, which applies the rules to one turn after another, in dealt and table games alike."""

from copy import copy
from typing import NamedTuple

from ginnykub.game.jokers import has_unnamed, namings
from ginnykub.game.racks import Racks
from ginnykub.game.record import Heading, Turn
from ginnykub.game.tapped_turns import with_bracketed_tiles
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import box_forbids, ends_by_count, must_play
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import Working, score_turn, total
from ginnykub.rules.slips import likely_slip
from ginnykub.rules.tiles import Tiles, as_held
from ginnykub.rules.turns import TurnResult, lay_turn


class Verdict(NamedTuple):
    """A turn as the referee judged it: the board before and after, its score and its breaches."""

    number: int
    turn: Turn
    before: BoardPosition | None  # None once any earlier turn's tiles are unknown
    after: BoardPosition | None
    new: Placements
    working: Working
    score: int
    breaches: list[Breach]
    rack: Tiles  # the tiles known to be held, those laid or swapped included
    held: int | None  # the number of tiles on the rack, if that is known
    box: int | None  # the number of tiles in the box after the turn, if that is known
    totals: tuple[int, ...]
    other_reading: Placements | None = None  # the tiles laid in another legal order, if they differ

    @property
    def rack_is_whole(self) -> bool:
        return len(self.rack) == self.held

    @property
    def written_score(self) -> int:
        """Return the score that was written down or, if there is none, the score by the rules."""
        return self.score if self.turn.claimed is None else self.turn.claimed

    @property
    def is_estimate(self) -> bool:
        """Return whether the score was computed on a board that lacks an earlier turn's tiles."""
        return self.after is None and self.turn.claimed is None and bool(self.turn.action.plays)


class Judge:
    """The mutable state of a game between two turns, as the referee knows it.

    `take` judges the next turn and updates the state. To try a turn out, call it on a `copy`.
    """

    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        start = heading.position()
        self.position: BoardPosition | None = start
        self.known_tiles = start  # what is known of the board once `position` is None
        self.racks = Racks(heading, as_held(start.tiles.values()))
        self.totals = (0,) * len(heading.players)
        self.verdicts: list[Verdict] = []
        self.to_move: int | None = None  # anyone may go first
        # The numbers of consecutive passes, and of consecutive turns without a play.
        self.passes = self.idle = 0
        self.ended_by_count = False
        self.halted = False  # true after a play on a square that is taken or off the board

    def copy(self) -> "Judge":
        clone = copy(self)
        clone.racks, clone.verdicts = self.racks.copy(), self.verdicts[:]
        return clone

    def take(self, turn: Turn) -> Verdict:
        """Judge the next turn and return its verdict. The turn is applied even if it is illegal."""
        seat, action, before, racks = turn.seat, turn.action, self.position, self.racks
        breaches = []
        if self.to_move is not None and seat != self.to_move:
            due = self.heading.players[self.to_move]
            breaches.append(Breach("out-of-turn", "out-of-turn", {"due": due}))
        box_before_draw = racks.box
        racks.draw_one(seat)
        held = racks.held[seat] if racks.counted else None
        laid = lay_turn(before, action.plays) if before and action.plays else None
        new = laid.new if laid else {}
        used = as_held(new.values()) if laid else action.tiles
        rack_breach = racks.show(seat, turn.rack, used)
        rack, score, working = racks.known[seat], 0, []
        if laid:
            self.position = laid.after
            working = score_turn(laid.after, new, laid.lines)
            score = total(working)
            racks.lay(seat, used)
            if laid.breaches:
                breaches += laid.breaches
                self.halted = not laid.is_placeable
        elif action.kind in ("swap", "pass"):
            if breach := self._breach_in_not_playing(action.kind == "swap", rack, box_before_draw):
                breaches.append(breach)
            if action.kind == "swap":
                rack_breach = racks.swap(seat, used, action.number) or rack_breach
        else:
            self.known_tiles, self.position = before or self.known_tiles, None
            estimate = self._lay_on_known_tiles(turn)
            score = estimate if turn.claimed is None else turn.claimed
            racks.forget(seat)
        if rack_breach:
            breaches.append(rack_breach)
        if turn.claimed is not None and turn.claimed != score and not (laid and laid.breaches):
            breaches.append(self._wrong_score(turn.claimed, score, turn, laid))
        self._move_on(turn, score)
        # This runs for every turn, and fields that are passed by name are much slower.
        played = (len(self.verdicts) + 1, turn, before, self.position, new, working, score)
        other_reading = laid.other_reading if laid else None
        verdict = Verdict(*played, breaches, rack, held, racks.box, self.totals, other_reading)
        self.verdicts.append(verdict)
        return verdict

    def written_totals(self) -> tuple[int, ...]:
        """Return the sum of each player's written scores so far."""
        totals = [0] * len(self.totals)
        for verdict in self.verdicts:
            totals[verdict.turn.seat] += verdict.written_score
        return tuple(totals)

    def _lay_on_known_tiles(self, turn: Turn) -> int:
        """Add a turn to the partly known board and return its score there, ignoring any breach."""
        plays = turn.action.plays
        if not plays:
            return 0
        position = with_bracketed_tiles(self.known_tiles, plays)
        if has_unnamed(plays):
            plays = namings(position, plays).choices[0].plays
        laid = lay_turn(position, plays)
        self.known_tiles = laid.after
        return total(score_turn(laid.after, laid.new, laid.lines))

    def _breach_in_not_playing(self, swapping: bool, rack: Tiles, box: int | None) -> Breach | None:
        breach = must_play(self.position, rack) if self.position and rack else None
        return breach or (None if box is None else box_forbids(swapping, box))

    def _wrong_score(self, written: int, score: int, turn: Turn, laid: TurnResult | None) -> Breach:
        facts: dict[str, str | int] = {"written": written, "score": score}
        squares = tuple(laid.new) if laid else ()
        if laid and (slip := likely_slip(written, laid, turn.action.plays)):
            facts["why"] = slip.why
            return Breach("wrong-score", "likely-slip", facts, slip.rests_on, squares)
        return Breach("wrong-score", "wrong-score", facts, squares=squares)

    def _move_on(self, turn: Turn, score: int) -> None:
        seat, kind, totals = turn.seat, turn.action.kind, self.totals
        if score:
            self.totals = (*totals[:seat], totals[seat] + score, *totals[seat + 1 :])
        self.to_move = (seat + 1) % len(totals)
        self.passes = self.passes + 1 if kind == "pass" else 0
        self.idle = self.idle + 1 if kind in ("swap", "pass") else 0
        out = self.racks.box == 0 and self.racks.held[seat] == 0
        if ends_by_count(self.heading.rules, len(totals), self.passes, self.idle, out):
            self.ended_by_count = True
