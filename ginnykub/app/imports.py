"""Games from files into the archive."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.app.authors import login_name
from ginnykub.archive.importing import ImportResult, import_all
from ginnykub.archive.placing import ImportChoices
from ginnykub.errors import BadInputError, ConflictError
from ginnykub.game.corrections import signed
from ginnykub.game.record import Record
from ginnykub.progress import Progress, silent
from ginnykub.records.files import Item, record_paths
from ginnykub.records.source import ParsedGame

_DEMO = Path(__file__).with_name("demo.txt")


class ImportJobs(Jobs):
    def import_games(
        self,
        sources: Sequence[Path | Upload | Snapshot],
        progress: Progress = silent,
        *,
        by: str = "",
        merge: bool = False,
        new: bool = False,
        dry_run: bool = False,
    ) -> ImportResult:
        """A path may be a folder. A file with any problem stores nothing; the others go on.

        merge: add what another copy of a stored game has, as far as nothing clashes.
        new: store each typed record as a game of its own, though it is like a stored one.
        """
        if merge and new:
            raise BadInputError("A game is either merged or stored as new. Choose one.")
        choices = ImportChoices(signed(by or login_name(), "imported"), merge, new, dry_run)
        return import_all(self._log, list(self._items(sources)), choices, progress)

    def store_unchanged(self, game: Snapshot) -> str:
        """The id of a game that is to be amended next, so the stored one must be just like it."""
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
        """A generated game with one wrong score."""
        (outcome,) = self.import_games([Upload("The demo", _DEMO.read_bytes())]).games
        return Snapshot(self._log.rows_of(outcome.id).whole_game(), stored=True)

    def _items(self, sources: Sequence[Path | Upload | Snapshot]) -> Iterator[Iterable[Item]]:
        for source in sources:
            if isinstance(source, Snapshot):
                game = self._access.whole_game(source)
                yield [ParsedGame(game, typed=source.typed)]
            elif isinstance(source, Upload):
                yield self._access.read(source)
            else:
                self._access.require_files()
                yield from map(self._access.read, record_paths([source]))
