"""The rows of a table parted by their game's number, date or title."""

from collections.abc import Iterator
from itertools import takewhile

from ginnykub.records.sheets.hints import is_only
from ginnykub.records.sheets.sheet import Row, ScoreRow, Scores
from ginnykub.records.sheets.values import is_date, number_in


def by_game(rows: list[ScoreRow]) -> Iterator[list[ScoreRow]]:
    """A game starts with another name or date, or where the rounds are counted from 1 again."""
    group: list[ScoreRow] = []
    game, date, number = "", "", None
    for row in rows:
        is_restart = row.number is not None and number is not None and row.number <= 1 < number
        is_other = (game and row.game not in ("", game)) or (date and row.date not in ("", date))
        is_titled = bool(row.cells and group and not group[-1].cells) and any(
            r.cells for r in group
        )
        if is_titled:
            row = row._replace(source=row.source._replace(after_gap=True))
        if group and (is_restart or is_other or (is_titled and _is_game_title(group[-1].source))):
            titles = list(takewhile(lambda each: not each.cells, reversed(group)))[::-1]
            yield group[: len(group) - len(titles)]
            group, number = titles, None
        game, date = row.game or game, row.date or date
        number = number if row.number is None else row.number
        group.append(row._replace(game=game, date=date))
    yield group


def _is_game_title(row: Row) -> bool:
    title = row.text.removeprefix("Date").strip(" :|")
    return (
        is_date(title)
        or (is_only(title, "game") and number_in(title) is not None)
        or title.startswith("Game:")
    )


def own_players(scores: Scores, rows: list[ScoreRow]) -> tuple[tuple[str, ...], list[ScoreRow]]:
    """Without those whose column is empty in this game."""
    seats = [
        s for s in range(len(scores.players)) if any(row.cells and row.cells[s] for row in rows)
    ]
    if len(seats) < 2 or len(seats) == len(scores.players):
        return scores.players, rows

    def narrowed(row: ScoreRow) -> ScoreRow:
        cells = tuple(row.cells[seat] for seat in seats if row.cells)
        return row._replace(
            cells=cells, running=tuple(row.running[s] for s in seats if row.running)
        )

    return tuple(scores.players[seat] for seat in seats), list(map(narrowed, rows))
