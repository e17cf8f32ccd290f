"""Fit `ginnykub/engine/fitted.json` to games that the careful policy plays against itself.

Run: python benchmarks/fit_model.py [--rounds 3] [--players 2 3 4]

Each round is played with the weights from the round before. The points that each seat went on to
gain over the others are then regressed on the features of its rack, using the games of all rounds
so far. Finally, the noise of the win model is fitted to the winners by maximum likelihood.
"""

import argparse
import json
from functools import partial

import numpy as np

from ginnykub.engine.kernel.bits import mix
from ginnykub.engine.kernel.bridge import cards_of, games_for, run, tables_for
from ginnykub.engine.kernel.compiling import entry, inner, merged
from ginnykub.engine.kernel.flow import (
    begin_turn,
    draw_up_to,
    end_turn,
    lay_from_rack,
    put_back,
    swap,
)
from ginnykub.engine.kernel.games import whole_games
from ginnykub.engine.kernel.layout import OUTCOME, Array, Struct, Workspace
from ginnykub.engine.kernel.policies import Policy, choose_turn
from ginnykub.engine.kernel.rack_worth import find_patterns, places_kept
from ginnykub.engine.kernel.sampling import PLAYOUT_JOKERS
from ginnykub.engine.kernel.weights import FILE, STAGE, STAGES, USES, WEIGHTS, Feature, Use
from ginnykub.engine.win_model import NOISE, Noise, expected_totals
from ginnykub.game.record import Heading
from ginnykub.rules.flow import RACK
from ginnykub.rules.tiles import all_tiles
from ginnykub.workers import Workers

GAMES = {2: 20_000, 3: 6_000, 4: 6_000}  # The games in a round, by the number of players.
AT_ONCE = 1000  # The games in one call of the kernel.
# One swap in this many keeps random tiles, so that the fit also sees what bad tiles cost.
EXPLORING = 4
RIDGE = 30.0  # A prior weight counts as much as this many observed turns.
NOTHING = np.zeros(len(Feature))

# The data of one turn. `racks` has the features of each rack before the turn, starting with that of
# the player to move. `kept` has the features of the tiles that this player did not play or swap.
TURN = np.dtype(
    [
        ("game", "i8"),
        ("seat", "i8"),
        ("box", "i8"),
        ("totals", "i8", 4),
        ("score", "i8"),
        ("use", "i8"),  # The `Use` that applies to `kept`, or -1 after a pass.
        ("kept", "f4", len(Feature)),
        ("racks", "f4", (4, len(Feature))),
    ],
    align=True,
)


@inner
def add_features(search: Struct, places: int, features: Array) -> None:
    """Add to `features` the patterns that lie wholly within the bit set `places` of a rack."""
    for index in range(search.patterns):
        if not search.pattern_places[index] & ~places:
            features[search.pattern_feature[index]] += search.pattern_amount[index]


@merged
def play_and_note(workspace: Workspace, table: Struct, game: Struct, note: Struct) -> None:
    """Play one turn of a game, and write its data into the `TURN` record `note`."""
    search = workspace.searches[0]
    note.seat, note.box, note.use = game.seat, game.box, -1
    for wait in range(game.players):
        seat = (game.seat + wait) % game.players
        note.totals[seat] = game.totals[seat]
        find_patterns(table, search, game.racks[seat], game.held[seat], game.players)
        add_features(search, search.all_places, note.racks[wait])
    begin_turn(game)
    placements, note.score, swapped = choose_turn(table, game, workspace)
    luck = mix(game.seed - game.turns) & 0xFFFFFFFF
    if swapped and luck % EXPLORING == 0:
        swapped = (luck >> 8 | luck >> 20) & search.all_places or swapped
    if len(placements):
        note.use = Use.KEPT_AFTER_PLAY.value
        add_features(search, places_kept(search, placements, len(placements)), note.kept)
        lay_from_rack(table, game, placements)
        game.totals[game.seat] += note.score
    elif swapped:
        note.use = Use.KEPT_AFTER_SWAP.value
        add_features(search, search.all_places ^ swapped, note.kept)
        swap(game, swapped, workspace.no_numbers)
    end_turn(table, game, played=len(placements) > 0, swapped=swapped != 0)


@entry
def self_play(workspace: Workspace, tables: Array, games: Array, tiles: Array, notes: Array) -> int:
    """Play the games, write a `TURN` record for each turn into `notes`, and return how many."""
    noted = 0
    for index in range(len(games)):
        tables[1] = tables[0]
        game = games[index]
        for tile in tiles:
            put_back(game, tile, workspace.no_numbers)
        game.seed += 1 << 32
        for seat in range(game.players):
            draw_up_to(game, seat, RACK)
        while not game.over and noted < len(notes):
            notes[noted].game = index
            play_and_note(workspace, tables[1], game, notes[noted])
            noted += 1
    return noted


def play(players: int, first: int) -> tuple[Array, Array]:
    """Play a batch of games seeded by `first`. Return each turn, and its game's final totals."""
    games, notes = games_for(players, AT_ONCE), np.zeros(AT_ONCE * 100, TURN)
    games["policies"], games["most_jokers"] = Policy.CAREFUL, PLAYOUT_JOKERS
    games["seed"] = np.random.default_rng(first).integers(1 << 62, size=AT_ONCE)
    tables = tables_for(Heading(("",) * players).position(), spares=1)
    noted, _ = run(self_play, tables, games, cards_of(all_tiles(players)), notes)
    return notes[:noted].copy(), games["totals"][notes["game"][:noted], :players]


