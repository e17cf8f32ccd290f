"""Defines `App`, through which every front end uses the rest of the library."""

import logging
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ginnykub.app import lazy
from ginnykub.app.access import Access, GameRef
from ginnykub.archive.log.store import Log
from ginnykub.records.source import Answers

if TYPE_CHECKING:
    from ginnykub.app.changes.proposals import Committed, Proposal
    from ginnykub.app.changes.requests import Change


class App:
    """The entry point to every job, most of which are in groups such as `games` and `reports`.

    It holds only its settings. Each call reads the archive afresh, so any thread may call it. Each
    group of jobs is imported when it is first used, so that commands start quickly.
    """

    def __init__(
        self,
        db: Path | None = None,
        *,
        use_files: bool = False,
        load_bots: bool = False,
        jobs: int | None = 1,
        notify: Callable[[str], None] | None = None,
        announce_compiling: bool = False,
        reading: Answers | None = None,
        how_to_override: str = "",
    ) -> None:
        """Set what the app may use, and how it reports to the user.

        Args:
            db: The archive's file. The default is the user's own archive.
            use_files: Whether a reference to a game may be a path, and jobs may read and write
                files by their paths.
            load_bots: Whether a player may be named as Python code to import and run.
            jobs: How many processes to use for work on the whole archive. None is one per core.
            notify: A function that shows the user a notice, such as that a game was left out. By
                default notices are logged as warnings.
            announce_compiling: Whether to compile the whole kernel before a search, with a notice.
            reading: The user's answers on how to read a file that can be read in several ways.
            how_to_override: A notice to add whenever a sheet is read with remembered columns.
        """
        self._access = Access(
            log=Log(db),
            use_files=use_files,
            load_bots=load_bots,
            jobs=jobs,
            notify=notify or _log_warning,
            announce_compiling=announce_compiling,
            reading=reading or Answers(),
            how_to_override=how_to_override,
        )

    def reading_as(self, reading: Answers) -> "App":
        """Return a copy of this app that uses other answers on how to read files."""
        twin = copy(self)
        twin._access = replace(self._access, reading=reading)
        return twin

    def propose(
        self, game: GameRef, change: "Change", *, by: str, why: str = "", receipt: str | None = None
    ) -> "Proposal":
        """Work out what a change would do to a stored game, without storing anything.

        If `receipt` is given, it is the one that the user was looking at, and `MovedOnError` is
        raised if the game has changed since then.
        """
        return lazy.propose(self._access, game, change, by=by, why=why, receipt=receipt)

    def propose_instead(self, proposal: "Proposal", change: "Change") -> "Proposal":
        """Propose a different change on the same receipt, with the same author and reason."""
        by, why = proposal.signature["by"], proposal.signature["why"]
        return self.propose(proposal.game_id, change, by=by, why=why, receipt=proposal.receipt)

    def commit(self, proposal: "Proposal") -> "Committed":
        """Store a proposal in one transaction, or raise `MovedOnError` if the game has changed."""
        return lazy.commit(self._access, proposal)

    def commit_once(
        self, game: GameRef, change: "Change", *, by: str, why: str = "", receipt: str
    ) -> "Committed":
        """Propose and commit a change in a way that is safe to repeat if the reply was lost.

        If exactly this change was already stored on that `receipt`, the call succeeds and stores
        nothing.
        """
        return lazy.commit_once(self._access, game, change, by=by, why=why, receipt=receipt)

    @property
    def drafts(self) -> "lazy.DraftJobs":
        return lazy.DraftJobs(self._access)

    @property
    def games(self) -> "lazy.GameJobs":
        return lazy.GameJobs(self._access)

    @property
    def recording(self) -> "lazy.RecordingJobs":
        return lazy.RecordingJobs(self._access)

    @property
    def playing(self) -> "lazy.PlayingJobs":
        return lazy.PlayingJobs(self._access)

    @property
    def positions(self) -> "lazy.PositionJobs":
        return lazy.PositionJobs(self._access)

    @property
    def rules(self) -> "lazy.RuleJobs":
        return lazy.RuleJobs(self._access)

    @property
    def lines(self) -> "lazy.LineJobs":
        return lazy.LineJobs(self._access)

    @property
    def advice(self) -> "lazy.AdviceJobs":
        return lazy.AdviceJobs(self._access)

    @property
    def analysis(self) -> "lazy.AnalysisJobs":
        return lazy.AnalysisJobs(self._access)

    @property
    def insights(self) -> "lazy.InsightJobs":
        return lazy.InsightJobs(self._access)

    @property
    def quizzes(self) -> "lazy.QuizJobs":
        return lazy.QuizJobs(self._access)

    @property
    def reports(self) -> "lazy.ReportJobs":
        return lazy.ReportJobs(self._access)

    @property
    def publishing(self) -> "lazy.PublishingJobs":
        return lazy.PublishingJobs(self._access)

    @property
    def files(self) -> "lazy.FileJobs":
        return lazy.FileJobs(self._access)

    @property
    def imports(self) -> "lazy.ImportJobs":
        return lazy.ImportJobs(self._access)

    @property
    def reconstruction(self) -> "lazy.ReconstructionJobs":
        return lazy.ReconstructionJobs(self._access)

    @property
    def archive(self) -> "lazy.ArchiveJobs":
        return lazy.ArchiveJobs(self._access)

    @property
    def boards(self) -> "lazy.BoardJobs":
        return lazy.BoardJobs(self._access)


def _log_warning(notice: str) -> None:
    logging.getLogger("ginnykub").warning("%s", notice)
