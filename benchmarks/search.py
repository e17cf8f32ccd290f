"""Measure the speed of the search kernel.

Run: python benchmarks/search.py [--baseline COMMAND]
COMMAND is another program that plays greedy games, and prints JSON with `games_per_second`.
"""

import argparse
import json
import statistics
import subprocess

from measuring import CASES, match_between, seconds, show, side_by_side

from ginnykub.analysis.simulation import simulate
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.engine.kernel.warming import warm_up
from ginnykub.records.files import games_in, read_path
from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.listing import legal_turns
from ginnykub.workers import Workers

GAMES = 10_000


def listing() -> None:
    folder = CASES / "positions"
    runs = [
        json.loads(line)["run"] for line in (folder / "expected.jsonl").read_text().splitlines()
    ]
    cases = [
        (games_in(read_path(folder / run[1]))[0].heading.position(), read_rack(run[3]))
        for run in runs
    ]
    turns = sum(list_legal(*case).total for case in cases)
    kernel, referee = side_by_side(
        lambda: [list_legal(*case) for case in cases * 100],
        lambda: [legal_turns(*case) for case in cases],
    )
    show("Kernel against referee", 100 * turns / kernel, turns / referee, "turns/s")


def whole_games(baseline: str | None) -> None:
    match, rates = match_between("greedy", "greedy", seed=1), []
    for _ in range(5):
        one = GAMES / seconds(lambda: simulate(match, GAMES, None, Workers(1)))
        two = GAMES / seconds(lambda: simulate(match, GAMES, None, Workers(2)))
        other = 0
        if baseline:
            other = json.loads(subprocess.check_output([baseline]))["games_per_second"]
        rates.append((one, two, other))
    one, two, other = map(statistics.median, zip(*rates, strict=True))
    if baseline:
        show("Greedy games against the baseline", one, other, "games/s")
    show("Two cores against one", two, one, "games/s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="COMMAND")
    arguments = parser.parse_args()
    warm_up(lambda: print("Compiling."))
    listing()
    whole_games(arguments.baseline)
