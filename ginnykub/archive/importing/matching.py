"""Deciding whether each incoming game is new, is already stored, or changes a stored game."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ginnykub.archive.importing.lookalikes import LookalikeIndex
from ginnykub.archive.importing.reconciling import (
    Reconciled,
    describe_changes,
    reconcile_copy,
    reconcile_edit,
)
from ginnykub.archive.log.bulk_reading import damaged_among
from ginnykub.archive.log.catalogue import GameToStore
from ginnykub.archive.log.store import ImportOutcome, Log
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.corrections import Signature
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import id_for, seal
from ginnykub.game.merge.ancestry import imported_length, parting_of
from ginnykub.game.merge.clashes import Clash
from ginnykub.game.merge.reimport import has_nearly_the_same_turns

_LOOKS_LIKE = 0.5  # a new game gets a notice if it has this share of features in common


@dataclass(frozen=True)
class ImportChoices:
    """The user's options for one import."""

    signature: Signature
    merge: bool = False  # whether to add another copy's changes to a stored game
    new: bool = False  # whether every typed record is a new game, whatever it resembles
    dry_run: bool = False
    separate: Container[int] = ()  # the indexes of single games to treat as new in that way


class IncomingGame(NamedTuple):
    """A game that is being imported, with what is known about where it came from."""

    game: GameToStore
    typed: bool  # whether it was read from a record, and not from a file of events
    identical_before: int = 0  # the number of identical records earlier in its file
    understood: str = ""  # a short summary of the turns and result that were read
    is_separate: bool = False  # whether the user says that it is not any stored game


