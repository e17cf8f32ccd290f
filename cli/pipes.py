"""Handles output to a pipe whose reader may exit early, as in `ginnykub verify | head -1`.

Anything written after that is dropped, and the command continues, so that it still stores
everything that it was asked to.
"""

import errno
import io
import sys
from typing import Any, TextIO

PIPE_CLOSED = 141  # The exit status that a shell reports for a program that SIGPIPE ended.


class _TolerantFile(io.FileIO):
    """An output file that drops everything once a write fails, and ignores a closed pipe."""

    reader_left = failed = False

    def write(self, data: Any) -> int:
        if not self.failed:
            try:
                return super().write(data)
            except OSError as error:
                self.failed = True  # Any other failure is raised, but only once.
                on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
                self.reader_left = isinstance(error, ConnectionError) or on_windows
                if not self.reader_left:
                    raise
        return len(data)


def guard_output() -> None:
    """Set up the standard streams to survive a closed pipe or a character they cannot encode."""
    sys.stdout, sys.stderr = _guarded(sys.stdout), _guarded(sys.stderr)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")


def reader_left() -> bool:
    """Return whether output was dropped because the reader of a pipe has exited."""
    buffers = (getattr(stream, "buffer", None) for stream in (sys.stdout, sys.stderr))
    files = (getattr(buffer, "raw", None) for buffer in buffers)
    return any(isinstance(file, _TolerantFile) and file.reader_left for file in files)


def _guarded(stream: TextIO) -> TextIO:
    if not stream or stream not in (sys.__stdout__, sys.__stderr__) or stream.isatty():
        return stream
    file = _TolerantFile(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(io.BufferedWriter(file), stream.encoding, line_buffering=True)
