"""Finding games, and reading one: its turns, its audit, its history and its disputes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.viewing.game_view import view_of
from ginnykub.archive.log.catalogue import GameSummary, matching
from ginnykub.archive.log.connection import files_of
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.game_view import GameView
from ginnykub.audit.score_sheet import ScoreSheet, score_sheet_of
from ginnykub.errors import GinnykubError
from ginnykub.game.disputes import find_dispute, turn_of
from ginnykub.reconstruction.setup_check import setup_faults_of

if TYPE_CHECKING:
    from ginnykub.audit.case_file import CaseFile, DisputeSummary
    from ginnykub.audit.describe import HistoryEntry


class GameJobs(Jobs):
    """The jobs that find and read games. None of them changes the archive."""

    def latest(self, limit: int | None = None, void: bool = False) -> list[GameSummary]:
        """Return the stored games in the order in which they were last written to.

        Void games are included only if `void` is true. A `limit` keeps only that many of the
        latest.
        """
        return self._log.games(limit, void)

    def find(self, text: str = "", limit: int = 30, skip: int = 0) -> list[GameSummary]:
        """Return the stored games that match a search, the latest first.

        `text` is a game's id, or words from its name, players, date or kind.
        """
        with self._log.reading() as connection:
            return matching(connection, text, limit, skip)

    def views(self, ids: list[str]) -> dict[str, GameView]:
        """Return the views of several stored games by id, leaving out any that cannot be read."""
        views = {}
        for stored in self._log.rows_of_all(ids):
            with suppress(GinnykubError):
                views[stored.head.id] = view_of(stored.game())
        return views

    def known_players(self, limit: int = 24) -> list[str]:
        """Return the names of the players in the latest table games, the most recent first."""
        names = (
            name for game in self.find("", 200) if game.kind == "table" for name in game.players
        )
        return list(dict.fromkeys(names))[:limit]

    def stamp(self) -> object:
        """Return a value that changes whenever any program writes to the archive.

        Only the metadata of the archive's files is read, so the database is not opened.
        """
        found = []
        for file in files_of(self._log.path):
            with suppress(OSError):
                facts = file.stat()
                found.append((facts.st_ino, facts.st_size, facts.st_mtime_ns))
        return found

    def count(self, void: bool = False) -> int:
        """Return the number of stored games, including the void ones if `void` is true."""
        return self._log.count(void)

    def open(self, game: GameRef, as_of: int | None = None) -> Snapshot:
        """Read a game once, and return a snapshot of it that several jobs can share.

        If `as_of` is given, the snapshot is of the game just after the event with that number.
        """
        snapshot = self._access.open(game)
        whole = self._access.whole_game(snapshot).as_of(as_of)
        return Snapshot(whole, stored=snapshot.stored, path=snapshot.path, typed=snapshot.typed)

    def open_stored(self, reference: str) -> Snapshot:
        """Return a snapshot of a stored game. Unlike `open`, never take `reference` for a path."""
        return Snapshot(self._log.rows_of(reference).whole_game(), stored=True)

    def read(self, file: Path | Upload) -> Snapshot:
        """Read a file that has exactly one game, and return that game without storing it."""
        return self._access.read_one(file)

    def view(self, game: GameRef) -> GameView:
        """Return a game as an onlooker sees it. Use `App.playing` for a seat's own view."""
        return view_of(self._access.game(game))

    def audit(self, game: GameRef, turn: int | None = None) -> ScoreSheet:
        """Return a game's audited score sheet, or only one `turn` and that turn's findings."""
        found = self._access.game(game)
        sheet = score_sheet_of(found, turn)
        assumptions = (*setup_faults_of(found.heading), *sheet.assumptions)
        return replace(sheet, board=name_of_board(found.heading.board), assumptions=assumptions)

    def history(self, game: GameRef) -> "list[HistoryEntry]":
        """Return a description of each of a game's events, the earliest first."""
        # Imported here so that `replay` does not load the wording of every event.
        from ginnykub.audit.describe import describe_history

        return describe_history(self._access.game(game), name_of=name_of_board)

    def disputes(self, game: GameRef) -> "list[DisputeSummary]":
        """Return all of a game's disputes, both open and decided."""
        # Imported here so that `replay` does not load case files and event wording.
        from ginnykub.audit.case_file import summary_of_dispute

        found = self._access.game(game)
        return [summary_of_dispute(found, dispute) for dispute in found.folded.disputes]

    def case_file(
        self, game: GameRef, turn: int | None = None, dispute: int | None = None
    ) -> "CaseFile":
        """Return the evidence on a turn or, if `turn` is None, on the turn of a `dispute`."""
        # Imported here so that `replay` does not load case files and event wording.
        from ginnykub.audit.case_file import case_file

        found = self._access.game(game)
        if turn is None:
            turn = turn_of(found, find_dispute(found, dispute))
        case = case_file(found, turn)
        explanations = (*case.explanations, *setup_faults_of(found.heading))
        return replace(case, board=name_of_board(found.heading.board), explanations=explanations)
