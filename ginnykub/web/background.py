"""Long work in processes of its own, so that a front end goes on answering meanwhile."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from secrets import token_hex
from threading import Lock
from typing import NamedTuple

from ginnykub.errors import BusyError, GinnykubError, NotFoundError
from ginnykub.worker_process import begin, interrupts_held

_KEPT = 20  # tasks that have ended


@dataclass
class Task:
    id: str
    key: object = None  # what it is for
    doing: str = "Waiting for another search"
    share: float | None = None  # of the most that it may take
    so_far: list[object] = field(default_factory=list)  # parts of the result
    is_done: bool = False
    result: object = None
    error: GinnykubError | None = None


class _Step(NamedTuple):
    doing: str
    share: float | None


class _Part(NamedTuple):
    part: object


class _End(NamedTuple):
    result: object = None
    error: GinnykubError | None = None


class Reporter:
    """How work tells its task of its progress, and of parts of its result."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    def progress(self, doing: str, done: int, total: int | None) -> None:
        self._pipe.send(_Step(doing, done / total if total else None))

    def found(self, part: object) -> None:
        self._pipe.send(_Part(part))


Work = Callable[[Reporter], object]  # it and its result must be picklable


class Background:
    """One task runs at a time, and at most `most_waiting` wait for it.

    A process for each task gives its memory back. One that is kept starts short tasks at once.
    """

    def __init__(self, most_waiting: int, keeps_process: bool = False) -> None:
        self._most_waiting, self._keeps_process = most_waiting, keeps_process
        self._lock, self._runner = Lock(), ThreadPoolExecutor(1)
        self._tasks: dict[str, Task] = {}
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._is_closed = False

    def start(self, work: Work, key: object = None) -> Task:
        """If a task with that key is under way or has succeeded, it serves."""
        with self._lock:
            if (known := self._with_key(key)) and not known.error:
                return known
            ended = [each.id for each in self._tasks.values() if each.is_done]
            if len(self._tasks) - len(ended) > self._most_waiting:
                raise BusyError(
                    "Several searches are waiting already. Try again in a minute.", "queue-full"
                )
            for task_id in ended[:-_KEPT]:
                del self._tasks[task_id]
            task = Task(token_hex(8), key)
            self._tasks[task.id] = task
        self._runner.submit(self._run, task, work)
        return task

    def task(self, task_id: str) -> Task:
        if not (task := self._tasks.get(task_id)):
            raise NotFoundError("That search is no longer known. Start it again.")
        return task

    def latest(self, key: object) -> Task | None:
        with self._lock:
            return self._with_key(key)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._worker:
                self._worker[0].kill()
        self._runner.shutdown(cancel_futures=True)

    def _with_key(self, key: object) -> Task | None:
        alike = (task for task in reversed(self._tasks.values()) if task.key == key)
        return None if key is None else next(alike, None)

    def _run(self, task: Task, work: Work) -> None:
        is_sound = False
        try:
            task.doing = "Starting"
            pipe = self._pipe()
            pipe.send(work)
            while not isinstance(message := pipe.recv(), _End):
                if isinstance(message, _Part):
                    task.so_far.append(message.part)
                else:
                    task.doing, task.share = message
            task.result, task.error = message
            is_sound = True
        except (EOFError, OSError):
            task.error = GinnykubError("The search was stopped, perhaps for lack of memory.")
        finally:
            task.is_done = True
        if not (is_sound and self._keeps_process):
            self._end_worker()

    def _pipe(self) -> Connection:
        if self._worker and not self._worker[0].is_alive():
            self._end_worker()
        with self._lock:
            if self._is_closed:
                raise EOFError
            if not self._worker:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                with theirs, starting_workers():
                    process = context.Process(target=_work_through, args=[theirs], daemon=True)
                    process.start()
                self._worker = process, ours
            return self._worker[1]

    def _end_worker(self) -> None:
        if self._worker:
            process, pipe = self._worker
            pipe.close()  # at which it ends
            process.join()
            self._worker = None


@contextmanager
def starting_workers() -> Iterator[None]:
    """Keep Ctrl-C from the processes that are started in this block, until they are ready."""
    if os.name == "posix":  # the first process would start this helper, which lets Ctrl-C in again
        resource_tracker.ensure_running()
    with interrupts_held():
        yield


def _work_through(pipe: Connection) -> None:
    begin()
    with suppress(AttributeError, OSError):
        os.nice(10)  # whoever is keeping score goes first
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while True:
            work = pipe.recv()
            try:
                pipe.send(_End(work(Reporter(pipe))))
            except GinnykubError as error:
                pipe.send(_End(error=error))
