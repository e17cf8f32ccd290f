"""The result at the top of a game's page, which is the one that the league counts."""

from typing import NamedTuple

from ginnykub.audit.outcomes import by_player, decided_label, standing, table_label
from ginnykub.game.game import GameState
from ginnykub.messages import Message
from ginnykub.rules.flow import winners


class Headline(NamedTuple):
    outcome: str
    tags: list[str]
    totals: dict[str, int]
    otherwise: str  # the outcome by the other count, if that has another winner


def headline_of(game: GameState, table_counts: bool) -> Headline:
    """Use the `decided` totals, or the `table` totals if the league counts those."""
    result, players = game.result, game.heading.players
    totals, other, other_label = result.decided, result.table, table_label(result)
    if table_counts:
        totals, other, other_label = result.table, result.decided, decided_label(result)
    tags = {
        "void": game.is_void,
        "by the table's own count": table_counts,
        "with the table's decisions": bool(result.awards),
        "with penalties and bonuses": bool(game.record.adjustments) and not result.awards,
        "provisional": result.provisional,
    }
    otherwise = ""
    if winners(other) != winners(totals) and not game.audit.stops_short:
        otherwise = Message(other_label, ", ", standing(players, other, result.is_over))
    return Headline(
        "This game does not count" if game.is_void else standing(players, totals, result.is_over),
        [tag for tag, applies in tags.items() if applies],
        by_player(players, totals),
        otherwise,
    )
