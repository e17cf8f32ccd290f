"""The server's worker processes: their reports, their errors, and how they end."""

import multiprocessing
import os
import time
from functools import partial
from operator import methodcaller

import pytest

from ginnykub.errors import BusyError
from ginnykub.web.background import Background
from ginnykub.web.process_pool import ServerPool

# A worker cannot import this file, so work is given to it as a Python expression.
SLEEP = "[reporter.found(os.getpid()), __import__('time').sleep(1000)]"


class Expression(str):
    def __reduce__(self):
        return eval, (f"lambda reporter, os=__import__('os'): {self}",)


@pytest.fixture
def background():
    started = []

    def background(**options):
        started.append(Background(most_waiting=1, **options))
        return started[-1]

    yield background
    for each in started:
        each.close()


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def finished(task):
    wait_for(lambda: task.is_done)
    return task


def process_of(pid):
    return next((each for each in multiprocessing.active_children() if each.pid == pid), None)


def kill(pid):
    process_of(pid).kill()
    wait_for(lambda: not process_of(pid))


def test_a_task_has_all_its_reports_when_it_is_done_and_its_process_then_ends(background):
    work = "[*map(reporter.found, range(500)), reporter.progress('Adding', 1, 4), os.getpid()][-1]"
    task = finished(background().start(Expression(work)))
    assert (task.so_far, task.doing, task.share) == (list(range(500)), "Adding", 0.25)
    assert task.error is None
    wait_for(lambda: not process_of(task.result))


def test_a_process_that_is_reused_survives_a_refusal_and_is_replaced_if_killed(background):
    queue, own_pid = background(keeps_process=True), Expression("os.getpid()")
    pid = finished(queue.start(own_pid)).result
    refused = finished(queue.start(Expression("__import__('ginnykub').parse_record('nonsense')")))
    assert refused.error.kind == "bad-input"
    assert finished(queue.start(own_pid)).result == pid

    kill(pid)
    busy = queue.start(Expression(SLEEP))
    wait_for(lambda: busy.so_far)
    waiting = queue.start(own_pid)
    kill(busy.so_far[0])
    assert "lack of memory" in str(finished(busy).error)
    assert finished(waiting).result not in (None, pid, busy.so_far[0])


def test_an_unexpected_error_fails_its_task_and_is_logged(background, caplog):
    task = finished(background().start(methodcaller("no_such_method")))
    assert "a fault in the program" in str(task.error)
    assert "AttributeError" in caplog.text


def test_closing_stops_the_running_task_and_drops_the_waiting_one(background):
    queue = background()
    busy, waiting = queue.start(Expression(SLEEP), "busy"), queue.start(Expression(SLEEP))
    assert queue.start(Expression(SLEEP), "busy") is busy
    with pytest.raises(BusyError):
        queue.start(Expression(SLEEP))
    wait_for(lambda: busy.so_far)
    if hasattr(os, "nice"):
        assert os.getpriority(os.PRIO_PROCESS, busy.so_far[0]) == min(19, os.nice(0) + 10)
    queue.close()
    assert (process_of(busy.so_far[0]), waiting.so_far) == (None, [])


def test_a_pool_works_again_after_an_idle_process_was_killed():
    pool = ServerPool(processes=1)
    try:
        kill(pool.submit(os.getpid).result())
        pool.submit(os.getpid).exception()  # this one may come before Pebble has noticed
        assert pool.submit(partial(abs, -1)).result() == 1
    finally:
        pool.close()
