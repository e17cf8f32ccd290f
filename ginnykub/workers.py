"""Spreads work over threads, processes or a Dask cluster, and returns the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from ginnykub.errors import GinnykubError

T = TypeVar("T")
R = TypeVar("R")


class Workers(NamedTuple):
    """Where work is run: on `jobs` cores of this machine, or on a Dask cluster."""

    jobs: int | None = 1  # the number of tasks that run at once, or None for one on each core
    cluster: str | None = None  # the address of a Dask scheduler

    def map(self, work: Callable[[T], R], tasks: Iterable[T], threads: bool = False) -> Iterator[R]:
        """Yield `work(task)` for each task, in the order of the tasks.

        Tasks are read only a little ahead of the results, so few are in memory at once. Pass
        `threads` to use threads instead of processes, which suits work that is nearly all in the
        kernel. Raise `GinnykubError` if a worker process is killed or the cluster fails.
        """
        rest = iter(tasks)
        first, jobs = list(islice(rest, 2)), self.jobs or cores()
        if not self.cluster and (jobs == 1 or len(first) < 2):
            yield from map(work, chain(first, rest))
            return
        if self.cluster:
            pool = _dask(self.cluster)
        else:
            pool = _threads(jobs) if threads else _processes(jobs)
        with pool as (submit, window):
            waiting: deque[Callable[[], R]] = deque()
            for task in chain(first, rest):
                waiting.append(submit(work, task))
                if len(waiting) > window:
                    yield waiting.popleft()()
            while waiting:
                yield waiting.popleft()()


ALONE = Workers()  # runs everything in the calling thread
# A pool provides a function that submits a task, and the number of tasks that may be waiting.
# Submitting a task returns a function that waits for its result.
_Pool = Iterator[tuple[Callable[..., Callable[[], Any]], int]]


def cores() -> int:
    """Return the number of cores that this process may use."""
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else min(os.cpu_count() or 1, 60)  # the limit of a Windows pool


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Yield the items in lists of `size`, of which the last may be shorter."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@contextmanager
def _threads(jobs: int) -> _Pool:
    # Imported here, as it loads `logging`, which a command with one task does not need.
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs)
    try:
        yield (lambda work, task: pool.submit(work, task).result), jobs * 16
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> _Pool:
    """Provide a pool of processes from the standard library.

    The server uses Pebble, which does not suit many workers that run users' bots. Its workers
    unpickle their tasks under one lock, so they would import the kernel one after another, and one
    that is killed meanwhile stalls the rest for a minute. It also kills its workers at the end,
    which loses whatever a bot has written to a file but not flushed.
    """
    # Imported here, so that a command with one task does not load `multiprocessing`.
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    from ginnykub.worker_process import run_task, set_up_worker, starting_workers

    def submit(work: Callable[[T], R], task: T) -> Callable[[], R]:
        with starting_workers():  # the pool starts its processes as tasks come
            return pool.submit(run_task, work, task).result

    with starting_workers():
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), set_up_worker)
    try:
        yield submit, jobs * 3
    except BrokenExecutor:
        raise GinnykubError("A worker process was killed. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _dask(address: str) -> _Pool:
    # Imported here, as it too loads `concurrent.futures`.
    from ginnykub.cluster import connected_to

    with connected_to(address) as cluster:
        yield cluster.submit, 4 * max(cluster.threads, 4)
