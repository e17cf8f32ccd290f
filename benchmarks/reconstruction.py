"""Time `reconstruct` against a plain `audit`, on generated games with and without a wrong score.

Run: python benchmarks/reconstruction.py [--games 200] [--players 2 3 4] [--slips 0 1]
Every generated game is counted. Times are processor times, so several commands can run at once.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from ginnykub.engine.bots import greedy_bot, random_bot
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.record import Heading, Record
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.puzzle import shapes_of
from ginnykub.reconstruction.section_lister import SectionLister
from ginnykub.records.boards.grids import grid_text
from ginnykub.rules.notation import plays_from
from ginnykub.rules.position import by_name
from ginnykub.rules.turns import set_up

NAMES = ("North", "East", "South", "West")
SLIPS = (-10, -5, -2, -1, 1, 2, 5, 10)


class Case(NamedTuple):
    """A score sheet and a final board to reconstruct, with the right answer."""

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
        return Case(sheet, tiles, [set(by_name(verdict.new)) for verdict in verdicts], slip)

    return case(None), case(chooser.choice([v.number for v in verdicts if v.score]))


def run(folder: Path, *words: object) -> Run:
    command = [sys.executable, "-m", "ginnykub", *map(str, words), "--json"]
    places = os.environ | {"GINNYKUB_HOME": str(folder)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=places
    ) as process:
        assert process.stdout
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return Run(json.loads(output), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def reconstructed(folder: Path, case: Case) -> Run:
    return run(folder, "reconstruct", case.sheet, "--tiles", case.tiles)


def report(cases: list[Case], runs: list[Run], audit: float) -> str:
    """Summarise the runs in one line. `audit` is the seconds that a plain audit takes."""
    seconds = [each.seconds for each in runs]
    complete = [
        (case, r.answer) for case, r in zip(cases, runs, strict=True) if r.answer["complete"]
    ]
    plays = sum(bool(laid) for case in cases for laid in case.laid)
    fixed = [
        set(turn["tiles"]) == laid
        for case, answer in complete
        for turn, laid in zip(answer["turns"], case.laid, strict=True)
        if turn["certain"] and laid
    ]
    parts = [
        f"median {median(seconds):.2f} s ({median(seconds) / audit:.1f} audits)",
        f"slowest {max(seconds):.1f} s",
        f"{max(each.megabytes for each in runs):.0f} MB",
        f"{len(runs) - len(complete)} stopped short",
        f"{sum(each.answer['fits'] for each in runs)} fit",
        f"{len(fixed) / plays:.0%} of plays certain ({fixed.count(False)} wrongly)",
    ]
    if cases[0].slip:
        named = [len(a["suspects"]) for case, a in complete if case.slip in a["suspects"]]
        parts.append(
            f"slip named alone in {named.count(1)}, "
            f"among up to three in {sum(n <= 3 for n in named)}, at all in {len(named)}"
        )
    return "; ".join(parts)


def compile_the_kernel() -> None:
    """Compile the reconstruction kernel, which a user waits for only once, before any timing."""
    final = set_up(Heading(NAMES).position(), plays_from("H8 across 5H 6H 7H"))
    SectionLister(shapes_of(final, 0)[0], final, Budget(10**6))(0, True, None, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--slips", type=int, nargs="+", choices=[0, 1], default=[0, 1])
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    compile_the_kernel()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(options.jobs) as pool:
        folder = Path(name)
        plain = Path(__file__).parent.parent / "replays" / "two-players.txt"
        for players in options.players:
            pairs = [generated(folder, players, 1000 + seed) for seed in range(options.games)]
            audit = median(
                each.seconds for each in pool.map(partial(run, folder, "audit"), [plain] * 10)
            )
            for slips in options.slips:
                cases = [pair[slips] for pair in pairs]
                runs = list(pool.map(partial(reconstructed, folder), cases))
                title = f"{players} players, {len(cases)} games, {slips} wrong, audit {audit:.2f} s"
                print(f"{title}: {report(cases, runs, audit)}", flush=True)


if __name__ == "__main__":
    main()
