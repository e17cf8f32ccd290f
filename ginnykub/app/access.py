"""What an `App` may reach, and how a reference to a game becomes that game."""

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
    from ginnykub.records.files import Item


class Upload(NamedTuple):
    """The content of a file. The name is only for messages, and is never opened."""

    name: str
    data: bytes


class Snapshot:
    """A game as it stood when it was opened, for several jobs to share. It is not for display."""

    def __init__(
        self, whole: GameState, *, stored: bool, path: Path | None = None, typed: bool = False
    ) -> None:
        self._whole = whole
        self.stored, self.path = stored, path
        self.typed = typed  # read from a record or a sheet, and so with no history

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
        """Of its last event, so that of two snapshots the later can be told."""
        return len(self._whole.events)


# A stored game's id, a prefix of it, its name or `last`; a path, where allowed; or a snapshot.
GameRef = str | Snapshot


@dataclass(frozen=True)
class Access:
    log: Log
    use_files: bool
    load_bots: bool
    jobs: int | None
    notify: Callable[[str], None]
    announce_compiling: bool
    reading: Answers
    how_to_override: str = ""

    def open(self, game: GameRef) -> Snapshot:
        if isinstance(game, Snapshot):
            return game
        if self.is_file(game):
            return self.read_one(Path(game))
        return Snapshot(self._stored(game), stored=True)

    def game(self, game: GameRef) -> GameState:
        """As an onlooker may see it. Every job that shows a game starts here."""
        return self.open(game)._visible

    def whole_game(self, game: GameRef) -> GameState:
        """With its secrets, to deal on or to copy. Nothing may be shown from it."""
        return self.open(game)._whole

    def open_stored(self, game: GameRef) -> Snapshot:
        """For a job that adds to the game."""
        if isinstance(game, str) and self.is_file(game):
            raise BadInputError(f"{game} is a file, and this needs a stored game.", "not-stored")
        snapshot = self.open(game)
        if not snapshot.stored:
            raise BadInputError("This game is not stored, so it cannot be changed.", "not-stored")
        return snapshot

    def is_file(self, reference: str) -> bool:
        return self.use_files and os.path.exists(reference) and not os.path.isdir(reference)

    def read(self, file: Path | Upload, checked: bool = True) -> "Iterator[Item]":
        from ginnykub.records.files import read_bytes, read_path  # a stored game needs no reader

        recalled: list[ColumnChoice] = []
        options = noting_remembered(read_options(self.reading), recalled)
        if isinstance(file, Upload):
            items = read_bytes(file.data, file.name, options)
        else:
            self.require_files()
            items = _naming_the_file(read_path(file, options, checked), file)
        return _with_advice(items, recalled, self.how_to_override)

    def read_one(self, file: Path | Upload) -> Snapshot:
        """The only game of a file."""
        from ginnykub.records.files import only_game

        path, name = (None, file.name) if isinstance(file, Upload) else (file, str(file))
        parsed = only_game(self.read(file), name)
        for notice in parsed.notices:
            self.notify(f"{name}: {notice}")
        return Snapshot(parsed.game, stored=False, path=path, typed=parsed.typed)

    def require_files(self) -> None:
        if not self.use_files:
            raise BadInputError("A file cannot be named here. Send its content.", "no-files")

    def load_kernel(self) -> None:
        """Where someone is waiting, compile all of it now and tell them, not piece by piece."""
        if self.announce_compiling:
            from ginnykub.engine.kernel.warming import warm_up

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


def noting_remembered(options: ReadOptions, recalled: list[ColumnChoice]) -> ReadOptions:
    """Return options that add each remembered choice to `recalled` when the reader uses it."""

    def remembered(headings: tuple[str, ...]) -> ColumnChoice | None:
        if choice := options.remembered(headings):
            recalled.append(choice)
        return choice

    return options._replace(remembered=remembered)


def _with_advice(
    items: "Iterator[Item]", recalled: list[ColumnChoice], advice: str
) -> "Iterator[Item]":
    """Add the advice to the notices of the first game that follows a remembered choice."""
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


def _naming_the_file(items: "Iterator[Item]", path: Path) -> "Iterator[Item]":
    """Add the path to an error about a table, so that a front end can offer to read it again."""
    try:
        yield from items
    except RecordError as error:
        if "table" in error.details:
            error.details["file"] = str(path)
        raise


class Jobs:
    """A group of related jobs."""

    def __init__(self, access: Access) -> None:
        self._access, self._log = access, access.log
