"""Imports games from files, uploads and forms into the archive."""

from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.changes.authors import login_name
from ginnykub.app.storage.score_form import ScoreForm, record_of
from ginnykub.archive.importing.importer import ImportResult, ReadFile, import_all
from ginnykub.archive.importing.matching import ImportChoices
from ginnykub.errors import BadInputError, ConflictError, GinnykubError
from ginnykub.game.corrections import signed
from ginnykub.game.game import GameState
from ginnykub.game.record import Record
from ginnykub.progress import Progress, silent
from ginnykub.records.files import FileItem, record_paths
from ginnykub.records.source import ParsedGame

ImportSource = Path | Upload | Snapshot | ReadFile

_DEMO = Path(__file__).with_name("demo.txt")


class ImportJobs(Jobs):
    """The jobs that store games which were read elsewhere."""

    def import_games(
        self,
        sources: Sequence[ImportSource],
        progress: Progress = silent,
        *,
        by: str = "",
        merge: bool = False,
        new: bool = False,
        separate: Container[int] = (),
        dry_run: bool = False,
    ) -> ImportResult:
        """Store the games of the sources, and return what happened to each.

        A file with any problem stores nothing and is listed in the result's errors, but the other
        files are still imported.

        Args:
            sources: Paths of files or folders, uploads, and games or files that are already read.
            progress: A function that is called as the work advances.
            by: Who signs any amendment that an edited record causes. The default is the login name.
            merge: Whether to add what another copy of a stored game has, where nothing clashes.
            new: Whether to store each typed record as a new game, even if it resembles a stored
                one.
            separate: The positions in the result, from 0, of the games to treat as `new` does.
            dry_run: Whether to only report what would happen, and store nothing.
        """
        if merge and new:
            raise BadInputError("A game is either merged or stored as new. Choose one.")
        signature = signed(by or login_name(), "imported")
        choices = ImportChoices(signature, merge, new, dry_run, separate)
        return import_all(self._log, list(self._items(sources)), choices, progress)

    def game_of_form(self, form: ScoreForm) -> Snapshot:
        """Return the game that a form describes, without storing it."""
        return Snapshot(GameState.from_record(record_of(form)), stored=False, typed=True)

    def only_game(self, source: ReadFile | Snapshot) -> Snapshot | None:
        """Return the game of a source that has exactly one, so that it can be shown."""
        if isinstance(source, Snapshot):
            return source
        if source.count == 1:
            (incoming,) = source.games
            with suppress(GinnykubError):
                game = GameState.from_rows(incoming.game.rows)
                return Snapshot(game, stored=False, typed=incoming.typed)
        return None

    def store_unchanged(self, game: Snapshot) -> str:
        """Store a game that is about to be amended, unless it is stored already, and return its id.

        Raise `ConflictError` if a stored copy differs from it.
        """
        (outcome,) = self.import_games([game], dry_run=True).games
        if outcome.status == "new":
            return self.import_games([game]).games[0].id
        if outcome.status == "damaged" or self._as_written(outcome.id) != self._as_written(game):
            problem = f"This record is stored as {outcome.id}, and the two now differ."
            raise ConflictError(f"{problem} Work on that game, or store this as a new one.")
        return outcome.id

    def _as_written(self, game: GameRef) -> Record:
        return self._access.game(game).record.without_inferences()

    def import_demo(self) -> Snapshot:
        """Store and return the demo, which is a generated game with one wrong score."""
        (outcome,) = self.import_games([Upload("The demo", _DEMO.read_bytes())]).games
        return Snapshot(self._log.rows_of(outcome.id).whole_game(), stored=True)

    def _items(self, sources: Sequence[ImportSource]) -> Iterator[Iterable[FileItem] | ReadFile]:
        for source in sources:
            if isinstance(source, Snapshot):
                game = self._access.whole_game(source)
                yield [ParsedGame(game, typed=source.typed)]
            elif isinstance(source, ReadFile):
                yield source
            elif isinstance(source, Upload):
                yield self._access.read(source)
            else:
                self._access.require_files()
                yield from map(self._access.read, record_paths([source]))
