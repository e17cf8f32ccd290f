"""Work spread over threads, processes or a Dask cluster. Results always come back in order."""

import os
import signal
import threading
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
        with _dask(self.cluster) if self.cluster else _local(jobs, threads) as (submit, window):
            waiting: deque[Any] = deque()
            for task in chain(first, rest):
                waiting.append(submit(work, task))
                if len(waiting) > window:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()


ALONE = Workers()
_Pool = Iterator[tuple[Callable[..., Any], int]]  # how to submit a task, and how many may wait


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else min(os.cpu_count() or 1, 60)  # Windows allows no more


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


@contextmanager
def _local(jobs: int, threads: bool) -> _Pool:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor

    spawn = multiprocessing.get_context("spawn")
    pool = ThreadPoolExecutor(jobs) if threads else ProcessPoolExecutor(jobs, spawn, _follow_parent)
    try:
        yield pool.submit, jobs * (16 if threads else 3)
    except BrokenExecutor:
        raise GinnykubError("A worker process was killed. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _dask(address: str) -> _Pool:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise GinnykubError(
            "A cluster needs Dask. Install Ginnykub with its extra: pip install '.[cluster]'"
        ) from None
    from concurrent.futures import CancelledError

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise GinnykubError(
            f"No Dask scheduler answers at {address}. Start one with 'dask scheduler'."
        ) from None
    try:
        client.wait_for_workers(1, timeout=60)
        threads = sum(client.nthreads().values())
        yield (lambda work, task: client.submit(work, task, pure=False)), 4 * max(threads, 4)
    except (CancelledError, KilledWorker, TimeoutError):
        raise GinnykubError(
            f"The cluster at {address} has no worker, or has stopped. Start one with "
            "'dask worker', and try again: whatever was stored is kept."
        ) from None
    finally:
        client.close()
