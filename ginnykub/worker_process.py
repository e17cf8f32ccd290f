"""The life of a worker process: Ctrl-C stops its tasks in silence, and it ends with its parent."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")
_working = _interrupted = False


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until the block ends. In a process started here, it waits until `begin`."""
    held: list[int] = []
    in_main_thread = threading.current_thread() is threading.main_thread()
    usual = signal.getsignal(signal.SIGINT) if in_main_thread else None
    if callable(usual):
        signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    if sys.platform != "win32":
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        if callable(usual):
            signal.signal(signal.SIGINT, usual)
            if held:
                usual(signal.SIGINT, None)


def begin() -> None:
    """The first thing that a worker does."""
    gc.set_threshold(50_000)  # games are many small objects with no cycles
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is in a background job
        signal.signal(signal.SIGINT, _on_interrupt)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def run_task(work: Callable[[T], R], task: T) -> R:
    """Only in here is Ctrl-C raised, where the pool hands it to the parent and prints nothing."""
    global _working
    try:
        _working = True
        if _interrupted:
            raise KeyboardInterrupt
        return work(task)
    finally:
        _working = False


def _on_interrupt(*_: object) -> None:
    global _interrupted, _working
    _interrupted = True
    sys.unraisablehook = lambda _: None  # it may fall in a callback, which Python would report
    if _working:
        _working = False
        raise KeyboardInterrupt


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
