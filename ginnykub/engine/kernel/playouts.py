"""Games played inside the kernel: whole games from a deal, and short ones from a position."""

from typing import NamedTuple

from ginnykub.engine.kernel.bits import mix
from ginnykub.engine.kernel.compiling import entry, inner, merged
from ginnykub.engine.kernel.endings import INFINITE, PASSED, SearchTree, solve
from ginnykub.engine.kernel.flow import (
    begin_turn,
    draw_up_to,
    end_turn,
    lay_from_rack,
    put_back,
    swap,
)
from ginnykub.engine.kernel.layout import SQUARE_SHIFT, Array, Struct, Workspace
from ginnykub.engine.kernel.policies import choose_turn
from ginnykub.engine.kernel.rack_worth import find_patterns, worth_of_all
from ginnykub.engine.kernel.weights import STAGE, Use
from ginnykub.rules.flow import RACK


class PlayoutStart(NamedTuple):
    """The state from which playouts begin.

    The mover has laid their tiles or chosen which to swap, but has not yet drawn new ones.
    """

    tables: Array  # the position, and a spare TABLE to play on
    games: Array  # the game with only the mover's known tiles in it, and a spare GAME
    held: Array  # how many tiles each seat has
    box: int  # how many tiles the box has
    played: bool  # whether the mover laid tiles
    swapped: Array  # the tiles that the mover returns to the box


class Horizon(NamedTuple):
    """How far a playout goes. If the box runs out, it goes on to the end of the game regardless."""

    turns: int
    width: int = 0  # the width for searching a two-player ending, or 0 to play it out
    work: int = 0  # the budget of that search; if it runs out, it is tried again a turn later


@merged
def play_turn(table: Struct, game: Struct, workspace: Workspace, numbers: Array) -> int:
    """Make one whole turn by the mover's policy, and return its score."""
    begin_turn(game)
    choice = choose_turn(table, game, workspace)
    played = len(choice.placements) > 0
    if played:
        lay_from_rack(table, game, choice.placements)
        game.totals[game.seat] += choice.score
    elif choice.swapped:
        swap(game, choice.swapped, numbers)
    end_turn(table, game, played=played, swapped=choice.swapped != 0)
    return choice.score


@entry
def play_games(
    workspace: Workspace, tables: Array, games: Array, tiles: Array, numbers: Array, laid: Array
) -> None:
    """Deal and play each game as the dealer would, using one row of `numbers` for each.

    `tables` holds the empty board and a spare. `laid` has a row of LAID_TILE records for each game,
    which is filled as far as it has room.
    """
    for index in range(len(games)):
        tables[1] = tables[0]
        table, game = tables[1], games[index]
        game.box = game.numbers_used = game.seat = game.passes = game.idle = game.turns = 0
        game.swaps = game.length = 0
        game.over = False
        for tile in tiles:
            put_back(game, tile, numbers[index])
        for seat in range(game.players):
            game.held[seat] = game.totals[seat] = 0
            draw_up_to(game, seat, RACK)
        while not game.over:
            turn, first, box = game.turns, table.tiles, game.box
            score = play_turn(table, game, workspace, numbers[index])
            if game.idle and not game.passes:
                game.swaps += 1
            if box or not game.idle:  # the turn drew or laid a tile
                game.length = game.turns
            for place in range(first, min(table.tiles, laid.shape[1])):
                note, square = laid[index, place], table.tile_square[place]
                note.turn, note.score = turn, score
                note.placement = square << SQUARE_SHIFT | table.cell[square]
        for place in range(table.tiles, laid.shape[1]):  # an earlier try may have laid more
            laid[index, place].placement = 0


@entry
def play_out(
    workspace: Workspace,
    tree: SearchTree,
    start: PlayoutStart,
    deals: Array,
    seed: int,
    horizon: Horizon,
    outcomes: Array,
) -> None:
    """Finish the mover's turn and play on, once for each deal, and fill in `outcomes`.

    Options that are played out with the same deals and the same seed get the same random draws.
    """
    for row in range(len(deals)):
        start.tables[1] = start.tables[0]
        start.games[1] = start.games[0]
        table, game, outcome = start.tables[1], start.games[1], outcomes[row]
        game.seed = mix(seed + row)
        for seat in range(game.players):
            game.salts[seat] = game.seed
        hand_out(game, start, deals[row])
        for tile in start.swapped:
            put_back(game, tile, workspace.no_numbers)
        end_turn(table, game, played=start.played, swapped=len(start.swapped) > 0)
        while not game.over and (game.turns <= horizon.turns or game.box == 0):
            if game.box == 1:
                begin_turn(game)  # this empties the box, so the turn will not draw again
            if (
                horizon.width
                and game.box == 0
                and search_to_end(workspace, tree, table, game, horizon, outcome)
            ):
                break
            turn = game.turns
            score = play_turn(table, game, workspace, workspace.no_numbers)
            if turn == 1:
                outcome.reply = score
            elif turn == game.players:
                outcome.next_score = score
        record_outcome(workspace, table, game, outcome)


@inner
def hand_out(game: Struct, start: PlayoutStart, deal: Array) -> None:
    """Distribute a deal: first to the other racks, then to the mover's, and then to the box."""
    dealt = 0
    for step in range(1, game.players + 1):
        seat = (game.seat + step) % game.players
        while game.held[seat] < start.held[seat] and dealt < len(deal):
            game.racks[seat, game.held[seat]] = deal[dealt]
            game.held[seat] += 1
            dealt += 1
    game.box = min(len(deal) - dealt, start.box)
    for index in range(game.box):
        game.pile[index] = deal[dealt + index]


@merged
def search_to_end(
    workspace: Workspace,
    tree: SearchTree,
    table: Struct,
    game: Struct,
    horizon: Horizon,
    outcome: Struct,
) -> bool:
    """Finish a two-player game by searching its ending, and return whether that succeeded.

    If the search needs more than `horizon.work`, the game is left as it was.
    """
    search = workspace.searches[0]
    tree.tables[0] = table
    tree.games[0] = game
    tree.games[0].totals.fill(0)
    gain = solve(workspace, tree, INFINITE, horizon.width, search.work + horizon.work)
    if gain == INFINITE:
        return False
    root = tree.frames[0]
    if game.turns == 1 and root.best_row != PASSED:
        outcome.reply = tree.found[root.best_row, 0]
    game.totals[game.seat] += gain  # only the difference of the totals is right
    game.over = True
    return True


@inner
def record_outcome(workspace: Workspace, table: Struct, game: Struct, outcome: Struct) -> None:
    """Copy a playout's totals into `outcome`, with each rack's worth if the game is not over."""
    search, weights = workspace.searches[0], workspace.weights[game.players - 2]
    outcome.box = game.box
    outcome.over = game.over
    for seat in range(game.players):
        outcome.totals[seat] = game.totals[seat]
        if not game.over:
            use = Use.TO_MOVE.value + (seat - game.seat) % game.players
            find_patterns(table, search, game.racks[seat], game.held[seat], game.players)
            outcome.worth[seat] = worth_of_all(search, weights[use, STAGE[game.box]])
