"""Whether a row is plain scores, or beyond doubt a total."""

from collections.abc import Sequence

from ginnykub.records.sheets.endings import (
    is_near,
    numbers_of,
)
from ginnykub.records.sheets.sheet import BIG, ScoreRow, Sheet
from ginnykub.records.sheets.values import is_broken, why_no_score

SHORTEST_GAME = 4  # rounds, for a gap to be taken as a possible end of a game


def is_plain(row: ScoreRow) -> bool:
    """A row of whole numbers with no label."""
    cells = zip(row.cells, numbers_of(row), strict=True)
    return not row.label and not any(cell and number is None for cell, number in cells)


def require_scores(row: ScoreRow, sheet: Sheet, is_strict: bool = True) -> None:
    for cell, number in zip(row.cells, numbers_of(row), strict=True):
        if cell and number is None and (is_strict or (is_broken(cell) and not row.label)):
            sheet.refuse(row.source, why_no_score(cell))


def columns_of(rows: Sequence[ScoreRow]) -> list[list[int]]:
    return [
        [number or 0 for number in column] for column in zip(*map(numbers_of, rows), strict=True)
    ]


def is_total(numbers: Sequence[int | None], above: Sequence[ScoreRow]) -> bool:
    """Beyond doubt: it is the sums, or near them and far above any turn."""
    if len(above) < 2 or max(number or 0 for number in numbers) <= 0:
        return False
    columns = columns_of(above)
    if list(numbers) == list(map(sum, columns)):
        return len(above) > 2 and any(sum(map(bool, column)) > 1 for column in columns)
    near = [is_near(number, sum(column)) for number, column in zip(numbers, columns, strict=True)]
    tall = [(number or 0) > max(column) for number, column in zip(numbers, columns, strict=True)]
    is_large = sum(number or 0 for number in numbers) >= BIG * len(numbers)
    return (
        len(above) >= SHORTEST_GAME
        and all(near)
        and is_large
        and sum(tall) >= max(2, len(tall) - 1)
    )
