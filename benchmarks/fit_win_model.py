"""Fits the numbers in `ginnykub/engine/win_model.py` to greedy self-play, by maximum likelihood.

Run: python benchmarks/fit_win_model.py
"""

import numpy as np

from ginnykub.engine.kernel.games import Playouts
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.win_model import MODELS, Model, expected_totals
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
    view = SeatView(
        start,
        seat=0,
        rack=(),
        held=(RACK,) * players,
        box=box,
        totals=(0,) * players,
        passes=0,
        idle=0,
    )
    playouts = Playouts(view, tiles, TurnOption())

    def games_after(turns: int) -> Array:
        return playouts.sample(seed=1, samples=GAMES, turns=turns)[0]

    winners = games_after(10_000)["totals"][:, :players].argmax(axis=1)
    stages = range(2, 22, 3) if players == 2 else range(2, 46, 7)
    outcomes = np.concatenate([games_after(turns) for turns in stages])
    unfinished = ~outcomes["over"]
    return outcomes[unfinished], np.tile(winners, len(stages))[unfinished]


def fit(players: int) -> Model:
    outcomes, winners = sample(players)

    def log_loss(model: Model) -> float:
        totals, scale = expected_totals(outcomes, players, model)
        scaled = totals / scale
        chosen = scaled[np.arange(len(scaled)), winners]
        return float((np.logaddexp.reduce(scaled, axis=1) - chosen).mean())

    model = MODELS[players]
    for step in [0.3] * 12 + [0.1] * 12 + [0.02] * 12:
        for field, value in model._asdict().items():
            tries = (model._replace(**{field: value * (1 + k * step)}) for k in (0, -1, 1))
            model = min(tries, key=log_loss)
    return Model(*(float(f"{value:.3g}") for value in model))


if __name__ == "__main__":
    for count in MODELS:
        print(f"{count}: {fit(count)},", flush=True)
