"""An archive, as users of the library see it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ginnykub.api.arguments import checked, require_type
from ginnykub.api.game import Game, local_app, reading
from ginnykub.app import App, LeagueChoice
from ginnykub.errors import ConflictError, DamagedError, RecordError

if TYPE_CHECKING:
    from ginnykub.app import Bot, ImportOutcome, League


class Archive:
    """Stored games. It holds the file only during a call, so there is nothing to close."""

    def __init__(self, _app: App) -> None:
        self._app = _app

    @property
    def path(self) -> Path:
        return self._app.archive.path

    def ids(self) -> list[str]:
        """The id of every game that is not void; the one last written to comes last."""
        return [summary.id for summary in self._app.games.latest()]

    def __iter__(self) -> Iterator[Game]:
        """Every game, read one at a time, in the order of `ids`."""
        return map(self.game, self.ids())

    @checked
    def game(self, reference: str = "last") -> Game:
        """By id, a unique prefix of it, its name, or `last`."""
        return Game(self._app, self._app.games.open_stored(reference))

    @checked
    def add(
        self,
        source: Game | str | PathLike[str],
        *,
        merge: bool = False,
        new: bool = False,
        read_as: Sequence[str] = (),
        encoding: str | None = None,
        columns: Sequence[str] = (),
        rows: str | None = None,
    ) -> list[str]:
        """Store a game, or the games in a file or folder, and return their ids.

        An edited record amends its stored game, unless `new`. Another copy of a stored game needs
        `merge`. What is left in conflict raises `ConflictError`, after all the rest is stored.
        `columns` and `rows` are as in `read_record`, and are remembered for the table's headings.
        """
        require_type("source", source, (Game, str, PathLike), "a Game or a path")
        given = source._snapshot if isinstance(source, Game) else Path(source)
        app = self._app.reading_as(reading(read_as, encoding, columns, rows))
        result = app.imports.import_games([given], merge=merge, new=new)
        for game in result.games:
            for change in game.changes:
                logging.getLogger("ginnykub").info("%s: %s", game.id, change)
        for notice in result.notices:
            logging.getLogger("ginnykub").warning("%s", notice)
        if len(result.errors) == 1:
            raise result.errors[0]
        if result.errors:
            raise RecordError("\n".join(map(str, result.errors)))
        if damaged := [game.id for game in result.games if game.status == "damaged"]:
            raise DamagedError(f"Damaged here, and so not stored again: {', '.join(damaged)}.")
        if conflicts := [game for game in result.games if game.status == "conflict"]:
            lines = [line for game in conflicts for line in _conflict_lines(game)]
            raise ConflictError("\n".join(lines), games=[game.id for game in conflicts])
        return [outcome.id for outcome in result.games]

    @checked
    def record(
        self,
        players: Sequence[str],
        *,
        name: str = "",
        board: str | None = None,
        rules: str | None = None,
    ) -> Game:
        """Start a table game, to be taken down with `Game.record`."""
        return Game(
            self._app, self._app.recording.start(players, name=name, board=board, rules=rules)
        )

    @checked
    def deal(
        self,
        players: "Sequence[Bot | str]",
        *,
        name: str = "",
        board: str | None = None,
        rules: str | None = None,
        seed: int | None = None,
    ) -> Game:
        """Start a game for `Game.play`, between people's names and bots. Bots move at once."""
        from ginnykub.app import own_bots_among

        if isinstance(players, str):
            players = players.split(",")
        dealt = self._app.playing.start(players, name=name, board=board, rules=rules, seed=seed)
        return Game(self._app, dealt).play(bots=own_bots_among(players))

    @checked
    def league(
        self,
        *,
        player: str | None = None,
        since: date | None = None,
        until: date | None = None,
        simulated: bool = False,
        as_written: bool = False,
        kinds: Sequence[str] = (),
        with_bots: bool | None = None,
        headers: Mapping[str, str] | None = None,
        min_games: int | None = None,
    ) -> "League":
        """Standings, ratings, head to head and form. `as_written` counts the table's own results.

        Games can be chosen by `kinds` (table, dealt, simulated), by whether a bot played, and by
        `headers` such as `{"Venue": "club"}`. A rank needs `min_games`: by default 3, or as many
        as anyone has played.
        """
        choice = LeagueChoice(
            player=player,
            since=since,
            until=until,
            simulated=simulated,
            as_written=as_written,
            kinds=[kinds] if isinstance(kinds, str) else kinds,
            with_bots=with_bots,
            headers=[(str(key), str(value)) for key, value in (headers or {}).items()],
            least_games=min_games,
        )
        return self._app.archive.league(choice)

    @checked
    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] | None = None
    ) -> list[dict[str, Any]]:
        """The rows of one read-only query over the views. Parameters fill `?` or `$name`."""
        return self._app.archive.sql(query, parameters).objects()

    def __repr__(self) -> str:
        return f"<Archive {self.path}>"


def open_archive(path: str | PathLike[str] | None = None) -> Archive:
    """The archive at `path`, or the one that the command line uses. It is made on first write."""
    return Archive(local_app(None if path is None else Path(path)))


def _conflict_lines(game: "ImportOutcome") -> list[str]:
    return [
        f"Game {game.id} is stored with a different history.",
        *(f"Only in the other copy: {line}" for line in game.only_there),
        *(f"Only here: {line}" for line in game.only_here),
        *game.clashes,
    ]
