"""Defines what an `App` may use, and turns a reference to a game into that game."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ginnykub.archive.log.store import Log
from ginnykub.archive.settings import read_options
from ginnykub.errors import BadInputError, NotFoundError, RecordError
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by
from ginnykub.records.source import Answers, ColumnChoice, ParsedGame, ReadOptions

if TYPE_CHECKING:
    from ginnykub.records.files import FileItem


class Upload(NamedTuple):
    """The content of a file, with a name that is used only in messages and never as a path."""

    name: str
    data: bytes


class Snapshot:
    """A game as it stood when it was read, which several jobs can share without reading it again.

    Front ends treat it as a handle. To display the game, they ask `App.games` for a view of it.
    """

    def __init__(
        self, whole: GameState, *, stored: bool, path: Path | None = None, typed: bool = False
    ) -> None:
        self._whole = whole
        self.stored, self.path = stored, path
        self.typed = typed  # Whether it came from a record or a sheet, and so has no history.

    @cached_property
    def _visible(self) -> GameState:
        return as_seen_by(self._whole)

    @property
    def id(self) -> str:
        return self._whole.id

    @property
    def receipt(self) -> str:
        return self._whole.receipt

    @property
    def seq(self) -> int:
        """The number of the game's last event, which shows which of two snapshots is later."""
        return len(self._whole.events)


# A reference to a game is a snapshot or a text. The text is a stored game's id, a prefix of its id,
# its name or `last`, or else a path if the app may use files.
GameRef = str | Snapshot


@dataclass(frozen=True)
class Access:
    """The archive, permissions and settings that all jobs share. `App` describes the fields."""

    log: Log
    use_files: bool
    load_bots: bool
    jobs: int | None
    notify: Callable[[str], None]
    announce_compiling: bool
    reading: Answers
    how_to_override: str = ""

    def open(self, game: GameRef) -> Snapshot:
        """Read the game that a reference names. An existing file wins over a stored game."""
        if isinstance(game, Snapshot):
            return game
        if self.is_file(game):
            return self.read_one(Path(game))
        return Snapshot(self._stored(game), stored=True)

    def game(self, game: GameRef) -> GameState:
        """Return a game with any secret tiles hidden. Every job that shows a game starts here."""
        return self.open(game)._visible

    def whole_game(self, game: GameRef) -> GameState:
        """Return a game with its secret tiles, for dealing or copying. Never show it to a user."""
        return self.open(game)._whole

    def open_stored(self, game: GameRef) -> Snapshot:
        """Read a game that is to be changed, and raise `BadInputError` if it is not stored."""
        if isinstance(game, str) and self.is_file(game):
            raise BadInputError(f"{game} is a file, and this needs a stored game.", "not-stored")
        snapshot = self.open(game)
        if not snapshot.stored:
            raise BadInputError(
                "This game is not stored, and this needs a stored game.", "not-stored"
            )
        return snapshot

    def is_file(self, reference: str) -> bool:
        """Return whether a reference names an existing file that this app may read."""
        return self.use_files and os.path.exists(reference) and not os.path.isdir(reference)

    def read(self, file: Path | Upload, checked: bool = True) -> "Iterator[FileItem]":
        """Return an iterator over the games and other items in a file or an upload.

        With `checked` false, a file of events is read even if its hashes are wrong, so that it can
        be verified.
        """
        from ginnykub.records.files import read_bytes, read_path  # The readers are slow to load.

        recalled: list[ColumnChoice] = []
        options = tracking_remembered_columns(read_options(self.reading), recalled)
        if isinstance(file, Upload):
            items = read_bytes(file.data, file.name, options)
        else:
            self.require_files()
            items = _naming_the_file(read_path(file, options, checked), file)
        return _with_advice(items, recalled, self.how_to_override)

    def read_one(self, file: Path | Upload) -> Snapshot:
        """Return the game in a file, or raise `RecordError` if it does not hold exactly one."""
        from ginnykub.records.files import only_game  # The readers are slow to load.

        path, name = (None, file.name) if isinstance(file, Upload) else (file, str(file))
        parsed = only_game(self.read(file), name)
        for notice in parsed.notices:
            self.notify(f"{name}: {notice}")
        return Snapshot(parsed.game, stored=False, path=path, typed=parsed.typed)

    def require_files(self) -> None:
        """Raise `BadInputError` unless this app may read and write files by their paths."""
        if not self.use_files:
            raise BadInputError("A file cannot be named here. Send its content.", "no-files")

    def load_kernel(self) -> None:
        """Compile the whole search kernel now, with a notice, if `announce_compiling` is set.

        Otherwise each part is compiled silently when it is first needed.
        """
        if self.announce_compiling:
            from ginnykub.engine.kernel.warming import warm_up  # This avoids loading Numba.

            notice = "Compiling the search. This happens once, and takes under a minute."
            warm_up(lambda: self.notify(notice))

    def _stored(self, reference: str) -> GameState:
        try:
            return self.log.rows_of(reference).whole_game()
        except NotFoundError as error:
            if self.use_files and error.code == "no-game":
                raise NotFoundError(
                    f"There is no game or file {reference!r}.", error.code
                ) from None
            raise


def tracking_remembered_columns(options: ReadOptions, recalled: list[ColumnChoice]) -> ReadOptions:
    """Return options that append to `recalled` each remembered choice of columns that is used."""

    def remembered(headings: tuple[str, ...]) -> ColumnChoice | None:
        if choice := options.remembered(headings):
            recalled.append(choice)
        return choice

    return options._replace(remembered=remembered)


def _with_advice(
    items: "Iterator[FileItem]", recalled: list[ColumnChoice], advice: str
) -> "Iterator[FileItem]":
    """Yield the items of a file, pointing out when remembered columns were used to read it.

    The advice is added to the notices of the first such game, and an error about a table gets a
    note.
    """
    try:
        for item in items:
            if recalled and advice and isinstance(item, ParsedGame):
                item = item._replace(notices=(*item.notices, advice))
                advice = ""
            yield item
    except RecordError as error:
        if recalled and "table" in error.details:
            note = "The columns were read as they were confirmed before under these headings."
            error.args = (f"{error}\n{note}",)
        raise


def _naming_the_file(items: "Iterator[FileItem]", path: Path) -> "Iterator[FileItem]":
    """Add the path to an error about a table, so that a front end can offer to read it again."""
    try:
        yield from items
    except RecordError as error:
        if "table" in error.details:
            error.details["file"] = str(path)
        raise


class Jobs:
    """The base class of each group of related jobs, such as `App.games`."""

    def __init__(self, access: Access) -> None:
        self._access, self._log = access, access.log
