"""A game: its stored rows, and everything that follows from them."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from secrets import token_hex

from ginnykub.errors import DamagedError, GinnykubError, NewerFormatError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.event_codec import events_of
from ginnykub.game.events import Event, GameStarted, decode
from ginnykub.game.fold import FoldedGame, check_undos, fold_events
from ginnykub.game.hash_chain import Row, first_flaw, id_for, seal
from ginnykub.game.record import Action, Heading, Record, Turn


class Game:
    """Immutable. What follows from the rows is worked out when it is first asked for."""

    def __init__(self, rows: Sequence[Row], events: Sequence[Event]) -> None:
        self.rows, self.events = rows, events

    @classmethod
    def from_rows(cls, rows: Sequence[Row]) -> "Game":
        """Stored rows, which are checked."""
        try:
            if flaw := first_flaw(rows):
                raise DamagedError(flaw.message)
            game = cls(rows, [decode(row.type, row.version, row.payload) for row in rows])
            check_undos(game.events)
            game.folded  # noqa: B018 (folded now, so that damage is found here)
        except DamagedError as error:
            raise DamagedError(
                f"Game {rows[0].game_id} is damaged: {error}. "
                "A backup can be imported into a new database."
            ) from None
        except NewerFormatError as error:
            raise NewerFormatError(f"Game {rows[0].game_id}: {error}") from None
        return game

    @classmethod
    def from_events(cls, events: Sequence[Event]) -> "Game":
        """A game that began at a known time is distinct from any other, however alike."""
        start = events[0]
        game_id = id_for(token_hex()) if isinstance(start, GameStarted) and start.at else ""
        return cls(seal(events, game_id=game_id), tuple(events))

    @classmethod
    def from_record(cls, record: Record) -> "Game":
        return cls.from_events(events_of(record))

    @classmethod
    def begun_now(cls, heading: Heading) -> "Game":
        return cls.from_events(events_of(Record(dated(heading)), at=now()))

    @property
    def id(self) -> str:
        return self.rows[0].game_id

    @property
    def receipt(self) -> str:
        return self.rows[-1].hash

    @cached_property
    def folded(self) -> FoldedGame:
        return fold_events(self.events)

    @property
    def heading(self) -> Heading:
        return self.folded.record.heading

    @property
    def title(self) -> str:
        return self.heading.name or " v ".join(self.heading.players)

    @property
    def is_dealt(self) -> bool:
        return bool(self.folded.start.commitment)

    @property
    def is_secret(self) -> bool:
        """Dealt by the program and still under way, so that racks and draws must not be shown."""
        return self.is_dealt and not self.folded.record.ending

    @cached_property
    def record(self) -> Record:
        """The record as anyone at the table may see it."""
        record = self.folded.record
        if not self.is_secret:
            return record
        return record._replace(turns=tuple(map(as_others_see, record.turns)))

    @cached_property
    def audit(self) -> Audit:
        return audit_of(self.record)

    def extended(self, events: Iterable[Event]) -> "Game":
        added = list(events)
        return Game([*self.rows, *seal(added, self.rows[-1])], [*self.events, *added])

    def as_of(self, seq: int | None) -> "Game":
        if seq is None:
            return self
        if not 1 <= seq <= len(self.rows):
            raise GinnykubError(f"There is no event {seq}: choose from 1 to {len(self.rows)}.")
        return Game(self.rows[:seq], self.events[:seq])


class ReadGame(Game):
    """A typed record that its reader has judged. Its events are made only if they are asked for."""

    def __init__(self, audit: Audit) -> None:
        self.audit, self.record = audit, audit.record

    @cached_property
    def events(self) -> Sequence[Event]:  # type: ignore[override]
        return events_of(self.record)

    @cached_property
    def rows(self) -> Sequence[Row]:  # type: ignore[override]
        return seal(self.events)


def face_down(action: Action) -> Action:
    return action._replace(tiles=())


def as_others_see(turn: Turn) -> Turn:
    return turn._replace(rack=(), action=face_down(turn.action))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def dated(heading: Heading) -> Heading:
    """With today as its date, unless it has one."""
    if heading.header("date"):
        return heading
    return heading._replace(headers=(("Date", f"{datetime.now():%Y-%m-%d}"), *heading.headers))
