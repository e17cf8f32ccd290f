"""What a player taps to keep their own rack in a table game, and which turn each tap belongs to.

The taps stay on the player's phone while the scorekeeper goes on changing the record. Each tap
therefore names a turn by its key, and its place is worked out again whenever the taps are read.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ginnykub.game.events import TurnWithdrawn
from ginnykub.game.game import GameState
from ginnykub.rules.tiles import Tiles

# These kinds say what is happening now: tiles were drawn, were tapped by mistake, or are being
# swapped in a turn that the scorekeeper has not entered yet.
Update = Literal["drew", "removed", "swapping"]
# These kinds are about a turn that is already recorded: its swapped tiles, tiles that were not on
# its rack after all, tiles that were on its rack but were tapped only afterwards, and tiles that
# were counted on its rack but were drawn only afterwards.
Answer = Literal["swapped", "wrong", "held", "later"]
TapKind = Update | Answer


class Tap(NamedTuple):
    """One thing that a player told their phone about their rack."""

    kind: TapKind
    tiles: Tiles
    after: int  # the key of the player's latest recorded turn at the time, or 0 if they had none


class TurnTaps(NamedTuple):
    """The taps that belong to one of a player's turns."""

    updates: list[Tap]  # made after the player's previous turn was recorded, and before this one
    answers: list[Tap]  # made about this turn, after it was recorded

    def answered(self, kind: Answer) -> list[Tiles]:
        return [tap.tiles for tap in self.answers if tap.kind == kind]


def taps_by_turn(game: GameState, seat: int, taps: Sequence[Tap]) -> list[TurnTaps]:
    """Group taps by the player's turns. The last group is for the turn that is still to come."""
    seats = {k: v.turn.seat for k, v in zip(game.folded.keys, game.audit.verdicts, strict=False)}
    own = [key for key in seats if seats[key] == seat]
    groups = [TurnTaps([], []) for _ in range(len(own) + 1)]
    taken = {key: _turns_taken(game, list(seats), own, key) for key in {t.after for t in taps}}
    latest = 0
    for tap in taps:
        if tap.kind in ("drew", "removed", "swapping"):
            latest = max(latest, taken[tap.after])  # an undo does not put the taps out of order
            groups[min(latest, len(own))].updates.append(tap)
        elif taken[tap.after] and seats.get(tap.after, seat) == seat:
            groups[taken[tap.after] - 1].answers.append(tap)
    return groups


def _turns_taken(game: GameState, keys: list[int], own: list[int], key: int) -> int:
    """Return how many turns a player had taken once the turn with this key was over.

    If that turn was undone or withdrawn, the next turn that is entered for the player replaces it.
    """
    if key in keys:
        return len(set(keys[: keys.index(key) + 1]).intersection(own))
    if not key:
        return 0
    earlier = max((count for count, each in enumerate(own, 1) if each < key), default=0)
    withdrawals = [
        seq
        for seq, event in enumerate(game.events, 1)
        if isinstance(event, TurnWithdrawn) and event.turn == key
    ]
    is_replaced = earlier == len(own) or own[earlier] > max(withdrawals, default=key)
    return earlier + is_replaced
