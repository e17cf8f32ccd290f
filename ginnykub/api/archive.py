"""An archive, as users of the library see it."""

from os import PathLike
from pathlib import Path
from typing import Any

from ginnykub.api.game import Game
from ginnykub.archive import queries, views
from ginnykub.archive.importing import import_all, sources_at
from ginnykub.archive.log import Log
from ginnykub.errors import RecordError


class Archive:
    """Stored games. It holds the file only during a call, so there is nothing to close."""

    def __init__(self, _log: Log) -> None:
        self._log = _log

    @property
    def path(self) -> Path:
        return self._log.path

    def ids(self) -> list[str]:
        """Every game's id; the one last written to comes last."""
        return [listed.id for listed in self._log.games()]

    def game(self, reference: str = "last") -> Game:
        """By id, a unique prefix of it, its name, or `last`."""
        return Game(self._log.game(reference), self._log)

    def add(self, source: Game | str | PathLike[str]) -> list[str]:
        """Store a game, or the games in a file or folder, and return their ids."""
        sources = [[source._game]] if isinstance(source, Game) else sources_at([Path(source)])
        imported = import_all(self._log, sources)
        if imported.errors:
            raise RecordError("\n".join(imported.errors))
        return [stored.id for stored in imported.games]

    def sql(self, query: str) -> list[dict[str, Any]]:
        """The rows of one read-only query over the views."""
        views.refresh(self._log)
        return queries.run_query(self._log, query).objects()

    def __repr__(self) -> str:
        return f"<Archive {self.path}>"


def open_archive(path: str | PathLike[str] | None = None) -> Archive:
    """The archive at `path`, or the one that the command line uses. It is made on first write."""
    return Archive(Log(None if path is None else Path(path)))
