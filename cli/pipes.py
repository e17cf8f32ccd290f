"""Output whose reader may leave early, as in `ginnykub verify | head -1`.

What is written after that is dropped, and the command goes on. So it stores all that it was asked
to, whatever it prints meanwhile.
"""

import errno
import io
import sys
from typing import Any, TextIO


class _Outlet(io.FileIO):
    reader_left = failed = False

    def write(self, data: Any) -> int:
        if not self.failed:
            try:
                return super().write(data)
            except OSError as error:
                self.failed = True  # any other failure is reported, but only once
                on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
                self.reader_left = isinstance(error, ConnectionError) or on_windows
                if not self.reader_left:
                    raise
        return len(data)


def guard_output() -> None:
    """Neither a closed pipe nor a character that the encoding lacks will stop a command."""
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")


def reader_left() -> bool:
    """Whether some output was dropped."""
    buffers = (getattr(stream, "buffer", None) for stream in (sys.stdout, sys.stderr))
    outlets = (getattr(buffer, "raw", None) for buffer in buffers)
    return any(isinstance(outlet, _Outlet) and outlet.reader_left for outlet in outlets)


def _guarded(stream: TextIO) -> TextIO:
    if not stream or stream not in (sys.__stdout__, sys.__stderr__) or stream.isatty():
        return stream
    outlet = _Outlet(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(outlet), stream.encoding, line_buffering=True)
