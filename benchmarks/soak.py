"""Kill real commands at random moments, and check the archive after each kill.

Run: python benchmarks/soak.py [--kills 200] [--seed 1]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ginnykub.app import App
from ginnykub.archive.derived.refreshing import refresh
from ginnykub.archive.log.store import Log
from ginnykub.archive.verification import verify_all

GAMES = 300  # in each import or simulation


class Soak:
    """A series of commands that are killed, with counts of what happened to them."""

    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.random = folder, random.Random(seed)
        self.log = Log(folder / "0.duckdb")
        self.counts = Counter[str]()

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        words = [sys.executable, "-u", "-m", "ginnykub", *arguments, "--db", str(self.log.path)]
        pipe = subprocess.PIPE
        return subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def kill_soon(self, process: "subprocess.Popen[bytes]", aim: bool) -> bytes:
        """Kill a process at a random moment, and return what it had printed.

        With `aim`, the moment is just after it has begun to write to the archive.
        """
        wal, before = Path(f"{self.log.path}.wal"), self.log.path.stat().st_mtime_ns
        while aim and process.poll() is None and not wal.exists():
            if self.log.path.stat().st_mtime_ns != before:
                break
            time.sleep(0.0005)
        time.sleep(self.random.uniform(0, 0.01 if aim else 1.2))
        self.counts["kills"] += process.poll() is None
        process.kill()
        printed = process.communicate()[0]
        self.counts["kills that left a write-ahead log"] += wal.exists()
        return printed

    def recording(self, aim: bool) -> None:
        """Kill `record`, and check that every turn it confirmed is stored, and at most one more."""
        game = App(self.log.path).recording.start(("North", "South"))
        process = self.start("record", game.id)
        assert process.stdin
        process.stdin.write(b"? = 1\n" * 300)
        process.stdin.flush()
        totals = re.findall(rb"North (\d+) +South (\d+)", self.kill_soon(process, aim))
        confirmed = sum(map(int, totals[-1])) if totals else 0
        stored = len(self.log.game(game.id).record.turns)
        require(confirmed <= stored <= confirmed + 1, f"{confirmed} confirmed, {stored} stored")
        self.counts["confirmed turns"] += confirmed

    def importing(self, aim: bool) -> None:
        tag, path = self.random.getrandbits(32), self.folder / "games.txt"
        game = "Game: {}\nNorth H8 across 5H 6H 7H\nSouth K8 across 8H\nNorth swap 2\n"
        path.write_text("".join(game.format(f"{tag} {number}") for number in range(GAMES)))
        self.run_twice(aim, "import", str(path))

    def simulating(self, aim: bool) -> None:
        seed = str(self.random.getrandbits(32))
        self.run_twice(
            aim, "simulate", "--games", str(GAMES // 10), "--seed", seed, count=GAMES // 10
        )

    def run_twice(self, aim: bool, *arguments: str, count: int = GAMES) -> None:
        """Kill a command that stores `count` games, and then run it again to its end.

        The first run must leave only whole games, and the second must add no duplicates.
        """
        had = len(self.log.games())
        self.kill_soon(self.start(*arguments), aim)
        self.check()
        again = self.start(*arguments)
        again.communicate()
        added = len(self.log.games()) - had
        require((again.returncode, added) == (0, count), f"{arguments[0]} added {added} games")

    def check(self) -> None:
        failed = [result for result in verify_all(self.log) if not result.ok]
        require(not failed, f"verify failed: {failed[:1]}")

    def run(self, kills: int) -> None:
        steps, rounds = (self.recording, self.importing, self.recording, self.simulating), 0
        while self.counts["kills"] < kills:
            if rounds % 20 == 0:  # A new archive now and then keeps the checks quick.
                self.log = Log(self.folder / f"{rounds}.duckdb")
                self.log.store([])
            steps[rounds % len(steps)](self.random.random() < 0.6)
            self.check()
            rounds += 1
        require(not refresh(self.log), "a game cannot be read")


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {problem}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        soak = Soak(Path(scratch), options.seed)
        soak.run(options.kills)
    print(f"Nothing was lost: {dict(soak.counts)}")
