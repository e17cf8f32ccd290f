import os
import shutil
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

from ginnykub import cluster
from ginnykub.errors import BadInputError, GinnykubError
from ginnykub.workers import Workers
from tests.helpers import ROOT


@pytest.fixture
def scheduler():
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        yield local


@pytest.fixture
def add_worker(scheduler):
    """Return a function that starts a local worker, with Ginnykub from `folder` if it is given."""
    started, address = [], scheduler.scheduler_address

    def add_worker(folder=None):
        words = [sys.executable, "-m", "dask", "worker", address, "--host", "127.0.0.1"]
        words += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        env = os.environ | ({"PYTHONPATH": str(folder)} if folder else {})
        started.append(subprocess.Popen(words, env=env, stderr=subprocess.DEVNULL))
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(sum(each.poll() is None for each in started), timeout=120)
        return started[-1]

    yield add_worker
    for worker in started:
        worker.kill()
        worker.wait()


def spread(scheduler, work=abs):
    return Workers(cluster=scheduler.scheduler_address).map(work, range(200))


def test_losing_the_last_worker_is_an_error(scheduler, add_worker, monkeypatch):
    monkeypatch.setattr(cluster, "NEW_WORKER_WAIT", 0.5)
    worker, results = add_worker(), spread(scheduler)
    assert next(results) == 0
    worker.kill()
    with pytest.raises(GinnykubError, match="has no worker"):
        list(results)


def test_a_new_worker_takes_over_from_the_last(scheduler, add_worker):
    worker, results = add_worker(), spread(scheduler)
    assert next(results) == 0
    worker.kill()
    worker.wait()
    add_worker()
    assert list(results) == list(range(1, 200))


def test_losing_the_scheduler_is_an_error(scheduler, add_worker):
    add_worker()
    results = spread(scheduler)
    assert next(results) == 0
    scheduler.close()
    with pytest.raises(GinnykubError, match="has stopped"):
        list(results)


@pytest.mark.parametrize("error", [BadInputError("its own", "a-code"), TimeoutError("its own")])
def test_the_error_of_a_task_comes_back_as_it_is(scheduler, add_worker, error):
    def fail(_):
        raise error

    add_worker()
    with pytest.raises(type(error), match="its own") as raised:
        list(spread(scheduler, fail))
    assert vars(raised.value) == vars(error)


def test_a_worker_of_another_release_is_refused_and_nothing_is_stored(
    scheduler, add_worker, tmp_path, run, log
):
    (tmp_path / "old" / "ginnykub").mkdir(parents=True)
    (tmp_path / "old" / "ginnykub" / "__init__.py").write_text('__version__ = "0.9"')
    add_worker(tmp_path / "old")
    ran = run("simulate", "--cluster", scheduler.scheduler_address, status=2)
    assert "worker at tcp://127.0.0.1" in ran.err
    assert ("has Ginnykub 0.9 " in ran.err, log.count()) == (True, 0)


def test_a_late_worker_with_other_code_under_the_same_version_is_refused(
    scheduler, add_worker, tmp_path
):
    copy = tmp_path / "copy" / "ginnykub"
    shutil.copytree(ROOT / "ginnykub", copy, ignore=shutil.ignore_patterns("__pycache__"))
    same, results = add_worker(copy.parent), spread(scheduler)
    assert next(results) == 0
    with (copy / "rules" / "flow.py").open("a") as source:
        source.write("RACK = 6\n")
    add_worker(copy.parent)
    same.kill()
    with pytest.raises(GinnykubError, match="Install the same release"):
        list(results)
