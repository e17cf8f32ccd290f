"""The wording of a review's figures, which the terminal and the pages share."""

from collections.abc import Sequence
from math import ceil

from ginnykub.analysis.grades import FAULTS, FORCED, THRESHOLDS, UNJUDGED
from ginnykub.analysis.results import Advice, Comparison, TurnReview
from ginnykub.messages import Message, Notation, UserText, counted

SIGNS = dict(zip(FAULTS, ("?!", "?", "??"), strict=True))
_PLACEMENTS = {
    "best": "best place",
    "good": "good place",
    "only": "only place",
    "depends": "unclear place",
}
_SCALE = ", ".join(f"{grade} from {loss}" for grade, loss in THRESHOLDS.items() if loss)
# What each column of a review means, by its heading.
LEGEND = {
    "Top": "the most that the rack could have scored. The top score is not always the best turn.",
    "Loss": "how many points worse than the best turn it is expected to be by the end of the game.",
    "Grade": f"goes by the loss: best, then {_SCALE}. A {FORCED} turn had no other choice.",
    "Win": "the player's chance of winning after the turn.",
    "Draw luck": "how many more points the rack could score than after an average draw.",
    "Accuracy": "the share of turns graded best or good, of those with a choice and a known rack.",
    "Placement": "the share of plays put in the best or a good place, of those with a choice.",
    "Total loss": "the losses of all the player's turns, added up.",
    "Points left": "how much more the player would have scored by taking each turn's top score.",
    "Deciding turn": "the turn on which the player's chance of winning changed the most.",
    "Skill": "the total loss of the highest-scoring opponent, minus the player's own.",
    "Luck": "the rest of the final margin, which comes from the draws and from going first.",
    "Final margin": "how far the player finished ahead of that opponent, or behind.",
}


def points_lost(turn: TurnReview, decimals: int = 0) -> str:
    """Return a turn's loss as text, with "at least" before it if it is only a lower bound."""
    return f"{'at least ' if turn.at_least else ''}{turn.loss:.{decimals}f}"


def grade_name(turn: TurnReview) -> str:
    """Return a turn's grade or, if only its placement could be judged, the verdict on that."""
    is_placed = turn.grade == UNJUDGED and turn.placement in _PLACEMENTS and not turn.rack_known
    return _PLACEMENTS[turn.placement] if is_placed else turn.grade


def grade_with_loss(turn: TurnReview) -> str:
    """Return a turn's grade and loss, such as "mistake, losing 27.5 points (give or take 0.6)"."""
    if not turn.loss:
        words = grade_name(turn)
    elif turn.grade == "best":
        about = "" if turn.certainty == "proven" else "about "
        found = " that was found" if turn.at_least else ""
        words = f"within {about}{counted(ceil(turn.loss), 'point')} of the best turn{found}"
    else:
        error = f" (give or take {turn.loss_error:.1f})" if turn.loss_error else ""
        words = f"{turn.grade}, losing {points_lost(turn, 1)} points{error}"
    return f"{words} (proven)" if turn.certainty == "proven" else words


def error_of(option: Advice) -> str:
    """Return the standard error of an option's margin as text, such as "±0.6" or "exact"."""
    return f"±{max(option.error, 0.1):.1f}" if option.error else "exact"


def tags_of(option: Advice, played: str) -> list[str]:
    """Return an option's tags: "played" if it was played, and "tried" if the user named it."""
    tags = {"played": option.play == played, "tried": option.named}
    return [tag for tag, applies in tags.items() if applies]


def parts_of(comparison: Comparison) -> list[tuple[str, str]]:
    """Return a label and the points for each part of the gap between two turns, then their sum.

    The part called "Later turns" absorbs any rounding, so that the figures shown add up.
    """
    gap, now, reply, kept = (
        round(10 * points)
        for points in (comparison.gap, comparison.now, comparison.reply, comparison.kept)
    )
    tenths = {
        "Points now": now,
        "Next player's reply": reply,
        "Tiles kept": kept,
        "Later turns": gap - now - reply - kept,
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
