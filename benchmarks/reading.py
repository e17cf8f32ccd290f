"""Time the reading of text records against an earlier commit, and of long sheets against short.

Run: python benchmarks/reading.py [--commit 863801f] [--games 100] [--rounds 21] [records] [sheets]

Every time is CPU time. The two sides of a comparison take turns, and the ratio is the median of
the ratios of the rounds, so that other work on the machine hardly changes it.
"""

import argparse
import gc
import io
import os
import random
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import ginnykub
from ginnykub.records.files import games_in, read_bytes

ROOT = Path(__file__).parent.parent
PLAYERS = ("North", "East", "South", "West")
# For each path that it is sent, this prints the seconds that it took and a digest of the receipts.
# A path that ends in `.stored` is timed with the receipts, which need every event and its hash.
READER = """
import gc, hashlib, sys, time
from ginnykub.records.files import read_bytes
data = None
for path in sys.stdin:
    if data != (data := open(path.strip(), "rb").read()):
        receipts = "".join(item.game.receipt for item in read_bytes(data, "records"))
    gc.collect()
    start = time.process_time()
    for item in read_bytes(data, "records"):
        assert not item.game.audit.findings
        if path.endswith(".stored\\n"):
            item.game.receipt
    print(time.process_time() - start, hashlib.sha256(receipts.encode()).hexdigest(), flush=True)
"""


def with_names(export: str) -> str:
    """Return a game between two bots as a game between North and South."""
    return re.sub(r"greedy 2\b", "South", export).replace("greedy", "North")


def as_typed(export: str) -> str:
    """Return a game as the guide shows one: with a name, a date, the players and whole turns."""
    text = re.sub(r"(?m)^(?:Board|Rules): .*\n", "", export)
    return re.sub(r"Game:.*\nSource: .*, (game \d+)", r"Game: Friday \1\nDate: 2026-12-18", text)


def as_hurried(export: str) -> str:
    """Return a game in lower case, with no racks, turn numbers, brackets or list of players."""

    def hurried(turn: re.Match[str]) -> str:
        action = turn[2].lower().replace("across", "a").replace("down", "d")
        return f"{turn[1]}: {re.sub('[()]', '', action)}"

    text = re.sub(r"Players: .*\n", "", as_typed(export))
    return re.sub(r"(?m)^\d+\. (\w+) (?:\[.*\] )?(.*)", hurried, text)


FORMS: dict[str, Callable[[str], str]] = {
    "typed in full": as_typed,
    "typed in a hurry": as_hurried,
    "exported": str,
}


def compare(what: str, ours: Callable[[], float], base: Callable[[], float], rounds: int) -> None:
    """Run both sides in turn, and print their median times and the ratio."""
    times = [(ours(), base()) for _ in range(rounds)]
    ratios = sorted(one / other for one, other in times)
    one, other = map(statistics.median, zip(*times, strict=True))
    ratio = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{what}: {one:.3f} against {other:.3f} s, ratio {ratio}", flush=True)


def start_reader(source: Path) -> subprocess.Popen[str]:
    """Start a process that reads records with the version of the project that is in `source`."""
    return subprocess.Popen(
        [sys.executable, "-c", READER],
        cwd=source,
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def time_reader(reader: subprocess.Popen[str], path: Path, digests: set[str]) -> float:
    """Return the seconds that a reader takes for a file, whose receipts must never differ."""
    assert reader.stdin and reader.stdout
    print(path, file=reader.stdin, flush=True)
    seconds, digest = reader.stdout.readline().split()
    digests.add(digest)
    if len(digests) > 1:
        raise SystemExit("The two versions read different games from one file.")
    return float(seconds)


def compare_records(commit: str, games: int, rounds: int, folder: Path) -> None:
    """Time the reading and auditing of simulated games, written down in each of `FORMS`."""
    packed = subprocess.check_output(["git", "-C", ROOT, "archive", commit, "ginnykub"])
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        tar.extractall(folder / "old", filter="data")
    archive = ginnykub.open_archive(folder / "samples.duckdb")
    ginnykub.simulate(["greedy", "greedy"], games, seed=1, archive=archive)
    exports = [with_names(game.export()) for game in archive]
    with start_reader(ROOT) as new, start_reader(folder / "old") as old:
        works = [(name, form, ".txt") for name, form in FORMS.items()]
        for name, form, suffix in [*works, ("typed in full, with receipts", as_typed, ".stored")]:
            path = folder / f"records{suffix}"
            path.write_text("\n".join(map(form, exports)), encoding="utf-8")
            digests: set[str] = set()
            ours, base = (partial(time_reader, reader, path, digests) for reader in (new, old))
            compare(f"{games:,} games {name}, against {commit}", ours, base, rounds)


def season(rows: int, has_row_per_player: bool) -> bytes:
    """Return a CSV file of results, with one game a day."""
    chooser = random.Random(1)
    lines = ["Date,Game,Player,Score" if has_row_per_player else ",".join(["Date", *PLAYERS])]
    for game in range(rows // len(PLAYERS) if has_row_per_player else rows):
        day = date(1990, 1, 1) + timedelta(game)
        scores = {name: str(chooser.randint(250, 550)) for name in PLAYERS}
        if has_row_per_player:
            lines += [f"{day},{game + 1},{name},{score}" for name, score in scores.items()]
        else:
            lines.append(",".join([str(day), *scores.values()]))
    return "\n".join(lines).encode()


def time_season(rows: int, has_row_per_player: bool) -> float:
    """Return the seconds that it takes to read a season of so many rows."""
    data = season(rows, has_row_per_player)
    gc.collect()
    start = time.process_time()
    games = games_in(read_bytes(data, "season.csv"))
    seconds = time.process_time() - start
    assert len(games) == (rows // len(PLAYERS) if has_row_per_player else rows)
    return seconds


def compare_sheets(rounds: int) -> None:
    """Time a season of 10,000 rows against one of 1,000, in both of the common layouts."""
    for layout, by_row in (("a column per player", False), ("a row per player", True)):
        long, short = (partial(time_season, rows, by_row) for rows in (10_000, 1_000))
        short()  # Whatever is set up only once is not timed.
        compare(f"10,000 rows against 1,000, with {layout}", long, short, rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="863801f")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("work", nargs="*", help="records, sheets or both (the default)")
    options = parser.parse_args()
    if "records" in options.work or not options.work:
        with tempfile.TemporaryDirectory() as scratch:
            compare_records(options.commit, options.games, options.rounds, Path(scratch))
    if "sheets" in options.work or not options.work:
        compare_sheets(1 + options.rounds // 10)
