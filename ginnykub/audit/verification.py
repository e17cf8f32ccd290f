"""Checking that a game's stored rows are unaltered, and that its draws follow from its seed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ginnykub.errors import BadInputError, DamagedError, NewerFormatError
from ginnykub.game.events import GameEnded
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import EventRow, Flaw, first_flaw
from ginnykub.game.redealing import deal_again

SHORTEST_RECEIPT = 16


@dataclass(frozen=True)
class Verification:
    """The result of verifying one game."""

    id: str
    ok: bool
    receipt: str | None  # the last hash as it is stored
    events: int
    seq: int | None = None  # the `seq` of the first event that is wrong
    problem: str | None = None
    draws_proven: bool = False
    receipt_seq: int | None = None  # the event whose hash matches the receipt that was given
    newer: bool = False  # true if the hashes are valid but only a newer release can read the game


def receipt_from(typed: str) -> str:
    """Normalise a receipt, or its start, that a user typed. Raise `BadInputError` if invalid."""
    receipt = re.sub(r"[\s-]", "", typed).lower()
    if not re.fullmatch(rf"[0-9a-f]{{{SHORTEST_RECEIPT},64}}", receipt):
        raise BadInputError(
            f"{typed!r} is not a receipt. Give at least its first {SHORTEST_RECEIPT} characters, "
            "which are digits and the letters a to f."
        )
    return receipt


def verify(
    game_id: str,
    rows: Sequence[EventRow],
    receipt: str = "",
    catalogue_hash: str | None = None,
    extra_check: Callable[[GameState], str | None] | None = None,
) -> Verification:
    """Check a game's hash chain, its events and, for a finished dealt game, its draws.

    Args:
        game_id: The id to report in the result.
        rows: The game's stored rows, in order.
        receipt: A receipt, or its start, that a player wrote down. Some event must have it.
        catalogue_hash: The game's last hash according to the archive's catalogue.
        extra_check: An extra check that returns a problem or None. It runs only if all others pass.
    """
    flaw = first_flaw(rows)
    last = rows[-1].hash if rows else None
    if not flaw and catalogue_hash and last != catalogue_hash:
        seq = next((row.seq for row in rows if row.hash == catalogue_hash), len(rows)) + 1
        how = "was added" if seq <= len(rows) else "and any later ones were removed or rewritten"
        flaw = Flaw(seq, f"event {seq} {how} outside the program")
    found = next((r.seq for r in rows if receipt and str(r.hash).startswith(receipt)), None)
    if not flaw and receipt and not found:
        why = "no event has that receipt: the log was cut short or rewritten, or is another game's"
        return Verification(game_id, False, last, len(rows), problem=why)
    if not flaw and not rows:
        flaw = Flaw(1, "all of its events were removed")
    proven = False
    if not flaw:
        try:
            game = GameState.from_rows(rows)
            flaw, proven = check_draws(game)
        except (DamagedError, NewerFormatError) as error:
            newer = isinstance(error, NewerFormatError)
            return Verification(game_id, False, last, len(rows), problem=str(error), newer=newer)
        if not flaw and extra_check and (problem := extra_check(game)):
            return Verification(game_id, False, last, len(rows), problem=problem)
    if flaw:
        return Verification(game_id, False, last, len(rows), seq=flaw.seq, problem=flaw.message)
    return Verification(game_id, True, last, len(rows), draws_proven=proven, receipt_seq=found)


def check_draws(game: GameState) -> tuple[Flaw | None, bool]:
    """Return the first draw that differs from the seed's, or None, and whether all were verified.

    Only a finished dealt game can be verified, so any other game gives `(None, False)`.
    """
    if not game.is_dealt or game.is_secret:
        return None, False
    seed = next((event.seed for event in game.events if type(event) is GameEnded), "")
    if any(turn.action.kind == "unknown" for turn in game.record.turns):
        return Flaw(1, "a dealt game has a turn that no dealer would accept"), False
    flaw = deal_again(game, seed)[1]
    return flaw, not flaw
