"""Importing an edited record again: recognising its stored game, and finding what changed."""

from collections.abc import Iterator

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature, amend_to
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import imported_length
from ginnykub.game.pairing import action_key, pair_turns
from ginnykub.game.record import Record
from ginnykub.game.steps import AMENDING

_MIN_SAME_FRACTION = 0.75  # the fraction of the turns that must be the same
_MIN_SAME_PLAYS = 3  # the fewest plays or scores that must be the same, to rule out chance


def has_nearly_the_same_turns(stored: Record, edited: Record) -> bool:
    """Return whether enough turns are the same for `edited` to be an edit of `stored`.

    If the stored game is unfinished, further turns in the edited record do not count against it.
    """
    pairs = [(stored.turns[i], edited.turns[j]) for i, j in pair_turns(stored, edited)]
    same = [old for old, new in pairs if action_key(old) == action_key(new)]
    distinctive = [turn for turn in same if turn.action.plays or turn.claimed]
    length = max(len(stored.turns), len(edited.turns) if stored.ending else 0)
    return len(distinctive) >= _MIN_SAME_PLAYS and len(same) >= _MIN_SAME_FRACTION * length


def amendments(game: GameState, edited: Record, signature: Signature) -> list[ev.Event]:
    """Return the events that change a stored game to match an edited record.

    Notes that were added in the archive are preserved, even though the file lacks them.
    """
    events = amend_to(game, _with_added_notes(game, edited), signature)
    return [event.model_copy(update={"from_file": True}) for event in events]


def first_overwritten(game: GameState, events: list[ev.Event]) -> int | None:
    """Return the `seq` of the first stored event that these amendments would overwrite, or None.

    Only corrections made in the archive count, and turns or endings recorded since the import.
    """
    return min(_overwritten(game, events), default=None)


def _overwritten(game: GameState, events: list[ev.Event]) -> Iterator[int]:
    touched = set(map(_part_of, events))
    inserts = any(isinstance(event, ev.TurnInserted) for event in events)
    moved_totals = _moved_totals(game.record, events)
    for seq in game.folded.in_force:
        event = game.events[seq - 1]
        if not isinstance(event, AMENDING) or event.from_file:
            continue
        if isinstance(event, ev.TurnInserted):
            if (event.key or seq) in touched:
                yield seq
        elif isinstance(event, ev.TurnWithdrawn):
            if inserts:
                yield seq
        elif _part_of(event) in touched or _decided_a_total(game, seq, moved_totals):
            yield seq
    imported = imported_length(game)
    withdrawn = {event.turn for event in events if isinstance(event, ev.TurnWithdrawn)}
    for key in reversed(game.folded.keys):
        if key not in withdrawn:
            break
        if key > imported and isinstance(game.events[key - 1], ev.TurnTaken):
            yield key
    if any(isinstance(event, ev.EndingAmended) and not event.ending for event in events):
        ends = (s for s in game.folded.in_force if isinstance(game.events[s - 1], ev.GameEnded))
        yield from (seq for seq in ends if seq > imported)


def _moved_totals(stored: Record, events: list[ev.Event]) -> dict[int, int]:
    """Return, by seat, the amount by which these amendments change each written total."""
    endings = [event.ending for event in events if isinstance(event, ev.EndingAmended)]
    if not (endings and endings[-1] and stored.ending):
        return {}
    totals = enumerate(zip(stored.ending.final, endings[-1].final, strict=False))
    return {seat: new - old for seat, (old, new) in totals if old is not None and new is not None}


def _decided_a_total(game: GameState, seq: int, moved_totals: dict[int, int]) -> bool:
    """Return whether an event corrected a score and kept the total that would now follow it."""
    event = game.events[seq - 1]
    if not (isinstance(event, ev.TurnAmended) and moved_totals.get(event.seat)):
        return False
    before = game.as_of(seq - 1).folded
    was = dict(zip(before.keys, before.record.turns, strict=True)).get(event.turn)
    if not was or was.claimed is None or event.claimed is None:
        return False
    return event.claimed - was.claimed == moved_totals[event.seat]


def _part_of(event: ev.Event) -> int | str:
    """Return the key of the turn that an event amends or withdraws, or else the event's type."""
    return event.turn if isinstance(event, ev.TurnAmended | ev.TurnWithdrawn) else event.type


def _with_added_notes(game: GameState, edited: Record) -> Record:
    in_force = (game.events[seq - 1] for seq in game.folded.in_force)
    added = {(event.turn, event.text) for event in in_force if isinstance(event, ev.NoteAdded)}

    def merged(key: int | None, stored: tuple[str, ...], typed: tuple[str, ...]) -> tuple[str, ...]:
        lacking = set(stored) - set(typed)
        kept = tuple(note for note in stored if (key, note) in added and note in lacking)
        return stored if set(stored) == {*typed, *kept} and kept else typed + kept

    turns = list(edited.turns)
    for i, j in pair_turns(game.record, edited):
        notes = merged(game.folded.keys[i], game.record.turns[i].notes, turns[j].notes)
        turns[j] = turns[j]._replace(notes=notes)
    heading = edited.heading._replace(notes=merged(None, game.heading.notes, edited.heading.notes))
    return edited._replace(heading=heading, turns=tuple(turns))
