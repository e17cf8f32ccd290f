"""Events as they are stored: each one's hash covers the one before it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from ginnykub.game.events import Event, encode

ID_LENGTH = 12


class Row(NamedTuple):
    game_id: str
    seq: int  # from 1
    type: str
    version: int
    payload: str
    hash: str


class Flaw(NamedTuple):
    """The first place at which a game's events are not what the program wrote."""

    seq: int
    message: str


def hash_of(previous: str, game_id: str, seq: int, kind: str, version: int, payload: str) -> str:
    text = f"{previous}\n{game_id}\n{seq}\n{kind}\n{version}\n{payload}"
    return sha256(text.encode(errors="replace")).hexdigest()


def id_for(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:ID_LENGTH]


def seal(game_id: str, events: Iterable[Event], last: Row | None = None) -> list[Row]:
    """The rows that add `events` to a game whose last row is `last`."""
    seq, previous = (last.seq, last.hash) if last else (0, "")
    rows = []
    for event in events:
        seq += 1
        kind, version, payload = event.type, event.version, encode(event)
        previous = hash_of(previous, game_id, seq, kind, version, payload)
        rows.append(Row(game_id, seq, kind, version, payload, previous))
    return rows


def first_flaw(rows: Sequence[Row]) -> Flaw | None:
    """`rows` are in the order of their `seq`."""
    previous = ""
    for seq, row in enumerate(rows, 1):
        if row.seq != seq:
            if row.seq is not None and row.seq > seq:
                return Flaw(seq, f"event {seq} was removed")
            place = seq if row.seq is None else row.seq
            return Flaw(place, f"an extra event was inserted at {place}")
        previous = hash_of(previous, *row[:5])
        if row.hash != previous:
            twin = seq < len(rows) and rows[seq].seq == seq
            how = "has an inserted double" if twin else "was changed, moved or inserted"
            return Flaw(seq, f"event {seq} {how}")
    return None
