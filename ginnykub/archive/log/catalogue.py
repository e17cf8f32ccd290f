"""The catalogue: what is noted of a game at each append, so that it is found without a fold."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ginnykub.archive.log.connection import Connection
from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.event_codec import heading_from
from ginnykub.game.events import GameStarted
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import EventRow
from ginnykub.game.secrecy import as_seen_by
from ginnykub.records.names import title_key


class GameToStore(NamedTuple):
    """A game ready to store: small, and cheap to send between processes."""

    rows: Sequence[EventRow]
    name: str
    players: tuple[str, ...]
    date: str
    kind: str
    secret: bool
    fingerprint: str  # the id that the game's exported record would get, less 'Ended: not yet'

    @property
    def id(self) -> str:
        return self.rows[0].game_id

    def entry(self, stamp: int, number: int) -> tuple[object, ...]:
        last, players = self.rows[-1], json.dumps(self.players)
        described = (self.name, title_key(self.name), players, self.date, self.kind, self.secret)
        return (stamp, number, last.game_id, last.seq, last.hash, *described, self.fingerprint)


class Head(NamedTuple):
    number: int
    id: str
    seq: int
    receipt: str


@dataclass(frozen=True)
class GameSummary:
    """A stored game as `games` lists it. `kind` is table, dealt, simulated or void."""

    id: str
    name: str
    players: tuple[str, ...]
    date: str
    kind: str
    receipt: str


HEAD = "game_number, game_id, seq, receipt"
_PLAIN = {
    "tiles-played",
    "tiles-swapped",
    "turn-passed",
    "score-written",
    "game-ended",
    "score-adjusted",
}


def prepare_to_store(game: GameState) -> GameToStore:
    start = game.events[0]
    assert isinstance(start, GameStarted)
    as_read = not start.at and all(
        event.type in _PLAIN and not getattr(event, "live", False) for event in game.events[1:]
    )
    if as_read or (start.simulated and game.rows[-1].type == "game-ended"):
        heading, secret, fingerprint = heading_from(start), False, game.id  # spares the fold
        kind = start.kind
    else:
        heading, secret = game.heading, game.is_secret
        kind = "void" if game.is_void else start.kind
        fingerprint = GameState.from_record(as_seen_by(game).record._replace(under_way=False)).id
    described = (heading.name, heading.players, heading.header("date"), kind)
    return GameToStore(game.rows, *described, secret, fingerprint)


def head_of(connection: Connection, reference: str) -> Head:
    """By a game's id, a unique prefix of it, its name, or `last`."""
    key = title_key(reference)
    if key == "last":
        query = f"SELECT {HEAD} FROM catalogue ORDER BY stamp DESC LIMIT 1"
        if not (rows := connection.execute(query).fetchall()):
            raise NotFoundError("No game is stored yet.", "no-games")
        return Head(*rows[0])
    rows = connection.execute(
        f"SELECT {HEAD}, name_key, kind FROM catalogue WHERE game_number IN "
        "(SELECT game_number FROM catalogue WHERE starts_with(game_id, $1) OR name_key = $1) "
        "ORDER BY stamp",
        [key or " "],
    ).fetchall()
    latest = {row[1]: row for row in rows}.values()  # an earlier name no longer counts
    named = [row for row in latest if row[4] == key]
    heads = (
        [row for row in latest if row[1] == key]
        or [row for row in named if row[5] != "void"]
        or named
        or [row for row in latest if row[1].startswith(key or " ")]
    )
    if not heads:
        raise NotFoundError(f"There is no game {reference!r}.", "no-game")
    if len(heads) > 1:
        ids = ", ".join(row[1] for row in heads[:5]) + (", ..." if len(heads) > 5 else "")
        raise BadInputError(f"{reference!r} fits {len(heads)} games ({ids}). Give one of the ids.")
    return Head(*heads[0][:4])


def listing(connection: Connection, limit: int | None, void: bool) -> list[GameSummary]:
    """The games last written to, oldest first."""
    rows = connection.execute(
        "SELECT game_id, name, players, date, kind, receipt FROM heads "
        "WHERE ? OR kind != 'void' ORDER BY stamp DESC LIMIT ?",
        [void, limit],
    ).fetchall()
    return _summaries(rows[::-1])


def matching(connection: Connection, text: str, limit: int, skip: int) -> list[GameSummary]:
    """The latest first. Each word is in a game's id, name, players, date or kind.

    With no words, they are the games that people played, and are not void.
    """
    rows = connection.execute(
        "SELECT game_id, name, players, date, kind, receipt FROM heads "
        "WHERE CASE WHEN $1 = '' THEN kind IN ('table', 'dealt') ELSE list_bool_and(list_transform("
        "  string_split(lower($1), ' '), lambda word: starts_with(game_id, word) OR contains("
        "  lower(concat_ws(' ', name, players::JSON::VARCHAR[], date, kind)), word))) END "
        "ORDER BY stamp DESC LIMIT $2 OFFSET $3",
        [" ".join(text.split()), limit, skip],
    ).fetchall()
    return _summaries(rows)


def _summaries(rows: Sequence[tuple[Any, ...]]) -> list[GameSummary]:
    return [
        GameSummary(id_, name, tuple(json.loads(names)), *rest) for id_, name, names, *rest in rows
    ]
