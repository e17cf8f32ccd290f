"""Events as stored rows, chained so that each row's hash covers the hash of the one before."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from ginnykub.game.events import Event
from ginnykub.game.payloads import encode

ID_LENGTH = 12


class EventRow(NamedTuple):
    game_id: str
    seq: int  # the event's sequence number within its game, from 1
    type: str
    version: int
    payload: str
    hash: str


class Flaw(NamedTuple):
    """The first event at which a game's log differs from what the program wrote, and how."""

    seq: int
    message: str


def hash_of(previous: str, game_id: str, seq: int, kind: str, version: int, payload: str) -> str:
    text = f"{previous}\n{game_id}\n{seq}\n{kind}\n{version}\n{payload}"
    return sha256(text.encode(errors="replace")).hexdigest()


def id_for(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:ID_LENGTH]


def seal(
    events: Sequence[Event], last: EventRow | None = None, game_id: str = ""
) -> list[EventRow]:
    """Return the hashed rows for `events`, following the row `last` or starting a new game.

    If a new game is given no id, its id is derived from its events, so that the same record always
    gives the same game.
    """
    payloads = list(map(encode, events))
    seq, previous = (last.seq, last.hash) if last else (0, "")
    if not (game_id := last.game_id if last else game_id):
        game_id = id_for("\n".join([*(event.type for event in events), *payloads]))
    rows = []
    for event, payload in zip(events, payloads, strict=True):
        seq += 1
        kind, version = event.type, event.version
        previous = hash_of(previous, game_id, seq, kind, version, payload)
        rows.append(EventRow._make((game_id, seq, kind, version, payload, previous)))
    return rows


def first_flaw(rows: Sequence[EventRow]) -> Flaw | None:
    """Check the hash chain of rows sorted by `seq`, and return the first flaw, or None."""
    previous = ""
    for seq, row in enumerate(rows, 1):
        if row.seq != seq:
            if row.seq is not None and row.seq > seq:
                return Flaw(seq, f"event {seq} was removed")
            place = seq if row.seq is None else row.seq
            return Flaw(place, f"an extra event was inserted at {place}")
        previous = hash_of(previous, *row[:5])
        if row.hash != previous:
            is_duplicated = seq < len(rows) and rows[seq].seq == seq
            how = (
                "has a duplicate that was inserted"
                if is_duplicated
                else "was changed, moved or inserted"
            )
            return Flaw(seq, f"event {seq} {how}")
    return None
