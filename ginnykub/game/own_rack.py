"""Following one player's rack through a table game, from their taps and the public record.

The player taps only the tiles that they draw, and the tiles that they keep carry over. Where the
taps and the record disagree, the record is right, and the tapped tiles in doubt become unknown.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.game.deduced_racks import last_racks
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.rack_taps import Answer, Tap, TurnTaps, taps_by_turn
from ginnykub.rules.flow import FULL_RACK, RACK
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tile, Tiles, as_held, copies_of, in_order, without


@dataclass(eq=False)
class HeldTile:
    """One tile, from the time that it came onto the rack until it left.

    The racks of successive turns share this object, so a doubt about it reaches all of them.
    """

    tile: Tile
    is_doubted: bool = False
    is_laid: bool = False


class TurnRack(NamedTuple):
    """The tiles that a player is thought to have held in one turn."""

    verdict: Verdict
    held: list[HeldTile]
    swapped: list[HeldTile]  # empty unless every tile of a swap is known


class Question(NamedTuple):
    """What the player could say about their latest turn to make more of their rack known."""

    kind: Answer  # the kind of tap that answers it
    turn: int
    tiles: Tiles  # the tiles to choose from


class OwnRack(NamedTuple):
    """A player's rack now and in each of their turns, as far as their taps show it."""

    tiles: Tiles
    early: Tiles  # the tiles drawn after a turn that the scorekeeper has not entered yet
    to_tap: int  # how many tiles of the present rack are unknown
    question: Question | None
    impossible: Tiles  # the latest tapped tiles that were left out, as every copy is elsewhere
    turns: list[TurnRack]
    kept: Tiles  # the tiles of the present rack that count as held in the latest turn too
    confirmed_plays: int  # how many of the player's plays used a tile that they had tapped
    contradicted_plays: int  # how many used none, although the taps left no room for other tiles


def own_rack(game: GameState, seat: int, taps: Sequence[Tap]) -> OwnRack:
    """Work out a player's racks from their taps, which are in the order that they were made."""
    tracker, groups = _Tracker(game), iter(taps_by_turn(game, seat, taps))
    for verdict in game.audit.verdicts:
        if verdict.turn.seat == seat:
            tracker.take_turn(verdict, next(groups))
        tracker.on_board += as_held(verdict.new.values())
    return tracker.finish(seat, next(groups))


