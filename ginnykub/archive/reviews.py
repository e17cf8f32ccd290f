"""The cache of reviews. It is outside `events`, and can be lost without harm."""

from typing import NamedTuple

from ginnykub.archive.log import Log

_SAME = "engine = ? AND effort = ? AND seed = ?::VARCHAR"


class Settings(NamedTuple):
    engine: int
    effort: str
    seed: int


def find(log: Log, receipt: str, settings: Settings) -> str | None:
    with log.reading() as connection:
        query = f"SELECT review FROM derived.reviews WHERE receipt = ? AND {_SAME}"
        rows = connection.execute(query, [receipt, *settings]).fetchall()
    return str(rows[0][0]) if rows else None


def keep(log: Log, receipt: str, settings: Settings, review: str) -> None:
    with log.writing() as connection:
        query = "INSERT INTO derived.reviews VALUES (?, ?, ?, ?, ?)"
        connection.execute(query, [receipt, *settings, review])


def lacking(log: Log, settings: Settings, simulated: bool) -> list[int]:
    """The numbers of the games that have no review as they now stand."""
    with log.reading() as connection:
        rows = connection.execute(
            f"SELECT game_number FROM heads ANTI JOIN (FROM derived.reviews WHERE {_SAME}) "
            "USING (receipt) WHERE kind != 'simulated' OR ? ORDER BY 1",
            [*settings, simulated],
        ).fetchall()
    return [number for (number,) in rows]
