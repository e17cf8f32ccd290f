"""The entry point of the `ginnykub` command, which sets up the process and ends it."""

import atexit
import gc
import os
import sys

from .interrupts import ending_on_interrupt
from .pipes import PIPE_CLOSED, guard_output, reader_left

_FAILED = 2


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    # Games and imported modules are many small objects with no cycles, so garbage is collected
    # rarely while the command runs, and not at all when it exits.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    with ending_on_interrupt():
        from . import dispatch  # Typer and Rich are slow to load, and Ctrl-C must work meanwhile.

        guard_output()
        outcome = dispatch.run(arguments(sys.argv[1:], on_windows=os.name == "nt"))
    # A failure is shown only now, because Ctrl-C may have caused it, and then it is not shown.
    if isinstance(outcome, dispatch.Failure):
        outcome.show()
        sys.exit(_FAILED)
    sys.exit(PIPE_CLOSED if outcome != _FAILED and reader_left() else outcome)


def arguments(words: list[str], on_windows: bool) -> list[str]:
    """Return the command-line arguments, expanding a leading `~/` on Windows, whose shell does not.

    If Typer read `sys.argv` itself, on Windows it would also expand a joker (`*`) into file names.
    """
    homes = ("~/", "~\\") if on_windows else ()
    return [os.path.expanduser(word) if word.startswith(homes) else word for word in words]
