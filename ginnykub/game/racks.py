"""What the record lets us know of the racks and the box, turn by turn."""

from collections.abc import Iterable
from copy import copy

from ginnykub.game.record import Heading
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import FULL_RACK, RACK, refill
from ginnykub.rules.tiles import CARDS, JOKER, Tile, Tiles, copies_of, tiles_text, without


class Racks:
    """Only what is certain is carried on, so that one slip of the pen gives one finding."""

    def __init__(self, heading: Heading, on_board: Iterable[Tile]) -> None:
        self.players = players = len(heading.players)
        self.allowed = [copies_of(tile, players) for tile in (*CARDS, JOKER)]
        self.box = heading.box
        if self.box is None and not heading.setup:
            self.box = sum(self.allowed) - RACK * players
        # With tiles in the box everyone holds 7. Otherwise `held` is only the most they can hold.
        self.counted = bool(self.box)
        self.held = [RACK if self.counted else FULL_RACK] * players
        self.extra = [0] * players  # tiles too many, already reported
        self.known: list[Tiles] = [()] * players
        self.before_swap: list[tuple[Tiles, int]] = [((), 0)] * players  # and how many went
        self.in_sight = [0] * len(self.allowed)
        self._see(on_board)

    def copy(self) -> "Racks":
        twin = copy(self)
        vars(twin).update({k: v[:] for k, v in vars(self).items() if isinstance(v, list)})
        return twin

    def draw_one(self, seat: int) -> None:
        if self.box is None:
            self.held[seat] = FULL_RACK
        elif self.box:
            self.held[seat] += 1
            self.box -= 1

    def show(self, seat: int, written: Tiles, used: Tiles) -> Breach | None:
        """Learn a rack from what was `written` of it, and from the tiles laid or swapped."""
        kept, room = self.known[seat], self.held[seat] + self.extra[seat]
        missing = without(kept, written)
        known = written + missing
        breach = self._mismatch(seat, written, missing, room)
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
            tile, copies = excess[0], copies_of(excess[0], self.players)
            message = (
                f"With yours, {self.in_sight[tile.card]} of {tile} are in sight, "
                f"but this game has only {copies}."
            )
            doubtful = without(excess, used)  # perhaps miswritten, so not to be asked for again
            self._unsee(doubtful)
            self.known[seat] = without(known, doubtful)
            return Breach("too-many-copies", message)
        return breach

    def lay(self, seat: int, tiles: Tiles) -> None:
        self.known[seat] = without(self.known[seat], tiles)
        self._refill(seat, len(tiles), 0)

    def swap(self, seat: int, tiles: Tiles, number: int | None) -> Breach | None:
        rack, room = self.known[seat], self.held[seat] + self.extra[seat]
        self._unsee(tiles or rack)
        self.known[seat] = without(rack, tiles or rack)
        if number and not tiles:
            self.before_swap[seat] = (rack, number)
        # However many go back, drawing up to 7 leaves the same number in the box.
        returned = min(number or self.held[seat], self.held[seat])
        self._refill(seat, returned, returned)
        return _not_in_rack((), number, room) if number and number > room and not tiles else None

    def forget(self, seat: int) -> None:
        """After a turn whose tiles are not known, nor is the size of any rack or of the box."""
        self._unsee(self.known[seat])
        self.known[seat], self.box, self.counted = (), None, False

    def _refill(self, seat: int, used: int, returned: int) -> None:
        left = max(0, self.held[seat] - used)
        if self.box is not None:
            drawn = refill(left, self.box + returned)
            self.box += returned - drawn
            self.held[seat] = left + drawn
            self.extra[seat] = self.extra[seat] and max(0, self.extra[seat] - drawn)

    def _mismatch(self, seat: int, written: Tiles, missing: Tiles, room: int) -> Breach | None:
        if len(written) > room:
            message = f"Your rack has {len(written)} tiles, but you can hold only {room} here."
            return Breach("rack-mismatch", message)
        if len(written) + len(missing) > room:
            message = f"Your rack lacks {tiles_text(missing)}, which you kept from your last turn."
            return Breach("rack-mismatch", message)
        before, swapped = self.before_swap[seat]
        if before and len(written) + len(gone := without(before, written)) - swapped > room:
            message = f"You swapped {swapped}, but your rack has lost {tiles_text(gone)}."
            return Breach("rack-mismatch", message)
        return None

    def _see(self, tiles: Iterable[Tile]) -> list[Tile]:
        """Returns the tiles that are now in sight more often than ever, and too often."""
        in_sight, allowed, excess = self.in_sight, self.allowed, []
        for tile in tiles:
            card = tile.card
            in_sight[card] += 1
            if in_sight[card] > allowed[card]:
                allowed[card] += 1
                excess.append(tile)
        return excess

    def _unsee(self, tiles: Tiles) -> None:
        for tile in tiles:
            self.in_sight[tile.card] -= 1


def _not_in_rack(foreign: Tiles, used: int, room: int) -> Breach:
    if used > room:
        return Breach("not-in-rack", f"You use {used} tiles, but you hold only {room}.")
    return Breach("not-in-rack", f"You use {tiles_text(foreign)}, which your rack cannot hold.")
