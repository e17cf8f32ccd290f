"""Games in from files, and out again."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot, Upload
from ginnykub.archive.backup import Backup, back_up
from ginnykub.archive.importing import ImportResult, import_all
from ginnykub.errors import BadInputError, did_you_mean
from ginnykub.progress import Progress, silent
from ginnykub.records.atomic_write import save_text
from ginnykub.records.export import FORMATS
from ginnykub.records.files import Item, record_paths
from ginnykub.records.source import ParsedGame

_DEMO = Path(__file__).with_name("demo.txt")


class FileJobs(Jobs):
    def import_games(
        self, sources: Sequence[Path | Upload | Snapshot], progress: Progress = silent
    ) -> ImportResult:
        """A path may be a folder. A file with any problem stores nothing; the others go on."""
        return import_all(self._log, list(self._items(sources)), progress)

    def import_demo(self) -> Snapshot:
        """A generated game with one wrong score."""
        (outcome,) = self.import_games([Upload("The demo", _DEMO.read_bytes())]).games
        return Snapshot(self._log.rows_of(outcome.id).whole_game(), stored=True)

    def export(self, game: GameRef, format: str = "text") -> str:
        """As a text record, a CSV score sheet or JSON Lines events."""
        if format not in FORMATS:
            raise BadInputError(f"{format!r} is not a format. {did_you_mean(format, FORMATS)}")
        return FORMATS[format](self._access.game(game))

    def save(self, path: Path, text: str) -> None:
        """Write an export or a page, so that a failure leaves what was there before."""
        self._access.require_files()
        save_text(path, text)

    def back_up(self, path: Path, progress: Progress = silent) -> Backup:
        self._access.require_files()
        return back_up(self._log, path, progress)

    def _items(self, sources: Sequence[Path | Upload | Snapshot]) -> Iterator[Iterable[Item]]:
        for source in sources:
            if isinstance(source, Snapshot):
                yield [ParsedGame(self._access.whole_game(source), typed=False)]
            elif isinstance(source, Upload):
                yield self._access.read(source)
            else:
                self._access.require_files()
                yield from map(self._access.read, record_paths([source]))
