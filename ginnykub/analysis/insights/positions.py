"""The positions behind a player's habits, for showing on a board and for practice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ginnykub.analysis.insights.results import CostlyTurn
from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.review_view import counted_reviews
from ginnykub.archive.log.store import Log
from ginnykub.audit.diagram import Diagram
from ginnykub.rules.position import by_name


@dataclass(frozen=True)
class CostlyPosition:
    """A turn that lost points, with its review and the board as the player saw it."""

    title: str  # the game's title
    date: str  # the game's date, or an empty string
    review: TurnReview
    diagram: Diagram


def positions_of(log: Log, turns: Iterable[CostlyTurn]) -> dict[CostlyTurn, CostlyPosition]:
    """Return the position of each of these turns, unless its game has changed meanwhile."""
    by_game: dict[str, list[CostlyTurn]] = {}
    for turn in turns:
        by_game.setdefault(turn.game_id, []).append(turn)
    return dict(_positions(log, by_game))


def _positions(
    log: Log, by_game: dict[str, list[CostlyTurn]]
) -> Iterator[tuple[CostlyTurn, CostlyPosition]]:
    for game, review in counted_reviews(log, list(by_game)):
        reviewed = {(each.turn, each.loss): each for each in review.turns}
        for turn in by_game[game.id]:
            if (found := reviewed.get((turn.turn, turn.loss))) is None:
                continue
            if position := game.audit.verdict(turn.turn).before:
                diagram = Diagram(position.board.layout, by_name(position.tiles), ())
                yield turn, CostlyPosition(game.title, game.heading.header("date"), found, diagram)
