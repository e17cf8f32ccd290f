"""The wording of a review's figures, which the terminal and the pages share."""

from collections.abc import Sequence

from ginnykub.analysis.grades import FAULTS, UNJUDGED
from ginnykub.analysis.results import Advice, Comparison, TurnReview
from ginnykub.messages import Message, Notation, UserText

SIGNS = dict(zip(FAULTS, ("?!", "?", "??"), strict=True))
_PLACEMENTS = {
    "best": "best place",
    "good": "good place",
    "only": "only place",
    "depends": "unclear place",
}


def points_lost(turn: TurnReview, decimals: int = 0) -> str:
    """Return a turn's loss as text, with "at least" before it if it is only a lower bound."""
    return f"{'at least ' if turn.at_least else ''}{turn.loss:.{decimals}f}"


def grade_name(turn: TurnReview) -> str:
    """Return a turn's grade or, if only its placement could be judged, the verdict on that."""
    is_placed = turn.grade == UNJUDGED and turn.placement in _PLACEMENTS and not turn.rack_known
    return _PLACEMENTS[turn.placement] if is_placed else turn.grade


def grade_with_loss(turn: TurnReview) -> str:
    """Return a turn's grade and its loss as text, such as "mistake, losing 27.5 (±0.6)"."""
    words = f"{turn.grade}, losing {points_lost(turn, 1)}" if turn.loss else grade_name(turn)
    if turn.certainty == "proven":
        return f"{words} (proven)"
    return f"{words} (±{turn.loss_error:.1f})" if turn.loss and turn.loss_error else words


def error_of(option: Advice) -> str:
    """Return the standard error of an option's margin as text, such as "±0.6" or "exact"."""
    return f"±{max(option.error, 0.1):.1f}" if option.error else "exact"


def tags_of(option: Advice, played: str) -> list[str]:
    """Return an option's tags: "played" if it was played, and "tried" if the user named it."""
    tags = {"played": option.play == played, "tried": option.named}
    return [tag for tag, applies in tags.items() if applies]


def parts_of(comparison: Comparison) -> list[tuple[str, str]]:
    """Return a label and the points for each part of the gap between two turns, then their sum.

    The part called "The rest" absorbs any rounding, so that the figures shown add up.
    """
    gap, now, reply, kept = (
        round(10 * points)
        for points in (comparison.gap, comparison.now, comparison.reply, comparison.kept)
    )
    tenths = {
        "Points now": now,
        "The reply": reply,
        "Tiles kept": kept,
        "The rest": gap - now - reply - kept,
        "In all": gap,
    }
    return [(name, f"{part / 10:+.1f}") for name, part in tenths.items()]


def lines_of(options: Sequence[Advice], played: str) -> list[tuple[str, Advice]]:
    """Return the options whose line of best play should be shown, each with a title.

    Those are the best option, the one that was played and any that the user named.
    """
    lines = []
    for rank, option in enumerate(options):
        tags = tags_of(option, played)
        if option.line and (tags or rank == 0):
            title: str = f"The turn {tags[0]}, then best play" if tags else "Best play"
            if option.line_draw:
                tile = Notation(option.line_draw)
                title = Message(title, ", if the last tile of the box is ", tile)
            if option.line_margin is not None:
                player = UserText(option.line[0].player)
                title = Message(title, f", ends at {option.line_margin:+d} for ", player)
            lines.append((title, option))
    return lines
