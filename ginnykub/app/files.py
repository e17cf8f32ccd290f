"""Games out to files."""

from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot
from ginnykub.archive.backup import Backup, back_up
from ginnykub.archive.connection import files_of
from ginnykub.errors import BadInputError, did_you_mean
from ginnykub.progress import Progress, silent
from ginnykub.records.atomic_write import save_text
from ginnykub.records.backup_files import is_backup
from ginnykub.records.export import FORMATS


class FileJobs(Jobs):
    def export(self, game: GameRef, format: str = "text") -> str:
        """As a text record, a CSV score sheet or JSON Lines events."""
        if format not in FORMATS:
            raise BadInputError(f"{format!r} is not a format. {did_you_mean(format, FORMATS)}")
        return FORMATS[format](self._access.game(game))

    def save(self, path: Path, text: str, source: Snapshot | None = None) -> None:
        """Write an export or a page, so that a failure leaves what was there before.

        It never replaces the archive, nor the file that its `source` was read from.
        """
        self._access.require_files()
        if is_backup(path):
            raise BadInputError(f"{path} is a backup, and was left as it is. Choose another name.")
        record = [source.path] if source and source.path else []
        save_text(path, text, [*files_of(self._log.path), *record])

    def back_up(self, path: Path, progress: Progress = silent, replace: bool = False) -> Backup:
        """With `replace`, even over a backup that has games which this archive lacks."""
        self._access.require_files()
        return back_up(self._log, path, self._access.notify, progress, replace)
