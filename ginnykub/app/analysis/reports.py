"""Pages and figures. Unless it is given another place, a page is one file that works offline."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.summaries import without_sums
from ginnykub.app.access import GameRef, Jobs
from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.records.dates import read_date
from ginnykub.reporting.dispute_sheet import dispute_sheet
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.game_report import game_report
from ginnykub.reporting.link_styles import ALONE, LinkStyle
from ginnykub.reporting.names import game_file

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class ReportJobs(Jobs):
    def can_review(self, game: GameRef) -> bool:
        """Whether the board is known at any turn, so that a review would have something to say."""
        return any(verdict.after for verdict in self._access.game(game).audit.verdicts)

    def game_page(
        self, game: GameRef, review: Review | None = None, place: LinkStyle = ALONE
    ) -> str:
        return game_report(self._reviewed(game, review), review, place)

    def game_page_so_far(self, game: GameRef, turns: Sequence[TurnReview], place: LinkStyle) -> str:
        """While its review is being made, with the turns that are done."""
        found = self._access.game(game)
        so_far = without_sums(found, 0, "", sorted(turns, key=lambda turn: turn.turn))
        return game_report(found, so_far, place, is_under_way=True)

    def figures(self, game: GameRef, review: Review | None = None) -> "dict[str, Figure]":
        return game_figures(self._reviewed(game, review), review)

    def dispute_sheet(self, game: GameRef, turn: int, place: LinkStyle = ALONE) -> str:
        return dispute_sheet(self._access.game(game), turn, place)

    def file_name(self, game: GameRef, turn: int | None = None) -> str:
        """For a game's page, or with `turn` for a dispute sheet."""
        found = self._access.game(game)
        return game_file(found.id, found.title, read_date(found.heading.header("date")), turn)

    def _reviewed(self, game: GameRef, review: Review | None) -> GameState:
        found = self._access.game(game)
        if review and review.receipt != found.receipt:
            raise BadInputError("That is another game's review. Analyse this game for its own.")
        if review and len(review.turns) != len(found.audit.verdicts):
            raise BadInputError("That review is of one turn. Analyse the whole game.")
        return found
