"""The jobs that make a game's page, its charts and its dispute sheets."""

from collections.abc import Sequence

from plotly.graph_objects import Figure

from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.summaries import without_sums
from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.viewing.detailed_view import detailed_view_of
from ginnykub.app.viewing.games import GameJobs
from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.errors import BadInputError
from ginnykub.records.dates import read_date
from ginnykub.reporting.dispute_sheet import dispute_sheet
from ginnykub.reporting.game_figures import game_figures
from ginnykub.reporting.game_report import game_report
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.names import game_file


class ReportJobs(Jobs):
    """The jobs that report on one game. By default a page is a single file that works offline."""

    def can_review(self, game: GameRef) -> bool:
        """Return whether the board is known at any turn, so that there is something to review."""
        return any(verdict.after for verdict in self._access.game(game).audit.verdicts)

    def game_page(
        self, game: GameRef, review: Review | None = None, links: LinkStyle = STANDALONE
    ) -> str:
        """Return the HTML of a game's page. A `review` must be of the whole of this game."""
        return game_report(self._view_matching(game, review), review, links)

    def game_page_so_far(self, game: GameRef, turns: Sequence[TurnReview], links: LinkStyle) -> str:
        """Return the HTML of a game's page during its review, given the turns reviewed so far."""
        snapshot, in_order = self._access.open(game), sorted(turns, key=lambda turn: turn.turn)
        so_far = without_sums(self._access.game(snapshot), 0, "", in_order)
        view = detailed_view_of(self._access, snapshot)
        return game_report(view, so_far, links, is_under_way=True)

    def figures(self, game: GameRef, review: Review | None = None) -> dict[str, Figure]:
        """Return a game's Plotly charts by name. A `review` must be of the whole of this game."""
        return game_figures(self._view_matching(game, review), review)

    def dispute_sheet(self, game: GameRef, turn: int, links: LinkStyle = STANDALONE) -> str:
        """Return the HTML of a printable page with the evidence on one turn."""
        snapshot = self._access.open(game)
        case = GameJobs(self._access).case_file(snapshot, turn)
        return dispute_sheet(detailed_view_of(self._access, snapshot), case, links)

    def file_name(self, game: GameRef, turn: int | None = None) -> str:
        """Return a file name for a game's page or, if `turn` is given, for its dispute sheet."""
        found = self._access.game(game)
        return game_file(found.id, found.title, read_date(found.heading.header("date")), turn)

    def _view_matching(self, game: GameRef, review: Review | None) -> DetailedGameView:
        """Return a game's view. Raise `BadInputError` if `review` is not of that whole game."""
        view = detailed_view_of(self._access, game)
        if not review:
            return view
        if not isinstance(review, Review):
            raise BadInputError(f"review must be a Review, from analyze, not {review!r}.")
        if review.id != view.id:
            raise BadInputError("That is another game's review. Analyse this game for its own.")
        if review.receipt != view.receipt:
            raise BadInputError(
                "That review is of an earlier or later version of this game. Analyse it again."
            )
        if len(review.turns) != len(view.turns):
            raise BadInputError("That review is of one turn. Analyse the whole game.")
        return view
