"""Time `reconstruct` against a plain `audit`, on generated games with and without a wrong score.

Run: python benchmarks/reconstruction.py [--games 200] [--players 2 3 4] [--slips 0 1]
To compare with release 1.1.0, install it with `pip install --no-deps --target DIR`, and add
`--release DIR`.
Every generated game is counted. Times are processor times, so several commands can run at once.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

from ginnykub.engine.bots import greedy_bot, random_bot
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.record import Heading, Record
from ginnykub.records.boards.grids import grid_text
from ginnykub.rules.position import by_name

NAMES = ("North", "East", "South", "West")
SLIPS = (-10, -5, -2, -1, 1, 2, 5, 10)
WARMING_SEED = 3  # a game that is hard enough for the release to load its kernel
RELEASE_SECONDS = 6


class Case(NamedTuple):
    """A score sheet and a final board to reconstruct, with the right answer."""

    players: int
    sheet: Path
    tiles: Path
    laid: list[set[str]]  # The squares on which each turn laid tiles.
    slip: int | None  # The number of the turn whose score was changed.


class Run(NamedTuple):
    """The JSON output of a command, with its processor time and peak memory."""

    answer: Any
    seconds: float
    megabytes: float


def generated(folder: Path, players: int, seed: int) -> tuple[Case, Case]:
    """Play a game, and return one case with its true scores and one with a wrong score.

    With an odd seed every turn is greedy. With an even seed, turns are greedy or random.
    """
    dealer, chooser = Dealer(Record(Heading(NAMES[:players])), new_seed(seed)), random.Random(seed)
    while not dealer.finished:
        bot = greedy_bot if seed % 2 else chooser.choice([greedy_bot, random_bot])
        dealer.take(bot(dealer.view(), chooser.getrandbits(40)))
    verdicts, tiles = dealer.judge.verdicts, folder / f"{players}-{seed}-tiles.txt"
    tiles.write_text(grid_text(dealer.position.tiles, dealer.position.board, False), "utf-8")

    def case(slip: int | None) -> Case:
        lines = []
        for verdict in verdicts:
            error = chooser.choice([n for n in SLIPS if verdict.score + n >= 0])
            score = verdict.score + (error if verdict.number == slip else 0)
            lines.append(f"{NAMES[verdict.turn.seat]} ? = {score}\n")
        sheet = folder / f"{players}-{seed}-{slip}.txt"
        sheet.write_text("".join(lines), "utf-8")
        return Case(
            players, sheet, tiles, [set(by_name(verdict.new)) for verdict in verdicts], slip
        )

    return case(None), case(chooser.choice([v.number for v in verdicts if v.score]))


def run(folder: Path, *words: object, release: Path | None = None, limit: int | None = None) -> Run:
    """Run our command or a release's. It has no answer if it is stopped at `limit` seconds."""
    command = [sys.executable, "-P", "-m", "ginnykub", *map(str, words), "--json"]
    places = os.environ | {"GINNYKUB_HOME": str(folder)}
    if release:
        places["PYTHONPATH"] = str(release)
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=places
    ) as process:
        assert process.stdout
        if limit:
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    answer = json.loads(output) if output or not limit else None
    return Run(answer, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def reconstructed(
    folder: Path, case: Case, release: Path | None = None, limit: int | None = None
) -> Run:
    words = "reconstruct", case.sheet, "--tiles", case.tiles
    return run(folder, *words, release=release, limit=limit)


def report(cases: list[Case], runs: list[Run], audit: float) -> str:
    """Summarise the runs in one line. `audit` is the seconds that a plain audit takes."""
    seconds, answers = [each.seconds for each in runs], [each.answer for each in runs]
    answered = list(zip(cases, answers, strict=True))
    complete = [(case, answer) for case, answer in answered if answer["complete"]]
    plays = sum(bool(laid) for case in cases for laid in case.laid)
    fixed = [
        set(turn["tiles"]) == laid
        for case, answer in complete
        for turn, laid in zip(answer["turns"], case.laid, strict=True)
        if turn["certain"] and laid
    ]
    parts = [
        f"median {median(seconds):.2f} s ({median(seconds) / audit:.1f} audits)",
        f"mean {mean(seconds):.2f} s",
        f"slowest {max(seconds):.1f} s ({max(seconds) / audit:.0f} audits)",
        f"{max(each.megabytes for each in runs):.0f} MB",
        f"{len(complete)} finished",
        f"{sum(answer['fits'] for answer in answers)} fit",
        f"{len(fixed) / plays:.0%} of plays certain ({fixed.count(False)} wrongly)",
    ]
    if cases[0].slip:
        named = [len(a["suspects"]) for case, a in complete if case.slip in a["suspects"]]
        likely = [(case.slip, a["likely"]) for case, a in answered if a.get("likely")]
        parts += [
            f"slip proven a suspect in {len(named)} (alone in {named.count(1)})",
            f"likely turns given in {len(likely)}, with the slip first in "
            f"{sum(slip == turns[0] for slip, turns in likely)} and among the first three in "
            f"{sum(slip in turns[:3] for slip, turns in likely)}",
        ]
    return "; ".join(parts)


def compare(folder: Path, release: Path, cases: list[Case], ours: list[Run], jobs: int) -> str:
    """Run the release in the folder `release` on the same cases, and compare it with ours.

    Past the median, only the fact that a run is slow matters. So where the median is all that is
    compared, which is for three and four players, the release is stopped at `RELEASE_SECONDS`.
    If that happens to half of its runs, the true ratio is lower than the one that is shown.
    """
    is_small = cases[0].players == 2
    limit = None if is_small else RELEASE_SECONDS
    with ThreadPoolExecutor(jobs) as pool:
        runs = list(pool.map(partial(reconstructed, folder, release=release, limit=limit), cases))
    own, theirs = (median(each.seconds for each in some) for some in (ours, runs))
    text = f"median {theirs:.2f} s, ratio {own / theirs:.2f}"
    if not is_small:
        stopped = sum(each.answer is None for each in runs)
        return f"{text}; {stopped} stopped at {RELEASE_SECONDS} s"
    found = sum(c.slip in r.answer["suspects"] for c, r in zip(cases, runs, strict=True))
    return f"{text}; mean {mean(each.seconds for each in runs):.2f} s; {found} slips found"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=5000, help="the first game's seed")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--slips", type=int, nargs="+", choices=[0, 1], default=[0, 1])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--release", type=Path, help="a folder with release 1.1.0 installed in it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(name)
        plain = Path(__file__).parent.parent / "replays" / "two-players.txt"
        for release in {None, options.release}:  # compile the kernels before any timing
            reconstructed(folder, generated(folder, 3, WARMING_SEED)[1], release)
        for players in options.players:
            pairs = [generated(folder, players, options.seed + n) for n in range(options.games)]
            audits = pool.map(partial(run, folder, "audit"), [plain] * 10)
            audit = median(each.seconds for each in audits)
            for slips in options.slips:
                cases = [pair[slips] for pair in pairs]
                runs = list(pool.map(partial(reconstructed, folder), cases))
                title = f"{players} players, {len(cases)} games, {slips} wrong, audit {audit:.2f} s"
                print(f"{title}: {report(cases, runs, audit)}", flush=True)
                if options.release and slips:
                    against = compare(folder, options.release, cases, runs, options.jobs)
                    print(f"  The release: {against}", flush=True)


if __name__ == "__main__":
    main()
