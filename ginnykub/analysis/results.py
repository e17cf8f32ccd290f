"""A review as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Advice:
    """One option, with its expected final margin, chance of winning and standard error."""

    play: str
    score: int
    margin: float
    win_chance: float
    error: float
    tiles: dict[str, str]


@dataclass(frozen=True)
class TurnReview:
    """One decision. A turn that cannot be judged has the grade `unjudged`, and no options."""

    turn: int
    player: str
    played: str
    score: int
    best: str
    top_score: int
    loss: float
    grade: str
    reason: str
    loss_error: float = 0.0
    causes: tuple[str, ...] = ()
    certainty: str = "estimated"  # or "proven"
    rack_known: bool = False
    legal_turns: int = 0
    win_chance: float | None = None  # after the turn played
    luck: float | None = None
    options: tuple[Advice, ...] = ()  # best first; the turn played is among them


@dataclass(frozen=True)
class PlayerReview:
    """One player's game in sum. `accuracy` is the share of unforced turns graded best or good."""

    player: str
    accuracy: float | None
    unforced_turns: int
    loss: float
    points_left: int  # top scores less actual scores
    luck: float | None
    deciding_turn: int | None  # where this player's chance of winning moved the most


@dataclass(frozen=True)
class Review:
    """A whole game reviewed: each turn, and each player in sum."""

    id: str
    receipt: str
    seed: int
    effort: str
    turns: tuple[TurnReview, ...]
    players: tuple[PlayerReview, ...]


def swings(turns: Sequence[TurnReview], players: int) -> list[tuple[TurnReview, float]]:
    """Each judged turn, with how much it mattered to its player's chance of winning.

    That is the change since the last known chance or, if larger, the chance thrown away by not
    making the best turn.
    """
    last_chance: dict[str, float] = {}
    found = []
    for turn in turns:
        if turn.win_chance is None:
            continue
        change = turn.win_chance - last_chance.get(turn.player, 1 / players)
        against_best = turn.win_chance - turn.options[0].win_chance
        found.append((turn, max(change, against_best, key=abs)))
        if players == 2:  # one player's chance gives the other's
            last_chance = {other.player: 1 - turn.win_chance for other in turns}
        last_chance[turn.player] = turn.win_chance
    return found
