"""Bytes as text, whichever editor or spreadsheet saved them."""

import codecs
import re
from typing import TYPE_CHECKING

from ginnykub.errors import RecordError
from ginnykub.game.record import Record
from ginnykub.records.code_pages import garbled_words, other_readings

if TYPE_CHECKING:
    from ginnykub.records.source import Source

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = "windows-1252"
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
    try:
        return _tidied(_detected(data, source)[0], source)
    except RecordError as error:
        raise RecordError(str(error)) from None  # no encoding can be named for this text


def record_text(data: bytes, source: "Source") -> str:
    """As `decoded`, in any encoding that the user named. `source` is told the code page used."""
    reading = source.options.reading
    if reading.encoding:
        text, code_page = _as_named(data, reading.encoding, source.name)
    else:
        text, code_page = _detected(data, source.name)
    source.options = source.options._replace(reading=reading._replace(encoding=code_page))
    return _tidied(text, source.name)


def encoding_notice(record: Record, source: "Source") -> str | None:
    """A code page cannot be told from the bytes alone, so show what came of it."""
    if not (code_page := source.options.reading.encoding):
        return None
    heading = record.heading
    texts = [*heading.players, heading.name, *map(": ".join, heading.headers), *heading.notes]
    texts += [note for turn in record.turns for note in turn.notes]
    words = [word for word in " ".join(texts).split() if not word.isascii()]
    if not words:
        return None
    shown = ", ".join(word[:30] for word in list(dict.fromkeys(words))[:4])
    return (
        f"The file was read as {code_page}, which gives {shown}. "
        "If that is garbled, name its encoding or save it as UTF-8."
    )


def _detected(data: bytes, source: str) -> tuple[str, str | None]:
    """The text, and the code page if it is not Unicode."""
    encoding = encoding_of(data[:1000])
    try:
        return data.decode(encoding), None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    if encoding != "utf-8-sig" or _UTF8_SEQUENCE.search(data):
        problem = f"{source}:{line}: the text is damaged or mixes encodings. Save it as UTF-8."
        raise RecordError(problem, "encoding-needed", example="gbk")
    text = data.decode(_WESTERN, errors="replace")
    if not _BINARY.search(text) and (words := garbled_words(data)):
        readings = other_readings(words)
        listed = "".join(f"\n    {name}: {reading}" for name, reading in readings.items())
        raise RecordError(
            f"{source}:{line}: the text is in an encoding that cannot be told from the file."
            + (f" It may be one of these:{listed}\n" if listed else " ")
            + "Name its encoding, or save it as UTF-8.",
            "encoding-needed",
            example=next(iter(readings), "cp1251"),
        )
    return text, _WESTERN


def _as_named(data: bytes, encoding: str, source: str) -> tuple[str, str | None]:
    """A file that is plainly Unicode stays so: one name may be given for a whole folder."""
    try:
        "North".encode(encoding)
    except (LookupError, ValueError):
        raise RecordError(
            f"{source}: {encoding!r} is not an encoding. Some are utf-8, cp1250, cp1251, cp1252, "
            "mac-roman, shift-jis and gbk.",
            "unknown-encoding",
        ) from None
    if encoding_of(data[:1000]) != "utf-8-sig" or data.startswith(codecs.BOM_UTF8):
        return _detected(data, source)
    as_utf8 = data.decode(errors="ignore")
    try:
        if as_utf8.encode() == data and len(data.decode(encoding, errors="replace")) == len(data):
            return as_utf8, None  # text with a byte to a letter is hardly ever good UTF-8 too
        return data.decode(encoding), None if "utf" in encoding.casefold() else encoding
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        problem = f"{source}:{line}: the text is not in the encoding {encoding}."
        raise RecordError(problem, "unknown-encoding") from None


def _tidied(text: str, source: str) -> str:
    if _BINARY.search(text):
        raise RecordError(
            f"{source}: this is not text. A record is a text, CSV, XLSX or JSON Lines file."
        )
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub("", text)
