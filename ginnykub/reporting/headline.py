"""The result at the top of a game's page, which is the result that the league counts."""

from typing import NamedTuple

from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.audit.outcomes import standing
from ginnykub.messages import Message
from ginnykub.rules.flow import winners


class Headline(NamedTuple):
    """A game's outcome and totals, with short tags that say how they were counted."""

    outcome: str
    tags: list[str]
    totals: dict[str, int]
    otherwise: str  # the outcome by the other way of counting, if that has a different winner


def headline_of(game: DetailedGameView, table_counts: bool) -> Headline:
    """Return a game's headline by its `decided` totals, or its `table` totals if `table_counts`."""
    totals, other, other_label = game.decided_totals, game.table_totals, game.table_label
    if table_counts:
        totals, other, other_label = game.table_totals, game.decided_totals, game.decided_label
    tags = {
        "void": game.void,
        "by the table's own count": table_counts,
        "with the table's decisions": bool(game.awards),
        "with penalties and bonuses": bool(game.adjustments) and not game.awards,
        "provisional": game.provisional,
    }
    points, other_points = list(totals.values()), list(other.values())
    otherwise = ""
    if winners(other_points) != winners(points) and not game.sheet.stops_short:
        otherwise = Message(other_label, ", ", standing(game.players, other_points, game.is_over))
    return Headline(
        "This game does not count" if game.void else standing(game.players, points, game.is_over),
        [tag for tag, applies in tags.items() if applies],
        totals,
        otherwise,
    )
