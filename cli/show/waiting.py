"""What is shown while the user waits."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .output import warn

if TYPE_CHECKING:
    from ginnykub.app import Progress

_FIRST_SHOWN, _LINE_EVERY = 1.0, 10.0  # seconds

_hiders: list[Callable[[], None]] = []  # one for each bar in use


def hide_progress() -> None:
    """Until the next report, so that a question can be asked."""
    for hide in _hiders:
        hide()


@contextmanager
def progress_shown() -> "Iterator[Progress]":
    """On standard error, once the work has lasted a second: a bar, or in a log a line at times."""
    from rich import progress
    from rich.console import Console

    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    bar = progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task, due = bar.add_task("", total=None), time.monotonic() + _FIRST_SHOWN

    def report(what: str, done: int, total: int | None) -> None:
        nonlocal due
        bar.update(task, description=what, completed=done, total=total)
        if time.monotonic() < due:
            return
        if sys.stderr.isatty():
            bar.start()
        else:
            due = time.monotonic() + _LINE_EVERY
            warn(f"{what}: {done:,}" + (f" of {total:,}" if total else ""))

    def hide() -> None:
        if bar.live.is_started:
            bar.stop()

    _hiders.append(hide)
    try:
        yield report
    finally:
        _hiders.pop()()
