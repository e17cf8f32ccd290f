"""Pages and figures. Each page is one HTML file that works offline."""

from typing import TYPE_CHECKING

from ginnykub.analysis.results import Review
from ginnykub.app.access import GameRef, Jobs
from ginnykub.errors import BadInputError
from ginnykub.game.game import Game
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.game_report import dispute_sheet, game_report

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class ReportJobs(Jobs):
    def can_review(self, game: GameRef) -> bool:
        """Whether the board is known at any turn, so that a review would have something to say."""
        return any(verdict.after for verdict in self._access.game(game).audit.verdicts)

    def game_page(self, game: GameRef, review: Review | None = None) -> str:
        return game_report(self._reviewed(game, review), review)

    def figures(self, game: GameRef, review: Review | None = None) -> "dict[str, Figure]":
        return game_figures(self._reviewed(game, review), review)

    def dispute_sheet(self, game: GameRef, turn: int) -> str:
        return dispute_sheet(self._access.game(game), turn)

    def _reviewed(self, game: GameRef, review: Review | None) -> Game:
        found = self._access.game(game)
        if review and review.receipt != found.receipt:
            raise BadInputError("That is another game's review. Analyse this game for its own.")
        if review and len(review.turns) != len(found.audit.verdicts):
            raise BadInputError("That review is of one turn. Analyse the whole game.")
        return found
