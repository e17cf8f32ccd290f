"""How a review's figures are worded, in the terminal and on pages alike."""

from collections.abc import Sequence

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Advice, Comparison, TurnReview
from ginnykub.messages import Message, Notation, UserText

SIGNS = dict(zip(FAULTS, ("?!", "?", "??"), strict=True))


def points_lost(turn: TurnReview, places: int = 0) -> str:
    return f"{'at least ' if turn.at_least else ''}{turn.loss:.{places}f}"


def grade_with_loss(turn: TurnReview) -> str:
    """Such as "mistake, losing 27.5 (±0.6)"."""
    words = f"{turn.grade}, losing {points_lost(turn, 1)}" if turn.loss else turn.grade
    if turn.certainty == "proven":
        return f"{words} (proven)"
    return f"{words} (±{turn.loss_error:.1f})" if turn.loss and turn.loss_error else words


def error_of(option: Advice) -> str:
    return f"±{max(option.error, 0.1):.1f}" if option.error else "exact"


def marks_of(option: Advice, played: str) -> list[str]:
    marks = {"played": option.play == played, "tried": option.named}
    return [mark for mark, applies in marks.items() if applies]


def parts_of(comparison: Comparison) -> list[tuple[str, str]]:
    """Each part of the gap, and last their sum. The rest takes up any rounding."""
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
    """Each option whose line of play is worth showing, under a title."""
    lines = []
    for place, option in enumerate(options):
        marks = marks_of(option, played)
        if option.line and (marks or place == 0):
            title: str = f"The turn {marks[0]}, then best play" if marks else "Best play"
            if option.line_draw:
                tile = Notation(option.line_draw)
                title = Message(title, ", if the last tile of the box is ", tile)
            if option.line_margin is not None:
                player = UserText(option.line[0].player)
                title = Message(title, f", ends at {option.line_margin:+d} for ", player)
            lines.append((title, option))
    return lines
