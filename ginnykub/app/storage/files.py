"""Writes games, positions and backups to files, and reads positions from files."""

from pathlib import Path

from ginnykub.app.access import GameRef, Jobs, Snapshot
from ginnykub.archive.backup import Backup, back_up
from ginnykub.archive.log.connection import files_of
from ginnykub.archive.settings import board_and_rules
from ginnykub.errors import BadInputError, did_you_mean
from ginnykub.progress import Progress, silent
from ginnykub.reconstruction.board_symptoms import can_name
from ginnykub.records.atomic_write import save_text
from ginnykub.records.backup_files import is_backup
from ginnykub.records.boards.final_board import read_tiles_file
from ginnykub.records.boards.grids import grid_text
from ginnykub.records.formats.export import FORMATS
from ginnykub.rules.board_jokers import narrowed
from ginnykub.rules.notation import plays_showing, plays_text
from ginnykub.rules.plays import lines_through


class FileJobs(Jobs):
    """The jobs that produce and save files."""

    def export(self, game: GameRef, format: str = "text") -> str:
        """Return a game as a record ("text"), a score sheet ("csv") or events ("jsonl")."""
        if format not in FORMATS:
            raise BadInputError(f"{format!r} is not a format. {did_you_mean(format, FORMATS)}")
        return FORMATS[format](self._access.game(game))

    def grid(self, game: GameRef, turn: int | None = None, as_csv: bool = False) -> str:
        """Return the board after a turn, by default the last, as a grid of text or CSV."""
        found = self._access.game(game)
        audit, last = found.audit, len(found.audit.verdicts)
        position = audit.position_after(last if turn is None else turn)
        is_result_alone = found.result.finished and not (last or audit.record.heading.setup)
        if not position or (turn is None and (audit.judge.halted or is_result_alone)):
            raise BadInputError("The board is not known at that point. Choose an earlier turn.")
        return grid_text(position.tiles, position.board, as_csv)

    def setup_in(self, path: Path, board: str | None = None, rules: str | None = None) -> str:
        """Read a position from a file of plays or a grid, and return it as `Setup:` plays."""
        self._access.require_files()
        layout, house = board_and_rules(board, rules)
        tiles = read_tiles_file(path, layout)
        if can_name(tiles):
            tiles = narrowed(tiles, lines_through(tiles, tiles), house.ace_wraps)
        return plays_text(plays_showing(tiles))

    def save(self, path: Path, text: str, source: Snapshot | None = None) -> None:
        """Write an export or a page atomically, so that a failure leaves the old file as it was.

        It never overwrites the archive, a backup, or the file that `source` was read from.
        """
        self._access.require_files()
        if is_backup(path):
            raise BadInputError(f"{path} is a backup, and was left as it is. Choose another name.")
        record = [source.path] if source and source.path else []
        save_text(path, text, [*files_of(self._log.path), *record])

    def back_up(self, path: Path, progress: Progress = silent, replace: bool = False) -> Backup:
        """Write a backup of the whole archive.

        An existing backup that has games which this archive lacks is overwritten only with
        `replace`.
        """
        self._access.require_files()
        return back_up(self._log, path, self._access.notify, progress, replace)
