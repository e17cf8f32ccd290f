"""The results of reviews and hints, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginnykub.analysis.cached_text import CachedText
from ginnykub.analysis.figures import Figure
from ginnykub.analysis.grades import UNJUDGED


@dataclass(frozen=True)
class LineTurn:
    """One turn in a line of best play to the end of the game.

    Attributes:
        player: The name of the player who makes the turn.
        play: The turn in record notation.
        score: The points that it scores.
        tiles: The tiles that it lays, by the name of their square.
    """

    player: str
    play: str
    score: int
    tiles: dict[str, str]


@dataclass(frozen=True)
class Advice:
    """One option that a player had, and what it is expected to lead to.

    Attributes:
        play: The turn in record notation.
        score: The points that it scores at once.
        margin: The player's expected lead over the best other player at the end of the game.
        win_chance: The player's chance of winning after this turn, from 0 to 1.
        error: The standard error of `margin`. It is 0 only if the margin is exact.
        tiles: The tiles that the turn lays, by the name of their square.
        line: Best play to the end of the game, starting with this option. It is empty unless the
            margin is exact.
        line_draw: The last tile of the box that `line` assumes, or an empty string if the box is
            empty.
        line_margin: The player's lead at the end of `line`, after the last racks are subtracted. It
            is None if there is no line.
        named: Whether the user asked for this option to be evaluated.
        reason: Why the best option is better than this one. A review gives it only for a
            named option.
        figures: Each number that `reason` quotes.
    """

    play: str
    score: int
    margin: float
    win_chance: float
    error: float
    tiles: dict[str, str]
    line: tuple[LineTurn, ...] = ()
    line_draw: str = ""
    line_margin: int | None = None
    named: bool = False
    reason: CachedText = ""
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class Threat:
    """A reply that the worse of two turns allows, and that would score less after the better one.

    Attributes:
        player: The name of the player who could make the reply.
        tiles: The one or two tiles that the reply needs, in record notation.
        play: The reply in record notation.
        score: The points that the reply would score.
        otherwise: The most that the same tiles could score after the better turn.
        chance: The chance that the player holds those tiles when they reply, from 0 to 1. Every
            unseen tile is taken to be equally likely. If the mover's rack is partly unknown, it is
            the mean over the likely racks.
        chance_of_any: The chance that they hold those tiles, or others that gain in the same place.
    """

    player: str
    tiles: str
    play: str
    score: int
    otherwise: int
    chance: float
    chance_of_any: float


@dataclass(frozen=True)
class Comparison:
    """What one turn gains over another, split into four parts that add up to `gap`.

    A part is negative where the worse turn has the advantage.

    Attributes:
        better: The better turn, in record notation.
        worse: The worse turn, in record notation.
        gap: The difference between their expected final margins, in points.
        now: The part that comes from the scores of the two turns themselves.
        reply: The part that comes from the next player's average score in reply.
        kept: The part that comes from the worth of the tiles that stay on the rack.
        rest: The remainder, which comes from whatever happens after the reply.
        threat: The most dangerous reply that the worse turn allows, or None if none stands out.
    """

    better: str
    worse: str
    gap: float
    now: float
    reply: float
    kept: float
    rest: float
    threat: Threat | None = None


@dataclass(frozen=True)
class Hint:
    """Advice for the player to move.

    Attributes:
        options: The best options, best first, together with any that the player asked about.
        reason: Why the first option is the best.
        certainty: "proven" if the ending was solved exactly, and otherwise "estimated".
        comparison: The figures behind `reason`, or None if it has none.
        receipt: The game's receipt after the hint was recorded in its log.
        figures: Each number that `reason` quotes.
    """

    options: tuple[Advice, ...]
    reason: str
    certainty: str
    comparison: Comparison | None
    receipt: str = ""
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class TurnReview:
    """The review of one turn.

    If the rack is only partly known, the turn is either graded as an inaccuracy or worse, or is
    left unjudged. `placement` then still says whether its tiles were put in a good place.

    Attributes:
        turn: The turn's number, counted from 1.
        player: The name of the player who made it.
        played: The turn that was played, in record notation.
        score: Its score by the rules.
        best: The best turn that was found, in record notation.
        top_score: The most that the known tiles could have scored, or 0 if they had no play.
        loss: The points of expected final margin that the turn lost against the best. It is never
            negative.
        grade: "best", "good", "inaccuracy", "mistake" or "blunder". It is "forced" if there was no
            other choice, and "unjudged" if too little is known.
        reason: A few sentences that explain the grade.
        loss_error: The standard error of `loss`. It is 0 if the turn is proven or unjudged.
        causes: The causes of the loss, with the main one first. Each is "swap", "timing", "missed
            play", "second play", "bonus missed", "lower score", "opening", "joker", "tiles kept" or
            "follow-up".
        certainty: "proven" if the ending was solved exactly, and otherwise "estimated".
        rack_known: Whether the player's whole rack is known, because it was recorded or deduced.
        legal_turns: The number of legal turns that lay some of the known tiles.
        win_chance: The player's chance of winning after the turn played, from 0 to 1, or None if
            the turn was not searched. On a partly known rack it is the mean over likely racks.
        luck: The rack's top score less that of an average draw to the tiles kept. It is None unless
            the racks before and after the draw are both known.
        options: The options that are worth showing, best first. The turn played is among them
            unless it was not searched.
        at_least: Whether `loss` is only a lower bound.
        chance_lost: The best option's chance of winning less that of the turn played, or None if
            the turn is unjudged.
        comparison: The best turn compared with the turn played or, if that was as good, the turn
            played compared with the top score. It is None if the reason makes no such comparison in
            figures.
        rack: The tiles that are known to have been on the rack, in record notation.
        rack_deduced: Whether nobody recorded the whole rack, and it follows from the later turns
            and the last racks.
        placement: How the turn compares with the other ways to lay the same tiles. It is "best",
            "good" or "fault"; "depends" if another place is better with some possible racks but not
            with nearly all; "only" if there was no other place; or an empty string if the turn is
            not a legal play that could be searched.
        placement_loss: The points of expected final margin by which the best place for the same
            tiles is better. It is 0 unless `placement` is "best", "good" or "fault".
        figures: Each number that `reason` quotes.
    """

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
    certainty: str = "estimated"
    rack_known: bool = False
    legal_turns: int = 0
    win_chance: float | None = None
    luck: float | None = None
    options: tuple[Advice, ...] = ()
    at_least: bool = False
    chance_lost: float | None = None
    comparison: Comparison | None = None
    rack: str = ""
    rack_deduced: bool = False
    placement: str = ""
    placement_loss: float = 0.0
    figures: tuple[Figure, ...] = ()


@dataclass(frozen=True)
class PlayerReview:
    """One player's figures for a whole game.

    Every figure is None unless all of the game's turns were reviewed. `margin`, `skill` and `luck`
    are also None if the margin cannot be split, and `Review.split_note` then says why.

    Attributes:
        player: The player's name.
        accuracy: The share of `unforced_turns` that were graded best or good, from 0 to 1. It is
            None if there are no such turns.
        unforced_turns: The number of judged turns in which the player had a choice and their whole
            rack was recorded.
        loss: The sum of the losses of the player's turns.
        points_left: The sum over the player's turns of the top score less the actual score.
        luck: The part of `margin` that `skill` does not explain, in whole points. It comes from the
            draws and from going first.
        deciding_turn: The number of the turn on which this player's chance of winning moved the
            most, or None if one of their racks is partly unknown or no turn was searched.
        margin: The player's final total by the rules, less that of the best other player.
        skill: The best other player's loss less this player's loss, in whole points.
        at_least: Whether `loss` and `points_left` are only lower bounds.
        placement: The share of `placed_turns` whose tiles were put in the best or a good place,
            from 0 to 1. It needs no racks, and is None if there are no such turns.
        placed_turns: The number of the player's plays whose placement was judged best, good or a
            fault.
    """

    player: str
    accuracy: float | None
    unforced_turns: int | None
    loss: float | None
    points_left: int | None
    luck: float | None
    deciding_turn: int | None
    margin: int | None = None
    skill: float | None = None
    at_least: bool = False
    placement: float | None = None
    placed_turns: int | None = None


@dataclass(frozen=True)
class Review:
    """The review of a game, with a grade for each turn and figures for each player.

    Attributes:
        id: The game's id.
        receipt: The game's receipt when it was reviewed.
        seed: The seed of the search. The same seed and effort give the same review.
        effort: How hard each turn was searched: "quick", "normal" or "deep".
        turns: The review of each turn in order, or of just the one turn that was asked for.
        players: The figures of each player, in the order of their seats.
        split_note: Why the margins are not split into skill and luck, or what limits the split. It
            is empty if there is nothing to say.
    """

    id: str
    receipt: str
    seed: int
    effort: str
    turns: tuple[TurnReview, ...]
    players: tuple[PlayerReview, ...]
    split_note: str = ""


def swings(turns: Sequence[TurnReview], players: int) -> list[tuple[TurnReview, float]]:
    """Pair each turn that has a whole rack with how much it changed the chance of winning.

    The change is measured from the player's last known chance. If the chance that they threw away
    by missing the best turn is larger, that is used instead, as a negative number.
    """
    last_chance = {turn.player: 1 / players for turn in turns}
    found = []
    for turn in turns:
        if not turn.rack_known:  # the chance that its player saw is not known
            last_chance = {}
        if turn.win_chance is None or not turn.rack_known:
            continue
        change = turn.win_chance - last_chance.get(turn.player, turn.win_chance)
        found.append((turn, max(change, -chance_thrown_away(turn), key=abs)))
        if players == 2:  # one player's chance gives the other's
            last_chance = {other.player: 1 - turn.win_chance for other in turns}
        last_chance[turn.player] = turn.win_chance
    return found


def chance_thrown_away(turn: TurnReview) -> float:
    """Return the best option's chance of winning less that of the turn played, or 0 if unknown."""
    if turn.grade == UNJUDGED or turn.win_chance is None or not turn.options:
        return 0.0
    return turn.options[0].win_chance - turn.win_chance
