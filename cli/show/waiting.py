"""Shows the progress of slow work."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console

from .output import warn

if TYPE_CHECKING:
    from ginnykub.app import Progress

_FIRST_SHOWN = 1.0  # The seconds before any progress is shown.
_LINE_EVERY = 10.0  # The seconds between lines of progress, when there is no terminal for a bar.

_hiders: list[Callable[[], None]] = []  # For each bar in use, a function that hides it.


def hide_progress() -> None:
    """Hide any progress bar until its next update, so that a question can be asked."""
    for hide in _hiders:
        hide()


@contextmanager
def progress_shown() -> "Iterator[Progress]":
    """Yield a callback that shows progress on standard error once the work has lasted a second.

    A terminal gets a bar, and anything else gets a line every ten seconds.
    """
    from rich import progress  # A command that shows no progress, such as `replay`, skips this.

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