def regress(features: Array, gains: Array, usual: Array, prior: Array) -> Array:
    """Return the weights of the rack features, by a ridge regression of `gains` on `features`.

    A feature that is far rarer in `features` than in `usual` stays close to its `prior` weight.
    """
    features, own = features.astype(float), len(Feature)
    shrink, expected = np.full(features.shape[1], 1e-3), np.zeros(features.shape[1])
    shrink[1:own] += RIDGE * (usual[:, 1:].astype(float) ** 2).mean(axis=0)
    expected[:own] = prior
    squares = features.T @ features + np.diag(shrink)
    return np.linalg.solve(squares, features.T @ gains + shrink * expected)[:own]


def fit_weights(players: int, turns: Array, finals: Array) -> Array:
    """Return the weights of the rack features for each `Use` and each stage of the game."""
    weights = np.zeros(WEIGHTS.shape[1:], np.float32)
    by_wait = (turns["seat"][:, None] + np.arange(players)) % players
    gains = np.take_along_axis(finals - turns["totals"][:, :players], by_wait, axis=1)
    # What each seat gains over the average of the others.
    leads = (gains * players - gains.sum(axis=1, keepdims=True)) / (players - 1)
    for stage in np.unique(STAGE[turns["box"]]).tolist():
        rows = STAGE[turns["box"]] == stage
        usual = turns["racks"][rows, 0]
        for wait in range(players):
            # The other racks are in the regression only to take their luck out of it.
            racks = np.roll(turns["racks"][rows, :players], -wait, axis=1)
            racks[:, 1:, Feature.ALWAYS] = 0
            racks[:, 1:] -= racks[:, 1:].mean(axis=0)
            row = regress(racks.reshape(len(racks), -1), leads[rows, wait], usual, NOTHING)
            mean_gain = (gains[rows, wait] - gains[rows].mean(axis=1)).mean()
            row[Feature.ALWAYS] += mean_gain - racks[:, 0].mean(axis=0) @ row
            weights[Use.TO_MOVE + wait, stage] = row
        prior = weights[Use.TO_MOVE + players - 1, stage]
        for use in (Use.KEPT_AFTER_PLAY, Use.KEPT_AFTER_SWAP):
            rows = (STAGE[np.maximum(turns["box"] - 1, 0)] == stage) & (turns["use"] == use)
            if rows.any():
                others = turns["racks"][rows, 1, 1:]
                features = np.hstack([turns["kept"][rows], others - others.mean(axis=0)])
                later = leads[rows, 0] - turns["score"][rows]
                prior = weights[use, stage] = regress(features, later, usual, prior)
    return weights


def fit_noise(players: int, turns: Array, finals: Array) -> Noise:
    """Return the noise with which the win model best predicts the winners of these games."""
    some = np.flatnonzero(turns["box"] > 0)[::7]
    turns, winners = turns[some], finals[some].argmax(axis=1)
    outcomes = np.zeros(len(turns), OUTCOME)
    outcomes["totals"], outcomes["box"] = turns["totals"], turns["box"]
    for wait in range(players):
        weights = WEIGHTS[players - 2, Use.TO_MOVE + wait, STAGE[turns["box"]]]
        worth = (weights * turns["racks"][:, wait]).sum(axis=1)
        outcomes["worth"][np.arange(len(turns)), (turns["seat"] + wait) % players] = worth

    def log_loss(noise: Noise) -> float:
        totals, scale = expected_totals(outcomes, players, noise)
        scaled = totals / scale
        chosen = scaled[np.arange(len(scaled)), winners]
        return float((np.logaddexp.reduce(scaled, axis=1) - chosen).mean())

    noise = NOISE[players]
    for step in [0.3] * 4 + [0.1] * 4 + [0.02] * 4:
        for field, value in noise._asdict().items():
            tries = (noise._replace(**{field: value * (1 + k * step)}) for k in (0, -1, 1))
            noise = min(tries, key=log_loss)
    return Noise(*(round(value) for value in noise))


def against_greedy(players: int, games: int = 3600) -> str:
    """Describe the mean lead of one careful seat over greedy ones, on deals not used in the fit."""
    seats = np.arange(games) % players
    policies = np.where(np.arange(players) == seats[:, None], Policy.CAREFUL, Policy.GREEDY)
    seeds = [f"fit {number // players}" for number in range(games)]
    start = Heading(("",) * players).position()
    totals = whole_games(start, seeds, [[0] * players] * games, policies=policies.tolist()).totals
    leads = (totals[np.arange(games), seats] * players - totals.sum(axis=1)) / (players - 1)
    by_deal = leads.reshape(-1, players).mean(axis=1)
    return f"{by_deal.mean():+.1f} ± {by_deal.std() / len(by_deal) ** 0.5:.1f} over greedy"


def save() -> None:
    rows = (
        f'"{players} {use} {stage}": {[float(f"{weight:.3g}") for weight in row]}'
        for players in NOISE
        for use in range(USES)
        for stage in range(len(STAGES))
        if (row := WEIGHTS[players - 2, use, stage]).any()
    )
    weights = ",\n".join(rows)
    FILE.write_text(f'{{"noise": {json.dumps(NOISE)},\n"weights": {{\n{weights}\n}}}}\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--players", type=int, nargs="+", default=list(GAMES))
    options = parser.parse_args()
    for players in options.players:
        played: list[tuple[Array, Array]] = []
        for number in range(options.rounds):
            firsts = range(number * GAMES[players], (number + 1) * GAMES[players], AT_ONCE)
            played += Workers(None).map(partial(play, players), firsts, threads=True)
            turns, finals = map(np.concatenate, zip(*played, strict=True))
            WEIGHTS[players - 2] = fit_weights(players, turns, finals)
            print(f"{players} players, round {number + 1}: {against_greedy(players)}", flush=True)
        NOISE[players] = fit_noise(players, turns, finals)
        save()


if __name__ == "__main__":
    main()
