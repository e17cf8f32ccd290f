"""Finding games, and reading one: its turns, its audit, its history and its disputes."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.viewing.game_view import GameView, view_of
from ginnykub.archive.log.catalogue import GameSummary, matching
from ginnykub.archive.log.connection import files_of
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.score_sheet import ScoreSheet, score_sheet_of
from ginnykub.errors import GinnykubError
from ginnykub.game.disputes import find_dispute, turn_of
from ginnykub.reconstruction.setup_check import setup_faults_of

if TYPE_CHECKING:
    from ginnykub.audit.case_file import CaseFile, DisputeSummary
    from ginnykub.audit.describe import HistoryEntry


class GameJobs(Jobs):
    def latest(self, limit: int | None = None, void: bool = False) -> list[GameSummary]:
        """The stored games, the one last written to last. With `void`, the void ones too."""
        return self._log.games(limit, void)

    def find(self, text: str = "", limit: int = 30, skip: int = 0) -> list[GameSummary]:
        """The latest first, by words of a game's name, players, date or kind, or by its id."""
        with self._log.reading() as connection:
            return matching(connection, text, limit, skip)

    def views(self, ids: list[str]) -> dict[str, GameView]:
        """Of several stored games at once. One that cannot be read is left out."""
        views = {}
        for stored in self._log.rows_of_all(ids):
            with suppress(GinnykubError):
                views[stored.head.id] = view_of(stored.game())
        return views

    def known_players(self, limit: int = 24) -> list[str]:
        """The names at the latest table games."""
        names = (
            name for game in self.find("", 200) if game.kind == "table" for name in game.players
        )
        return list(dict.fromkeys(names))[:limit]

    def stamp(self) -> object:
        """A value that changes when any program writes to the archive. It does not open it."""
        found = []
        for file in files_of(self._log.path):
            with suppress(OSError):
                facts = file.stat()
                found.append((facts.st_ino, facts.st_size, facts.st_mtime_ns))
        return found

    def count(self, void: bool = False) -> int:
        return self._log.count(void)

    def open(self, game: GameRef, as_of: int | None = None) -> Snapshot:
        """Read a game once, for several jobs; with `as_of`, as it stood at that event."""
        snapshot = self._access.open(game)
        whole = self._access.whole_game(snapshot).as_of(as_of)
        return Snapshot(whole, stored=snapshot.stored, path=snapshot.path, typed=snapshot.typed)

    def open_stored(self, reference: str) -> Snapshot:
        """As `open`, but never a file, even if there is one of that name."""
        return Snapshot(self._log.rows_of(reference).whole_game(), stored=True)

    def read(self, file: Path | Upload) -> Snapshot:
        """The one game of a file, which is not stored."""
        return self._access.read_one(file)

    def view(self, game: GameRef) -> GameView:
        """As an onlooker sees it. A seat's own view comes from `playing`."""
        return view_of(self._access.game(game))

    def audit(self, game: GameRef, turn: int | None = None) -> ScoreSheet:
        """With `turn`, only that turn and its findings."""
        found = self._access.game(game)
        sheet = score_sheet_of(found, turn)
        assumptions = (*setup_faults_of(found.heading), *sheet.assumptions)
        return replace(sheet, board=name_of_board(found.heading.board), assumptions=assumptions)

    def history(self, game: GameRef) -> "list[HistoryEntry]":
        from ginnykub.audit.describe import describe_history

        return describe_history(self._access.game(game), name_of=name_of_board)

    def disputes(self, game: GameRef) -> "list[DisputeSummary]":
        from ginnykub.audit.case_file import summary_of_dispute

        found = self._access.game(game)
        return [summary_of_dispute(found, dispute) for dispute in found.folded.disputes]

    def case_file(
        self, game: GameRef, turn: int | None = None, dispute: int | None = None
    ) -> "CaseFile":
        """The evidence on a turn: the one named, else the one of a dispute."""
        from ginnykub.audit.case_file import case_file

        found = self._access.game(game)
        if turn is None:
            turn = turn_of(found, find_dispute(found, dispute))
        case = case_file(found, turn)
        explanations = (*case.explanations, *setup_faults_of(found.heading))
        return replace(case, board=name_of_board(found.heading.board), explanations=explanations)
