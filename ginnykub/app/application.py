"""The one object between a front end and everything else."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ginnykub.app.access import Access, GameRef
from ginnykub.archive.log.store import Log
from ginnykub.records.source import Answers

if TYPE_CHECKING:
    from ginnykub.app.analysis.publishing import PublishingJobs
    from ginnykub.app.analysis.reconstruction import ReconstructionJobs
    from ginnykub.app.analysis.reports import ReportJobs
    from ginnykub.app.analysis.reviews import AnalysisJobs
    from ginnykub.app.changes.drafts import DraftJobs
    from ginnykub.app.changes.proposals import Committed, Proposal
    from ginnykub.app.changes.recording import RecordingJobs
    from ginnykub.app.changes.requests import Change
    from ginnykub.app.dealt.playing import PlayingJobs
    from ginnykub.app.storage.archive import ArchiveJobs
    from ginnykub.app.storage.boards import BoardJobs
    from ginnykub.app.storage.files import FileJobs
    from ginnykub.app.storage.imports import ImportJobs
    from ginnykub.app.viewing.games import GameJobs
    from ginnykub.app.viewing.positions import PositionJobs


class App:
    """It holds only its settings: each call reads the archive afresh, and any thread may make one.

    Each group of jobs is imported when it is first used, so that every command starts quickly.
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
        """
        db: the archive; by default the user's own.
        use_files: a reference to a game may be a path, and jobs may read and write named files.
        load_bots: a player may be given as Python code to import and run.
        jobs: the processes for work on the whole archive; None is one for each core.
        notify: told whatever the user must know besides the result, such as a game left out.
            By default that is logged as a warning.
        announce_compiling: compile the whole kernel before a search, and `notify` of it.
        reading: how to read a file that can be read in several ways.
        how_to_override: a notice to add whenever a sheet is read with remembered columns.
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
        """The same app, with other answers on how to read files."""
        twin = copy(self)
        twin._access = replace(self._access, reading=reading)
        return twin

    def propose(
        self, game: GameRef, change: "Change", *, by: str, why: str = "", receipt: str | None = None
    ) -> "Proposal":
        """What a change would do to a stored game. Nothing is stored.

        With the `receipt` that the user was looking at, it is refused if the game has moved on.
        """
        from ginnykub.app.changes.proposals import propose

        return propose(self._access, game, change, by=by, why=why, receipt=receipt)

    def propose_instead(self, proposal: "Proposal", change: "Change") -> "Proposal":
        """Propose another change on the same state of the game, with the same signature."""
        by, why = proposal.signature["by"], proposal.signature["why"]
        return self.propose(proposal.game_id, change, by=by, why=why, receipt=proposal.receipt)

    def commit(self, proposal: "Proposal") -> "Committed":
        """Store a proposal in one transaction, unless the game has moved on since it was made."""
        from ginnykub.app.changes.proposals import commit

        return commit(self._access, proposal)

    def commit_once(
        self, game: GameRef, change: "Change", *, by: str, why: str = "", receipt: str
    ) -> "Committed":
        """Propose and commit, for a caller who may have to repeat a request whose answer was lost.

        If just this change was stored on that `receipt` already, that is a success.
        """
        from ginnykub.app.changes.proposals import commit_once

        return commit_once(self._access, game, change, by=by, why=why, receipt=receipt)

    @property
    def drafts(self) -> "DraftJobs":
        from ginnykub.app.changes.drafts import DraftJobs

        return DraftJobs(self._access)

    @property
    def games(self) -> "GameJobs":
        from ginnykub.app.viewing.games import GameJobs

        return GameJobs(self._access)

    @property
    def recording(self) -> "RecordingJobs":
        from ginnykub.app.changes.recording import RecordingJobs

        return RecordingJobs(self._access)

    @property
    def playing(self) -> "PlayingJobs":
        from ginnykub.app.dealt.playing import PlayingJobs

        return PlayingJobs(self._access)

    @property
    def positions(self) -> "PositionJobs":
        from ginnykub.app.viewing.positions import PositionJobs

        return PositionJobs(self._access)

    @property
    def analysis(self) -> "AnalysisJobs":
        from ginnykub.app.analysis.reviews import AnalysisJobs

        return AnalysisJobs(self._access)

    @property
    def reports(self) -> "ReportJobs":
        from ginnykub.app.analysis.reports import ReportJobs

        return ReportJobs(self._access)

    @property
    def publishing(self) -> "PublishingJobs":
        from ginnykub.app.analysis.publishing import PublishingJobs

        return PublishingJobs(self._access)

    @property
    def files(self) -> "FileJobs":
        from ginnykub.app.storage.files import FileJobs

        return FileJobs(self._access)

    @property
    def imports(self) -> "ImportJobs":
        from ginnykub.app.storage.imports import ImportJobs

        return ImportJobs(self._access)

    @property
    def reconstruction(self) -> "ReconstructionJobs":
        from ginnykub.app.analysis.reconstruction import ReconstructionJobs

        return ReconstructionJobs(self._access)

    @property
    def archive(self) -> "ArchiveJobs":
        from ginnykub.app.storage.archive import ArchiveJobs

        return ArchiveJobs(self._access)

    @property
    def boards(self) -> "BoardJobs":
        from ginnykub.app.storage.boards import BoardJobs

        return BoardJobs(self._access)


def _log_warning(notice: str) -> None:
    import logging

    logging.getLogger("ginnykub").warning("%s", notice)
