"""Turning the bytes of a file into text, whichever editor or spreadsheet saved them."""

import codecs
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from ginnykub.errors import RecordError
from ginnykub.game.record import Record

if TYPE_CHECKING:
    from ginnykub.records.source import Source

_WESTERN = "windows-1252"
_WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_WIDE_BOMS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # text copied from a chat may stand between these


def stream_encoding(start: bytes) -> str:
    """Return the form of Unicode in which to read a stream that begins with these bytes."""
    return (
        _is_wide(start) and _detect_encoding(start[: len(start) // 2 * 2], _WIDE)
    ) or "utf-8-sig"


def decode_text(data: bytes, source: str) -> str:
    """Return the text of a file, detecting its encoding, where the user has no way to name one."""
    try:
        return _clean_text(_text_and_code_page(data, None, source)[0], source)
    except RecordError as error:
        raise RecordError(str(error)) from None  # drop the code that asks for an encoding


def record_text(data: bytes, source: "Source") -> str:
    """Return the text of a record, and store in `source` the code page that was used, if any."""
    reading = source.options.reading
    text, code_page = _text_and_code_page(data, reading.encoding, source.name)
    source.options = source.options._replace(reading=reading._replace(encoding=code_page))
    return _clean_text(text, source.name)


def encoding_notice(record: Record, source: "Source") -> str | None:
    """Return a notice that shows a game's non-ASCII words, or None if no code page was used."""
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


def _text_and_code_page(data: bytes, named: str | None, source: str) -> tuple[str, str | None]:
    if named:
        _require_encoding(named, source)
    # Unicode is read as Unicode even if an encoding is named, since one name covers a whole folder.
    if not _is_wide(data):
        with suppress(UnicodeDecodeError):
            return data.decode(), None
    if named and not data.startswith(_WIDE_BOMS):
        try:
            return data.decode(named), None if "utf" in named.casefold() else named
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            problem = f"{source}:{line}: the text is not in the encoding {named}."
            raise RecordError(problem, "unknown-encoding") from None
    # If it is offered both, the library takes some short files in Windows-1252 for UTF-16.
    narrow = ["utf-8" if data.startswith(codecs.BOM_UTF8) else _WESTERN]
    if encoding := _detect_encoding(data, _WIDE if _is_wide(data) else narrow):
        return data.decode(encoding), None if _is_wide(data) else _WESTERN
    if _is_wide(data):
        raise _not_text(source)
    raise RecordError(
        f"{source}: the text is not in UTF-8, UTF-16 or Windows-1252, or it is damaged. "
        "Name its encoding, or save it as UTF-8.",
        "encoding-needed",
        example="cp1251",
    )


def _is_wide(data: bytes) -> bool:
    """Return whether the bytes look like UTF-16 or UTF-32."""
    return data.startswith(_WIDE_BOMS) or b"\0" in data[:1000]


def _detect_encoding(data: bytes, candidates: list[str]) -> str | None:
    from charset_normalizer import from_bytes  # it is slow to import, and UTF-8 does not need it

    match = from_bytes(data, cp_isolation=candidates).best()
    return match.encoding if match else None


def _require_encoding(name: str, source: str) -> None:
    try:
        "North".encode(name)
    except (LookupError, ValueError):
        raise RecordError(
            f"{source}: {name!r} is not an encoding. Some are utf-8, cp1250, cp1251, cp1252, "
            "mac-roman, shift-jis and gbk.",
            "unknown-encoding",
        ) from None


def _clean_text(text: str, source: str) -> str:
    if _BINARY.search(text):
        raise _not_text(source)
    text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub("", text)


def _not_text(source: str) -> RecordError:
    return RecordError(
        f"{source}: this is not text. A record is a text, CSV, XLSX or JSON Lines file."
    )
