"""Runs long searches in another process, so that the server goes on answering meanwhile.

Pebble starts and stops the process, and returns the result or the error. It has no way to report
on a task that is still running, so progress and partial results come through a pipe of our own.
"""

import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection, wait
from secrets import token_hex
from threading import Lock
from typing import NamedTuple

from ginnykub.errors import BusyError, GinnykubError, NotFoundError
from ginnykub.web.process_pool import ServerPool

_FINISHED_TASKS_REMEMBERED = 20
_CHECK_EVERY = 0.02  # seconds between checks of whether a task has finished


@dataclass
class Task:
    """The state of one piece of background work, which is updated as the work goes on."""

    id: str
    key: object = None  # identifies the work, so that the same work is not started twice
    doing: str = "Waiting for another search"
    share: float | None = None  # the progress from 0 to 1, out of the most that the work may take
    so_far: list[object] = field(default_factory=list)  # the partial results, in order
    is_done: bool = False
    result: object = None
    error: GinnykubError | None = None


class _ProgressReport(NamedTuple):
    doing: str
    share: float | None


class _PartialResult(NamedTuple):
    part: object


class Reporter:
    """Sends progress and partial results from the worker process to the server's `Task`."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def progress(self, doing: str, done: int, total: int | None) -> None:
        """Set the task's `doing`, and its `share` to `done` out of `total` if there is a total."""
        self._pipe.send(_ProgressReport(doing, done / total if total else None))

    def found(self, part: object) -> None:
        """Append a partial result to the task's `so_far`."""
        self._pipe.send(_PartialResult(part))


Work = Callable[[Reporter], object]  # both the function and its result must be picklable
_reporter: Reporter  # set only in a worker process


class _WorkerProcess(NamedTuple):
    pool: ServerPool
    reports: Connection  # the server's end of the pipe, which closes when the process dies


class Background:
    """A queue of tasks that run one at a time in another process, at a low priority.

    At most `most_waiting` tasks may wait behind the one that is running. By default each task gets
    a new process, so that its memory is given back when it ends. With `keeps_process` they all
    share one, so that short tasks start at once.
    """

    def __init__(self, most_waiting: int, keeps_process: bool = False) -> None:
        self._most_waiting, self._keeps_process = most_waiting, keeps_process
        self._lock, self._runner = Lock(), ThreadPoolExecutor(1)
        self._tasks: dict[str, Task] = {}
        self._worker: _WorkerProcess | None = None
        self._is_closed = False

    def start(self, work: Work, key: object = None) -> Task:
        """Start a task, or return the existing one with this key unless it has failed.

        Raise `BusyError` if too many tasks are waiting already.
        """
        with self._lock:
            if (known := self._with_key(key)) and not known.error:
                return known
            ended = [each.id for each in self._tasks.values() if each.is_done]
            if len(self._tasks) - len(ended) > self._most_waiting:
                raise BusyError(
                    "Several searches are waiting already. Try again in a minute.", "queue-full"
                )
            for task_id in ended[:-_FINISHED_TASKS_REMEMBERED]:
                del self._tasks[task_id]
            task = Task(token_hex(8), key)
            self._tasks[task.id] = task
        self._runner.submit(self._run, task, work)
        return task

    def task(self, task_id: str) -> Task:
        """Return the task with this id, or raise `NotFoundError` if it has been forgotten."""
        if not (task := self._tasks.get(task_id)):
            raise NotFoundError("That search is no longer known. Start it again.")
        return task

    def latest(self, key: object) -> Task | None:
        """Return the most recent task that was started with this key, if there is one."""
        with self._lock:
            return self._with_key(key)

    def close(self) -> None:
        """Stop the running task at once, and drop those that are waiting."""
        with self._lock:
            self._is_closed = True
            if self._worker:
                self._worker.pool.close()
        self._runner.shutdown(cancel_futures=True)
        self._end_worker()

    def _with_key(self, key: object) -> Task | None:
        alike = (task for task in reversed(self._tasks.values()) if task.key == key)
        return None if key is None else next(alike, None)

    def _run(self, task: Task, work: Work) -> None:
        """Run the work in the worker process, and fill in the task until the work has ended."""
        task.doing, can_reuse_process = "Starting", False
        try:
            future, reports = self._submit(work)
            while not future.done() or reports.poll():
                if reports.poll(_CHECK_EVERY):
                    _apply_report(reports.recv(), task)
            task.result = future.result()
            can_reuse_process = True
        except GinnykubError as error:
            task.error, can_reuse_process = error, True
        except (EOFError, OSError, BrokenExecutor, MemoryError):
            task.error = GinnykubError("The search was stopped, perhaps for lack of memory.")
        except Exception:
            logging.getLogger(__name__).exception("A search failed.")
            task.error = GinnykubError("The search failed because of a fault in the program.")
        task.is_done = True
        if not (can_reuse_process and self._keeps_process):
            self._end_worker()

    def _submit(self, work: Work) -> tuple[Future[object], Connection]:
        """Hand the work to the worker process, starting a new one if none is alive."""
        # Between tasks, the only thing that can be read from the pipe is that it has closed.
        if self._worker and wait([self._worker.reports], timeout=0):
            self._end_worker()
        call = partial(_run_with_reporter, work)
        with self._lock:
            if self._is_closed:
                raise EOFError
            if self._worker:
                return self._worker.pool.submit(call), self._worker.reports
            reports, their_end = multiprocessing.Pipe()
            with their_end:  # closed here, so that only the worker holds it open
                pool = ServerPool(processes=1, set_up=partial(_set_up_search_process, their_end))
                self._worker = _WorkerProcess(pool, reports)
                return pool.submit(call), reports

    def _end_worker(self) -> None:
        if worker := self._worker:
            worker.pool.close()
            worker.reports.close()
            with self._lock:
                self._worker = None


def _apply_report(report: _ProgressReport | _PartialResult, task: Task) -> None:
    if isinstance(report, _PartialResult):
        task.so_far.append(report.part)
    else:
        task.doing, task.share = report


def _set_up_search_process(pipe: Connection) -> None:
    global _reporter
    _reporter = Reporter(pipe)
    with suppress(AttributeError, OSError):  # Windows has no `nice`
        os.nice(10)  # requests from whoever is keeping score come first


def _run_with_reporter(work: Work) -> object:
    return work(_reporter)
