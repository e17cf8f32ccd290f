"""Time `insights` against `stats`, on one archive of reviewed games.

Run: python benchmarks/insights.py [--games 1000]
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from league import build
from measuring import run_measured, show, side_by_side

from ginnykub.archive.log.store import Log


def main(games: int, folder: Path) -> None:
    reviewed = Log(folder / "reviewed.duckdb")
    build(Log(folder / "plain.duckdb"), reviewed, games)
    stats = partial(run_measured, "stats", "--db", str(reviewed.path))
    insights = partial(run_measured, "insights", "--player", "North", "--db", str(reviewed.path))
    stats()  # the first run fills the `reviews` view
    ours, baseline = side_by_side(insights, stats)
    show(f"insights against stats, over {games:,} reviewed games", ours, baseline, "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().games, Path(scratch))
