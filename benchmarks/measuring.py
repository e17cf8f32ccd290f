"""Helpers that the benchmarks share, to time work against a baseline and print the result."""

import compileall
import gc
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from ginnykub.analysis.simulation import Match
from ginnykub.engine.bots import BOTS
from ginnykub.engine.effort import EFFORTS
from ginnykub.game.record import Heading

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
# A small search effort, for bots that must play many games.
HASTY = EFFORTS["quick"]._replace(options=8, work=100_000, ending_work=200_000)


def seconds(work: Callable[[], object]) -> float:
    """Call `work`, and return how many seconds of real time it took."""
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """Return the median seconds that each function takes.

    The functions are called in rotation, so that a slow spell of the machine affects all of them.
    """
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def show(what: str, ours: float, baseline: float, unit: str) -> None:
    """Print a measurement, its baseline and the ratio of the two."""
    digits = 0 if min(ours, baseline) >= 100 else 3
    figures = f"{ours:,.{digits}f} against {baseline:,.{digits}f} {unit}"
    print(f"{what}: {figures}, ratio {ours / baseline:.2f}", flush=True)


def match_between(*bots: str, seed: int) -> Match:
    heading = Heading(("North", "South") if len(bots) == 2 else ("North", "East", "South", "West"))
    return Match(heading, tuple(BOTS[bot] for bot in bots), seed)


def compile_bytecode(source: Path = ROOT) -> None:
    """Compile a checkout as an installation would, so that timed commands do not pay for it."""
    for package in ("ginnykub", "cli"):
        compileall.compile_dir(source / package, quiet=1)


def run_measured(*arguments: str) -> tuple[float, float]:
    """Run a ginnykub command, and return its seconds and its peak MB, workers included."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([sys.executable, "-m", "ginnykub", *arguments], **quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"ginnykub {' '.join(arguments)} exited with {process.returncode}")
    return time.perf_counter() - start, peak / 1e6
