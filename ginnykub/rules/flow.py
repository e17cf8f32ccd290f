"""The flow of a game: drawing, when a player may swap or pass, and the end."""

from collections.abc import Iterable, Sequence

from ginnykub.rules.breaches import Breach
from ginnykub.rules.house import HouseRules
from ginnykub.rules.listing import can_play, legal_steps, some_play
from ginnykub.rules.notation import plays_for, plays_text
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import Tiles

PLAYERS = range(2, 5)
RACK = 7
FULL_RACK = RACK + 1  # after the draw that opens a turn
IDLE_ROUNDS = 20


def refill(held: int, box: int) -> int:
    """Return how many tiles a player who holds `held` draws from a box of `box` after a turn."""
    return max(0, min(RACK - held, box))


def must_play(position: BoardPosition, rack: Tiles) -> Breach | None:
    """Return a `must-play` breach if a player with this rack may not swap or pass, else None."""
    if position.rules.free_swap or not can_play(position, rack):
        return None
    new = some_play(position, rack)
    facts = {"play": plays_text(plays_for(position, new))}
    lying = {tile.card for tile in position.tiles.values()}
    needs_copy = all(
        any(tile.joker and tile.card in lying for tile in step.new.values())
        for step in legal_steps(position, rack)
    )
    rests_on = ("joker-copy",) if needs_copy else ()
    return Breach("must-play", "must-play", facts, rests_on, tuple(new))


def box_forbids(swapping: bool, box_before_draw: int) -> Breach | None:
    """Return a breach for swapping with an empty box or passing with tiles in it, else None."""
    box = max(0, box_before_draw - 1)
    if swapping and box_before_draw == 1:
        return Breach("box-empty", "last-tile-drawn", rests_on=("last-tile",))
    if swapping and not box:
        return Breach("box-empty", "box-empty")
    if box and not swapping:
        return Breach("box-not-empty", "box-not-empty", {"box": box})
    return None


def ends_by_count(rules: HouseRules, players: int, passes: int, idle: int, out: bool) -> bool:
    """Return whether the game ends for a reason that does not depend on the tiles in the racks.

    `passes` counts consecutive passes, and `idle` consecutive turns without a play. `out` says
    whether the latest turn left both the box and its player's rack empty.
    """
    return passes >= players or idle >= IDLE_ROUNDS * players or (rules.going_out and out)


def nobody_can_play(position: BoardPosition, racks: Iterable[Tiles]) -> bool:
    """Return whether no rack has a legal play, which ends the game once the box is empty."""
    return not any(can_play(position, rack) for rack in racks)


def winners(totals: Sequence[int]) -> list[int]:
    """Return the seats with the highest total. There are several in a tie."""
    return [seat for seat, points in enumerate(totals) if points == max(totals)]
