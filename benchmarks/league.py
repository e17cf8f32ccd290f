"""Time the league over analysed games, against the same games with none analysed.

Run: python benchmarks/league.py [--games 10000]
"""

import argparse
import shutil
import statistics
import tempfile
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from measuring import CASES, run_measured, show
from pydantic_core import to_json

from ginnykub.analysis.review_cache import cached_review
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.connection import insert
from ginnykub.archive.log.store import Log
from ginnykub.game.game import GameState
from ginnykub.records.files import games_in, read_path
from ginnykub.workers import batches


def build(plain: Log, analysed: Log, count: int) -> None:
    """Store `count` games in both archives, and in `analysed` a review of each in 1.0.0's form."""
    models = [games_in(read_path(CASES / f"games/two-{letter}.txt"))[0] for letter in "abc"]
    reviews = [cached_review(game, None, effort="quick") for game in models]
    copies = []
    for numbers in batches(range(count), 999):
        games = [
            GameState.from_record(
                model.record._replace(heading=model.heading._replace(name=str(n)))
            )
            for n, model in zip(numbers, cycle(models))
        ]
        plain.store([prepare_to_store(game) for game in games])
        copies += [(game.id, game.receipt) for game in games]
    run_measured("stats", "--db", str(plain.path))
    shutil.copy(plain.path, analysed.path)
    for some in batches(zip(copies, cycle(reviews)), 200):
        rows = [
            (
                receipt,
                1,  # the engine of release 1.0.0
                "quick",
                0,
                to_json(replace(review, id=id_, receipt=receipt)).decode(),
            )
            for (id_, receipt), review in some
        ]
        with analysed.writing() as connection:
            insert(connection, "derived.reviews", rows)


def main(games: int, folder: Path) -> None:
    plain, analysed = Log(folder / "plain.duckdb"), Log(folder / "analysed.duckdb")
    build(plain, analysed, games)
    took, peak = run_measured("stats", "--db", str(analysed.path))
    print(f"Reading reviews of release 1.0.0, once: {took:.1f} s, {peak:.0f} MB", flush=True)
    rounds = [
        [run_measured("stats", "--db", str(log.path)) for log in (analysed, plain)]
        for _ in range(5)
    ]
    ours, baseline = zip(*rounds, strict=True)
    show(
        f"League of {games:,} games, all analysed against none "
        f"(peak {max(peak for _, peak in ours):.0f} MB)",
        statistics.median(took for took, _ in ours),
        statistics.median(took for took, _ in baseline),
        "s",
    )
    took, peak = run_measured("verify", "--db", str(analysed.path))
    print(f"verify, with the views and reviews: {took:.1f} s, {peak:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    scratch = Path(tempfile.mkdtemp())
    try:
        main(parser.parse_args().games, scratch)
    finally:
        shutil.rmtree(scratch)
