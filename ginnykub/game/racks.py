"""Tracking the racks and the box from turn to turn, as far as they are known.

This is the only code that follows tiles on and off racks. In a table game, the racks are inferred
from what was written down and laid. In a dealt game every draw is reported, so they are known
exactly.
"""

from collections.abc import Iterable
from copy import copy
from functools import cache

from ginnykub.game.record import Heading
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import FULL_RACK, RACK, refill
from ginnykub.rules.tiles import CARDS, JOKER, Tile, Tiles, copies_of, tiles_text, without
from ginnykub.rules.wording import Facts


@cache
def _copies_by_card(players: int) -> tuple[int, ...]:
    return tuple(copies_of(tile, players) for tile in (*CARDS, JOKER))


class Racks:
    """What is known about each player's rack and about the box, updated turn by turn.

    Only tiles that are certain are carried to the next turn, so that one mistake in a record gives
    one finding and not a series of them.
    """

    def __init__(self, heading: Heading, on_board: Iterable[Tile] = ()) -> None:
        self.players = players = len(heading.players)
        self.allowed = list(_copies_by_card(players))
        self.box = heading.box
        if self.box is None and not heading.setup:
            self.box = sum(self.allowed) - RACK * players
        # If the box starts with tiles, everyone holds 7 and `held` is an exact count. Otherwise
        # `counted` is false, and `held` is only an upper limit.
        self.counted = bool(self.box)
        self.held = [RACK if self.counted else FULL_RACK] * players
        self.extra = [0] * players  # each seat's surplus tiles that were already reported
        self.known: list[Tiles] = [()] * players
        # For each seat, whether all the tiles that it kept from its last turn are known.
        self.knows_all_kept = [not heading.setup] * players
        # For a seat that just swapped unnamed tiles, its rack before the swap and how many it
        # swapped.
        self.before_swap: list[tuple[Tiles, int]] = [((), 0)] * players
        # For each card, the copies on the board or on a rack.
        self.in_sight = [0] * len(self.allowed)
        self._see(on_board)

    def copy(self) -> "Racks":
        clone = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list):
                setattr(clone, name, value.copy())
        return clone

    def kept(self, seat: int) -> Tiles | None:
        """Return the tiles that a player kept from their last turn, or None if any is unknown."""
        return self.known[seat] if self.knows_all_kept[seat] else None

    def deal(self, seat: int, tiles: Tiles) -> None:
        """Replace all that is known of a seat's rack with these tiles."""
        self._unsee(self.known[seat])
        self.known[seat] = ()
        self.receive(seat, tiles)

    def receive(self, seat: int, tiles: Tiles) -> None:
        """Record which tiles a seat drew. `draw_one` and `_refill` update the counts separately."""
        self.known[seat] += tiles
        self._see(tiles)

    def remove(self, seat: int, tiles: Tiles) -> None:
        """Remove these tiles from the known tiles of a seat's rack."""
        self.known[seat] = without(self.known[seat], tiles)

    def draw_one(self, seat: int) -> None:
        """Count the draw that opens a seat's turn."""
        if self.box is None:
            self.held[seat] = FULL_RACK
        elif self.box:
            self.held[seat] += 1
            self.box -= 1

    def show(self, seat: int, written: Tiles, used: Tiles) -> Breach | None:
        """Update a rack from its `written` tiles and the tiles `used` in a play or a swap.

        Return a breach if they contradict what was already known, and otherwise None.
        """
        kept, room = self.known[seat], self.held[seat] + self.extra[seat]
        missing = without(kept, written) if written else kept
        known = written + missing
        may_mismatch = len(known) > room or self.before_swap[seat][0]
        breach = self._mismatch(seat, written, missing, room) if may_mismatch else None
        if breach:
            self.extra[seat] = max(0, len(written) - self.held[seat])
            certain = without(kept, missing)
            known = certain + without(used, certain)
        elif foreign := without(used, known):
            known += foreign
            if len(known) > room:
                known, breach = used, _not_in_rack(foreign, len(used), room)
        self._unsee(kept)
        self.known[seat], self.before_swap[seat] = known, ((), 0)
        if (excess := self._see(known)) and not breach:
            tile = excess[0]
            facts: Facts = {
                "tile": tile.text,
                "seen": self.in_sight[tile.card],
                "copies": copies_of(tile, self.players),
            }
            # These may have been written by mistake, so the next turn's rack need not have them.
            doubtful = without(excess, used)
            self._unsee(doubtful)
            self.known[seat] = without(known, doubtful)
            breach = Breach("too-many-copies", "too-many-copies", facts)
        self.knows_all_kept[seat] = self.counted and len(self.known[seat]) == self.held[seat]
        return breach

    def lay(self, seat: int, tiles: Tiles) -> None:
        self.remove(seat, tiles)
        self._refill(seat, len(tiles), 0)

    def swap(self, seat: int, tiles: Tiles, number: int | None) -> Breach | None:
        """Record a swap of these tiles, or of `number` unnamed ones, and return any breach."""
        rack, room = self.known[seat], self.held[seat] + self.extra[seat]
        self._unsee(tiles or rack)
        self.remove(seat, tiles or rack)
        if not tiles:
            self.knows_all_kept[seat] = False
        if number and not tiles:
            self.before_swap[seat] = (rack, number)
        # However many go back, drawing up to 7 leaves the same number in the box.
        returned = min(number or self.held[seat], self.held[seat])
        self._refill(seat, returned, returned)
        return _not_in_rack((), number, room) if number and number > room and not tiles else None

    def forget(self, seat: int) -> None:
        """Forget a seat's tiles and the size of the box, after a turn whose tiles are unknown.

        The sizes of all the racks become uncertain too.
        """
        self._unsee(self.known[seat])
        self.known[seat], self.knows_all_kept[seat] = (), False
        self.box, self.counted = None, False

    def _refill(self, seat: int, used: int, returned: int) -> None:
        if self.box is not None:
            left = self.held[seat] - used if used < self.held[seat] else 0
            drawn = refill(left, self.box + returned)
            self.box += returned - drawn
            self.held[seat] = left + drawn
            if self.extra[seat]:
                self.extra[seat] = max(0, self.extra[seat] - drawn)

    def _mismatch(self, seat: int, written: Tiles, missing: Tiles, room: int) -> Breach | None:
        if len(written) > room:
            return Breach("rack-mismatch", "rack-too-large", {"size": len(written), "room": room})
        if len(written) + len(missing) > room:
            return Breach("rack-mismatch", "kept-tiles-missing", {"tiles": tiles_text(missing)})
        before, swapped = self.before_swap[seat]
        if before and len(written) + len(gone := without(before, written)) - swapped > room:
            facts: Facts = {"swapped": swapped, "tiles": tiles_text(gone)}
            return Breach("rack-mismatch", "lost-in-swap", facts)
        return None

    def _see(self, tiles: Iterable[Tile]) -> list[Tile]:
        """Count these tiles as seen, and return those that now have more copies than allowed.

        The allowance is raised for each one, so that the same surplus copy is reported only once.
        """
        in_sight, allowed, excess = self.in_sight, self.allowed, []
        for tile in tiles:
            card = tile.card
            in_sight[card] += 1
            if in_sight[card] > allowed[card]:
                allowed[card] += 1
                excess.append(tile)
        return excess

    def _unsee(self, tiles: Tiles) -> None:
        in_sight = self.in_sight
        for tile in tiles:
            in_sight[tile.card] -= 1


def _not_in_rack(foreign: Tiles, used: int, room: int) -> Breach:
    if used > room:
        return Breach("not-in-rack", "too-many-used", {"used": used, "room": room})
    return Breach("not-in-rack", "not-in-rack", {"tiles": tiles_text(foreign)})
