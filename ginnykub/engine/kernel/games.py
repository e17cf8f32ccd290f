"""The Python interface for playing whole games in the kernel."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel import playouts
from ginnykub.engine.kernel.bridge import (
    cards_of,
    games_for,
    run,
    tables_for,
    unpacked,
)
from ginnykub.engine.kernel.layout import LAID_TILE, Array
from ginnykub.engine.kernel.policies import Policy
from ginnykub.game.box import block_of_numbers
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import all_tiles


class Outcomes(NamedTuple):
    """How some games went. Each array has a row for each game."""

    totals: Array  # the final totals, with a column for each seat
    turns: Array  # the number of turns, as the dealer would count them
    swaps: Array  # how many of the turns were swaps


def whole_games(
    start: BoardPosition,
    seeds: Sequence[str],
    salts: Sequence[Sequence[int]],
    *,
    policies: Sequence[Sequence[Policy]] | None = None,
    blocks: int = 2,
    laid: Array | None = None,
) -> Outcomes:
    """Play the game that the dealer would deal from each seed, and return how the games went.

    `salts` and `policies` have a row for each game and a column for each seat. A salt seeds that
    seat's random choices. By default a seat plays at random if its salt is not 0, and otherwise
    greedily.

    `blocks` is how many blocks of the dealer's random numbers are prepared for each game. If `laid`
    is given, each of its rows is filled with the LAID_TILE records of one game.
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
    outcomes = Outcomes(
        games["totals"][:, :players].copy(), games["length"].copy(), games["swaps"].copy()
    )
    # A game with many swaps runs out of numbers, and is played again with more.
    for index in np.flatnonzero(games["numbers_used"] > numbers.shape[1]).tolist():
        again = whole_games(
            start,
            [seeds[index]],
            [salts[index]],
            policies=None if policies is None else [policies[index]],
            blocks=blocks * 8,
            laid=laid[index : index + 1],
        )
        for column, value in zip(outcomes, again, strict=True):
            column[index] = value[0]
    return outcomes


def plays_of_games(
    start: BoardPosition, seeds: Sequence[str], salts: Sequence[Sequence[int]]
) -> tuple[Outcomes, list[dict[int, TurnOption]]]:
    """Play games as `whole_games` does, and return their outcomes and their plays.

    Each game's plays are the turns that laid tiles, keyed by turn number from 0.
    """
    laid = np.zeros((len(seeds), len(all_tiles(len(salts[0])))), LAID_TILE)
    outcomes = whole_games(start, seeds, salts, laid=laid)
    return outcomes, [_plays(row[row["placement"] != 0]) for row in laid]


def _plays(laid: Array) -> dict[int, TurnOption]:
    return {
        turn: TurnOption(unpacked(placement for _, _, placement in tiles), score)
        for (turn, score), tiles in groupby(laid.tolist(), key=itemgetter(0, 1))
    }
