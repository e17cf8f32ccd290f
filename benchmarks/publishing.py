"""Time the update of a site against its first writing, and measure the size of a single report.

Run: python benchmarks/publishing.py [--games 200]
"""

import argparse
import tempfile
from itertools import cycle
from pathlib import Path

from measuring import CASES, run_measured, show
from plotly.offline import get_plotlyjs

from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import Log
from ginnykub.game.game import GameState
from ginnykub.records.files import games_in, read_path

PLAYERS = 12


def club_games(count: int) -> list[GameState]:
    """Return `count` copies of three games, each with its own name and with varying players."""
    models = [games_in(read_path(CASES / f"games/two-{letter}.txt"))[0] for letter in "abc"]
    games = []
    for number, model in zip(range(count), cycle(models)):
        players = (f"North {number % (PLAYERS // 2)}", f"South {number // 7 % (PLAYERS // 2)}")
        heading = model.heading._replace(name=f"Round {number}", players=players)
        games.append(GameState.from_record(model.record._replace(heading=heading)))
    return games


def main(count: int, folder: Path) -> None:
    log = Log(folder / "club.duckdb")
    log.store([prepare_to_store(game) for game in club_games(count)])
    db = ("--db", str(log.path))
    publish = ("report", "--site", str(folder / "site"), "--no-analysis", *db)
    run_measured("stats", *db)
    first, peak = run_measured(*publish)
    run_measured("note", "last", "One game changes.", *db)
    again, _ = run_measured(*publish)
    show(f"A site of {count} games again, after one note (peak {peak:.0f} MB)", again, first, "s")
    run_measured("report", "last", "-o", str(folder / "game.html"), *db)
    size = (folder / "game.html").stat().st_size
    show(
        "A reviewed game's report, against Plotly alone",
        size / 1e6,
        len(get_plotlyjs()) / 1e6,
        "MB",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().games, Path(scratch))
