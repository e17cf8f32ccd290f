"""Time this checkout against an earlier commit. They do the same work in turn, in new processes.

Run: python benchmarks/against_release.py [--commit 863801f] [WORK ...]
"""

import argparse
import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from measuring import CASES, ROOT, compile_bytecode, show

import ginnykub
from ginnykub.archive.log.store import Log

REVIEWED = [ROOT / "replays" / "two-players.txt", *sorted(CASES.glob("games/two-[ab].txt"))]
# These programs print the seconds that their work took. They must run on the earlier commit too.
READING = """
import sys, time
from ginnykub.records.files import read_bytes
text = open(sys.argv[1], "rb").read()
next(read_bytes(text, "records"))  # Whatever is set up only once is not timed.
start = time.perf_counter()
for item in read_bytes(text, "records"):
    assert not getattr(item, "game", item).audit.findings
print(time.perf_counter() - start)
"""
KERNEL = """
import time, ginnykub
ginnykub.simulate(["greedy", "greedy"], 2)
start = time.process_time()
ginnykub.simulate(["greedy", "greedy"], 6000, seed=1)
print(time.process_time() - start)
"""


class Side:
    """One version of the project, with an archive of its own."""

    def __init__(self, source: Path, folder: Path, records: Path) -> None:
        self.folder, self.records = folder, records
        self.receipts: list[str] = []  # The receipts of the latest stored simulation's games.
        folder.mkdir()
        compile_bytecode(source)
        for package, name in (("ginnykub", "ginnykub"), ("cli", "ginnykub_cli")):
            (folder / name).symlink_to(source / package)
        self.python("-m", "ginnykub", "import", str(ROOT / "replays" / "two-players.txt"))

    def python(self, *arguments: str) -> bytes:
        """Run Python with this version of the project, and return its output."""
        places = {"GINNYKUB_DB": str(self.folder / "games.duckdb"), "PYTHONPATH": str(self.folder)}
        words = [sys.executable, *arguments]
        return subprocess.check_output(words, cwd=self.folder, env=os.environ | places)

    def command(self, *arguments: str) -> float:
        """Run a ginnykub command, and return the seconds that it took."""
        start = time.perf_counter()
        self.python("-m", "ginnykub", *arguments)
        return time.perf_counter() - start

    def stored_simulation(self) -> float:
        """Return the seconds that `simulate` takes to store 6,000 games in a new archive."""
        self.command("simulate", "--games", "2", "--no-save")  # Compiling is not timed.
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            db = str(Path(folder) / "simulated.duckdb")
            seconds = self.command("simulate", "--games", "6000", "--seed", "1", "--db", db)
            self.receipts = [game.receipt for game in Log(Path(db)).games()]
        return seconds

    def review(self, *options: str, after_a_note: bool = False) -> float:
        """Return the mean seconds that `analyze` takes for some games, each in a new archive.

        With `after_a_note`, time a second review of each game, after a note has been added to it.
        """
        self.command("simulate", "--games", "2", "--no-save")
        times = []
        for record in REVIEWED:
            with tempfile.TemporaryDirectory(dir=self.folder) as folder:
                db = ("--db", str(Path(folder) / "reviewed.duckdb"))
                self.command("import", str(record), *db)
                if after_a_note:
                    self.command("analyze", "last", *db)
                    self.command("note", "last", "A note", "--by", "West", *db)
                times.append(self.command("analyze", "last", *options, *db))
        return statistics.mean(times)


# Each kind of work has a description, a number of rounds, and a function that times one side.
WORK: dict[str, tuple[str, int, Callable[[Side], float]]] = {
    "replay": ("replay as a process", 31, lambda side: side.command("replay", "last")),
    "reading": (
        "Reading and auditing 1,000 games",
        11,
        lambda side: float(side.python("-c", READING, str(side.records))),
    ),
    "kernel": ("6,000 greedy games, CPU time", 7, lambda side: float(side.python("-c", KERNEL))),
    "storing": ("simulate, storing 6,000 games", 3, Side.stored_simulation),
    "review": ("A default review", 1, Side.review),
    "turn": ("A review of one turn", 1, lambda side: side.review("--turn", "9")),
    "note": ("A review again, after a note", 1, lambda side: side.review(after_a_note=True)),
}


def main(commit: str, names: list[str], folder: Path) -> None:
    packed = subprocess.check_output(["git", "-C", ROOT, "archive", commit, "ginnykub", "cli"])
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        tar.extractall(folder / "source", filter="data")
    archive, records = ginnykub.open_archive(folder / "samples.duckdb"), folder / "records.txt"
    ginnykub.simulate(["greedy", "greedy"], 1000, seed=1, archive=archive)
    records.write_text("".join(game.export() for game in archive), encoding="utf-8")
    sides = Side(ROOT, folder / "ours", records), Side(folder / "source", folder / "old", records)
    for name in names:
        what, rounds, work = WORK[name]
        times = [[work(side) for side in sides] for _ in range(rounds)]
        if sides[0].receipts != sides[1].receipts:
            raise SystemExit(f"{commit} stored other games from the same seed.")
        ours, theirs = map(statistics.median, zip(*times, strict=True))
        show(f"{what}, against {commit}", ours, theirs, "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="863801f")
    parser.add_argument("work", nargs="*", help=f"any of: {' '.join(WORK)} (default: all)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(options.commit, options.work or list(WORK), Path(scratch))
