"""Whole games, playouts and exact endings, as Python asks the kernel for them."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np

from ginnykub.engine.kernel import endings, playouts
from ginnykub.engine.kernel.bridge import (
    cards_of,
    games_for,
    packed,
    run,
    set_rack,
    tables_for,
    unpacked,
)
from ginnykub.engine.kernel.layout import LAID_TILE, OUTCOME, TURN_COLUMNS, USUAL_JOKERS, Array
from ginnykub.engine.kernel.policies import Policy
from ginnykub.game.box import block_of_numbers
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import Tiles, all_tiles

_WORK_A_CALL = 500  # about what one call of the solver costs in Python


def whole_games(
    start: Position,
    seeds: Sequence[str],
    salts: Sequence[Sequence[int]],
    *,
    policies: Sequence[Sequence[Policy]] | None = None,
    blocks: int = 2,
    laid: Array | None = None,
) -> Array:
    """The final totals of the game that the dealer would deal from each seed.

    `salts` and `policies` have a row for each game and a column for each seat. A salt seeds that
    seat's random choices. By default a seat with a salt plays at random, and the others greedily.
    `blocks` is how many blocks of the dealer's numbers are prepared for each game.
    `laid`, if given, has a row of LAID_TILE for each game, and is filled.
    """
    players = len(salts[0])
    if laid is None:
        laid = np.zeros((len(seeds), 0), LAID_TILE)
    games = games_for(players, count=len(seeds))
    games["salts"][:, :players] = salts
    if policies is None:
        games["policies"] = np.where(games["salts"] != 0, Policy.RANDOM, Policy.GREEDY)
    else:
        games["policies"][:, :players] = policies
    stream = b"".join(block_of_numbers(seed, block) for seed in seeds for block in range(blocks))
    numbers = np.frombuffer(stream, "<u4").astype(np.uint32).reshape(len(seeds), -1)
    run(
        playouts.play_games,
        tables=tables_for(start, spares=1),
        games=games,
        tiles=cards_of(all_tiles(players)),
        numbers=numbers,
        laid=laid,
    )
    totals: Array = games["totals"][:, :players].copy()
    # A game with many swaps runs out of numbers, and is played again with more.
    for index in np.flatnonzero(games["numbers_used"] > numbers.shape[1]).tolist():
        totals[index] = whole_games(
            start,
            [seeds[index]],
            [salts[index]],
            policies=None if policies is None else [policies[index]],
            blocks=blocks * 8,
            laid=laid[index : index + 1],
        )[0]
    return totals


def plays_of_games(
    start: Position, seeds: Sequence[str], salts: Sequence[Sequence[int]]
) -> tuple[Array, list[dict[int, TurnOption]]]:
    """What `whole_games` gives, and for each game the turns that laid tiles, by number from 0."""
    laid = np.zeros((len(seeds), len(all_tiles(len(salts[0])))), LAID_TILE)
    totals = whole_games(start, seeds, salts, laid=laid)
    return totals, [_plays(row[row["placement"] != 0]) for row in laid]


def _plays(laid: Array) -> dict[int, TurnOption]:
    return {
        turn: TurnOption(unpacked(placement for _, _, placement in tiles), score)
        for (turn, score), tiles in groupby(laid.tolist(), key=itemgetter(0, 1))
    }


class Playouts:
    """Games played on from one option, with the hidden tiles dealt at random.

    `policies` has one for each seat. By default all are greedy.
    """

    def __init__(
        self,
        view: SeatView,
        unseen: Tiles,
        option: TurnOption,
        policies: Sequence[Policy] | None = None,
    ) -> None:
        players, kept = len(view.totals), option.kept(view.rack)
        games = games_for(players, count=2)
        game = games[0]
        game["seat"] = game["from_bottom"] = view.seat
        game["passes"] = view.passes
        game["idle"] = view.idle
        game["most_jokers"] = USUAL_JOKERS
        game["policies"][:players] = Policy.GREEDY if policies is None else policies
        game["totals"][:players] = view.totals
        game["totals"][view.seat] += option.score
        set_rack(game, view.seat, kept)
        held = np.array(view.held, np.int64)
        held[view.seat] -= len(view.rack) - len(kept)
        self.start = playouts.PlayoutStart(
            tables=tables_for(view.position.with_tiles(option.new), spares=1),
            games=games,
            unseen=cards_of(unseen),
            held=held,
            box=view.box,
            played=bool(option.new),
            swapped=cards_of(option.swapped),
        )

    def sample(self, seed: int, samples: int, turns: int) -> tuple[Array, int]:
        """An OUTCOME for each of the seeds from `seed` on, and the work that they took."""
        outcomes = np.zeros(samples, OUTCOME)
        _, search = run(playouts.play_out, self.start, seed=seed, turns=turns, outcomes=outcomes)
        return outcomes, int(search["work"])


class Solver:
    """Values the options of a two-player ending, within one budget of work for them all."""

    def __init__(self, view: SeatView, other_rack: Tiles, budget: int) -> None:
        self.view, self.other_rack, self.budget = view, other_rack, budget
        self.found = np.empty((1 << 19, TURN_COLUMNS), np.int32)
        size_in_bits = min(20, max(10, budget.bit_length() - 4))
        self.remembered = np.zeros(1 << size_in_bits, endings.BOUNDS)

    def value(self, option: TurnOption, must_beat: int | None = None) -> int | None:
        """The final margin with best play, or None when the budget is spent.

        A value that does not exceed `must_beat` is only an upper bound.
        """
        view = self.view
        start = games_for(players=2)  # the mover takes seat 0
        start["passes"] = view.passes
        start["idle"] = view.idle
        set_rack(start[0], 0, option.kept(view.rack))
        set_rack(start[0], 1, self.other_rack)
        tree = endings.SearchTree(
            tables=tables_for(view.position.with_tiles(option.new), spares=endings.DEEPEST),
            games=games_for(players=2, count=endings.DEEPEST + 1),
            frames=np.zeros(endings.DEEPEST + 1, endings.FRAME),
            found=self.found,
            remembered=self.remembered,
        )
        margin = view.totals[view.seat] + option.score - view.totals[1 - view.seat]
        reply, search = run(
            endings.solve,
            tree=tree,
            start=start,
            laid=np.array(packed(option.new), np.int64),
            beta=endings.INFINITE if must_beat is None else margin - must_beat,
            budget=self.budget,
        )
        self.budget -= int(search["work"]) + _WORK_A_CALL
        return None if reply == endings.INFINITE else margin - reply
