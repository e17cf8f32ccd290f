"""A table of standings, in which each player has one row with the points of several games."""

from collections.abc import Iterator

from ginnykub.records.paper.arithmetic import MIN_TOTAL
from ginnykub.records.paper.columns import Column, of_kind
from ginnykub.records.paper.labels import is_only
from ginnykub.records.paper.layouts.names import name_columns
from ginnykub.records.paper.table import ColumnProposal, Guess, Table
from ginnykub.rules.flow import PLAYERS

STANDINGS = "it is a table of standings, which has no results of single games"
_ONE_GAME = range(100, 1500)  # the points that a player may have from one game


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield a proposal to skip every column, if the table looks like standings."""
    names, figures = name_columns(columns), of_kind(columns, "number", "counter")
    if len(names) != 1 or len(names[0].name_keys) < len(names[0].cells) or of_kind(columns, "date"):
        return
    points = [column for column in figures if max(column.sizes) >= MIN_TOTAL]
    is_labelled = any(is_only(c.heading, "games played") for c in figures if c not in points)
    is_sum = is_too_much = False
    if len(points) == 1:
        is_sum = any(_counts_games(column, points[0]) for column in figures)
        is_too_much = max(points[0].sizes) >= _ONE_GAME.stop
    if is_labelled or is_sum or is_too_much:
        is_sure = is_labelled or (is_sum and (is_too_much or len(names[0].name_keys) > PLAYERS[-1]))
        yield ColumnProposal(
            "standings", STANDINGS, 2 + is_sure, table, [[Guess("skip")]] * len(columns)
        )


def _counts_games(counts: Column, points: Column) -> bool:
    """Return whether `counts` could be the number of games in which `points` were scored."""
    games = [number or 0 for number in counts.numbers]
    if max(games) <= 1 or sorted(games) == list(range(1, len(games) + 1)):  # those are places
        return False
    pairs = zip(points.numbers, games, strict=True)
    return all((total or 0) // count in _ONE_GAME if count else not total for total, count in pairs)
