"""Reads lines from a pipe, and decodes them as a file's would be, whatever the locale is."""

from collections.abc import Callable, Iterator
from io import BufferedReader, TextIOWrapper
from typing import TextIO

import ginnykub.app
from ginnykub.errors import RecordError


def piped_lines(stream: TextIO, name: str, notify: Callable[[str], None]) -> Iterator[str]:
    """Yield each line as soon as it is written. The stream must not have been read before.

    A line that is not Unicode is shown to `notify`, since its code page can only be guessed.
    """
    if not (isinstance(stream, TextIOWrapper) and isinstance(stream.buffer, BufferedReader)):
        yield from iter(stream.readline, "")  # This stream has no bytes to decode.
        return
    encoding = ginnykub.app.stream_encoding(stream.buffer.peek()[:1000])
    errors = "surrogateescape" if encoding == "utf-8-sig" else "replace"
    stream.reconfigure(encoding=encoding, errors=errors, newline=None)
    for number, line in enumerate(iter(stream.readline, ""), 1):
        data = line.encode(errors="surrogateescape")
        try:
            text = ginnykub.app.decode_text(data, name)
        except RecordError:
            raise RecordError(
                f"{name}:{number}: this is not text, or it mixes encodings, so reading stopped "
                "here. Send it as UTF-8."
            ) from None
        if data.decode(errors="replace") != line:
            notify(
                f"{name}:{number}: this line was read as windows-1252. If it is garbled, send it "
                f"as UTF-8: {text.strip()}"
            )
        yield text
