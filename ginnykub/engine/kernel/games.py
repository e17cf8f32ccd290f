"""Whole games, playouts and exact endings, from the kernel."""

from collections.abc import Sequence

import numpy as np

from ginnykub.engine.kernel import endings, playouts
from ginnykub.engine.kernel.bridge import (
    NOTHING,
    TURN_COLUMNS,
    cards_of,
    game_for,
    hand,
    packed,
    run,
    tables_for,
)
from ginnykub.engine.kernel.layout import Array
from ginnykub.game.box import block_of_numbers
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import IDLE_ROUNDS
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import Tiles, all_tiles

_NO_NUMBERS = np.zeros(0, np.uint32)


def whole_games(
    start: Position, seeds: Sequence[str], salts: Sequence[Sequence[int]], blocks: int = 2
) -> Array:
    """Each game's final totals. A seat with a salt plays at random; the others are greedy."""
    players = len(salts[0])
    games = game_for(players, len(seeds) - 1)
    games["salts"][:, :players] = salts
    stream = bytearray().join(block_of_numbers(s, i) for s in seeds for i in range(blocks))
    numbers = np.frombuffer(stream, "<u4").astype(np.uint32).reshape(len(seeds), -1)
    tiles = cards_of(all_tiles(players))
    run(playouts.play_games, tables_for(start, 1), games, tiles, numbers, NOTHING)
    totals: Array = games["totals"][:, :players].copy()
    for index in np.flatnonzero(games["numbers_used"] > numbers.shape[1]).tolist():  # many swaps
        totals[index] = whole_games(start, [seeds[index]], [salts[index]], blocks * 8)[0]
    return totals


class Playouts:
    """Games played on greedily from one option, with the hidden tiles dealt at random."""

    def __init__(self, view: SeatView, unseen: Tiles, option: TurnOption) -> None:
        self.tables = tables_for(view.position.with_tiles(option.new), 1)
        self.games = game_for(len(view.totals), 1)
        game, kept = self.games[0], option.kept(view.rack)
        game["seat"] = game["from_bottom"] = view.seat
        game["passes"], game["idle"], game["most_jokers"] = view.passes, view.idle, 2
        game["totals"][: len(view.totals)] = view.totals
        game["totals"][view.seat] += option.score
        hand(game, view.seat, kept)
        held = np.array(view.held, np.int64)
        held[view.seat] -= len(view.rack) - len(kept)
        self.fixed = (cards_of(unseen), held, view.box, cards_of(option.swapped), bool(option.new))

    def sample(self, seed: int, samples: int, turns: int) -> tuple[Array, int]:
        """A row of outcomes for each of the seeds from `seed` on, and the work that it took."""
        outcomes = np.zeros((samples, playouts.OUTCOME), np.int64)
        arguments = (*self.fixed, turns, seed, _NO_NUMBERS, NOTHING, outcomes)
        search = run(playouts.play_out, self.tables, self.games, *arguments)[1]
        return outcomes, int(search["work"])


def top_scores(position: Position, racks: Array) -> Array:
    scores = np.zeros(len(racks), np.int64)
    run(playouts.top_scores, tables_for(position), racks, NOTHING, scores)
    return scores


class Solver:
    """Values the options of a two-player ending, within one budget of work for them all."""

    def __init__(self, view: SeatView, other_rack: Tiles, budget: int) -> None:
        self.view, self.other_rack, self.budget = view, other_rack, budget
        self.found = np.empty((1 << 19, TURN_COLUMNS), np.int32)
        self.memory = np.zeros((1 << min(20, max(10, budget.bit_length() - 4)), 3), np.int64)

    def value(self, option: TurnOption, must_beat: int | None = None) -> int | None:
        """The final margin with best play, or None when the budget is spent.

        A value that does not exceed `must_beat` is only an upper bound.
        """
        view, kept = self.view, option.kept(self.view.rack)
        games = game_for(2, endings.DEEPEST)
        game = games[0]
        hand(game, 0, kept)
        hand(game, 1, self.other_rack)
        game["seat"], game["passes"] = 1, 0 if option.new else 1
        if option.new:
            game["over"] = view.position.rules.going_out and not kept
        else:
            game["over"] = view.passes > 0 or view.idle + 1 >= 2 * IDLE_ROUNDS
        margin = view.totals[view.seat] + option.score - view.totals[1 - view.seat]
        frames = np.zeros((endings.DEEPEST + 1, endings.FRAME), np.int64)
        frames[0, endings.ALPHA] = -endings.INFINITE
        frames[0, endings.BETA] = endings.INFINITE if must_beat is None else margin - must_beat
        tables = tables_for(view.position.with_tiles(option.new), endings.DEEPEST)
        laid = np.array(packed(option.new), np.int64)
        arguments = (tables, games, laid, frames, self.found, self.memory, self.budget)
        reply, search = run(endings.solve, *arguments)
        self.budget -= int(search["work"]) + 500  # about what this call costs in Python
        return None if reply == endings.INFINITE else margin - reply
