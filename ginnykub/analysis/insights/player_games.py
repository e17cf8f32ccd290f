"""The table from which insights are worked out, with a row for each player of each game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ginnykub.analysis.causes import CAUSES
from ginnykub.archive.log.connection import Connection, script

STAGES = ("early", "middle", "late")


class PlayerGames:
    """Some rows of that table, oldest first, as one array for each column.

    `sql/insights.sql` has the columns. There is also one for each cause and each stage, with the
    points that were lost to it. A null is read as 0, or as an empty string.
    """

    def __init__(self, columns: dict[str, NDArray[Any]]) -> None:
        self._columns = columns

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column]

    def __len__(self) -> int:
        return len(self["game_id"])

    def where(self, mask: NDArray[np.bool_]) -> "PlayerGames":
        """Return the rows for which `mask` is true."""
        rows = np.flatnonzero(mask)
        return PlayerGames({name: column[rows] for name, column in self._columns.items()})

    def count_games(self) -> int:
        """Count the different games, of which each may have a row for several players."""
        return len(set(self["game_id"]))

    def mean(self, column: str) -> float | None:
        """Return the mean of a column to one decimal place, or None if there are no rows."""
        return round(float(self[column].mean()), 1) if len(self) else None


def read_player_games(connection: Connection, last: int | None) -> PlayerGames:
    """Create the temporary table `player_games` from the league's tables, and return its rows."""
    conditions = {cause: f"cause = '{cause}'" for cause in CAUSES}
    conditions |= {stage: f"(turn - 1) * 3 // turns = {at}" for at, stage in enumerate(STAGES)}
    losses = [f'sum(loss) FILTER (counts AND {sql}) AS "{key}"' for key, sql in conditions.items()]
    connection.execute(script("insights").format(losses=", ".join(losses)), [last])
    columns = connection.execute("FROM player_games").fetchnumpy()
    return PlayerGames(
        {
            name: np.ma.filled(column, "" if column.dtype == object else 0)
            for name, column in columns.items()
        }
    )
