"""The pool of worker processes in which the server reads uploads and runs searches."""

import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock
from typing import TypeVar

from pebble import ProcessPool

from ginnykub.worker_process import set_up_worker, starting_workers

T = TypeVar("T")


class ServerPool:
    """A Pebble pool whose processes start with the first task and can be stopped at any moment.

    Each process calls `set_up` when it starts. It is replaced after `tasks_per_process` tasks,
    unless that is 0.
    """

    def __init__(
        self, processes: int, tasks_per_process: int = 0, set_up: Callable[[], None] | None = None
    ) -> None:
        self._settings = processes, tasks_per_process, _set_up_process, [set_up]
        self._pool: ProcessPool | None = None
        self._lock = Lock()

    def submit(self, work: Callable[[], T], time_limit: float | None = None) -> Future[T]:
        """Run `work` in one of the processes, and return its future.

        Cancelling the future ends the process that is running the work. The future raises
        `TimeoutError` after `time_limit` seconds, and `ProcessExpired` or `BrokenProcessPool` if
        the process dies.
        """
        # Pebble's threads inherit the blocked Ctrl-C, and so do the processes that they start.
        with self._lock, starting_workers():
            # Pebble gives up a whole pool if one of its processes is killed while it is idle.
            if not (self._pool and self._pool.active):
                self._stop()
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPool(*self._settings, context=context)
            return self._pool.schedule(work, timeout=time_limit)

    def close(self) -> None:
        """End the processes now, without waiting for their tasks."""
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None


def _set_up_process(set_up: Callable[[], None] | None) -> None:
    set_up_worker()
    # Pebble's handler is Python code, which cannot run until a call to the kernel has returned.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if set_up:
        set_up()
