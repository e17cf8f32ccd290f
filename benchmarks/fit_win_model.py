"""Fits the numbers in `ginnykub/analysis/outlook.py` to greedy self-play, by maximum likelihood.

Run: python benchmarks/fit_win_model.py
"""

import numpy as np

from ginnykub.engine.kernel.games import Playouts
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.playouts import OVER, TOTALS
from ginnykub.engine.win_model import MODELS, Model, prospects
from ginnykub.game.record import Heading
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import RACK
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import all_tiles

GAMES = 6000


def sample(players: int) -> tuple[Array, Array]:
    """Positions from all stages of games, and who went on to win each."""
    tiles, start = all_tiles(players), Heading(("",) * players).position()
    box = len(tiles) - RACK * players
    view = SeatView(start, 0, (), (RACK,) * players, box, (0,) * players, 0, 0)
    playouts = Playouts(view, tiles, TurnOption())
    totals = playouts.sample(1, GAMES, 10_000)[0][:, TOTALS : TOTALS + players]
    stages = range(2, 22 if players == 2 else 46, 3 if players == 2 else 7)
    seen = np.vstack([playouts.sample(1, GAMES, turns)[0] for turns in stages])
    going = seen[:, OVER] == 0
    return seen[going], np.tile(totals.argmax(axis=1), len(stages))[going]


def fit(players: int) -> Model:
    outcomes, winners = sample(players)

    def surprise(model: Model) -> float:
        totals, scale = prospects(outcomes, players, model)
        scaled = totals / scale
        chosen = scaled[np.arange(len(scaled)), winners]
        return float((np.logaddexp.reduce(scaled, axis=1) - chosen).mean())

    model = MODELS[players]
    for step in [0.3] * 12 + [0.1] * 12 + [0.02] * 12:
        for field, value in model._asdict().items():
            tries = (model._replace(**{field: value * (1 + k * step)}) for k in (0, -1, 1))
            model = min(tries, key=surprise)
    return Model(*(float(f"{value:.3g}") for value in model))


if __name__ == "__main__":
    for count in MODELS:
        print(f"{count}: {fit(count)},", flush=True)
