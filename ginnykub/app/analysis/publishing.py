"""Publishing the league, its players and its games as a folder of linked pages."""

import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ginnykub.analysis.insights.results import PlayerInsights
from ginnykub.analysis.league import LeagueSummary
from ginnykub.app.access import Jobs
from ginnykub.app.analysis.insights import InsightJobs
from ginnykub.app.analysis.reports import ReportJobs
from ginnykub.app.analysis.reviews import AnalysisJobs, SearchSettings
from ginnykub.app.storage.archive import ArchiveJobs, LeagueChoice
from ginnykub.app.storage.boards import BoardJobs
from ginnykub.app.storage.files import FileJobs
from ginnykub.app.viewing.games import GameJobs
from ginnykub.archive import aliases
from ginnykub.archive.derived import reviews
from ginnykub.engine.effort import ENGINE, deeper_than
from ginnykub.errors import BadInputError
from ginnykub.progress import Progress, silent
from ginnykub.reporting import site
from ginnykub.reporting.league_report import league_report, results_page
from ginnykub.reporting.player_commands import PlayerCommands
from ginnykub.reporting.site import SiteLinks, SitePlan

_HEAD_BYTES = 1000  # how much of a page must be read to find its fingerprint


@dataclass(frozen=True)
class PublishedSite:
    """A summary of what one run of `write_site` did."""

    path: Path  # the site's index page
    games: int
    games_written: int  # how many games were new or had changed since the last run
    players: int
    removed: int  # how many pages were deleted, such as that of a game that was made void


class PublishingJobs(Jobs):
    """The job that writes the league as a static web site."""

    def write_site(
        self,
        folder: Path,
        choice: LeagueChoice,
        search: SearchSettings | None,
        progress: Progress = silent,
        commands: PlayerCommands | None = None,
    ) -> PublishedSite:
        """Write the league to a folder as linked pages, or update a site that is already there.

        Each game is reviewed with `search`, unless that is None. Raise `BadInputError` rather than
        replace a page that Ginnykub did not write as part of a site.
        """
        self._access.require_files()
        if folder.exists() and not folder.is_dir():
            raise BadInputError(f"{folder} is a file, and a site needs a folder. Choose another.")
        pages, archive = _SiteFolder(folder, FileJobs(self._access)), ArchiveJobs(self._access)
        for path in (site.INDEX, site.ALL_GAMES):
            pages.require_replaceable(path)
        choice = replace(choice, player=None, most_results=None)
        listed = archive.league(choice, progress)
        plan = SitePlan(listed, aliases.resolver(self._log))
        for path, text in site.site_assets().items():
            pages.write_if_changed(path, text)
        written = self._write_games(listed.results, plan, pages, search, progress)
        # The league is read again because accuracies depend on the reviews that were just made.
        league, *players = archive.league_and_players(choice, progress)
        fingerprint = site.fingerprint_of()
        insights = InsightJobs(self._access).of_each(choice, progress=progress)
        self._write_players(players, insights, plan, pages, progress, commands)
        pages.put(
            site.ALL_GAMES, results_page(league, SiteLinks(plan, site.ALL_GAMES, fingerprint))
        )
        pages.put(site.INDEX, league_report(league, SiteLinks(plan, site.INDEX, fingerprint)))
        return PublishedSite(
            folder / site.INDEX, len(listed.results), written, len(players), pages.remove_others()
        )

    def _write_players(
        self,
        leagues: list[LeagueSummary],
        of_each: list[PlayerInsights],
        plan: SitePlan,
        pages: "_SiteFolder",
        progress: Progress,
        commands: PlayerCommands | None,
    ) -> None:
        """Write each player's page. A player who joined the league during this run has none."""
        jobs, paths, players = InsightJobs(self._access), [], []
        insights = {each.player: each for each in of_each}
        for league in leagues:
            if league.player in insights and (path := plan.player(league.player)):
                links = SiteLinks(plan, path, site.fingerprint_of())
                paths.append(path)
                players.append((league, insights[league.player], links))
        written = jobs.pages(players, commands)
        for done, (path, page) in enumerate(zip(paths, written, strict=True), 1):
            pages.put(path, page)
            progress("Writing players", done, len(paths))

    def _write_games(
        self,
        results: list[dict[str, Any]],
        plan: SitePlan,
        pages: "_SiteFolder",
        search: SearchSettings | None,
        progress: Progress,
    ) -> int:
        """Write the pages of each game that is new or has changed, and return how many games."""
        disputed = defaultdict(set)
        for dispute in ArchiveJobs(self._access).disputes():
            if dispute.turn:
                disputed[dispute.game].add(dispute.turn)
        settings = (plan.table_counts, BoardJobs(self._access).saved().boards)
        searches = self._searches_for(results, search) if search else {}
        outdated = []
        for row in results:
            game_id, turns = row["game"], tuple(sorted(disputed[row["game"]]))
            player_pages = [plan.player(each["player"]) for each in row["players"]]
            fingerprint = site.fingerprint_of(row["receipt"], player_pages, settings)
            if own := searches.get(game_id):
                fingerprint += site.fingerprint_of(ENGINE, own.seed, own.effort)
            if not all(
                pages.keep_if_current(plan.game(game_id, turn), fingerprint)
                for turn in (None, *turns)
            ):
                outdated.append(
                    (game_id, SiteLinks(plan, plan.game(game_id), fingerprint, turns), turns)
                )
        reports = ReportJobs(self._access)
        for done, (game_id, links, turns) in enumerate(outdated):
            progress(
                "Reviewing and writing games" if search else "Writing games", done, len(outdated)
            )
            game, review = GameJobs(self._access).open_stored(game_id), None
            if search and reports.can_review(game):
                review = AnalysisJobs(self._access).review(game, searches[game_id])
            for turn in turns:
                pages.put(plan.game(game_id, turn), reports.dispute_sheet(game, turn, links))
            pages.put(plan.game(game_id), reports.game_page(game, review, links))
        return len(outdated)

    def _searches_for(
        self, results: list[dict[str, Any]], search: SearchSettings
    ) -> dict[str, SearchSettings]:
        """Return the settings with which to review each game, by the game's id.

        If a game has a cached review that is deeper than `search`, use the effort of that review,
        because the league counts each game's deepest review.
        """
        cached = reviews.cached_efforts(self._log, ENGINE, search.seed)
        deeper = deeper_than(search.effort)
        searches = {}
        for row in results:
            efforts = [effort for effort in deeper if effort in cached.get(row["receipt"], ())]
            searches[row["game"]] = replace(search, effort=efforts[-1]) if efforts else search
        return searches


