"""Reading and writing JSON Lines files, which hold a game's event rows exactly as stored.

A backup has the same form, with a first line, a last line, and lines for seeds and aliases.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, NamedTuple, TextIO

from ginnykub.errors import DamagedError, NewerFileError, NewerFormatError, RecordError
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import ID_LENGTH, EventRow, hash_of
from ginnykub.game.payloads import decode, encode
from ginnykub.records import limits
from ginnykub.records.source import ParsedGame, Source

FORMAT = 1
_ROW = {"game_id": str, "seq": int, "type": str, "version": int, "payload": dict, "hash": str}
_ROW_START = re.compile(
    r'\{"game_id":"([0-9a-f]+)","seq":([0-9]+),"type":"([a-z-]+)","version":([0-9]+),"payload":'
)
_FOREIGN = (
    "This is not a Ginnykub event file, which has one event on each line. If another program "
    "made it, export the scores from that program as CSV, and import that."
)
_TOO_LONG = "This line is too long to be an event. Use another copy, or export the game again."
_JUNK_ALLOWANCE = 2**23  # characters by which blank and damaged lines may exceed the valid events


class Seed(NamedTuple):
    """The secret random seed of a dealt game that is under way."""

    game_id: str
    seed: str


class Alias(NamedTuple):
    """Another name for a player."""

    alias: str
    player: str


def row_line(row: EventRow) -> str:
    """Return an event row as a line of JSON.

    The row must be valid, because its id, type and hash are written without escaping.
    """
    return (
        f'{{"game_id":"{row.game_id}","seq":{row.seq},"type":"{row.type}",'
        f'"version":{row.version},"payload":{row.payload},"hash":"{row.hash}"}}\n'
    )


def backup_lines(
    games: Iterable[Sequence[EventRow]], extras: Iterable[Seed | Alias]
) -> Iterator[str]:
    yield json.dumps({"ginnykub_backup": FORMAT}) + "\n"
    for rows in games:
        yield "".join(map(row_line, rows))
    for extra in extras:
        yield json.dumps(extra._asdict()) + "\n"
    yield json.dumps({"complete": True}) + "\n"


def read_events(
    stream: TextIO, source: Source, checked: bool
) -> Iterator[ParsedGame | Seed | Alias]:
    """Yield the games, seeds and aliases of an event file one at a time, so any size will do."""
    rows: list[EventRow] = []
    first, is_complete, is_ours, allowance = 0, True, False, _JUNK_ALLOWANCE
    for number, line in enumerate(iter(lambda: stream.readline(limits.EVENT_LINE), ""), 1):
        try:
            if not is_ours and line.strip():
                _require_our_format(line)
                is_ours = True
            if len(line) == limits.EVENT_LINE and not line.endswith("\n"):
                line = _read_long_line(line, stream, rows)
            fields, is_valid = _parse_json_line(line), False
            if "ginnykub_backup" in fields or "complete" in fields:
                is_complete = "complete" in fields
            elif fields.keys() == set(Seed._fields):
                yield Seed(str(fields["game_id"]), str(fields["seed"]))
            elif fields.keys() == set(Alias._fields):
                yield Alias(str(fields["alias"]), str(fields["player"]))
            elif fields:
                if rows and fields.get("game_id") != rows[0].game_id:
                    yield from _game_of_rows(rows, first, source, checked)
                    rows = []
                first = first if rows else number
                row, is_valid = _event_row(fields, rows)
                rows.append(row)
            # A small compressed file can hold any number of blank or repeated lines.
            allowance += len(line) if is_valid else -max(len(line), 100)
            if allowance < 0:
                raise RecordError("Too much of this file is blank or damaged. Use another copy.")
        except RecordError as error:
            source.add_problem(number, line, error)
            return
    yield from _game_of_rows(rows, first, source, checked)
    if not is_complete:
        source.add_problem(0, "", "This backup was cut short. Use another copy.")


def _require_our_format(first_line: str) -> None:
    if _ROW_START.match(first_line):
        return
    try:
        keys = json.loads(first_line.lstrip("\ufeff")).keys()
    except (ValueError, RecursionError, AttributeError):
        raise RecordError(_FOREIGN) from None
    is_event = len(keys & _ROW.keys()) > len(_ROW) / 2
    if not (is_event or "ginnykub_backup" in keys or keys in ({*Seed._fields}, {*Alias._fields})):
        raise RecordError(_FOREIGN)


def _read_long_line(start: str, stream: TextIO, earlier: list[EventRow]) -> str:
    """Return the whole of an over-long line, which only release 1.0.0 could have written.

    The line is copied to a temporary file, and is loaded only if its hash shows that it is an
    event. Otherwise `RecordError` is raised.
    """
    if not (match := _ROW_START.match(start)):
        raise RecordError(_TOO_LONG)
    previous = earlier[-1].hash if earlier and earlier[-1].game_id == match[1] else ""
    digest = hashlib.sha256("\n".join([previous, *match.groups(), ""]).encode())
    ending = len(f',"hash":"{digest.hexdigest()}"}}\n')
    with TemporaryFile() as held:
        held.write(start.encode())
        unhashed = start[match.end() :]
        while not unhashed.endswith("\n") and (piece := stream.readline(limits.EVENT_LINE)):
            held.write(piece.encode())
            if held.tell() > limits.OLD_EVENT_LINE:
                raise RecordError(_TOO_LONG)
            digest.update(unhashed[:-ending].encode())
            unhashed = unhashed[-ending:] + piece
        payload, _, written = unhashed.rpartition(',"hash":"')
        digest.update(payload.encode())
        if not written.startswith(digest.hexdigest()):
            raise RecordError(_TOO_LONG)
        held.seek(0)
        return held.read().decode()


def _parse_json_line(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line.lstrip("\ufeff")) if line.strip() else {}
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise RecordError("This line is not one whole JSON object. Export the game again.")
    if fields.get("ginnykub_backup", FORMAT) != FORMAT:
        raise NewerFileError(
            "This backup was made by a newer release. Upgrade Ginnykub to read it."
        )
    return fields


def _event_row(fields: dict[str, Any], earlier: list[EventRow]) -> tuple[EventRow, bool]:
    """Return the row for an event's JSON fields, and whether its hash is right."""
    for key, kind in _ROW.items():
        if type(fields.get(key)) is not kind:
            raise RecordError(f"This event has no proper {key!r}. Export the game again.")
    if not re.fullmatch(f"[0-9a-f]{{{ID_LENGTH}}}", fields["game_id"]):
        raise RecordError("This event's 'game_id' is not an id. Export the game again.")
    if len(earlier) == limits.EVENTS_READ:
        raise RecordError(f"A game has at most {limits.EVENTS_READ} events.")
    payload = json.dumps(fields["payload"], ensure_ascii=False, separators=(",", ":"))
    row = EventRow._make(map(fields.get, _ROW))._replace(payload=payload)
    previous = earlier[-1].hash if earlier else ""
    if row.hash == hash_of(previous, *row[:5]):
        return row, True
    # A tool may have sorted the keys, which changes nothing that the event says.
    with suppress(DamagedError, NewerFormatError):
        row = row._replace(payload=encode(decode(row.type, row.version, payload)))
    return row, row.hash == hash_of(previous, *row[:5])


def _game_of_rows(
    rows: list[EventRow], first: int, source: Source, checked: bool
) -> Iterator[ParsedGame]:
    """Yield the game that the rows make, or report at the line `first` why they make none."""
    try:
        if rows:
            yield ParsedGame(
                GameState.from_rows(rows) if checked else GameState((), rows), typed=False
            )
    except (DamagedError, NewerFormatError) as error:
        source.add_problem(first, "", error)
