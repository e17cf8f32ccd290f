"""Games played inside the kernel: whole games from a deal, and short ones from a position."""

from typing import NamedTuple

from ginnykub.engine.kernel.bits import mix
from ginnykub.engine.kernel.compiling import entry, inner
from ginnykub.engine.kernel.flow import (
    draw_up_to,
    end_turn,
    jokers_held,
    lay_from_rack,
    put_back,
    swap,
)
from ginnykub.engine.kernel.layout import SQUARE_SHIFT, Array, Struct, Workspace
from ginnykub.engine.kernel.policies import choose_turn
from ginnykub.rules.flow import RACK

NUMBERS_A_TURN = 1000  # more than a turn can use, so that one swap does not alter later ones


class PlayoutStart(NamedTuple):
    """Where playouts begin: the mover has laid or chosen their tiles, but has not yet drawn."""

    tables: Array  # the position, and a spare
    games: Array  # the game with only the mover's known tiles in it, and a spare
    unseen: Array  # the tiles to deal at random
    held: Array  # how many tiles each seat has
    box: int  # how many tiles the box has
    played: bool  # whether the mover laid tiles
    swapped: Array  # the tiles that the mover returns to the box


@inner
def play_turn(table: Struct, game: Struct, workspace: Workspace, numbers: Array) -> int:
    """Make one whole turn by the mover's policy, and return its score."""
    draw_up_to(game, game.seat, game.held[game.seat] + 1)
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
    """Deal and play each game as the dealer would, given a row of the dealer's numbers for each.

    `tables` has the empty board, and a spare. `laid` has a row of LAID_TILE for each game, which is
    filled as far as it has room.
    """
    for index in range(len(games)):
        tables[1] = tables[0]
        table, game = tables[1], games[index]
        game.box = game.numbers_used = game.seat = game.passes = game.idle = game.turns = 0
        game.over = False
        for tile in tiles:
            put_back(game, tile, numbers[index])
        for seat in range(game.players):
            game.held[seat] = game.totals[seat] = 0
            draw_up_to(game, seat, RACK)
        while not game.over:
            turn, first = game.turns, table.tiles
            score = play_turn(table, game, workspace, numbers[index])
            for place in range(first, min(table.tiles, laid.shape[1])):
                note, square = laid[index, place], table.tile_square[place]
                note.turn, note.score = turn, score
                note.placement = square << SQUARE_SHIFT | table.cell[square]
        for place in range(table.tiles, laid.shape[1]):  # an earlier try may have laid more
            laid[index, place].placement = 0


@entry
def play_out(
    workspace: Workspace, start: PlayoutStart, seed: int, turns: int, outcomes: Array
) -> None:
    """Finish the mover's turn and play `turns` more, once for each of `outcomes`.

    A game whose box runs out is played to its end. The deal depends only on the seed and the
    row, so candidates that are given the same seed share their luck.
    """
    for row in range(len(outcomes)):
        start.tables[1] = start.tables[0]
        start.games[1] = start.games[0]
        table, game, outcome = start.tables[1], start.games[1], outcomes[row]
        game.seed = mix(seed + row)
        for seat in range(game.players):
            game.salts[seat] = game.seed
        deal_unseen(game, start, workspace.no_numbers)
        for tile in start.swapped:
            put_back(game, tile, workspace.no_numbers)
        end_turn(table, game, played=start.played, swapped=len(start.swapped) > 0)
        while not game.over and (game.turns <= turns or game.box == 0):
            is_reply = game.turns == 1
            game.numbers_used = NUMBERS_A_TURN * game.turns
            score = play_turn(table, game, workspace, workspace.no_numbers)
            if is_reply:
                outcome.reply = score
        record_outcome(game, outcome)


@inner
def deal_unseen(game: Struct, start: PlayoutStart, numbers: Array) -> None:
    """Fill the other racks, then the mover's unknown tiles, then the box."""
    for tile in start.unseen:
        put_back(game, tile, numbers)
    for step in range(1, game.players + 1):
        seat = (game.seat + step) % game.players
        draw_up_to(game, seat, start.held[seat])
    game.box = min(game.box, start.box)


@inner
def record_outcome(game: Struct, outcome: Struct) -> None:
    outcome.box = game.box
    outcome.to_move = game.seat
    outcome.over = game.over
    for seat in range(game.players):
        outcome.totals[seat] = game.totals[seat]
        outcome.jokers[seat] = jokers_held(game, seat)
