"""The league, its players and its games, written as a folder of linked pages."""

import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ginnykub.app.access import Jobs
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
from ginnykub.reporting.site import InSite, SitePlan

_HEAD = 1000  # bytes, within which a page has its stamp


@dataclass(frozen=True)
class PublishedSite:
    path: Path  # of its first page
    games: int
    games_written: int  # the others had not changed
    players: int
    removed: int  # pages, such as that of a game that was made void


class PublishingJobs(Jobs):
    def write_site(
        self,
        folder: Path,
        choice: LeagueChoice,
        search: SearchSettings | None,
        progress: Progress = silent,
    ) -> PublishedSite:
        """With no `search`, games are not reviewed. Only a site's own pages are replaced."""
        self._access.require_files()
        if folder.exists() and not folder.is_dir():
            raise BadInputError(f"{folder} is a file, and a site needs a folder. Choose another.")
        pages, archive = _Pages(folder, FileJobs(self._access)), ArchiveJobs(self._access)
        for path in (site.INDEX, site.ALL_GAMES):
            pages.require_ours(path)
        choice = replace(choice, player=None, most_results=None)
        listed = archive.league(choice, progress)
        plan = SitePlan(listed, aliases.resolver(self._log))
        for path, text in site.site_assets().items():
            pages.write_if_changed(path, text)
        written = self._write_games(listed.results, plan, pages, search, progress)
        # Only now are the reviews made, on which accuracy rests.
        league, *players = archive.league_and_players(choice, progress)
        stamp = site.stamp_for()
        for done, player in enumerate(players, 1):
            if path := plan.player(player.player or ""):
                pages.put(path, league_report(player, InSite(plan, path, stamp)))
            progress("Writing players", done, len(players))
        pages.put(site.ALL_GAMES, results_page(league, InSite(plan, site.ALL_GAMES, stamp)))
        pages.put(site.INDEX, league_report(league, InSite(plan, site.INDEX, stamp)))
        return PublishedSite(
            folder / site.INDEX, len(listed.results), written, len(players), pages.remove_others()
        )

    def _write_games(
        self,
        results: list[dict[str, Any]],
        plan: SitePlan,
        pages: "_Pages",
        search: SearchSettings | None,
        progress: Progress,
    ) -> int:
        disputed = defaultdict(set)
        for dispute in ArchiveJobs(self._access).disputes():
            if dispute.turn:
                disputed[dispute.game].add(dispute.turn)
        how = (plan.table_counts, BoardJobs(self._access).saved().boards)
        searches = self._searches_for(results, search) if search else {}
        due = []
        for row in results:
            game_id, turns = row["game"], tuple(sorted(disputed[row["game"]]))
            links = [plan.player(each["player"]) for each in row["players"]]
            stamp = site.stamp_for(row["receipt"], links, how)
            if own := searches.get(game_id):
                stamp += site.stamp_for(ENGINE, own.seed, own.effort)
            if not all(pages.keep_if(plan.game(game_id, turn), stamp) for turn in (None, *turns)):
                due.append((game_id, InSite(plan, plan.game(game_id), stamp, turns), turns))
        reports = ReportJobs(self._access)
        for done, (game_id, place, turns) in enumerate(due):
            progress("Reviewing and writing games" if search else "Writing games", done, len(due))
            game, review = GameJobs(self._access).open_stored(game_id), None
            if search and reports.can_review(game):
                review = AnalysisJobs(self._access).review(game, searches[game_id])
            for turn in turns:
                pages.put(plan.game(game_id, turn), reports.dispute_sheet(game, turn, place))
            pages.put(plan.game(game_id), reports.game_page(game, review, place))
        return len(due)

    def _searches_for(
        self, results: list[dict[str, Any]], search: SearchSettings
    ) -> dict[str, SearchSettings]:
        """By game. One that has a deeper review shows that, since it is what the league counts."""
        kept, deeper = (
            reviews.efforts_kept(self._log, ENGINE, search.seed),
            deeper_than(search.effort),
        )
        searches = {}
        for row in results:
            efforts = [effort for effort in deeper if effort in kept.get(row["receipt"], ())]
            searches[row["game"]] = replace(search, effort=efforts[-1]) if efforts else search
        return searches


class _Pages:
    """The folder of a site. Each page says in its head what it was made from."""

    def __init__(self, folder: Path, files: FileJobs) -> None:
        self._folder, self._files = folder, files
        self._wanted: set[str] = set()

    def require_ours(self, path: str) -> None:
        file = self._folder / path
        if file.exists() and not _stamp_of(file):
            raise BadInputError(
                f"{file} is no page of a Ginnykub site, and was left as it is. "
                "Choose another folder."
            )

    def keep_if(self, path: str, stamp: str) -> bool:
        """Whether the page is there with that stamp, or with one that adds a review to it."""
        self._wanted.add(_as_disks_compare(path))
        return (_stamp_of(self._folder / path) or "").startswith(stamp)

    def put(self, path: str, page: str) -> None:
        self.require_ours(path)
        self._wanted.add(_as_disks_compare(path))
        self.write_if_changed(path, page)

    def write_if_changed(self, path: str, text: str) -> None:
        """So that a copy to a host sends only what is new."""
        file = self._folder / path
        with suppress(OSError):
            if file.read_bytes() == text.encode(errors="replace"):
                return
        self._files.save(file, text)

    def remove_others(self) -> int:
        """The site's own pages that it no longer has. Any other file stays."""
        others = [
            file
            for part in (site.GAMES, site.PLAYERS)
            for file in (self._folder / part).glob("*.html")
            if _as_disks_compare(f"{part}/{file.name}") not in self._wanted and _stamp_of(file)
        ]
        for file in others:
            file.unlink()
        return len(others)


def _stamp_of(file: Path) -> str | None:
    with suppress(OSError), file.open("rb") as page:
        return site.stamp_in(page.read(_HEAD).decode(errors="replace"))
    return None


def _as_disks_compare(path: str) -> str:
    """Some disks list a name with its accents apart from their letters."""
    return unicodedata.normalize("NFC", path)
