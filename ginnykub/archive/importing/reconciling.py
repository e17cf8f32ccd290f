"""Reconciling a stored game with a differing incoming version: a merge, an edit or a conflict."""

from dataclasses import replace
from typing import NamedTuple

from ginnykub.archive.settings import name_of_board
from ginnykub.audit.changes import changes_between
from ginnykub.audit.describe import describe_history
from ginnykub.errors import BadInputError
from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature, apply_events
from ginnykub.game.game import GameState
from ginnykub.game.merge import reimport
from ginnykub.game.merge.ancestry import Parting
from ginnykub.game.merge.clashes import Clash
from ginnykub.game.merge.merging import Merge, merge
from ginnykub.game.record import Record
from ginnykub.game.secrecy import as_seen_by
from ginnykub.messages import Message, UserText
from ginnykub.records.sizes import require_step_fits


class Reconciled(NamedTuple):
    """The result of comparing a stored game with an incoming version of it."""

    status: str  # "known", "merged", "amended" or "conflict"
    after: GameState | None = None  # the game to store, or None if nothing is to change
    changes: tuple[str, ...] = ()  # the changes made or, if `after` is None, those held back
    clashes: tuple[Clash, ...] = ()
    own: tuple[str, ...] = ()  # in a conflict, what only the stored copy has


def reconcile_copy(
    ours: GameState, theirs: GameState, parting: Parting, signature: Signature, may_merge: bool
) -> Reconciled:
    """Reconcile the stored game, `ours`, with another copy that diverged from it at `parting`.

    Unless `may_merge` is true, anything new in the other copy is reported as a conflict and is not
    applied.
    """
    merged = merge(ours, theirs, parting, signature)
    if not merged.events and not merged.clashes:
        return Reconciled("known")
    after, changes, clashes = _applied(ours, merged)
    if may_merge:
        return Reconciled("conflict" if clashes else "merged", after, changes, clashes)
    _, own, _ = _applied(theirs, merge(theirs, ours, parting.swapped(), signature))
    return Reconciled("conflict", None, changes, clashes, own)


def reconcile_edit(
    ours: GameState, edited: Record, signature: Signature, may_merge: bool
) -> Reconciled:
    """Reconcile the stored game, `ours`, with an edited record of it.

    The differences become amendments. If they would overwrite a change that was made in the
    archive, the record is treated as another copy, as in `reconcile_copy`.
    """
    events = reimport.amendments(ours, edited, signature)
    if not events:
        return Reconciled("known")
    if not (first := reimport.first_overwritten(ours, events)):
        after, changes, clashes = _applied(ours, Merge(events, []))
        return Reconciled("conflict" if clashes else "amended", after, changes, clashes)
    # The file was edited apart from the archive, so treat it as a copy that diverged there.
    parted = ours.as_of(first - 1)
    theirs = parted.extended(reimport.amendments(parted, edited, signature))
    return reconcile_copy(ours, theirs, Parting(first - 1, first - 1), signature, may_merge)


def _applied(
    game: GameState, merged: Merge
) -> tuple[GameState | None, tuple[str, ...], tuple[Clash, ...]]:
    """Apply a merge's events, and return the new game, the changes in words and any clashes.

    The game is None if there are no events, or if they do not fit it.
    """
    if not merged.events:
        return None, (), tuple(merged.clashes)
    try:
        after = apply_events(game, merged.events)
        require_step_fits(game, after)
    except BadInputError as error:
        problem = Message("changes that do not fit this one (", str(error), ")")
        return None, (), (*merged.clashes, Clash("The game", "as it was", problem))
    return after, describe_changes(game, after, with_authors=True), tuple(merged.clashes)


def describe_changes(
    before: GameState, after: GameState, *, with_authors: bool = False
) -> tuple[str, ...]:
    """List what an import does to a game, without showing what is still secret.

    With `with_authors`, an event from another copy names its author instead of saying that.
    """
    before, after = as_seen_by(before), as_seen_by(after)
    changes = changes_between(before, after, name_of_board)
    if with_authors:
        lines = []
        for entry in describe_history(after, len(before.events), name_of_board, label_merged=False):
            event = after.events[entry.seq - 1]
            is_merged = isinstance(event, ev.Signed) and event.origin
            author = Message(" (", UserText(entry.by), ")") if is_merged else ""
            lines.append(Message(entry.text, author))
        changes = replace(changes, events=tuple(lines))
    return tuple(changes.lines())