class _SiteFolder:
    """The folder of a site, and the set of pages that the present run wants in it.

    Each page has a fingerprint in its head, which is a hash of what the page was made from.
    """

    def __init__(self, folder: Path, files: FileJobs) -> None:
        self._folder, self._files = folder, files
        self._wanted: set[str] = set()

    def require_replaceable(self, path: str) -> None:
        """Raise `BadInputError` if there is a file at `path` that is not one of a site's pages."""
        file = self._folder / path
        if file.exists() and not _fingerprint_in_file(file):
            raise BadInputError(
                f"{file} is not a page of a Ginnykub site, so it was left as it is. "
                "Choose another folder."
            )

    def keep_if_current(self, path: str, fingerprint: str) -> bool:
        """Protect a page from removal, and return whether it exists and is up to date.

        A page is up to date if its fingerprint begins with the given one. The rest of a longer
        fingerprint stands for a review, which a run without reviews must not throw away.
        """
        self._wanted.add(_normalized(path))
        return (_fingerprint_in_file(self._folder / path) or "").startswith(fingerprint)

    def put(self, path: str, page: str) -> None:
        """Write a page, and protect it from removal."""
        self.require_replaceable(path)
        self._wanted.add(_normalized(path))
        self.write_if_changed(path, page)

    def write_if_changed(self, path: str, text: str) -> None:
        """Write a file only if its content changes, so that a sync to a host sends less."""
        file = self._folder / path
        with suppress(OSError):
            if file.read_bytes() == text.encode(errors="replace"):
                return
        self._files.save(file, text)

    def remove_others(self) -> int:
        """Delete the site's pages that this run did not write or keep, and return how many.

        A file with no fingerprint is not one of the site's pages, and is left alone.
        """
        others = [
            file
            for part in (site.GAMES, site.PLAYERS)
            for file in (self._folder / part).glob("*.html")
            if _normalized(f"{part}/{file.name}") not in self._wanted and _fingerprint_in_file(file)
        ]
        for file in others:
            file.unlink()
        return len(others)


def _fingerprint_in_file(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as page:
        return site.fingerprint_in(page.read(_HEAD_BYTES).decode(errors="replace"))
    return None


def _normalized(path: str) -> str:
    """Return a path in NFC, since some file systems separate accents from their letters."""
    return unicodedata.normalize("NFC", path)
