"""Ctrl-C ends any command quietly, with the usual status."""

import _thread
import atexit
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130


@contextmanager
def ending_on_interrupt() -> Iterator[None]:
    """The signal itself is noted, since DuckDB, Numba and imports turn it into other errors."""
    pressed = False
    usual_handler, usual_hook = signal.getsignal(signal.SIGINT), sys.unraisablehook

    def on_signal(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
        if not pressed:
            usual_hook(lost)
        elif isinstance(lost.exc_value, KeyboardInterrupt):  # it fell in a callback: try again
            again = threading.Timer(0.02, _thread.interrupt_main)
            again.daemon = True
            again.start()

    if usual_handler is signal.default_int_handler:  # a background job is told to ignore it
        signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_unraisable
    try:
        yield
    except BaseException as error:
        if not pressed and not isinstance(error, KeyboardInterrupt):
            raise
        pressed = True
    finally:
        if pressed:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second press cuts the tidying short
        else:
            signal.signal(signal.SIGINT, usual_handler)
            sys.unraisablehook = usual_hook
            atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)  # the work is done
    if pressed:
        sys.exit(INTERRUPTED)
