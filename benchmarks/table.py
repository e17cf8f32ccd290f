"""Measure keeping score on a phone: the number of taps, the delays and the size of the first load.

Run: python benchmarks/table.py [--stored 10000]
Each two-player game of the test cases is recorded by touch, while another phone watches and
reviews run beside the server on every core.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from measuring import CASES, show

from ginnykub.app import App
from ginnykub.game.game import GameState
from ginnykub.records.files import games_in, read_path

sys.path.append(str(Path(__file__).parent.parent))  # The phones are in the checkout's tests.
from tests.phones import Phone, Server, chromium

PROGRAM = [sys.executable, "-m", "ginnykub"]
# This script runs in the page. It records the delay from each tap on a card to the frame that shows
# the server's answer, and the times at which turns are confirmed and appear on the sheet.
STOPWATCH = """
window.times = { scored: [], confirmed: [], arrived: [] };
const now = () => performance.timeOrigin + performance.now();
let tapped = null, rows = 0;
addEventListener("click", (event) => {
  if (event.target.closest(".key")) tapped = performance.timeOrigin + event.timeStamp;
  const saves = event.target.closest("#confirm, [data-key=Swap], [data-key=Pass]");
  if (saves) times.confirmed.push(now());
}, true);
new MutationObserver(() => {
  if (tapped && document.querySelector("#panel .status p")) {
    const since = tapped;
    tapped = null;
    requestAnimationFrame(() => times.scored.push(now() - since));
  }
  for (; rows < document.querySelectorAll("#sheet a").length; rows++) times.arrived.push(now());
}).observe(document, { childList: true, subtree: true });
"""
LOADED = """() => ["navigation", "resource"].flatMap(kind => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@contextmanager
def reviews_running() -> Iterator[None]:
    """Review a stored game again and again during the block, with new seeds to avoid the cache."""
    enough = threading.Event()

    def review() -> None:
        for seed in count():
            if enough.is_set():
                return
            words = [*PROGRAM, "analyze", "Two players", "--seed", str(seed)]
            subprocess.run(words, capture_output=True, check=True)

    reviewer = threading.Thread(target=review)
    reviewer.start()
    try:
        yield
    finally:
        enough.set()
        reviewer.join()


def recorded(
    game: GameState, scorer: Phone, watcher: Phone
) -> tuple[str, list[float], list[float]]:
    """Enter a game on the scorer's phone while the watcher follows it.

    Return the path of its page, the seconds from each tap to its score, and the seconds that each
    turn took to reach the watcher.
    """
    heading, first = game.heading, game.record.turns[0].seat
    started = App().recording.start(
        heading.players[first:] + heading.players[:first],
        board=heading.board.layout,
        rules=str(heading.rules),
    )
    path = f"/games/{started.id}"
    for phone in (scorer, watcher):
        phone.go(path)
    for verdict in game.audit.verdicts:
        scorer.enter(verdict)
        for phone in (scorer, watcher):
            phone.wait_for_turn(verdict.number)
    if App().games.view(started.id).totals != dict(
        zip(heading.players, game.audit.judge.totals, strict=True)
    ):
        raise SystemExit(f"{game.title} was not stored as it was entered.")
    own, other = (phone.page.evaluate("times") for phone in (scorer, watcher))
    followed = [b - a for a, b in zip(own["confirmed"], other["arrived"], strict=True)]
    return path, [ms / 1000 for ms in own["scored"]], [ms / 1000 for ms in followed]


def round_trip(phone: Phone) -> float:
    """Return the seconds that the browser takes to fetch the server's smallest file."""
    start = time.perf_counter()
    phone.page.evaluate("fetch('/static/icon.svg', {cache: 'no-store'}).then(r => r.text())")
    return time.perf_counter() - start


def measure(server: Server) -> None:
    read = (games_in(read_path(path))[0] for path in sorted(CASES.glob("games/*.txt")))
    games = [game for game in read if len(game.heading.players) == 2]
    scored, followed, trips, paths = list[float](), list[float](), list[float](), list[str]()
    with chromium() as browser, reviews_running():
        scorer, watcher = Phone(browser, server.link), Phone(browser, server.watch_link)
        for phone in (scorer, watcher):
            phone.page.add_init_script(STOPWATCH)
        for game in games:
            path, to_score, to_follow = recorded(game, scorer, watcher)
            scored, followed, paths = scored + to_score, followed + to_follow, [*paths, path]
            trips += [round_trip(scorer) for _ in range(10)]
        sizes = []
        for path in paths:
            fresh = Phone(browser, server.link)
            fresh.page.context.new_cdp_session(fresh.page).send("Network.clearBrowserCache")
            fresh.go(path)
            sizes.append(fresh.page.evaluate(LOADED))
            fresh.page.context.close()
    turns = len(followed)
    print(f"Taps: {scorer.taps / turns:.2f} a turn, over {turns} turns of {len(games)} games")
    for what, times in (("Tap to score", scored), ("Confirm to another phone", followed)):
        title = f"{what}, 95th percentile of {len(times)} (median {statistics.median(times):.3f} s)"
        show(f"{title}, against fetching an icon", _95th(times), _95th(trips), "s")
    print(f"First load of the recording screen: at most {max(sizes) / 1000:.0f} kB")


def _95th(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stored", type=int, default=10_000, help="games in the archive")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"GINNYKUB_HOME": home, "GINNYKUB_DB": f"{home}/games.duckdb"}
        example = Path(__file__).parent.parent / "replays" / "two-players.txt"
        for words in (["simulate", "--games", str(options.stored)], ["import", str(example)]):
            subprocess.run([*PROGRAM, *words], capture_output=True, check=True)
        started = Server()
        try:
            measure(started)
        finally:
            started.kill()
