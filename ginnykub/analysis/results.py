"""A review as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginnykub.analysis.cached_text import CachedText
from ginnykub.analysis.grades import UNJUDGED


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
    reason: CachedText = ""  # for one that is named: why the best is better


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
class Hint:
    """The options of the player to move, best first, and why the first is the best."""

    options: tuple[Advice, ...]
    reason: str
    certainty: str  # "estimated" or "proven"
    comparison: Comparison | None
    receipt: str = ""  # of the game, once its log has noted that the hint was given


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
    reason: CachedText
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
    """One player's game in sum. Every figure is None unless the whole game was reviewed.

    `skill` and `luck` are in whole points, and add up to `margin`. Where the three are None, the
    review's `split_note` says why.
    """

    player: str
    accuracy: float | None  # the share of `unforced_turns` graded best or good
    unforced_turns: int | None  # of those judged on a whole rack
    loss: float | None
    points_left: int | None  # top scores less actual scores
    luck: float | None  # the rest of the margin: the draws, and going first
    deciding_turn: int | None  # where this player's chance of winning moved the most
    margin: int | None = None  # the final total by the rules, less the best other player's
    skill: float | None = None  # that player's loss, less this one's
    at_least: bool = False  # `loss` and `points_left` are lower bounds


@dataclass(frozen=True)
class Review:
    """A game reviewed: each turn, or the one that was asked for, and each player in sum."""

    id: str
    receipt: str
    seed: int
    effort: str
    turns: tuple[TurnReview, ...]
    players: tuple[PlayerReview, ...]
    split_note: str = ""  # why margins are not split into skill and luck, or what limits the split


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
        found.append((turn, max(change, -chance_thrown_away(turn), key=abs)))
        if players == 2:  # one player's chance gives the other's
            last_chance = {other.player: 1 - turn.win_chance for other in turns}
        last_chance[turn.player] = turn.win_chance
    return found


def chance_thrown_away(turn: TurnReview) -> float:
    """The best option's chance of winning less that of the turn played; 0 if that is not known."""
    if turn.grade == UNJUDGED or turn.win_chance is None or not turn.options:
        return 0.0
    return turn.options[0].win_chance - turn.win_chance
