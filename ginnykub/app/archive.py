"""The archive as a whole: queries, the league, aliases and verification.

Each job that reads the views first brings them up to date.
"""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from ginnykub.app.access import Jobs
from ginnykub.archive import aliases, queries, views
from ginnykub.archive.queries import Parameters, QueryResult
from ginnykub.archive.scanning import verify_all, verify_one
from ginnykub.audit.case_file import DisputeSummary
from ginnykub.audit.verification import Verification, receipt_from, verify
from ginnykub.progress import Progress, silent
from ginnykub.records.event_file import Alias
from ginnykub.records.files import games_in
from ginnykub.workers import Workers

if TYPE_CHECKING:
    from ginnykub.analysis.league import League


class ArchiveJobs(Jobs):
    @property
    def path(self) -> Path:
        return self._log.path

    def sql(
        self, query: str, parameters: Parameters = None, progress: Progress = silent
    ) -> QueryResult:
        """One read-only query."""
        self._refresh(progress)
        return queries.run_query(self._log, query, parameters)

    def league(
        self,
        *,
        player: str | None = None,
        since: date | None = None,
        until: date | None = None,
        simulated: bool = False,
        progress: Progress = silent,
    ) -> "League":
        from ginnykub.analysis.league import Filters, league_of  # ratings are slow to import

        self._refresh(progress, simulated)
        return league_of(self._log, Filters(player, since, until, simulated))

    def games_with_findings(self, progress: Progress = silent) -> QueryResult:
        self._refresh(progress)
        return queries.games_with_findings(self._log)

    def disputes(self, progress: Progress = silent) -> list[DisputeSummary]:
        self._refresh(progress)
        return queries.all_disputes(self._log)

    def write_parquet(self, folder: Path, progress: Progress = silent) -> list[Path]:
        self._access.require_files()
        self._refresh(progress)
        return queries.write_parquet(self._log, folder)

    def rebuild(self, progress: Progress = silent) -> int:
        """Make the views again from the log alone. Returns the number of games."""
        views.clear(self._log)
        self._refresh(progress)
        return self._log.count()

    def verify(
        self, game: str | None = None, receipt: str | None = None, progress: Progress = silent
    ) -> list[Verification]:
        """All stored games, or one of them, or the games of a file."""
        kept = "" if receipt is None else receipt_from(receipt)
        if game is None:
            return verify_all(self._log, kept, Workers(self._access.jobs), progress)
        if self._access.is_file(game):
            games = games_in(self._access.read(Path(game), checked=False))
            return [verify(each.id, each.rows, kept) for each in games]
        return [verify_one(self._log, game, kept)]

    def aliases(self) -> list[Alias]:
        return aliases.aliases(self._log)

    def add_alias(self, alias: str, player: str) -> None:
        aliases.declare(self._log, alias, player)

    def remove_alias(self, alias: str) -> None:
        aliases.remove(self._log, alias)

    def _refresh(self, progress: Progress, simulated: bool = True) -> None:
        for problem in views.refresh(self._log, Workers(self._access.jobs), progress, simulated):
            self._access.notify(f"Left out: {problem}")
