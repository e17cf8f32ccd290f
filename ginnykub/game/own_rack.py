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

    def take_turn(self, verdict: Verdict, taps: TurnTaps) -> None:
        """Complete the rack of one of the player's turns, and take off the tiles that it used."""
        action, room = verdict.turn.action, FULL_RACK if verdict.held is None else verdict.held
        laid, self.question = as_held(verdict.new.values()), None
        self._apply_updates(taps.updates, room, laid or action.tiles, action.kind == "swap")
        for tiles in taps.answered("wrong"):
            self._doubt(_matching(self.rack, tiles))
        for tiles in taps.answered("held"):
            if len(self.rack) + len(tiles) <= room:
                self._draw(tiles)
                self.held_earlier.append(tiles)
        self._repair(verdict, room)
        held, swapped = self.rack[:], list[HeldTile]()
        if action.kind == "swap":
            swapped = self._swap(verdict, taps.answered("swapped"), room)
        elif laid or action.kind == "pass":
            for each in _matching(self.rack, laid):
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
        before_turn, is_turn_over = self.rack[:], bool(self.waiting)
        for tap in self.waiting:
            if tap.kind == "drew":
                self.rack += map(HeldTile, tap.tiles)
            else:
                gone = _matching(self.rack[::-1], tap.tiles)
                self.rack = [each for each in self.rack if each not in gone]
        size += opening_draw and self.game.seat_due == seat
        return OwnRack(
            tiles=_tiles(each for each in self.rack if each in before_turn),
            early=_tiles(each for each in self.rack if each not in before_turn),
            to_tap=0 if is_turn_over else max(0, size - len(self.rack)),
            question=self.question or self._late_tile_question(kept),
            impossible=self.impossible,
            turns=self.turns,
        )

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
                self._doubt(_matching(self.rack[::-1], tiles))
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
        in_sight = (*self.on_board, *_tiles(self.rack)).count(held.tile)
        if in_sight < copies_of(held.tile, len(self.game.heading.players)):
            self.rack.append(held)
        else:
            held.is_doubted = True
            self.impossible += (held.tile,)

    def _doubt(self, doubted: list[HeldTile]) -> None:
        """Take tiles off the rack, and off the racks of earlier turns too."""
        for each in doubted:
            each.is_doubted = True
            self.rack.remove(each)

    def _repair(self, verdict: Verdict, room: int) -> None:
        """Add the tiles that the record shows. If there are then too many, doubt all the others."""
        confirmed = _matching(self.rack, verdict.rack)
        others = [each for each in self.rack if each not in confirmed]
        self.rack += map(HeldTile, without(verdict.rack, _tiles(confirmed)))
        if len(self.rack) > room:
            self._doubt(others)
            if len(self.rack) < room:
                self.question = Question("wrong", verdict.number, _tiles(others))

    def _swap(self, verdict: Verdict, answers: list[Tiles], room: int) -> list[HeldTile]:
        """Take the swapped tiles off the rack, and return them if all of them are known."""
        action, unknown = verdict.turn.action, max(0, room - len(self.rack))
        if early := next((tap for tap in self.waiting if tap.kind == "swapping"), None):
            self.waiting.remove(early)
            answers = [early.tiles, *answers]
        named = action.tiles or (answers[-1] if answers else ())
        swapped = _matching(self.rack, named)
        number = action.number or max(len(swapped), 1)
        if not (named and len(swapped) <= number <= len(swapped) + unknown):
            if self.rack and number < room and not self.question:
                self.question = Question("swapped", verdict.number, _tiles(self.rack))
            swapped, self.rack = self.rack if number == room else [], []
        self.rack = [each for each in self.rack if each not in swapped]
        return swapped if len(swapped) == number and (action.number or not unknown) else []

    def _check_last_rack(self, seat: int, size: int) -> None:
        """Doubt the tiles that disagree with the player's last rack, if the game has ended."""
        if not (ending := self.game.record.ending):
            return
        last, value = last_racks(self.game.audit.judge, ending.left)[seat], ending.left[seat]
        if last is not None:
            confirmed = _matching(self.rack, last)
            self._doubt([each for each in self.rack if each not in confirmed])
        elif isinstance(value, int):
            missing = value - rack_value(_tiles(self.rack))
            if missing < 0 or (missing and len(self.rack) >= size):
                self._doubt(self.rack[:])

    def _late_tile_question(self, kept: list[HeldTile]) -> Question | None:
        """Ask which new tile was held in the latest turn, if that turn's rack lacks just one."""
        if not self.turns:
            return None
        verdict, held, _ = self.turns[-1]
        new = _tiles(each for each in self.rack if each not in kept)
        lacks_one = sum(not each.is_doubted for each in held) + 1 == verdict.held
        return Question("held", verdict.number, new) if new and lacks_one else None


def _tiles(held: Iterable[HeldTile]) -> Tiles:
    return in_order(each.tile for each in held)


def _matching(rack: list[HeldTile], tiles: Tiles) -> list[HeldTile]:
    """Return one tile of the rack for each of `tiles` that it has, preferring the oldest copy."""
    found = []
    for each in rack:
        if each.tile in tiles:
            found.append(each)
            tiles = without(tiles, [each.tile])
    return found
