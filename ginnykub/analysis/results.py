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
    """`accuracy` is the share of unforced turns graded best or good."""

    player: str
    accuracy: float | None
    unforced_turns: int
    loss: float
    points_left: int  # top scores less actual scores
    luck: float | None
    deciding_turn: int | None  # where this player's chance of winning moved the most


@dataclass(frozen=True)
class Review:
    """The result of `analyze`."""

    id: str
    receipt: str
    seed: int
    effort: str
    turns: tuple[TurnReview, ...]
    players: tuple[PlayerReview, ...]


def swings(turns: Sequence[TurnReview], players: int) -> list[tuple[TurnReview, float]]:
    """How far each turn moved its player's chance of winning, or how much of it was thrown away."""
    chances: dict[str, float] = {}
    found = []
    for turn in turns:
        if turn.win_chance is not None:
            moved = turn.win_chance - chances.get(turn.player, 1 / players)
            found.append((turn, max(moved, turn.win_chance - turn.options[0].win_chance, key=abs)))
            chances[turn.player] = turn.win_chance
            if players == 2:
                chances |= {t.player: 1 - turn.win_chance for t in turns if t.player != turn.player}
    return found
