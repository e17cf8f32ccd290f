"""Bytes as text, whichever editor or spreadsheet saved them."""

import codecs
import re

from ginnykub.errors import RecordError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # as round text copied from a chat
_UTF8_SEQUENCE = re.compile(rb"\xef\xbb\xbf|\xe2[\x86\x99][\x80-\xbf]")


def encoding_of(start: bytes) -> str:
    """From the first bytes of a file. UTF-16 with no mark shows by its many zero bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(start) / 4:
            return encoding
    return "utf-8-sig"


def decoded(data: bytes, source: str) -> str:
    """With every line ended by a line feed."""
    encoding = encoding_of(data[:1000])
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig" or _UTF8_SEQUENCE.search(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise RecordError(
                f"{source}:{line}: the text is damaged or mixes encodings. Save it as UTF-8."
            ) from None
        text = data.decode("cp1252", errors="replace")
    if _BINARY.search(text):
        raise RecordError(
            f"{source}: this is not text. A record is a text, CSV, XLSX or JSON Lines file."
        )
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub("", text)
