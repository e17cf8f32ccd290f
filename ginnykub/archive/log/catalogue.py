"""The catalogue, a summary of each game that lets it be listed and found without a fold.

Each append to a game adds a row. A game's latest row is its head.
"""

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
    """A game's event rows and catalogue details, which are cheap to send between processes."""

    rows: Sequence[EventRow]
    name: str
    players: tuple[str, ...]
    date: str
    kind: str
    secret: bool  # whether it is a dealt game under way, whose racks must stay hidden
    fingerprint: str  # the id of its exported record, ignoring any 'Ended: not yet' line

    @property
    def id(self) -> str:
        return self.rows[0].game_id

    def entry(self, stamp: int, number: int) -> tuple[object, ...]:
        """Return the game's row for the catalogue, given the row's stamp and the game's number."""
        last, players = self.rows[-1], json.dumps(self.players)
        described = (self.name, title_key(self.name), players, self.date, self.kind, self.secret)
        return (stamp, number, last.game_id, last.seq, last.hash, *described, self.fingerprint)


class Head(NamedTuple):
    """A game's latest catalogue row: its number, its id, and its last event's `seq` and hash."""

    number: int
    id: str
    seq: int
    receipt: str


@dataclass(frozen=True)
class GameSummary:
    """A stored game as it appears in a list of games.

    Attributes:
        id: The game's id.
        name: Its name, or an empty string if it has none.
        players: The players' names, in the order of their seats.
        date: Its `Date:` header as it was written, or an empty string if it has none.
        kind: "table", "dealt", "simulated" or "void".
        receipt: The hash of its latest event.
    """

    id: str
    name: str
    players: tuple[str, ...]
    date: str
    kind: str
    receipt: str


HEAD = "game_number, game_id, seq, receipt"
# The types of event that a freshly imported record has after its first.
_RECORD_EVENTS = {
    "tiles-played",
    "tiles-swapped",
    "turn-passed",
    "score-written",
    "game-ended",
    "score-adjusted",
}


def prepare_to_store(game: GameState) -> GameToStore:
    """Work out a game's catalogue details, and return them with its event rows."""
    start = game.events[0]
    assert isinstance(start, GameStarted)
    as_read = not start.at and all(
        event.type in _RECORD_EVENTS and not getattr(event, "live", False)
        for event in game.events[1:]
    )
    if as_read or (start.simulated and game.rows[-1].type == "game-ended"):
        heading, secret, fingerprint = heading_from(start), False, game.id  # no fold is needed
        kind = start.kind
    else:
        heading, secret = game.heading, game.is_secret
        kind = "void" if game.is_void else start.kind
        fingerprint = GameState.from_record(as_seen_by(game).record._replace(under_way=False)).id
    described = (heading.name, heading.players, heading.header("date"), kind)
    return GameToStore(game.rows, *described, secret, fingerprint)


def head_of(connection: Connection, reference: str) -> Head:
    """Find a game by its id, a unique prefix of its id, its name, or the word `last`.

    Raise `NotFoundError` if no game matches, and `BadInputError` if several do.
    """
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
    latest = {row[1]: row for row in rows}.values()  # a game's earlier names do not match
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
    """Return the `limit` games that were most recently written to, oldest first.

    Void games are included only if `void` is true.
    """
    rows = connection.execute(
        "SELECT game_id, name, players, date, kind, receipt FROM heads "
        "WHERE ? OR kind != 'void' ORDER BY stamp DESC LIMIT ?",
        [void, limit],
    ).fetchall()
    return _summaries(rows[::-1])


def matching(connection: Connection, text: str, limit: int, skip: int) -> list[GameSummary]:
    """Return the games that match a search, newest first, leaving out the first `skip`.

    Every word of `text` must begin the game's id, or occur in its name, players, date or kind,
    whatever its letter case and accents. With no words, all table and dealt games that are not void
    match.
    """
    described = "concat_ws(' ', name, array_to_string(players::JSON::VARCHAR[], ' '), date, kind)"
    rows = connection.execute(
        "SELECT game_id, name, players, date, kind, receipt FROM heads "
        "WHERE CASE WHEN $1 = '' THEN kind IN ('table', 'dealt') ELSE list_bool_and(list_transform("
        f"  string_split({_plainly('$1')}, ' '),"
        f"  lambda word: starts_with(game_id, word) OR contains({_plainly(described)}, word))) END "
        "ORDER BY stamp DESC LIMIT $2 OFFSET $3",
        [" ".join(text.split()), limit, skip],
    ).fetchall()
    return _summaries(rows)


def _plainly(expression: str) -> str:
    """Return SQL for a text in lower case, with no accents or strokes and straight apostrophes."""
    return f"translate(strip_accents(lower({expression})), 'øłđħı‘’', 'oldhi''''')"


def _summaries(rows: Sequence[tuple[Any, ...]]) -> list[GameSummary]:
    return [
        GameSummary(id_, name, tuple(json.loads(names)), *rest) for id_, name, names, *rest in rows
    ]
