"""The jobs that give a player's insights, and their page."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ginnykub.analysis.causes import cause_named
from ginnykub.analysis.insights.gathering import insights_of
from ginnykub.analysis.insights.positions import positions_of
from ginnykub.analysis.insights.results import CostlyTurn, PlayerInsights
from ginnykub.analysis.results import Review
from ginnykub.analysis.review_view import counted_reviews
from ginnykub.app.access import Jobs
from ginnykub.app.results.insights import Insights
from ginnykub.app.storage.archive import ArchiveJobs, LeagueChoice
from ginnykub.errors import BadInputError
from ginnykub.progress import Progress, silent
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.player_commands import PlayerCommands

if TYPE_CHECKING:
    from ginnykub.analysis.league import LeagueSummary

_POSITIONS_SHOWN = 3  # for each habit
_LARGEST_INTEGER = 2**31 - 1  # in SQL


class InsightJobs(Jobs):
    """The jobs that say what a player's games show. None of them searches."""

    def of_player(
        self, choice: LeagueChoice, last: int | None = None, progress: Progress = silent
    ) -> Insights:
        """Return the insights of `choice.player`, from their `last` games or from all of them."""
        if not (choice.player or "").strip():
            raise BadInputError("Say whose insights you want.", "needs-player")
        return Insights(**vars(self.of_each(choice, last, progress)[0]))

    def of_each(
        self, choice: LeagueChoice, last: int | None = None, progress: Progress = silent
    ) -> list[PlayerInsights]:
        """Return the insights of `choice.player` or, if that is None, of every player."""
        if last is not None and last < 1:
            raise BadInputError(f"The number of latest games must be 1 or more, not {last}.")
        filters = ArchiveJobs(self._access).prepare(choice, progress)
        return insights_of(self._log, filters, last and min(last, _LARGEST_INTEGER))

    def turns_to_practise(
        self, choice: LeagueChoice, cause: str, last: int | None = None, progress: Progress = silent
    ) -> list[CostlyTurn] | None:
        """Return the costliest turns with this cause, or None if no game has been reviewed."""
        cause = cause_named(cause)
        losses = [sort for each in self.of_each(choice, last, progress) for sort in each.losses]
        turns = [t for sort in losses for h in sort.habits if h.cause == cause for t in h.turns]
        return sorted(turns, key=lambda turn: -turn.loss) if losses else None

    def review_of(self, game_id: str) -> Review | None:
        """Return the review of a stored game that insights use, or None if it has none."""
        return next((review for _, review in counted_reviews(self._log, [game_id])), None)

    def page(
        self,
        choice: LeagueChoice,
        links: LinkStyle = STANDALONE,
        last: int | None = None,
        progress: Progress = silent,
        commands: PlayerCommands | None = None,
    ) -> tuple[str, str]:
        """Return the name of `choice.player` as the league spells it, and their page's HTML."""
        league = ArchiveJobs(self._access).league(choice, progress)
        insights = self.of_player(choice, last, progress)
        return insights.player, next(self.pages([(league, insights, links)], commands))

    def pages(
        self,
        players: "Sequence[tuple[LeagueSummary, PlayerInsights, LinkStyle]]",
        commands: PlayerCommands | None,
    ) -> Iterator[str]:
        """Yield the HTML of each player's page. A game that several show is read only once."""
        from ginnykub.reporting.player_report import player_report  # avoids loading Plotly

        habits = (h for _, each, _ in players for sort in each.losses for h in sort.habits)
        positions = positions_of(self._log, (t for h in habits for t in h.turns[:_POSITIONS_SHOWN]))
        for league, insights, links in players:
            yield player_report(league, insights, positions, links, commands)
