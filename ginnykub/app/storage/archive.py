"""Jobs on the archive as a whole: queries, the league, aliases and verification.

Each job that reads the views first brings them up to date.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from ginnykub.analysis import review_view
from ginnykub.analysis.league import Counting, LeagueSummary, league_and_players, league_of
from ginnykub.analysis.league_filters import Filters, kinds_of
from ginnykub.app.access import Jobs
from ginnykub.app.results.league import League
from ginnykub.archive import aliases
from ginnykub.archive.derived import frames, queries, rebuilding, refreshing as views
from ginnykub.archive.derived.cache_checks import ALL_VIEWS
from ginnykub.archive.derived.queries import Parameters, QueryResult
from ginnykub.archive.log.connection import require_archive
from ginnykub.archive.verification import failing, verify_all, verify_one
from ginnykub.audit.case_file import DisputeSummary
from ginnykub.audit.verification import Verification, receipt_from, verify
from ginnykub.errors import ArchiveError, BadInputError
from ginnykub.progress import Progress, silent
from ginnykub.records.files import games_in
from ginnykub.records.formats.event_file import Alias
from ginnykub.workers import Workers


@dataclass(frozen=True)
class LeagueChoice:
    """The options that say which games make up a league, and how they are counted."""

    player: str | None = None
    since: date | None = None
    until: date | None = None
    simulated: bool = False
    as_written: bool = False
    kinds: Sequence[str] = ()
    with_bots: bool | None = None
    headers: Sequence[tuple[str, str]] = ()
    least_games: int | None = None  # the games that a player needs for a rank
    most_results: int | None = 50  # the most games to list in `League.results`; None for all

    @property
    def has_simulated(self) -> bool:
        return "simulated" in self.filters.kinds

    @property
    def filters(self) -> Filters:
        kinds, headers = kinds_of(self.kinds, self.simulated), tuple(self.headers)
        return Filters(self.player, self.since, self.until, kinds, self.with_bots, headers)


class ArchiveJobs(Jobs):
    """The jobs that query, verify or repair the whole archive."""

    @property
    def path(self) -> Path:
        return self._log.path

    def sql(
        self, query: str, parameters: Parameters = None, progress: Progress = silent
    ) -> QueryResult:
        """Run one read-only SQL query on the views, and return its columns and rows."""
        self._refresh(progress)
        return queries.run_query(self._log, query, parameters)

    def sql_pandas(self, query: str, parameters: Parameters = None) -> Any:
        """Run a query as `sql` does, and return a pandas DataFrame."""
        self._refresh(silent)
        return frames.dataframe_of(self._log, query, parameters)

    def sql_arrow(self, query: str, parameters: Parameters = None) -> Any:
        """Run a query as `sql` does, and return an Arrow table."""
        self._refresh(silent)
        return frames.arrow_table_of(self._log, query, parameters)

    def league(self, choice: LeagueChoice, progress: Progress = silent) -> League:
        counting = _counting(choice)
        return League(**vars(league_of(self._log, self.prepare(choice, progress), counting)))

    def league_and_players(
        self, choice: LeagueChoice, progress: Progress = silent
    ) -> list[LeagueSummary]:
        """Return the whole league, followed by each player's own."""
        return league_and_players(self._log, self.prepare(choice, progress), _counting(choice))

    def prepare(self, choice: LeagueChoice, progress: Progress = silent) -> Filters:
        """Bring the views up to date for the games that were chosen, and return their filters."""
        self._refresh(progress, choice.has_simulated)
        return choice.filters

    def games_with_findings(self, progress: Progress = silent) -> QueryResult:
        self._refresh(progress)
        return queries.games_with_findings(self._log)

    def disputes(self, progress: Progress = silent) -> list[DisputeSummary]:
        self._refresh(progress)
        return queries.all_disputes(self._log)

    def write_parquet(self, folder: Path, progress: Progress = silent) -> list[Path]:
        """Write each view to a Parquet file in `folder`, and return the paths of the files."""
        self._access.require_files()
        require_archive(self._log.path)
        self._refresh(progress)
        return queries.write_parquet(self._log, folder)

    def rebuild(self, progress: Progress = silent) -> int:
        """Make the catalogue and the views again from the log, and delete any broken reviews.

        Return the number of games that are then in the views.
        """
        require_archive(self._log.path)
        for notice in rebuilding.rebuild(self._log, progress) + review_view.repair(self._log):
            self._access.notify(notice)
        self._refresh(progress, thorough=True)
        return max(0, self._log.count() - len(views.left_out(self._log)))

    def verify(
        self, game: str | None = None, receipt: str | None = None, progress: Progress = silent
    ) -> list[Verification]:
        """Verify every stored game, one stored game, or the games in a file.

        If `receipt` is given, the game must have had that receipt at some time. A stored game's
        cached data is checked against its events too, and a game that fails is taken out of the
        views.
        """
        claimed = "" if receipt is None else receipt_from(receipt)
        if game is not None and self._access.is_file(game):
            games = games_in(self._access.read(Path(game), checked=False))
            return [verify(each.id, each.rows, claimed) for each in games]
        require_archive(self._log.path)
        if game is None:
            results = verify_all(self._log, claimed, Workers(self._access.jobs), progress)
        else:
            results = [verify_one(self._log, game, claimed)]
        return self._with_reviews_checked(results, has_receipt=bool(claimed))

    def aliases(self) -> list[Alias]:
        return aliases.aliases(self._log)

    def add_alias(self, alias: str, player: str) -> None:
        aliases.declare(self._log, alias, player)

    def remove_alias(self, alias: str) -> None:
        aliases.remove(self._log, alias)

    def _with_reviews_checked(
        self, results: list[Verification], has_receipt: bool
    ) -> list[Verification]:
        """Add problems with cached reviews to the results, and take failed games out of the views.

        A game that was taken out earlier, and has not changed since, fails again for the same
        reason.
        """
        earlier = views.left_out(self._log)
        problems = review_view.problems(self._log, results[0].id if len(results) == 1 else None)
        results = [failing(each, problems.get(each.id)) for each in results]
        failed = {
            each.id: str(each.problem)
            for each in results
            if not (each.ok or each.newer or each.id in earlier or each.id == ALL_VIEWS)
        }
        if failed and not has_receipt:  # a mistyped receipt must not take a good game out
            with suppress(ArchiveError):  # a read-only archive can still be verified
                views.leave_out(self._log, failed)
        return [failing(each, earlier.get(each.id)) for each in results]

    def _refresh(self, progress: Progress, simulated: bool = True, thorough: bool = False) -> None:
        workers = Workers(self._access.jobs)
        problems = views.refresh(self._log, workers, progress, simulated, thorough)
        problems += review_view.refresh(self._log, progress)
        for problem in problems:
            self._access.notify(f"Left out: {problem}")


def _counting(choice: LeagueChoice) -> Counting:
    if choice.least_games is not None and choice.least_games < 1:
        raise BadInputError("The least number of games for a rank must be 1 or more.")
    return Counting(choice.as_written, choice.least_games, choice.most_results)
