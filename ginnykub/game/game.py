"""A game's events, and everything that is computed from them."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from secrets import token_hex
from typing import Literal

from ginnykub.errors import DamagedError, NewerFormatError, NotFoundError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.event_codec import events_of
from ginnykub.game.events import Event, GameStarted, TilesDealt
from ginnykub.game.fold import Dispute, FoldedGame, check_undos, fold_events
from ginnykub.game.hash_chain import EventRow, first_flaw, id_for, seal
from ginnykub.game.payloads import decode
from ginnykub.game.record import Heading, Record
from ginnykub.game.result import Result, result_of
from ginnykub.messages import UserText, joined

NotCounted = Literal["void", "fork", "under way", "stopped", "no turns"]


class GameState:
    """An immutable game: its events, with the record, audit and result computed on first use."""

    def __init__(self, events: Sequence[Event], rows: Sequence[EventRow] | None = None) -> None:
        """Create a game from its events. Omit `rows` for a game that is not stored yet."""
        self.events, self._rows = events, rows

    @classmethod
    def from_rows(cls, rows: Sequence[EventRow]) -> "GameState":
        """Load a game from its stored rows, checking their hashes and their events.

        Raise `DamagedError` if a check fails, and `NewerFormatError` if a newer release is needed.
        """
        try:
            if flaw := first_flaw(rows):
                raise DamagedError(flaw.message)
            game = cls([decode(row.type, row.version, row.payload) for row in rows], rows)
            check_undos(game.events)
            game.folded = fold_events(game.events)  # fold now, so that any damage is found here
        except DamagedError as error:
            raise DamagedError(
                f"Game {rows[0].game_id} is damaged: {error}. "
                "A backup can be imported into a new database."
            ) from None
        except NewerFormatError as error:
            raise NewerFormatError(f"Game {rows[0].game_id}: {error}") from None
        return game

    @classmethod
    def from_events(cls, events: Sequence[Event]) -> "GameState":
        return cls(tuple(events))

    @classmethod
    def from_record(cls, record: Record) -> "GameState":
        return cls(events_of(record))

    @classmethod
    def begun_now(cls, heading: Heading) -> "GameState":
        return cls(events_of(Record(dated(heading)), at=now()))

    @property
    def rows(self) -> Sequence[EventRow]:
        """Return the events as hashed rows, computing them if the game is not stored yet.

        A game with a start time gets a random id, so that it is distinct from any identical game.
        Any other game's id is derived from its events.
        """
        if self._rows is None:
            start = self.events[0]
            is_timed = isinstance(start, GameStarted) and start.at
            self._rows = seal(self.events, game_id=id_for(token_hex()) if is_timed else "")
        return self._rows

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
    def record(self) -> Record:
        return self.folded.record

    @cached_property
    def audit(self) -> Audit:
        return audit_of(self.record)

    @cached_property
    def result(self) -> Result:
        return result_of(self.audit, self.decisions, is_dealt=self.is_dealt)

    @property
    def decisions(self) -> dict[int, int]:
        """Return the score that the table's latest decision gives each turn, by turn number."""
        latest = {}
        for dispute in sorted(self.folded.disputes, key=lambda dispute: dispute.resolved_seq):
            if dispute.turn and (score := self.score_decided_in(dispute)) is not None:
                latest[dispute.turn] = score
        return latest

    def score_decided_in(self, dispute: Dispute) -> int | None:
        """Return what a dispute's decision gives its turn, or None if it sets no score."""
        if not dispute.resolved:
            return None
        if not dispute.resolved.by_rules:
            return dispute.resolved.score
        is_judged = dispute.turn and dispute.turn <= len(self.audit.verdicts)
        return self.audit.verdict(dispute.turn or 0).score if is_judged else None

    @property
    def why_not_counted(self) -> NotCounted | None:
        """Return the reason that the league leaves this game out, or None if it counts."""
        result = self.result
        if self.is_void:
            return "void"
        if self.heading.header("fork"):
            return "fork"
        if not result.is_over:
            return "stopped" if result.stage == "stopped" else "under way"
        if not self.audit.verdicts and (self.is_dealt or result.unknown_racks):
            return "no turns"
        return None

    @property
    def heading(self) -> Heading:
        return self.record.heading

    @property
    def title(self) -> str:
        """Return the game's name or, if it has none, its players, as in `North v South`."""
        names = [self.heading.name] if self.heading.name else self.heading.players
        return joined(" v ", map(UserText, names))

    @property
    def hinted_turns(self) -> set[int]:
        """Return the numbers of the turns before which the player took a hint."""
        hints = (seq for seq, event in enumerate(self.events, 1) if event.type == "hint-given")
        return {bisect(self.folded.keys, seq) + 1 for seq in hints}

    @property
    def is_dealt(self) -> bool:
        return bool(self.folded.start.commitment)

    @property
    def is_secret(self) -> bool:
        """Return whether this is an unfinished dealt game, whose racks and draws must be hidden."""
        return self.is_dealt and not self.record.ending

    @property
    def is_void(self) -> bool:
        return self.folded.void

    @property
    def seat_due(self) -> int:
        """Return the seat whose turn is next. A dealt game starts with the seat dealt to first."""
        turns = self.record.turns
        if turns:
            return (turns[-1].seat + 1) % len(self.heading.players)
        return next((event.seat for event in self.events if type(event) is TilesDealt), 0)

    def extended(self, events: Iterable[Event]) -> "GameState":
        added = list(events)
        return GameState([*self.events, *added], [*self.rows, *seal(added, self.rows[-1])])

    def as_of(self, seq: int | None) -> "GameState":
        """Return the game as it was just after event `seq`, or as it is now if `seq` is None."""
        if seq is None:
            return self
        if not 1 <= seq <= len(self.events):
            raise NotFoundError(f"There is no event {seq}: choose from 1 to {len(self.events)}.")
        return GameState(self.events[:seq], self.rows[:seq])


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def dated(heading: Heading) -> Heading:
    """Return the heading with today's date added, unless it already has a date."""
    if heading.header("date"):
        return heading
    return heading._replace(headers=(("Date", f"{datetime.now():%Y-%m-%d}"), *heading.headers))
