"""The public `Archive` class, which stores and queries games."""

import logging
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import InstanceOf

import ginnykub.app
from ginnykub.api.arguments import (
    Amount,
    Day,
    FilePath,
    Flag,
    Headers,
    Kinds,
    Number,
    Parameters,
    Players,
    Readings,
    Rules,
    Seed,
    Texts,
    accepting,
    checked,
    rules_text,
)
from ginnykub.api.game import Game, answers_from, local_app
from ginnykub.app import App, ImportOutcome, LeagueChoice
from ginnykub.errors import ConflictError, DamagedError, RecordError

_Source = Annotated[
    Game | str | PathLike[str],
    accepting(Game | str | InstanceOf[PathLike[str]], "a Game or a path"),
]


class Archive:
    """A database of stored games.

    Get one from `open_archive`. The file is open only during a call, so there is nothing to close.
    Iterating over an archive reads its games one at a time, in the order of `ids`.
    """

    def __init__(self, _app: App) -> None:
        self._app = _app

    @property
    def path(self) -> Path:
        """The path of the database file, which may not exist yet."""
        return self._app.archive.path

    def ids(self) -> list[str]:
        """List the stored games that are not void.

        Returns:
            The games' ids, ending with the game that was changed most recently.
        """
        return [summary.id for summary in self._app.games.latest()]

    def __iter__(self) -> Iterator[Game]:
        """Yield every game that is not void, reading one at a time, in the order of `ids`."""
        return map(self.game, self.ids())

    @checked
    def game(self, reference: str = "last") -> Game:
        """Read one stored game.

        Args:
            reference: The game's id, a unique prefix of its id, its name, or `last` for the game
                that was changed most recently.

        Returns:
            The game as it now stands.

        Raises:
            NotFoundError: No stored game matches the reference.
            BadInputError: Several games match the reference.
        """
        return Game(self._app, self._app.games.open_stored(reference))

    @checked
    def add(
        self,
        source: _Source,
        *,
        merge: Flag = False,
        new: Flag = False,
        read_as: Readings = (),
        encoding: str | None = None,
        columns: Texts = (),
        rows: str | None = None,
    ) -> list[str]:
        """Store a game, or all the games in a file or a folder.

        A game that is stored already is not stored twice, and an edited record of a stored game
        amends that game. A file with a problem stores nothing, but the other files and games are
        stored before the error is raised.

        Args:
            source: A `Game`, or the path of a file or of a folder of files.
            merge: Whether to add the notes, corrections and disputes of another copy of a stored
                game.
            new: Whether to store each record as a game of its own, even if it resembles a stored
                game.
            read_as: The readings to choose if a file has several, as in `read_record`.
            encoding: The code page of text files, such as `cp1251`. By default it is detected.
            columns: The role of each column of a table of scores, as in `read_record`. The choice
                is remembered for tables with the same headings.
            rows: What the rows of a table of scores are: `turns`, `totals`, `games` or `players`.

        Returns:
            The ids of the games in the source, including those that were stored already.

        Raises:
            NotFoundError: The file does not exist. This error is also a `RecordError`.
            UnclearError: A file can be read in several ways.
            RecordError: A file cannot be read, or a folder has no records. If several files fail
                for any reason, one `RecordError` lists them all.
            NewerFormatError: A file comes from a newer release.
            BadInputError: Both `merge` and `new` are given.
            ConflictError: A game is stored with a different history, and either `merge` is not
                given or both copies changed the same thing. `details["games"]` has the ids.
            DamagedError: The stored copy of a game is damaged.
        """
        given = source._snapshot if isinstance(source, Game) else Path(source)
        app = self._app.reading_as(answers_from(read_as, encoding, columns, rows))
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
            raise DamagedError(
                f"These games are damaged in the archive, so they were not stored again: "
                f"{', '.join(damaged)}."
            )
        if conflicts := [game for game in result.games if game.status == "conflict"]:
            lines = [line for game in conflicts for line in _conflict_lines(game)]
            raise ConflictError("\n".join(lines), games=[game.id for game in conflicts])
        return [outcome.id for outcome in result.games]

    @checked
    def record(
        self,
        players: Players[Sequence[str]],
        *,
        name: str = "",
        board: str | None = None,
        rules: Rules | None = None,
    ) -> Game:
        """Start and store a table game, whose turns you then add with `Game.record`.

        Args:
            players: The names of two to four players, in the order of play.
            name: A name for the game.
            board: `standard`, the name of a saved board, or a layout with rows separated by `/`.
                The default is your default board.
            rules: The house rules, as a list or separated by commas, or `none`. The default is your
                default house rules.

        Returns:
            The new game, which has no turns.

        Raises:
            RecordError: There are not two to four different names, or the board or a house rule is
                unknown.
            BadInputError: A player is not given as text.
        """
        return Game(
            self._app,
            self._app.recording.start(players, name=name, board=board, rules=rules_text(rules)),
        )

    @checked
    def deal(
        self,
        players: Players[Sequence["ginnykub.app.Bot | str"]],
        *,
        name: str = "",
        board: str | None = None,
        rules: Rules | None = None,
        seed: Seed | None = None,
    ) -> Game:
        """Start and store a game that the program deals, which you then play with `Game.play`.

        Args:
            players: Two to four players, in the order of play. Each is a person's name, a built-in
                bot (`random`, `greedy` or `expert`), a `Bot` object, `FILE.py:Class` or `NAME=BOT`.
            name: A name for the game.
            board: `standard`, the name of a saved board, or a layout with rows separated by `/`.
                The default is your default board.
            rules: The house rules, as a list or separated by commas, or `none`. The default is your
                default house rules.
            seed: A number that makes the deal repeatable. Anyone who knows it can work out the
                order of the box. By default the deal is random and secret.

        Returns:
            The game after the bots have moved, so that a person is due or the game is over.

        Raises:
            RecordError: There are not two to four different players, or the board or a house rule
                is unknown.
            BadInputError: A player is neither a name nor a bot, or a bot cannot be loaded or fails.
            IllegalTurnError: One of your own bots chose an illegal turn.
        """
        if isinstance(players, str):
            players = players.split(",")
        dealt = self._app.playing.start(
            players, name=name, board=board, rules=rules_text(rules), seed=seed
        )
        return Game(self._app, dealt).play(bots=ginnykub.app.own_bots_among(players))

    @checked
    def league(
        self,
        *,
        player: str | None = None,
        since: Day | None = None,
        until: Day | None = None,
        simulated: Flag = False,
        as_written: bool = False,
        kinds: Kinds = (),
        with_bots: bool | None = None,
        headers: Headers | None = None,
        min_games: Amount[int] | None = None,
    ) -> "ginnykub.app.League":
        """Work out the league from the finished games.

        Args:
            player: If given, the league is shown as it concerns this player.
            since: The first day whose games count.
            until: The last day whose games count.
            simulated: Whether simulated games count too.
            as_written: Whether to count the results that the table wrote down, instead of those by
                the rules.
            kinds: The kinds of game that count, from `table`, `dealt` and `simulated`. The default
                is the first two.
            with_bots: True counts only games in which a bot played, and False only the others.
            headers: Headers that a game must have to count, such as `{"Venue": "club"}`.
            min_games: How many games a player needs to get a rank. The default is 3, or fewer if
                nobody has played that many.

        Returns:
            The standings, ratings, head-to-head results and form.

        Raises:
            NotFoundError: The player has no finished game that counts, or no game has one of the
                headers.
            BadInputError: A kind is unknown, or `min_games` is less than 1.
        """
        choice = LeagueChoice(
            player=player,
            since=since,
            until=until,
            simulated=simulated,
            as_written=as_written,
            with_bots=with_bots,
            least_games=min_games,
            **_lists(kinds, headers),
        )
        return self._app.archive.league(choice)

    @checked
    def insights(
        self,
        player: str,
        *,
        last: Number | None = None,
        since: Day | None = None,
        until: Day | None = None,
        simulated: Flag = False,
        kinds: Kinds = (),
        with_bots: bool | None = None,
        headers: Headers | None = None,
    ) -> "ginnykub.app.Insights":
        """Say what a player's finished games show: their progress, habits, scoring and luck.

        Nothing is searched. To include the games in `unreviewed`, call `analyze` on each of them.

        Args:
            player: The player's name, or one of their aliases.
            last: If given, only this many of the player's latest games count as theirs.
            since: The first day whose games count.
            until: The last day whose games count.
            simulated: Whether simulated games count too.
            kinds: The kinds of game that count, as in `league`.
            with_bots: True counts only games in which a bot played, and False only the others.
            headers: Headers that a game must have to count, such as `{"Venue": "club"}`.

        Returns:
            The findings in words, and the figures behind them.

        Raises:
            NotFoundError: The player has no finished game that counts, or no game has one of the
                headers.
            BadInputError: The name is blank, a kind is unknown, or `last` is less than 1.
        """
        choice = LeagueChoice(
            player, since, until, simulated, with_bots=with_bots, **_lists(kinds, headers)
        )
        return self._app.insights.of_player(choice, last)

    @checked
    def sql(self, query: str, parameters: Parameters | None = None) -> list[dict[str, Any]]:
        """Run one read-only query on the archive's views, such as `games`, `turns` and `findings`.

        Args:
            query: One SELECT statement in DuckDB's SQL.
            parameters: A list of values for the query's `?` placeholders, or a dict of values for
                its `$name` placeholders.

        Returns:
            One dict for each row, with the columns' names as keys.

        Raises:
            BadInputError: The query is not a single SELECT statement, or DuckDB cannot run it.
        """
        return self._app.archive.sql(query, parameters).objects()

    @checked
    def sql_pandas(self, query: str, parameters: Parameters | None = None) -> Any:
        """Run a query as `sql` does, and return a pandas DataFrame.

        Args:
            query: One SELECT statement in DuckDB's SQL.
            parameters: The values for its placeholders, as for `sql`.

        Returns:
            A `pandas.DataFrame`, which has its columns and their types even if it has no rows.

        Raises:
            BadInputError: The query is not a single SELECT statement, or DuckDB cannot run it.
            GinnykubError: pandas is not installed.
        """
        return self._app.archive.sql_pandas(query, parameters)

    @checked
    def sql_arrow(self, query: str, parameters: Parameters | None = None) -> Any:
        """Run a query as `sql` does, and return an Arrow table.

        Args:
            query: One SELECT statement in DuckDB's SQL.
            parameters: The values for its placeholders, as for `sql`.

        Returns:
            A `pyarrow.Table`, which has its columns and their types even if it has no rows.

        Raises:
            BadInputError: The query is not a single SELECT statement, or DuckDB cannot run it.
            GinnykubError: pyarrow is not installed.
        """
        return self._app.archive.sql_arrow(query, parameters)

    def __repr__(self) -> str:
        return f"<Archive {self.path}>"


@checked
def open_archive(path: FilePath | None = None) -> Archive:
    """Return the archive at a path. Its file is created when the first game is stored.

    Args:
        path: The database file. The default is the one that the command line uses: `GINNYKUB_DB` if
            that is set, or else a file in your data folder.

    Returns:
        The archive. The file is not opened yet, so any problem with it is raised by a later call.
    """
    return Archive(local_app(None if path is None else Path(path)))


def _lists(kinds: Kinds, headers: Headers | None) -> dict[str, Any]:
    """Return the `kinds` and `headers` of a `LeagueChoice`."""
    listed = [kinds] if isinstance(kinds, str) else kinds
    return {"kinds": listed, "headers": list((headers or {}).items())}


def _conflict_lines(game: ImportOutcome) -> list[str]:
    return [
        f"Game {game.id} is stored with a different history.",
        *(f"Only in the other copy: {line}" for line in game.only_there),
        *(f"Only here: {line}" for line in game.only_here),
        *game.clashes,
    ]
