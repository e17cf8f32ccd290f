"""Time audits of records with unnamed jokers, and a listing of two million turns.

Run: python benchmarks/jokers.py [--rounds 5] [--no-listing]
"""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from measuring import CASES, run_measured, show, side_by_side

MOST = 4  # No audit may take more than this many times as long as a plain one.


def slow_records() -> dict[str, str]:
    """Return records whose jokers can be named in very many ways, each under a description."""
    twelve = (CASES / "slow/twelve-plays.txt").read_text()
    unnamed = (CASES / "slow/unnamed-jokers.txt").read_text()
    opened = "Players: North, East, South\nNorth H8 across 9H *9 *9\n"
    crosses = "; ".join(
        f"{column}8 down ({rank}H) {rank}S {joker or f'{rank}D'}"
        for column, rank, joker in zip(
            "CEGIKM", (2, 4, 6, 8, 10, "Q"), [*"***", "", "", ""], strict=True
        )
    )
    return {
        "twelve-plays.txt": twelve,
        "unnamed-jokers.txt": unnamed,
        "twelve plays, bare jokers": twelve.replace("*A", "*")
        .replace("*2", "*")
        .replace("*3", "*"),
        "twelve plays, five jokers": twelve.replace(" 4D", " *").replace(" 5D", " *"),
        "twelve plays, no naming fits": twelve.replace("*A", "AD")
        .replace("*2", "2D")
        .replace("*3", "3D")
        .replace("2C 9D", "2C 9D * * *"),
        "four bare jokers": unnamed.replace("* * *", "* * * *"),
        "bare jokers beside unnamed ones": opened + "East I9 across * * *\n",
        "jokers across one run": "Players: North, East, South\n"
        f"Setup: C8 across 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH\nNorth {crosses}; A1 down 2C 9D\n",
    }


def audit(path: Path) -> None:
    ran = subprocess.run([sys.executable, "-m", "ginnykub", "audit", path], capture_output=True)
    if ran.returncode > 1 and b"joker" not in ran.stderr:
        raise SystemExit(ran.stderr.decode())


def main(rounds: int, listing: bool, folder: Path) -> None:
    records = slow_records()
    paths = [folder / f"{number}.txt" for number in range(len(records))]
    for path, text in zip(paths, records.values(), strict=True):
        path.write_text(text)
    works = [partial(audit, path) for path in (CASES / "games/two-a.txt", *paths)]
    plain, *times = side_by_side(*works, rounds=rounds)
    for name, took in zip(records, times, strict=True):
        show(f"audit, {name}", took, plain, "s")
    moves = ("moves", str(CASES / "slow/four-jokers.txt"), "--turn", "2")
    if listing:
        count_took, count_peak = run_measured(*moves, "--top", "0")
        for options in (["--json"], ["--top", "2000000"]):
            took, peak = run_measured(*moves, *options)
            show(f"moves {' '.join(options)}, against only counting", took, count_took, "s")
            show("  its peak", peak, count_peak, "MB")
    if max(times) > MOST * plain:
        raise SystemExit(f"An audit took over {MOST} times as long as a plain one.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--listing", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.rounds, arguments.listing, Path(scratch))
