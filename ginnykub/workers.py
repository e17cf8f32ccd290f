"""Work spread over threads, processes or a Dask cluster. Results always come back in order."""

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
    jobs: int | None = 1  # None: one for each core
    cluster: str | None = None  # the address of a Dask scheduler

    def map(self, work: Callable[[T], R], tasks: Iterable[T], threads: bool = False) -> Iterator[R]:
        """`threads` suits work that is nearly all in the kernel. Few tasks wait at any time."""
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


ALONE = Workers()
# How to submit a task, which gives a function that waits for its result; and how many may wait.
_Pool = Iterator[tuple[Callable[..., Callable[[], Any]], int]]


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else min(os.cpu_count() or 1, 60)  # Windows allows no more


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@contextmanager
def _threads(jobs: int) -> _Pool:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(jobs)
    try:
        yield (lambda work, task: pool.submit(work, task).result), jobs * 16
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(jobs: int) -> _Pool:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    from ginnykub.worker_process import begin, interrupts_held, run_task

    def submit(work: Callable[[T], R], task: T) -> Callable[[], R]:
        with interrupts_held():  # this may start a process
            return pool.submit(run_task, work, task).result

    with interrupts_held():
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), begin)
    try:
        yield submit, jobs * 3
    except BrokenExecutor:
        raise GinnykubError("A worker process was killed. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _dask(address: str) -> _Pool:
    from ginnykub.cluster import connected_to

    with connected_to(address) as cluster:
        yield cluster.submit, 4 * max(cluster.threads, 4)
