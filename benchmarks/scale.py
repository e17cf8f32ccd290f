"""Measure how time and memory grow with the size of an archive.

Run: python benchmarks/scale.py [--games 100000]
Commands on a whole archive are compared with an archive a tenth of the size, and commands on one
game with an archive of 100 games.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from measuring import compile_bytecode, run_measured, show, side_by_side

from ginnykub.app import App
from ginnykub.app.changes.requests import RecordTurn
from ginnykub.archive.log.store import Log

PLAYERS = ("North", "South")


def whole_archive(folder: Path, games: int) -> dict[str, tuple[float, float]]:
    """Build an archive of simulated games, and return each command's seconds and peak MB on it."""
    db, backup = str(folder / f"{games}.duckdb"), str(folder / f"{games}.jsonl.gz")
    page = str(folder / "league.html")
    steps = {
        "simulate": ["simulate", "--games", str(games), "--bots", "greedy,greedy", "--db", db],
        "verify": ["verify", "--db", db],
        "backup": ["backup", backup, "--db", db],
        "import": ["import", backup, "--db", db + "-restored"],
        "first league report": ["report", "--league", "--simulated", "-o", page, "--db", db],
        "later league report": ["report", "--league", "--simulated", "-o", page, "--db", db],
    }
    measured = {}
    for name, arguments in steps.items():
        measured[name] = took, peak = run_measured(*arguments)
        print(f"  {name}, {games:,} games: {took:.1f} s, {peak:.0f} MB", flush=True)
    sizes = {"log": db + "-restored", "log and views": db, "backup": backup}
    listed = ", ".join(f"{k} {os.path.getsize(path) / games:,.0f}" for k, path in sizes.items())
    print(f"Bytes a game at {games:,}: {listed}", flush=True)
    return measured


def one_game(log: Log) -> dict[str, Callable[[], object]]:
    """Return operations to time, which read a game in mid-archive or add a turn to a new one."""
    listed, app = log.games(), App(log.path)
    game_id, recorded = listed[len(listed) // 2].id, app.recording.start(PLAYERS).id
    lines = cycle(["swap 1", "swap 2"])

    def command(*arguments: str, typed: bytes = b"") -> Callable[[], object]:
        words = [sys.executable, "-m", "ginnykub", *arguments, "--db", str(log.path)]
        return lambda: subprocess.check_output(words, input=typed)

    other = app.recording.start(PLAYERS).id
    return {
        "replay": command("replay", game_id),
        "audit": command("audit", game_id),
        "record one turn": command("record", other, typed=b"swap 1\n"),
        "read and audit, in process": lambda: log.game(game_id).audit,
        "append one turn, in process": lambda: app.commit(
            app.propose(recorded, RecordTurn(next(lines)), by="North")
        ),
    }


def main(games: int, folder: Path) -> None:
    compile_bytecode()
    run_measured("simulate", "--games", "100", "--db", str(folder / "100.duckdb"))
    small, large = whole_archive(folder, games // 10), whole_archive(folder, games)
    for name, (took, peak) in large.items():
        show(
            f"{name}, {games:,} against {games // 10:,} (peak {peak:.0f} MB)",
            took,
            small[name][0],
            "s",
        )
    many, few = (one_game(Log(folder / f"{count}.duckdb")) for count in (games, 100))
    for name in many:
        ours, baseline = side_by_side(many[name], few[name], rounds=15)
        show(f"{name}, {games:,} against 100", ours, baseline, "s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    scratch = Path(tempfile.mkdtemp())
    try:
        main(parser.parse_args().games, scratch)
    finally:
        shutil.rmtree(scratch)
