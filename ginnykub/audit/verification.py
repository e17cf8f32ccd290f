"""Verification: are a game's rows what the program wrote, and were its draws honest?"""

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
    id: str
    ok: bool
    receipt: str | None  # the last hash as it is stored
    events: int
    seq: int | None = None  # of the first event that is wrong
    problem: str | None = None
    draws_proven: bool = False
    receipt_seq: int | None = None  # the event at which a given receipt was the game's
    newer: bool = False  # its hashes are sound, but only a newer release can read it


def receipt_from(typed: str) -> str:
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
    noted: str | None = None,
    further: Callable[[GameState], str | None] | None = None,
) -> Verification:
    """`receipt` is what a player kept; `noted` is the last hash by the archive's own catalogue.

    `further` looks for any other problem with a game whose events are sound.
    """
    flaw = first_flaw(rows)
    last = rows[-1].hash if rows else None
    if not flaw and noted and last != noted:
        seq = next((row.seq for row in rows if row.hash == noted), len(rows)) + 1
        how = "was added" if seq <= len(rows) else "and any later ones were removed or rewritten"
        flaw = Flaw(seq, f"event {seq} {how} behind the program's back")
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
        if not flaw and further and (problem := further(game)):
            return Verification(game_id, False, last, len(rows), problem=problem)
    if flaw:
        return Verification(game_id, False, last, len(rows), seq=flaw.seq, problem=flaw.message)
    return Verification(game_id, True, last, len(rows), draws_proven=proven, receipt_seq=found)


def check_draws(game: GameState) -> tuple[Flaw | None, bool]:
    """The first draw that the seed does not give, and whether all of them are proven."""
    if not game.is_dealt or game.is_secret:
        return None, False
    seed = next((event.seed for event in game.events if type(event) is GameEnded), "")
    if any(turn.action.kind == "unknown" for turn in game.record.turns):
        return Flaw(1, "a dealt game has a turn that no dealer would accept"), False
    flaw = deal_again(game, seed)[1]
    return flaw, not flaw