class _Tracker:
    """The mutable state of one player's rack, as the turns and the taps are gone through."""

    def __init__(self, game: GameState) -> None:
        self.game = game
        self.on_board = as_held(game.audit.judge.heading.position().tiles.values())
        self.rack: list[HeldTile] = []
        self.waiting: deque[Tap] = deque()  # the updates that have not been applied yet
        self.held_earlier: list[Tiles] = []  # tiles that were moved back to the latest turn
        self.turns: list[TurnRack] = []
        self.question: Question | None = None
        self.impossible: Tiles = ()
        self.ruled_out = 0  # how many tiles were found to be elsewhere since the previous turn
        self.confirmed_plays = self.contradicted_plays = 0

    def take_turn(self, verdict: Verdict, taps: TurnTaps) -> None:
        """Complete the rack of one of the player's turns, and take off the tiles that it used."""
        action, room = verdict.turn.action, FULL_RACK if verdict.held is None else verdict.held
        laid, self.question = as_held(verdict.new.values()), None
        self._apply_updates(taps.updates, room, laid or action.tiles, action.kind == "swap")
        self._count_play(laid, room)
        self._postpone(self._possible_replacement(verdict, room))
        for tiles in taps.answered("later"):
            self._postpone(matching(self.rack[::-1], tiles))
        for tiles in taps.answered("wrong"):
            self._doubt(matching(self.rack, tiles))
        for tiles in taps.answered("held"):
            if len(self.rack) + len(tiles) <= room:
                self._draw(tiles)
                self.held_earlier.append(tiles)
        self._repair(verdict, room)
        held, swapped = self.rack[:], list[HeldTile]()
        if action.kind == "swap":
            swapped = self._swap(verdict, taps.answered("swapped"), room)
        elif laid or action.kind == "pass":
            for each in matching(self.rack, laid):
                each.is_laid = True
                self.rack.remove(each)
        else:  # the record does not say which tiles were laid
            self.rack, self.question = [], None
        self.turns.append(TurnRack(verdict, held, swapped))

    def finish(self, seat: int, taps: TurnTaps) -> OwnRack:
        """Apply the taps that were made since the player's latest turn, and return the result."""
        racks, kept = self.game.audit.judge.racks, self.rack[:]
        size = racks.held[seat] if racks.counted else RACK
        opening_draw = racks.box != 0
        self._apply_updates(taps.updates, size + opening_draw, (), may_swap=True)
        self._check_last_rack(seat, size)
        before_turn = self.rack[:]
        for tap in self.waiting:
            if tap.kind == "drew":
                self.rack += map(HeldTile, tap.tiles)
            else:
                gone = matching(self.rack[::-1], tap.tiles)
                self.rack = [each for each in self.rack if each not in gone]
        if not self.waiting:
            size += opening_draw and self.game.seat_due == seat
        elif all(tap.kind != "swapping" for tap in self.waiting):
            size = 0  # until the play is entered, we do not know how many tiles replace it
        return OwnRack(
            tiles=tiles_of(each for each in self.rack if each in before_turn),
            early=tiles_of(each for each in self.rack if each not in before_turn),
            to_tap=max(0, size - len(self.rack)),
            question=self.question or self._late_tile_question(kept),
            impossible=self.impossible,
            turns=self.turns,
            kept=tiles_of(each for each in self.rack if each in kept),
            confirmed_plays=self.confirmed_plays,
            contradicted_plays=self.contradicted_plays,
        )

    def _count_play(self, laid: Tiles, room: int) -> None:
        """Count a play as evidence for or against these being the player's own taps."""
        if matching(self.rack, laid):
            self.confirmed_plays += 1
        elif laid and len(self.rack) + self.ruled_out + len(laid) > room:
            self.contradicted_plays += 1
        self.ruled_out = 0

    def _possible_replacement(self, verdict: Verdict, room: int) -> list[HeldTile]:
        """Return the newest tile of a full rack if it may have been drawn only after this play.

        The sign of that is that some of the play's replacements were tapped already, but not all.
        Either the player was still tapping, or they forgot the draw that opened the turn, and the
        first replacement took its place.
        """
        early = sum(tap.kind == "drew" for tap in self.waiting)
        due = RACK - (room - len(verdict.new))
        if not (verdict.box and len(self.rack) == room and 0 < early < due):
            return []
        *older, newest = self.rack
        is_carried = bool(self.turns) and newest in self.turns[-1].held
        return [] if is_carried or without(verdict.rack, tiles_of(older)) else [newest]

    def _postpone(self, drawn: list[HeldTile]) -> None:
        """Take tiles off the rack, and count them as drawn after the turn instead."""
        self._doubt(drawn)
        self.waiting.extendleft(Tap("drew", (each.tile,), 0) for each in drawn)

    def _apply_updates(self, updates: list[Tap], room: int, used: Tiles, may_swap: bool) -> None:
        """Apply updates up to the first that must have been made after the coming turn.

        The rest stay in `waiting`. They were tapped before the scorekeeper had entered that turn.
        """
        self.waiting += updates
        self._skip_draws_already_counted()
        carried, self.rack, self.impossible = self.rack, [], ()
        for each in carried:  # someone else may have laid one of these since
            self._add(each)
        while self.waiting:
            kind, tiles, _ = self.waiting[0]
            if kind == "drew":
                if len(self.rack) >= room:
                    return
                self.impossible = ()
                self._draw(tiles)
            elif (kind == "swapping" and may_swap) or self._is_used_up(tiles, used):
                return
            else:
                self._doubt(matching(self.rack[::-1], tiles))
            self.waiting.popleft()

    def _skip_draws_already_counted(self) -> None:
        """Drop the draw of each tile that the player then said they had held a turn earlier."""
        while self.held_earlier:
            tiles = self.held_earlier.pop()
            draws = [tap for tap in self.waiting if tap.kind == "drew" and tap.tiles == tiles]
            if draws:
                self.waiting.remove(draws[0])

    def _is_used_up(self, removed: Tiles, used: Tiles) -> bool:
        """Return whether tiles were removed because the turn used them, and not as a correction."""
        tapped_again = {tile for tap in self.waiting if tap.kind == "drew" for tile in tap.tiles}
        return not without(removed, used) and tapped_again.isdisjoint(removed)

    def _draw(self, tiles: Tiles) -> None:
        for tile in tiles:
            self._add(HeldTile(tile))

    def _add(self, held: HeldTile) -> None:
        """Put a tile on the rack, unless all its copies are on the board or the rack already."""
        in_sight = (*self.on_board, *tiles_of(self.rack)).count(held.tile)
        if in_sight < copies_of(held.tile, len(self.game.heading.players)):
            self.rack.append(held)
        else:
            held.is_doubted = True
            self.impossible += (held.tile,)
            self.ruled_out += 1

    def _doubt(self, doubted: list[HeldTile]) -> None:
        """Take tiles off the rack, and off the racks of earlier turns too."""
        for each in doubted:
            each.is_doubted = True
            self.rack.remove(each)

    def _repair(self, verdict: Verdict, room: int) -> None:
        """Add the tiles that the record shows. If there are then too many, doubt all the others."""
        confirmed = matching(self.rack, verdict.rack)
        others = [each for each in self.rack if each not in confirmed]
        self.rack += map(HeldTile, without(verdict.rack, tiles_of(confirmed)))
        if len(self.rack) > room:
            self._doubt(others)
            if len(self.rack) < room:
                self.question = Question("wrong", verdict.number, tiles_of(others))

    def _swap(self, verdict: Verdict, answers: list[Tiles], room: int) -> list[HeldTile]:
        """Take the swapped tiles off the rack, and return them if all of them are known."""
        action, unknown = verdict.turn.action, max(0, room - len(self.rack))
        if early := next((tap for tap in self.waiting if tap.kind == "swapping"), None):
            self.waiting.remove(early)
            answers = [early.tiles, *answers]
        named = action.tiles or (answers[-1] if answers else ())
        swapped = matching(self.rack, named)
        number = action.number or max(len(swapped), 1)
        if not (named and len(swapped) <= number <= len(swapped) + unknown):
            if self.rack and number < room and not self.question:
                self.question = Question("swapped", verdict.number, tiles_of(self.rack))
            swapped, self.rack = self.rack if number == room else [], []
        self.rack = [each for each in self.rack if each not in swapped]
        return swapped if len(swapped) == number and (action.number or not unknown) else []

    def _check_last_rack(self, seat: int, size: int) -> None:
        """Doubt the tiles that disagree with the player's last rack, if the game has ended."""
        if not (ending := self.game.record.ending):
            return
        last, value = last_racks(self.game.audit.judge, ending.left)[seat], ending.left[seat]
        if last is not None:
            confirmed = matching(self.rack, last)
            self._doubt([each for each in self.rack if each not in confirmed])
        elif isinstance(value, int):
            missing = value - rack_value(tiles_of(self.rack))
            if missing < 0 or (missing and len(self.rack) >= size):
                self._doubt(self.rack[:])

    def _late_tile_question(self, kept: list[HeldTile]) -> Question | None:
        """Ask which new tile was held in the latest turn, if that turn's rack lacks just one."""
        if not self.turns:
            return None
        verdict, held, _ = self.turns[-1]
        new = tiles_of(each for each in self.rack if each not in kept)
        lacks_one = sum(not each.is_doubted for each in held) + 1 == verdict.held
        return Question("held", verdict.number, new) if new and lacks_one else None


def tiles_of(held: Iterable[HeldTile]) -> Tiles:
    return in_order(each.tile for each in held)


def matching(rack: list[HeldTile], tiles: Tiles) -> list[HeldTile]:
    """Return one tile of the rack for each of `tiles` that it has, preferring the oldest copy."""
    found = []
    for each in rack:
        if each.tile in tiles:
            found.append(each)
            tiles = without(tiles, [each.tile])
    return found
