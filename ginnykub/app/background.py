"""Long work in processes of its own, so that a front end goes on answering meanwhile."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from secrets import token_hex
from threading import Lock

from ginnykub.errors import BusyError, GinnykubError, NotFoundError
from ginnykub.progress import Progress
from ginnykub.worker_process import begin, interrupts_held

Work = Callable[[Progress], object]  # it and its result must be picklable
_KEPT = 20  # tasks that have ended


@dataclass
class Task:
    id: str
    doing: str = "Waiting for another search"
    share: float | None = None  # of the most that it may take
    is_done: bool = False
    result: object = None
    error: GinnykubError | None = None


class Background:
    """One task runs at a time, and at most `most_waiting` wait for it."""

    def __init__(self, most_waiting: int = 0) -> None:
        self._most_waiting, self._lock = most_waiting, Lock()
        self._tasks: dict[str, Task] = {}
        self._runner = ThreadPoolExecutor(1)
        self._process: BaseProcess | None = None
        self._is_closed = False

    def start(self, work: Work) -> Task:
        with self._lock:
            ended = [key for key, task in self._tasks.items() if task.is_done]
            if len(self._tasks) - len(ended) > self._most_waiting:
                raise BusyError(
                    "Several searches are waiting already. Try again in a minute.", "queue-full"
                )
            for key in ended[:-_KEPT]:
                del self._tasks[key]
            task = Task(token_hex(8))
            self._tasks[task.id] = task
        self._runner.submit(self._run, task, work)
        return task

    def task(self, task_id: str) -> Task:
        if not (task := self._tasks.get(task_id)):
            raise NotFoundError("That search is no longer known. Start it again.")
        return task

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._process:
                self._process.kill()
        self._runner.shutdown(cancel_futures=True)

    def _run(self, task: Task, work: Work) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            ours, theirs = context.Pipe(duplex=False)
            with self._lock, theirs, interrupts_held():
                if self._is_closed:
                    return
                process = context.Process(target=_in_process, args=(work, theirs), daemon=True)
                process.start()
                self._process, task.doing = process, "Starting"
            with ours:
                while isinstance(message := ours.recv(), tuple):
                    task.doing, task.share = message
            task.result, task.error = message
        except (EOFError, OSError):
            task.error = GinnykubError("The search was stopped, perhaps for lack of memory.")
        finally:
            task.is_done = True
        if self._process:
            self._process.join()


def _in_process(work: Work, pipe: Connection) -> None:
    """It sends a tuple for each step of progress, and last a list of the result and the error."""
    begin()
    with suppress(AttributeError, OSError):
        os.nice(10)  # whoever is keeping score goes first

    def progress(doing: str, done: int, total: int | None) -> None:
        pipe.send((doing, done / total if total else None))

    try:
        pipe.send([work(progress), None])
    except GinnykubError as error:
        pipe.send([None, error])
