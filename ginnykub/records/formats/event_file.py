"""JSON Lines: a game's rows exactly as stored. A backup is the same, with a few more lines."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TextIO

from ginnykub.errors import DamagedError, NewerFileError, NewerFormatError, RecordError
from ginnykub.game.game import Game
from ginnykub.game.hash_chain import ID_LENGTH, Row, hash_of
from ginnykub.game.payloads import decode, encode
from ginnykub.records import limits
from ginnykub.records.source import ParsedGame, Source

FORMAT = 1
_ROW = {"game_id": str, "seq": int, "type": str, "version": int, "payload": dict, "hash": str}


class Seed(NamedTuple):
    """The secret of a dealt game that is under way."""

    game_id: str
    seed: str


class Alias(NamedTuple):
    alias: str
    player: str


def row_line(row: Row) -> str:
    """For a sound row, whose id, type and hash need no escaping."""
    return (
        f'{{"game_id":"{row.game_id}","seq":{row.seq},"type":"{row.type}",'
        f'"version":{row.version},"payload":{row.payload},"hash":"{row.hash}"}}\n'
    )


def backup_lines(games: Iterable[Sequence[Row]], extras: Iterable[Seed | Alias]) -> Iterator[str]:
    yield json.dumps({"ginnykub_backup": FORMAT}) + "\n"
    for rows in games:
        yield "".join(map(row_line, rows))
    for extra in extras:
        yield json.dumps(extra._asdict()) + "\n"
    yield json.dumps({"complete": True}) + "\n"


def read_events(
    stream: TextIO, source: Source, checked: bool
) -> Iterator[ParsedGame | Seed | Alias]:
    """One game at a time, so that a file of any size can be read."""
    rows: list[Row] = []
    first, whole = 0, True
    for number, line in enumerate(iter(lambda: stream.readline(limits.EVENT_LINE), ""), 1):
        try:
            fields = _fields(line)
            if "ginnykub_backup" in fields or "complete" in fields:
                whole = "complete" in fields
            elif fields.keys() == set(Seed._fields):
                yield Seed(str(fields["game_id"]), str(fields["seed"]))
            elif fields.keys() == set(Alias._fields):
                yield Alias(str(fields["alias"]), str(fields["player"]))
            elif fields:
                if rows and fields.get("game_id") != rows[0].game_id:
                    yield from _game(rows, first, source, checked)
                    rows = []
                first = first if rows else number
                rows.append(_row(fields, rows))
        except RecordError as error:
            source.add_problem(number, line, error)
            return
    yield from _game(rows, first, source, checked)
    if not whole:
        source.add_problem(0, "", "This backup was cut short. Use another copy.")


def _fields(line: str) -> dict[str, Any]:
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


def _row(fields: dict[str, Any], earlier: list[Row]) -> Row:
    for key, kind in _ROW.items():
        if type(fields.get(key)) is not kind:
            raise RecordError(f"This event has no proper {key!r}. Export the game again.")
    if not re.fullmatch(f"[0-9a-f]{{{ID_LENGTH}}}", fields["game_id"]):
        raise RecordError("This event's 'game_id' is not an id. Export the game again.")
    if len(earlier) == limits.EVENTS_READ:
        raise RecordError(f"A game has at most {limits.EVENTS_READ} events.")
    payload = json.dumps(fields["payload"], ensure_ascii=False, separators=(",", ":"))
    row = Row._make(map(fields.get, _ROW))._replace(payload=payload)
    if row.hash != hash_of(earlier[-1].hash if earlier else "", *row[:5]):
        try:  # a tool may have sorted the keys, which changes nothing that the event says
            return row._replace(payload=encode(decode(row.type, row.version, payload)))
        except (DamagedError, NewerFormatError):
            pass
    return row


def _game(rows: list[Row], first: int, source: Source, checked: bool) -> Iterator[ParsedGame]:
    try:
        if rows:
            yield ParsedGame(Game.from_rows(rows) if checked else Game((), rows), typed=False)
    except (DamagedError, NewerFormatError) as error:
        source.add_problem(first, "", error)
