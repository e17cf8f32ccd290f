"""Makes Ctrl-C end any command without a traceback, and with the usual exit status."""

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
    """Exit quietly with status 130 if Ctrl-C is pressed inside the block.

    The signal itself is recorded, because DuckDB, Numba and imports can turn `KeyboardInterrupt`
    into other errors.
    """
    pressed = False
    usual_handler, usual_hook = signal.getsignal(signal.SIGINT), sys.unraisablehook

    def on_signal(*_: object) -> None:
        nonlocal pressed
        pressed = True
        raise KeyboardInterrupt

    def on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
        if not pressed:
            usual_hook(lost)
        elif isinstance(lost.exc_value, KeyboardInterrupt):
            # It was raised in a callback, where Python discards exceptions, so raise it again.
            again = threading.Timer(0.02, _thread.interrupt_main)
            again.daemon = True
            again.start()

    # A background job starts with the signal ignored, and must go on ignoring it.
    if usual_handler is signal.default_int_handler:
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
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # A second press stops the cleanup too.
        else:
            signal.signal(signal.SIGINT, usual_handler)
            sys.unraisablehook = usual_hook
            # The work is done, so a press while Python shuts down is ignored.
            atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)
    if pressed:
        sys.exit(INTERRUPTED)
