"""The exact ending of a two-player game with an empty box: alpha-beta over every legal turn."""

from ginnykub.engine.kernel.bits import held_as, mix
from ginnykub.engine.kernel.compiling import entry, inner
from ginnykub.engine.kernel.layout import BLANK, LARGEST_RACK, RACK_VALUE, Array, Struct
from ginnykub.engine.kernel.playouts import remove
from ginnykub.engine.kernel.turns import commit, load_rack, search_rack

INFINITE = 1 << 30
DEEPEST = 4 * LARGEST_RACK + 4  # each turn lays a tile or is a lone pass
# A position being searched. NEXT and END are its turns in `found`; LAST is the one being tried.
KEY, ALPHA, BETA, BEST, NEXT, END, LAST, MAY_PASS, GAIN = range(9)
FRAME = 9
PASSING, UNKNOWN = -1, -2
# What is remembered of a position: its key, and bounds on its value.
LOWER, UPPER = 1, 2


@inner
def rack_margin(game: Struct) -> int:
    """What the last racks are worth to the player to move."""
    margin = 0
    for seat in range(2):
        for index in range(game.held[seat]):
            value = RACK_VALUE[game.racks[seat, index]]
            margin += -value if seat == game.seat else value
    return margin


@inner
def select_next(found: Array, frame: Array) -> int:
    """Move the highest score that is left to the front: good turns first cut off the most."""
    first = best = frame[NEXT]
    for row in range(first + 1, min(frame[END], first + 4096)):
        if found[row, 0] > found[best, 0]:
            best = row
    for column in range(found.shape[1]):
        found[first, column], found[best, column] = found[best, column], found[first, column]
    frame[NEXT] += 1
    return int(first)


@inner
def descend(tables: Array, games: Array, frames: Array, found: Array, depth: int) -> None:
    """Set up the position after the next turn of the one at `depth`."""
    frame, child = frames[depth], frames[depth + 1]
    tables[depth + 1], games[depth + 1] = tables[depth], games[depth]
    game, key = games[depth + 1], frame[KEY]
    if frame[NEXT] < frame[END]:
        row, size = select_next(found, frame), 0
        while size < found.shape[1] - 1 and found[row, size + 1]:
            size += 1
            remove(game, game.seat, held_as(found[row, size]))
            key += mix(found[row, size])
        commit(tables[depth + 1], found[row, 1:], size)
        frame[LAST], frame[GAIN], game.passes = row, found[row, 0], 0
        game.over = tables[0].rules.going_out and not game.held[game.seat]
    else:
        frame[LAST], frame[GAIN], frame[MAY_PASS] = PASSING, 0, 0
        game.passes += 1
        game.over = game.passes >= 2
    game.seat = 1 - game.seat
    child[KEY], child[NEXT] = key, frame[END]
    child[ALPHA] = frame[GAIN] - frame[BETA]
    child[BETA] = frame[GAIN] - max(frame[ALPHA], frame[BEST])


@inner
def identity(game: Struct, frame: Array) -> int:
    """The tiles laid fix both racks, except for who laid the jokers."""
    jokers = 0
    for index in range(game.held[0]):
        jokers += game.racks[0, index] == BLANK
    return int(frame[KEY] + mix(-1 - game.seat - 2 * game.passes - 4 * jokers))


@inner
def open_position(
    table: Struct,
    game: Struct,
    search: Struct,
    seen: Array,
    frame: Array,
    found: Array,
    memory: Array,
) -> None:
    """List the turns, unless the value is plain or remembered well enough."""
    frame[END], frame[MAY_PASS], frame[LAST] = frame[NEXT], 0, UNKNOWN
    key = identity(game, frame)
    known = memory[key & (len(memory) - 1)]
    if game.over:
        frame[BEST] = rack_margin(game)
    elif known[KEY] == key and (known[LOWER] >= frame[BETA] or known[LOWER] == known[UPPER]):
        frame[BEST] = known[LOWER]
    elif known[KEY] == key and known[UPPER] <= frame[ALPHA]:
        frame[BEST] = known[UPPER]
    else:
        load_rack(search, game.racks[game.seat], game.held[game.seat], LARGEST_RACK)
        search_rack(table, search, seen, found[frame[NEXT] :])
        if search.listed < search.count:
            search.work += INFINITE  # no room to list them, so nothing can be proven
        frame[END] += search.listed
        frame[BEST], frame[MAY_PASS] = -INFINITE, table.rules.free_swap or not search.count


@inner
def remember(game: Struct, frame: Array, memory: Array) -> None:
    key = identity(game, frame)
    known = memory[key & (len(memory) - 1)]
    known[KEY] = key
    known[LOWER] = frame[BEST] if frame[BEST] > frame[ALPHA] else -INFINITE
    known[UPPER] = frame[BEST] if frame[BEST] < frame[BETA] else INFINITE


@entry
def solve(
    searches: Array,
    seen: Array,
    tables: Array,
    games: Array,
    laid: Array,
    frames: Array,
    found: Array,
    memory: Array,
    budget: int,
) -> int:
    """What the rest of the game adds to the mover's margin, or INFINITE past the budget.

    The value is exact if it lies strictly between the first frame's ALPHA and BETA. `laid` is
    the turn that led here, which lets one `memory` serve all the turns of a position.
    """
    search, depth = searches[0], 0
    frames[0, NEXT] = frames[0, KEY] = 0
    for placement in laid:
        frames[0, KEY] += mix(placement)
    open_position(tables[0], games[0], search, seen, frames[0], found, memory)
    while search.work <= budget and not search.out_of_room:
        frame = frames[depth]
        search.work += 1
        if frame[BEST] < frame[BETA] and (frame[NEXT] < frame[END] or frame[MAY_PASS]):
            descend(tables, games, frames, found, depth)
            depth += 1
            open_position(tables[depth], games[depth], search, seen, frames[depth], found, memory)
            continue
        if frame[LAST] != UNKNOWN:
            remember(games[depth], frame, memory)
        if not depth:
            return int(frame[BEST])
        depth -= 1
        frames[depth, BEST] = max(frames[depth, BEST], frames[depth, GAIN] - frame[BEST])
    return INFINITE
