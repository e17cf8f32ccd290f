"""Changes a game in two steps: a proposal shows the effect, and a commit then stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ginnykub.app.access import Access, GameRef, Snapshot
from ginnykub.app.changes.events import events_for
from ginnykub.app.changes.requests import (
    Change,
    EnterTurn,
    InsertTurn,
    StoreRebuilt,
    TurnCorrection,
    WithdrawTurn,
)
from ginnykub.app.viewing.game_view import view_of
from ginnykub.archive.log.store import moved_on
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.changes import Changes, changes_between
from ginnykub.audit.game_view import GameView
from ginnykub.errors import BadInputError, MovedOnError
from ginnykub.game.corrections import Signature, apply_events, miscredited, signed
from ginnykub.game.events import Event, Signed
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by, for_preview, salted
from ginnykub.game.steps import as_one_step, undone
from ginnykub.records.sizes import require_step_fits


@dataclass(frozen=True)
class ShiftOffer:
    """An offer to reassign turns `first` to `last`, which a change leaves with the wrong players.

    That happens when a turn before them is inserted or withdrawn.
    """

    first: int
    last: int
    change: Change  # The same change, with those turns reassigned too.

    def __str__(self) -> str:
        turns = (
            f"Turns {self.first} to {self.last} are"
            if self.last > self.first
            else f"Turn {self.first} is"
        )
        return f"{turns} then credited out of turn."


@dataclass(frozen=True)
class Proposal:
    """A requested change and what it would do, before anything is stored.

    It holds the request rather than its events, because in a dealt game those would reveal the next
    draw.
    """

    game_id: str
    receipt: str  # The game's receipt when the change was proposed.
    change: Change
    signature: Signature
    changes: Changes
    after: GameView  # The changed game as an onlooker would see it. Its receipt is not final.
    shift_offer: ShiftOffer | None
    keeping_total: Change | None  # If a written total changes, this change with `keep_total` set.
    needs_a_name: bool  # Whether the log will record who made the change.

    @property
    def is_empty(self) -> bool:
        return not self.changes.events


@dataclass(frozen=True)
class Committed:
    """A game after a change has been stored."""

    game: Snapshot
    view: GameView  # The game as an onlooker sees it.
    is_repeat: bool = False  # Whether an earlier request had already stored the change.


def propose(
    access: Access, game: GameRef, change: Change, *, by: str, why: str, receipt: str | None
) -> Proposal:
    """Work out what a change would do to a stored game. See `App.propose`."""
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
    """Make a proposal's events again and store them, provided that their effect is the same."""
    before = access.log.rows_of(proposal.game_id).whole_game()
    if before.receipt != proposal.receipt:
        raise moved_on(before.id)
    events = events_for(access, before, proposal.change, proposal.signature)
    changes, previewed = _preview(before, events)
    if changes != proposal.changes:  # For example, a saved board was replaced meanwhile.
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
    """Propose and commit a change, unless it is stored already. See `App.commit_once`."""
    snapshot = access.open_stored(game)
    try:
        proposal = propose(access, snapshot, change, by=by, why=why, receipt=receipt)
        if proposal.needs_a_name and not proposal.signature["by"]:
            raise BadInputError(
                "Say who is making this change, for the game's history.", "name-needed"
            )
        return commit(access, proposal)
    except MovedOnError:
        now = access.log.rows_of(snapshot.id).whole_game()
        if not _is_stored_after(access, now, receipt, change, signed(by, why)):
            raise
        return Committed(Snapshot(now, stored=True), view_of(now), is_repeat=True)


def _is_stored_after(
    access: Access, game: GameState, receipt: str, change: Change, signature: Signature
) -> bool:
    """Return whether the events right after a receipt are this change, and have not been undone."""
    seq = next((row.seq for row in game.rows if row.hash == receipt), None)
    if seq is None or seq + 1 in undone(game.events):
        return False
    wanted = events_for(access, game.as_of(seq), change, signature)
    return bool(wanted) and _comparable(wanted) == _comparable(game.events[seq : seq + len(wanted)])


def _comparable(events: Sequence[Event]) -> list[object]:
    """Return events without the fields that differ when the same request is made twice."""
    return [(event.type, event.model_dump(exclude={"at", "step", "salt"})) for event in events]


def _preview(game: GameState, events: list[Event]) -> tuple[Changes, GameState]:
    """Return what events would change and the resulting game, both with secret tiles hidden."""
    before = as_seen_by(game)
    after = apply_events(before, list(for_preview(events)) if game.is_secret else events)
    if not game.is_secret or all(isinstance(event, Signed) for event in events):
        require_step_fits(before, after)
    return changes_between(before, after, name_of_board), after


def _keeping_total(change: Change, before: GameState, after: GameState) -> Change | None:
    """Return the change with `keep_total` set if it alters a written total, or else None."""
    was, now = before.record.ending, after.record.ending
    if isinstance(change, TurnCorrection | StoreRebuilt) and was and now and was.final != now.final:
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
