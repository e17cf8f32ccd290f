"""The result at the top of a game's page, which is the one that the league counts."""

from typing import NamedTuple

from ginnykub.audit.score_sheet import by_player, is_winner_in_doubt, standing, stops_short
from ginnykub.game.disputes import awards, decided_totals, table_totals
from ginnykub.game.game import Game
from ginnykub.rules.flow import winners


class Headline(NamedTuple):
    outcome: str
    tags: list[str]
    totals: dict[str, int]
    otherwise: str  # the outcome by the other count, if that is someone else's


def headline_of(game: Game, as_written: bool) -> Headline:
    audit, result = game.audit, game.audit.result
    counts = {"By the rules": decided_totals(game), "As written": table_totals(game)}
    totals = counts.pop("As written" if as_written else "By the rules")
    ((other_name, other),) = counts.items()
    tags = {
        "void": game.is_void,
        "as written": as_written,
        "with the table's decisions": bool(awards(game)),
        "with penalties and bonuses": bool(game.record.adjustments) and not awards(game),
        "provisional": result.provisional or is_winner_in_doubt(audit),
    }
    otherwise = ""
    if winners(other) != winners(totals) and not stops_short(audit):
        otherwise = f"{other_name}, {standing(audit.players, other, result.finished)}"
    outcome = standing(audit.players, totals, result.finished)
    return Headline(
        "This game does not count" if game.is_void else outcome,
        [tag for tag, applies in tags.items() if applies],
        by_player(audit.players, totals),
        otherwise,
    )
