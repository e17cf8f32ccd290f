import subprocess
import sys
from hashlib import sha256

import pytest
from distributed import Client, LocalCluster

from ginnykub.analysis.simulation import Match, play_game, simulate
from ginnykub.analysis.simulation_summary import bot_results
from ginnykub.archive.log.store import Log
from ginnykub.engine.bots import BOTS
from ginnykub.game.record import Heading
from ginnykub.workers import Workers
from tests.helpers import CASES

MATCH = ["greedy", "random"], 3


def match_of(bots, seed):
    return Match(Heading(tuple(bots)), tuple(BOTS[bot] for bot in bots), seed)


def test_a_pair_of_games_has_one_deal_with_the_seats_swapped():
    one, other = (play_game(match_of(*MATCH), number) for number in (4, 5))
    assert (one.players, one.events[1:3]) == (other.players[::-1], other.events[1:3])


def test_results_and_stored_games_do_not_depend_on_the_split(tmp_path):
    logs = [Log(tmp_path / name) for name in "ab"]
    one, two = (simulate(match_of(*MATCH), 210, log, Workers(n)) for n, log in enumerate(logs, 1))
    assert (one.rows(), two.stored, logs[0].games()) == (two.rows(), 210, logs[1].games())
    assert (one.stored, simulate(match_of(*MATCH), 20, logs[0]).stored) == (210, 0)
    greedy, random = bot_results(one)
    assert greedy.wins + random.wins == 210
    assert 0.5 < greedy.win_rate_interval[0] < greedy.win_rate < greedy.win_rate_interval[1]
    assert 0 < greedy.margin_interval[0] < greedy.mean_margin == -random.mean_margin


@pytest.mark.parametrize(
    ("bots", "rules", "board", "digest"),
    [
        ("greedy,random", "none", "standard", "2d42023e24f3fe12"),
        ("random,greedy,greedy", "going-out,free-swap", "standard", "2827865941c79b75"),
        ("greedy,random,random,greedy", "plain-starts", "standard", "973229eb3b6d94a3"),
        ("greedy,random", "none", "...../...../..C../...../.....", "ee6907b713742f47"),
    ],
)
def test_a_seed_gives_the_receipts_that_the_first_release_gave(
    bots, rules, board, digest, run, log
):
    run("simulate", "--games", 24, "--seed", 1, "--bots", bots, "--rules", rules, "--board", board)
    receipts = " ".join(game.receipt for game in log.games())
    assert sha256(receipts.encode()).hexdigest()[:16] == digest


def test_expert_beats_greedy():
    result = simulate(match_of(["expert", "greedy"], 5), 4, None, Workers(2))
    assert bot_results(result)[0].mean_margin > 0


@pytest.fixture
def cluster():
    """A scheduler on the loopback address, and two `dask worker` processes."""
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as scheduler:
        address = scheduler.scheduler_address
        words = [sys.executable, "-m", "dask", "worker", address, "--host", "127.0.0.1"]
        words += [
            "--nthreads",
            "1",
            "--no-nanny",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        workers = [subprocess.Popen(words, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=120)
            yield scheduler, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_games_though_a_worker_is_killed(cluster, tmp_path, run):
    scheduler, workers = cluster
    address, logs = scheduler.scheduler_address, [Log(tmp_path / name) for name in "ab"]

    def kill_midway(what, done, total):
        if done == 100:
            assert all(worker.processing for worker in scheduler.scheduler.workers.values())
            workers[0].kill()

    spread = simulate(match_of(*MATCH), 700, logs[0], Workers(cluster=address), kill_midway)
    assert workers[0].wait(10) != 0
    alone = simulate(match_of(*MATCH), 700, logs[1])
    assert (spread.rows(), spread.stored, logs[0].games()) == (alone.rows(), 700, logs[1].games())
    reviews = []
    for db, where in (("c", ["--cluster", address]), ("d", ["--jobs", "1"])):
        run(
            "import", CASES / "analysis/opening.txt", CASES / "games/worked-example.txt", "--db", db
        )
        reviews.append(
            run("analyze", "--all", "--effort", "quick", "--json", "--db", db, *where).json
        )
    assert reviews[0] == reviews[1]
    assert len(reviews[0]["games"]) == 2