class GameMatcher:
    """Matches the games of one import with the stored games, and stores what is new.

    An incoming game is only treated as an edit or a copy of a game that was stored before the
    import began.
    """

    def __init__(self, log: Log, choices: ImportChoices, notify: Callable[[str], None]) -> None:
        self._log, self._choices, self._notify = log, choices, notify
        self._stored = LookalikeIndex(log)
        self._claimed: set[str] = set()  # the ids of the games that this import has matched

    def store(self, batch: Sequence[IncomingGame]) -> list[ImportOutcome]:
        """Store a batch of incoming games, and return the outcome for each in the same order."""
        batch = [incoming._replace(game=self._with_own_id(incoming)) for incoming in batch]
        outcomes, unknown = self._match_by_id(batch)
        outcomes |= self._reconcile_versions(unknown)
        rest = {index: each for index, each in enumerate(batch) if index not in outcomes}
        stored = self._log.store([each.game for each in rest.values()], self._choices.dry_run)
        for (index, incoming), outcome in zip(rest.items(), stored, strict=True):
            if outcome.status == "conflict":
                outcome = self._reconcile(outcome.id, incoming.game, incoming.typed)
            elif outcome.status == "extended":
                outcome = replace(outcome, changes=self._later_changes(incoming.game))
            outcomes[index] = outcome
        return [replace(outcomes[at], understood=each.understood) for at, each in enumerate(batch)]

    def _match_by_id(
        self, batch: Sequence[IncomingGame]
    ) -> tuple[dict[int, ImportOutcome], dict[int, IncomingGame]]:
        """Look each game up by its id or fingerprint, and return two dicts keyed by batch index.

        The first has the outcomes that this settles, and the second has the games that were not
        found. Any game that is in neither can go straight to the log.
        """
        ids = list(map(self._stored_as, batch))
        damaged = damaged_among(
            self._log, [i or each.game.id for i, each in zip(ids, batch, strict=True)]
        )
        outcomes, unknown = {}, {}
        for index, (stored_id, incoming) in enumerate(zip(ids, batch, strict=True)):
            game = incoming.game
            if (stored_id or game.id) in damaged:
                outcomes[index] = _damaged(game, stored_id or game.id)
            elif stored_id:
                self._claimed.add(stored_id)
                if incoming.typed:
                    outcomes[index] = self._known(game, stored_id)
            elif game.kind != "simulated":
                unknown[index] = incoming
        return outcomes, unknown

    def _reconcile_versions(self, unknown: dict[int, IncomingGame]) -> dict[int, ImportOutcome]:
        """Reconcile the incoming games that are versions of stored games with other ids.

        Return their outcomes by batch index. If two incoming games match one stored game, treat
        both as new.
        """
        self._stored.prepare_for([incoming.game for incoming in unknown.values()])
        originals = {index: self._original_of(incoming) for index, incoming in unknown.items()}
        rivals = Counter(original.id for original in originals.values() if original)
        outcomes = {}
        for index, original in originals.items():
            game, typed = unknown[index].game, unknown[index].typed
            if original and rivals[original.id] == 1:
                self._claimed.add(original.id)
                outcomes[index] = self._reconcile(original.id, game, typed)
            else:
                self._warn_of_lookalike(game, typed)
        return outcomes

    def _later_changes(self, game: GameToStore) -> tuple[str, ...]:
        """Describe the changes that a game's new events make to the stored game that it extends."""
        if not (length := self._stored.lengths.get(game.id)):
            return ()
        after = GameState.from_rows(game.rows)
        return describe_changes(after.as_of(length), after)

    def _with_own_id(self, incoming: IncomingGame) -> GameToStore:
        """Return the game to store, with a new id if another game has an identical record.

        A record's id comes from its content, so such games would otherwise collide. The new id is
        derived from the old one, so that importing the file again gives the same id.
        """
        game, number = incoming.game, incoming.identical_before
        if not incoming.typed or not (number or incoming.is_separate):
            return game
        game_id = id_for(f"{game.id} {number}") if number else game.id
        while incoming.is_separate and (
            game_id in self._stored.fingerprints or game_id in self._claimed
        ):
            number += 1
            game_id = id_for(f"{game.id} {number}")
        if incoming.is_separate:
            self._claimed.add(game_id)
        return game._replace(rows=seal(GameState.from_rows(game.rows).events, game_id=game_id))

    def _stored_as(self, incoming: IncomingGame) -> str | None:
        """Return the id of the stored game that this one is, or was exported from, or else None."""
        game = incoming.game
        if game.id in self._stored.fingerprints:
            return game.id
        is_export = incoming.typed and not incoming.is_separate
        fingerprint = game.id if incoming.identical_before else game.fingerprint
        return self._stored.exported_from.get(fingerprint) if is_export else None

    def _known(self, game: GameToStore, stored_id: str) -> ImportOutcome:
        """Return the outcome for a record that is already stored.

        The user is notified if the stored game is void, or has been changed since.
        """
        if stored_id in self._stored.void:
            self._notify(f"{_title(game)}: the stored game, {stored_id}, is void.")
        elif self._stored.fingerprints[stored_id] != game.fingerprint:
            self._notify(
                f"{_title(game)}: the stored game, {stored_id}, has been changed since it was "
                "like this record, and stays as it is."
            )
        return ImportOutcome(stored_id, game.name, game.players, "known")

    def _original_of(self, incoming: IncomingGame) -> GameState | None:
        """Return the stored game that this is an edit or copy of, if exactly one fits."""
        if incoming.typed and incoming.is_separate:
            return None
        ids = [
            each.id
            for each in self._stored.like(incoming.game)
            if each.id in self._stored.fingerprints
            and each.id not in self._claimed
            and (not incoming.typed or (each.same_label and each.id not in self._stored.void))
        ]
        if not incoming.typed and (source := self._stored.exported_from.get(incoming.game.id)):
            ids = [source]
        theirs = GameState.from_rows(incoming.game.rows) if ids else None
        fitting = [
            ours
            for ours in filter(None, map(self._read, ids))
            if theirs and _is_version_of(ours, theirs, incoming.typed)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _read(self, game_id: str) -> GameState | None:
        """Return a stored game with all its racks, or None if it is damaged or too new."""
        try:
            return self._log.rows_of(game_id).whole_game()
        except (DamagedError, NewerFormatError):
            return None

    def _warn_of_lookalike(self, game: GameToStore, typed: bool) -> None:
        """Notify the user if a game that is being stored as new closely resembles another.

        Games that come from one backup are not reported as resembling each other, since they were
        already separate games in the archive that made it.
        """
        for each in self._stored.like(game):
            is_matched = each.id in self._claimed and (len(game.rows) <= 2 or not typed)
            if each.share >= _LOOKS_LIKE and each.id not in self._stored.void and not is_matched:
                self._notify(
                    f"{_title(game)}: {game.id} is a game of its own, but looks like {each.id}. "
                    "If they are the same game, make one of them void."
                )
                break
        if typed:
            self._stored.add(game)

    def _reconcile(self, game_id: str, game: GameToStore, typed: bool) -> ImportOutcome:
        """Compare a game with the stored one, store any allowed changes, and report them."""
        outcome = ImportOutcome(game_id, game.name, game.players, "conflict")
        ours, theirs = self._read(game_id), GameState.from_rows(game.rows)
        signature, may_merge = self._choices.signature, self._choices.merge
        if ours and typed and not ours.is_dealt:
            found = reconcile_edit(ours, theirs.record, signature, may_merge)
        elif ours and (parting := parting_of(ours, theirs)):
            found = reconcile_copy(ours, theirs, parting, signature, may_merge)
        else:
            here = "another game with this id" if ours else "damaged, or from a newer release"
            found = Reconciled("conflict", clashes=(Clash("The game", here, "undamaged"),))
        if ours and found.after and not self._choices.dry_run:
            self._log.append(ours, found.after)
        made, held_back = (found.changes, ()) if found.after else ((), found.changes)
        return replace(
            outcome,
            status=found.status,
            changes=made,
            only_there=held_back,
            only_here=found.own,
            clashes=tuple(map(str, found.clashes)),
        )


def _is_version_of(ours: GameState, theirs: GameState, typed: bool) -> bool:
    """Return whether the incoming game, `theirs`, is a copy or an edited record of `ours`."""
    if not typed:
        return parting_of(ours, theirs) is not None
    as_imported = ours.as_of(imported_length(ours) or None)
    records = (ours.record, as_imported.record)
    return not ours.is_dealt and any(has_nearly_the_same_turns(r, theirs.record) for r in records)


def _damaged(game: GameToStore, stored_id: str) -> ImportOutcome:
    return ImportOutcome(stored_id, game.name, game.players, "damaged")


def _title(game: GameToStore) -> str:
    return game.name or " v ".join(game.players)
