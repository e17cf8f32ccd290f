"""A change is proposed, so that its effect can be shown, and then committed."""

from dataclasses import dataclass, replace

from ginnykub.app.access import Access, GameRef, Snapshot
from ginnykub.app.change_events import events_for
from ginnykub.app.game_view import GameView, view_of
from ginnykub.app.requests import Change, InsertTurn, WithdrawTurn
from ginnykub.archive.log import moved_on
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.changes import Changes, changes_between
from ginnykub.game.corrections import Signature, apply_events, miscredited, signed
from ginnykub.game.events import Event, Signed
from ginnykub.game.game import Game
from ginnykub.game.secrecy import as_seen_by, before_they_count, salted
from ginnykub.game.steps import as_one_step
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

    @property
    def is_empty(self) -> bool:
        return not self.changes.events


@dataclass(frozen=True)
class Committed:
    game: Snapshot
    view: GameView  # an onlooker's


def propose(
    access: Access, game: GameRef, change: Change, *, by: str, why: str, receipt: str | None
) -> Proposal:
    before = access.whole_game(access.open_stored(game))
    if receipt not in (None, before.receipt):
        raise moved_on(before.id)
    signature = signed(by, why)
    changes, after = _preview(before, events_for(access, before, change, signature))
    return Proposal(
        before.id,
        before.receipt,
        change,
        signature,
        changes,
        view_of(after),
        _shift_offer(change, after),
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


def _preview(game: Game, events: list[Event]) -> tuple[Changes, Game]:
    before = as_seen_by(game)
    after = apply_events(before, list(before_they_count(events)) if game.is_secret else events)
    if not game.is_secret or all(isinstance(event, Signed) for event in events):
        require_step_fits(before, after)
    return changes_between(before, after, name_of_board), after


def _shift_offer(change: Change, after: Game) -> ShiftOffer | None:
    if not isinstance(change, InsertTurn | WithdrawTurn) or change.shift:
        return None
    following = change.number + 1 if isinstance(change, InsertTurn) else change.number
    numbers = list(miscredited(after.record, following))
    return ShiftOffer(numbers[0], numbers[-1], replace(change, shift=True)) if numbers else None
