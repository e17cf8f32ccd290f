"""Games played on inside the kernel: whole games from a deal, and short ones from a position."""

from ginnykub.engine.kernel.bits import held_as, mix
from ginnykub.engine.kernel.compiling import entry, inner
from ginnykub.engine.kernel.layout import BLANK, RACK_VALUE, Array, Struct
from ginnykub.engine.kernel.turns import commit, load_rack, search_rack
from ginnykub.rules.flow import IDLE_ROUNDS, RACK

# The columns of a playout's outcome. The first two have one for each seat.
TOTALS, JOKERS, BOX, TO_MOVE, OVER, REPLY = 0, 4, 8, 9, 10, 11
OUTCOME = 12


@inner
def put_back(game: Struct, tile: int, numbers: Array) -> None:
    """As `Box.put_back`, with the dealer's numbers if any are given."""
    if len(numbers):
        number = numbers[game.numbers_used % len(numbers)]
    else:
        number = mix(game.random + game.numbers_used) & 0xFFFFFFFF
    game.numbers_used += 1
    place = number * (game.box + 1) >> 32
    for index in range(game.box, place, -1):
        game.pile[index] = game.pile[index - 1]
    game.pile[place] = tile
    game.box += 1


@inner
def draw_up_to(game: Struct, seat: int, size: int) -> None:
    """One seat may draw from the bottom, so that what it takes does not shift the others' draws."""
    while game.box and game.held[seat] < size:
        game.box -= 1
        tile = game.pile[game.box]
        if seat == game.from_bottom:
            tile = game.pile[0]
            for index in range(game.box):
                game.pile[index] = game.pile[index + 1]
        game.racks[seat, game.held[seat]] = tile
        game.held[seat] += 1


@inner
def remove(game: Struct, seat: int, tile: int) -> None:
    index = 0
    while game.racks[seat, index] != tile:
        index += 1
    game.held[seat] -= 1
    game.racks[seat, index] = game.racks[seat, game.held[seat]]


@inner
def swap_all(game: Struct, seat: int, numbers: Array) -> None:
    while game.held[seat]:
        tile = BLANK
        for index in range(game.held[seat]):
            tile = min(tile, game.racks[seat, index])
        remove(game, seat, tile)
        put_back(game, tile, numbers)


@inner
def end_turn(table: Struct, game: Struct, played: bool, swapped: bool) -> None:
    seat = game.seat
    draw_up_to(game, seat, RACK)
    game.passes = 0 if played or swapped else game.passes + 1
    game.idle = 0 if played else game.idle + 1
    game.seat, game.turns = (seat + 1) % game.players, game.turns + 1
    out = table.rules.going_out and not game.box and not game.held[seat]
    if out or game.passes >= game.players or game.idle >= IDLE_ROUNDS * game.players:
        game.over = True
        for player in range(game.players):
            for index in range(game.held[player]):
                game.totals[player] -= RACK_VALUE[game.racks[player, index]]


@inner
def play_turn(
    table: Struct, game: Struct, search: Struct, seen: Array, numbers: Array, nothing: Array
) -> None:
    """The top score, or a random turn for a seat with a salt. With no play, swap everything."""
    seat = game.seat
    draw_up_to(game, seat, game.held[seat] + 1)
    load_rack(search, game.racks[seat], game.held[seat], game.most_jokers)
    search.salt = game.salts[seat] + game.turns if game.salts[seat] else 0
    search_rack(table, search, seen, nothing)
    swapped = not search.best_size and game.box > 0
    if swapped:
        swap_all(game, seat, numbers)
    elif search.best_size:
        commit(table, search.best, search.best_size)
        game.totals[seat] += search.best_score
        for index in range(search.best_size):
            remove(game, seat, held_as(search.best[index]))
    end_turn(table, game, search.best_size > 0, swapped)


@entry
def play_games(
    searches: Array,
    seen: Array,
    tables: Array,
    games: Array,
    tiles: Array,
    numbers: Array,
    nothing: Array,
) -> None:
    """Deal and play each game as the dealer would. `tables` has the empty board, and a spare."""
    for index in range(len(games)):
        game, tables[1] = games[index], tables[0]
        game.box = game.numbers_used = game.seat = game.passes = game.idle = game.turns = 0
        game.over = False
        for tile in tiles:
            put_back(game, tile, numbers[index])
        for seat in range(game.players):
            game.held[seat] = game.totals[seat] = 0
            draw_up_to(game, seat, RACK)
        while not game.over:
            play_turn(tables[1], game, searches[0], seen, numbers[index], nothing)


@inner
def deal_unseen(game: Struct, unseen: Array, held: Array, box: int, no_numbers: Array) -> None:
    """Fill the other racks, then the mover's unknown tiles, then the box."""
    for tile in unseen:
        put_back(game, tile, no_numbers)
    for step in range(1, game.players + 1):
        seat = (game.seat + step) % game.players
        draw_up_to(game, seat, held[seat])
    game.box = min(game.box, box)


@entry
def play_out(
    searches: Array,
    seen: Array,
    tables: Array,
    games: Array,
    unseen: Array,
    held: Array,
    box: int,
    returned: Array,
    played: bool,
    turns: int,
    seed: int,
    no_numbers: Array,
    nothing: Array,
    outcomes: Array,
) -> None:
    """Finish the mover's turn and play `turns` more, once for each row of `outcomes`.

    Row i deals the same unseen tiles whatever the candidate, so candidates share their luck.
    """
    for row in range(len(outcomes)):
        tables[1], games[1] = tables[0], games[0]
        table, game = tables[1], games[1]
        game.random = mix(seed + row)
        deal_unseen(game, unseen, held, box, no_numbers)
        for tile in returned:
            put_back(game, tile, no_numbers)
        end_turn(table, game, played, len(returned) > 0)
        while not game.over and (game.turns <= turns or not game.box):
            game.numbers_used = 1000 * game.turns
            play_turn(table, game, searches[0], seen, no_numbers, nothing)
            if game.turns == 2:
                outcomes[row, REPLY] = searches[0].best_score
        describe(game, outcomes[row])


@inner
def describe(game: Struct, outcome: Array) -> None:
    outcome[BOX], outcome[TO_MOVE], outcome[OVER] = game.box, game.seat, game.over
    for seat in range(game.players):
        outcome[TOTALS + seat], outcome[JOKERS + seat] = game.totals[seat], 0
        for index in range(game.held[seat]):
            outcome[JOKERS + seat] += game.racks[seat, index] == BLANK


@entry
def top_scores(
    searches: Array, seen: Array, tables: Array, racks: Array, nothing: Array, scores: Array
) -> None:
    """The most that each rack can score, using two jokers at most."""
    for row in range(len(racks)):
        load_rack(searches[0], racks[row], racks.shape[1], 2)
        search_rack(tables[0], searches[0], seen, nothing)
        scores[row] = searches[0].best_score
