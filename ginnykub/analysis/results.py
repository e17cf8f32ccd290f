"""A review as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class LineTurn:
    """One turn of a line of best play."""

    player: str
    play: str
    score: int
    tiles: dict[str, str]


@dataclass(frozen=True)
class Advice:
    """One option, with its expected final margin, chance of winning and standard error."""

    play: str
    score: int
    margin: float
    win_chance: float
    error: float  # 0 only if the margin is exact
    tiles: dict[str, str]
    line: tuple[LineTurn, ...] = ()  # if it is exact: best play to the end, from this option on
    line_draw: str = ""  # the last tile of the box, where that line is one case of several
    line_margin: int | None = None  # at the end of that line, with the last racks taken off
    named: bool = False  # the user asked for it to be weighed
    reason: str = ""  # for one that is named: why the best is better


@dataclass(frozen=True)
class Threat:
    """A reply that the worse of two turns allows."""

    player: str
    tiles: str
    play: str
    score: int
    otherwise: int  # the most that those tiles would score after the better turn
    chance: float  # that the player holds them
    chance_of_any: float  # that they hold these, or others that gain in the same place


@dataclass(frozen=True)
class Comparison:
    """What one turn gains over another. `now`, `reply`, `kept` and `rest` add up to `gap`."""

    better: str
    worse: str
    gap: float
    now: float  # by the points of the turn itself
    reply: float  # by what the next player scores
    kept: float  # by the tiles that stay on the rack
    rest: float
    threat: Threat | None = None


@dataclass(frozen=True)
class Counsel:
    """The options of the player to move, best first, and why the first is the best."""

    options: tuple[Advice, ...]
    reason: str
    certainty: str
    comparison: Comparison | None


@dataclass(frozen=True)
class TurnReview:
    """One decision. With a rack that is not wholly known it is a fault or else `unjudged`."""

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
    luck: float | None = None  # of the draw, in points that the rack could score at once
    options: tuple[Advice, ...] = ()  # best first; the turn played is among them
    at_least: bool = False  # the loss is a lower bound
    chance_lost: float | None = None  # the best option's chance of winning, less this one's
    comparison: Comparison | None = None  # the best with the turn played, or with the top score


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
