"""The flow of a game in the kernel: drawing, swapping, and the end of a turn and of the game."""

from ginnykub.engine.kernel.bits import held_as, mix
from ginnykub.engine.kernel.compiling import inline, inner
from ginnykub.engine.kernel.layout import RACK_VALUE, Array, Struct
from ginnykub.engine.kernel.turns import add_to_position
from ginnykub.rules.flow import IDLE_ROUNDS, RACK


@inner
def put_back(game: Struct, tile: int, numbers: Array) -> None:
    """Put a tile at a random place in the box, as `Box.put_back` does.

    The place comes from the dealer's random `numbers`. If that array is empty, it comes from
    `game.seed` and the tile, so that playouts which return different tiles still draw much the same
    ones.
    """
    if len(numbers):
        number = numbers[game.numbers_used % len(numbers)]
    else:
        copies = 0
        for index in range(game.box):
            copies += game.pile[index] == tile
        number = mix(game.seed + (game.turns * 64 + tile) * 8 + copies) & 0xFFFFFFFF
    game.numbers_used += 1
    place = number * (game.box + 1) >> 32
    for index in range(game.box, place, -1):
        game.pile[index] = game.pile[index - 1]
    game.pile[place] = tile
    game.box += 1


@inner
def draw_up_to(game: Struct, seat: int, size: int) -> None:
    """Draw until a seat holds `size` tiles or the box is empty.

    One seat may draw from the bottom, so that what it takes does not shift the others' draws.
    """
    while game.box and game.held[seat] < size:
        game.box -= 1
        tile = game.pile[game.box]
        if seat == game.from_bottom:
            tile = game.pile[0]
            for index in range(game.box):
                game.pile[index] = game.pile[index + 1]
        game.racks[seat, game.held[seat]] = tile
        game.held[seat] += 1


@inline
def begin_turn(game: Struct) -> None:
    """Draw the tile that opens the mover's turn, unless the box is empty."""
    draw_up_to(game, game.seat, game.held[game.seat] + 1)


@inner
def lay_from_rack(table: Struct, game: Struct, placements: Array) -> None:
    """Move a legal turn's tiles from the mover's rack to the board."""
    add_to_position(table, placements)
    rack = game.racks[game.seat]
    for placement in placements:
        place = 0
        while rack[place] != held_as(placement):
            place += 1
        game.held[game.seat] -= 1
        rack[place] = rack[game.held[game.seat]]


@inner
def swap(game: Struct, places: int, numbers: Array) -> None:
    """Put some of the mover's tiles back in the box. `places` is a bit mask of the rack."""
    rack, held = game.racks[game.seat], game.held[game.seat]
    waiting = places
    while waiting:  # lowest card first, which is the dealer's order
        first = -1
        for place in range(held):
            if waiting & (1 << place) and (first < 0 or rack[place] < rack[first]):
                first = place
        put_back(game, rack[first], numbers)
        waiting &= ~(1 << first)
    kept = 0
    for place in range(held):
        if not places & (1 << place):
            rack[kept] = rack[place]
            kept += 1
    game.held[game.seat] = kept


@inner
def end_turn(table: Struct, game: Struct, played: bool, swapped: bool) -> None:
    """Refill the rack and move on to the next seat. If the game ends, subtract the last racks.

    This is the only place where the kernel decides that a game is over. The referee ends a game as
    soon as the racks show that nobody can play. The kernel lets everyone pass instead, which gives
    the same totals.
    """
    mover = game.seat
    draw_up_to(game, mover, RACK)
    game.passes = 0 if played or swapped else game.passes + 1
    game.idle = 0 if played else game.idle + 1
    game.turns += 1
    game.seat = (mover + 1) % game.players

    went_out = table.rules.going_out and game.box == 0 and game.held[mover] == 0
    if went_out or game.passes >= game.players or game.idle >= IDLE_ROUNDS * game.players:
        game.over = True
        for seat in range(game.players):
            for place in range(game.held[seat]):
                game.totals[seat] -= RACK_VALUE[game.racks[seat, place]]
