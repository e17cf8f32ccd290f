"""What a worker process needs that no pool library provides.

A terminal sends Ctrl-C to every process of a command, and a worker must not print a traceback for
it, even while it is still starting. A worker must also end when its parent is killed.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_is_in_task = _was_interrupted = False


@contextmanager
def starting_workers() -> Iterator[None]:
    """Postpone Ctrl-C until the end of a block that may start worker processes.

    The processes and threads that the block starts inherit a blocked SIGINT. A worker unblocks it
    in `set_up_worker`, once it is able to handle it.
    """
    if sys.platform != "win32":
        # Otherwise this helper process would be started within the block, which unblocks SIGINT.
        resource_tracker.ensure_running()
    postponed: list[int] = []
    in_main_thread = threading.current_thread() is threading.main_thread()
    handler = signal.getsignal(signal.SIGINT) if in_main_thread else None
    if callable(handler):
        signal.signal(signal.SIGINT, lambda number, _: postponed.append(number))
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if callable(handler):
            signal.signal(signal.SIGINT, handler)
            if postponed:
                handler(signal.SIGINT, None)


def set_up_worker() -> None:
    """Prepare a new worker process to handle Ctrl-C quietly, and to end when its parent does."""
    gc.set_threshold(50_000)  # games are many small objects with no cycles
    # SIGINT stays ignored in a shell's background job, and in a worker of Pebble's.
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _on_interrupt)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def run_task(work: Callable[[T], R], task: T) -> R:
    """Return `work(task)`, or raise `KeyboardInterrupt` if this worker has received Ctrl-C.

    A worker raises it only here, because the pool passes a task's error to the parent, whereas it
    would print one that was raised between tasks.
    """
    global _is_in_task
    try:
        _is_in_task = True
        if _was_interrupted:
            raise KeyboardInterrupt
        return work(task)
    finally:
        _is_in_task = False


def _on_interrupt(*_: object) -> None:
    global _was_interrupted, _is_in_task
    _was_interrupted = True
    # The interrupt may be raised inside a callback such as `__del__`, where Python would print it.
    sys.unraisablehook = lambda _: None
    if _is_in_task:
        _is_in_task = False
        raise KeyboardInterrupt


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
