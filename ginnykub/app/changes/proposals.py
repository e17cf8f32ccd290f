"""A change is proposed, so that its effect can be shown, and then committed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ginnykub.app.access import Access, GameRef, Snapshot
from ginnykub.app.changes.events import events_for
from ginnykub.app.changes.requests import (
    Change,
    EnterTurn,
    InsertTurn,
    TurnCorrection,
    WithdrawTurn,
)
from ginnykub.app.viewing.game_view import GameView, view_of
from ginnykub.archive.log.store import moved_on
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.changes import Changes, changes_between
from ginnykub.errors import BadInputError, MovedOnError
from ginnykub.game.corrections import Signature, apply_events, miscredited, signed
from ginnykub.game.events import Event, Signed
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by, before_they_count, salted
from ginnykub.game.steps import as_one_step, undone
from ginnykub.records.sizes import require_step_fits


@dataclass(frozen=True)
class ShiftOffer:
    """A turn put in or taken out leaves these turns with the wrong players."""

    first: int
    last: int
    change: Change  # the same change, with those turns shifted too

    def __str__(self) -> str:
        turns = (
            f"Turns {self.first} to {self.last} are"
            if self.last > self.first
            else f"Turn {self.first} is"
        )
        return f"{turns} then credited out of turn."


@dataclass(frozen=True)
class Proposal:
    """It holds the request and not its events, which in a dealt game would show the next draw."""

    game_id: str
    receipt: str  # that it was proposed on
    change: Change
    signature: Signature
    changes: Changes
    after: GameView  # as an onlooker would see it; its receipt is not yet final
    shift_offer: ShiftOffer | None
    keeping_total: Change | None  # if a written total moves: this change with `keep_total` set
    needs_a_name: bool  # the log will say who made it

    @property
    def is_empty(self) -> bool:
        return not self.changes.events


@dataclass(frozen=True)
class Committed:
    game: Snapshot
    view: GameView  # an onlooker's
    is_repeat: bool = False  # the change had been stored already


def propose(
    access: Access, game: GameRef, change: Change, *, by: str, why: str, receipt: str | None
) -> Proposal:
    before = access.whole_game(access.open_stored(game))
    if receipt not in (None, before.receipt):
        raise moved_on(before.id)
    signature = signed(by, why)
    events = events_for(access, before, change, signature)
    changes, after = _preview(before, events)
    return Proposal(
        before.id,
        before.receipt,
        change,
        signature,
        changes,
        view_of(after),
        _shift_offer(change, after),
        _keeping_total(change, before, after),
        needs_a_name=any(isinstance(event, Signed) for event in events),
    )


def commit(access: Access, proposal: Proposal) -> Committed:
    before = access.log.rows_of(proposal.game_id).whole_game()
    if before.receipt != proposal.receipt:
        raise moved_on(before.id)
    events = events_for(access, before, proposal.change, proposal.signature)
    changes, previewed = _preview(before, events)
    if changes != proposal.changes:  # such as a saved board that was replaced meanwhile
        raise moved_on(before.id)
    after = (
        before.extended(salted(as_one_step(before.events, events)))
        if before.is_secret
        else previewed
    )
    if events:
        access.log.append(before, after)
    return Committed(Snapshot(after, stored=True), view_of(after))


def commit_once(
    access: Access, game: GameRef, change: Change, *, by: str, why: str, receipt: str
) -> Committed:
    snapshot = access.open_stored(game)
    try:
        proposal = propose(access, snapshot, change, by=by, why=why, receipt=receipt)
        if proposal.needs_a_name and not proposal.signature["by"]:
            raise BadInputError("This change is signed. Say who is making it.", "name-needed")
        return commit(access, proposal)
    except MovedOnError:
        now = access.log.rows_of(snapshot.id).whole_game()
        if not _came_next(access, now, receipt, change, signed(by, why)):
            raise
        return Committed(Snapshot(now, stored=True), view_of(now), is_repeat=True)


def _came_next(
    access: Access, game: GameState, receipt: str, change: Change, signature: Signature
) -> bool:
    """Whether the events after a receipt are those of this change, and still count."""
    seq = next((row.seq for row in game.rows if row.hash == receipt), None)
    if seq is None or seq + 1 in undone(game.events):
        return False
    wanted = events_for(access, game.as_of(seq), change, signature)
    return bool(wanted) and _timeless(wanted) == _timeless(game.events[seq : seq + len(wanted)])


def _timeless(events: Sequence[Event]) -> list[object]:
    return [(event.type, event.model_dump(exclude={"at", "step", "salt"})) for event in events]


def _preview(game: GameState, events: list[Event]) -> tuple[Changes, GameState]:
    before = as_seen_by(game)
    after = apply_events(before, list(before_they_count(events)) if game.is_secret else events)
    if not game.is_secret or all(isinstance(event, Signed) for event in events):
        require_step_fits(before, after)
    return changes_between(before, after, name_of_board), after


def _keeping_total(change: Change, before: GameState, after: GameState) -> Change | None:
    was, now = before.record.ending, after.record.ending
    if isinstance(change, TurnCorrection) and was and now and was.final != now.final:
        return replace(change, keep_total=True)
    return None


def _shift_offer(change: Change, after: GameState) -> ShiftOffer | None:
    match change:
        case InsertTurn(shift=False) | EnterTurn(insert=True, shift=False) if change.number:
            following = change.number + 1
        case WithdrawTurn(shift=False):
            following = change.number
        case _:
            return None
    numbers = list(miscredited(after.record, following))
    return ShiftOffer(numbers[0], numbers[-1], replace(change, shift=True)) if numbers else None
