"""A table's rows, once it is known which columns are the players'."""

from itertools import pairwise

from ginnykub.records.sheets.blocks import is_remark
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.sheet import Row, ScoreRow
from ginnykub.records.sheets.values import (
    is_figure,
    is_text,
    number_in,
    settled_dates,
    whole_number,
)

_MARKING = ("total", "racks", "statistic", "penalty", "bonus", "score")


def score_rows(columns: Columns, players: list[int], start: int = 0) -> list[ScoreRow]:
    """The columns from `start` up to the first player's hold the labels."""
    reader, body = _RowReader(columns, players, start), columns.block.body
    dates = [""] * len(body)
    if columns.dates is not None:
        dates = settled_dates(columns.block.column(columns.dates))
    rows = []
    for row, date in zip(body, dates, strict=True):
        read = ScoreRow(row, ()) if is_remark(row) else reader.read(row, date)
        has_totals = any(total is not None for total in read.running)
        is_adjusted = any(row.cells[at] for at in columns.adjusting)
        if not read.cells or any(read.cells) or has_totals or is_adjusted:
            rows.append(read)
        elif (read.label or read.extras) and not start:
            columns.sheet.leave_out(row, "it has no score")
    return rows


class _RowReader:
    def __init__(self, columns: Columns, players: list[int], start: int) -> None:
        self.columns, self.players = columns, players
        before = [at for at in (*columns.counters, *columns.texts) if at < players[0]]
        self.before = sorted([at for at in before if at >= start] or before)
        self.game, self.round = self._game_and_round()
        half = len(columns.rows) / 2
        self.has_real_dates = columns.dates is not None and any(
            any(map(str.isdigit, cell)) for cell in columns.cells(columns.dates)
        )
        self.wordy = {at for at in columns.texts if sum(map(bool, columns.cells(at))) > half}

    def read(self, row: Row, date: str) -> ScoreRow:
        columns, cells = self.columns, row.cells
        labels = [at for at, cell in enumerate(cells) if self._is_label(at, cell)]
        scores = [cells[at] for at in self.players]
        totals = [
            cells[columns.running[at]] if at in columns.running else "" for at in self.players
        ]
        if not any(scores) and any(cell and whole_number(cell) is None for cell in totals):
            scores = totals
        number = (
            None if self.round is None or self.round in labels else number_in(cells[self.round])
        )
        beside = [at for at in columns.texts if cells[at] and at != self.game and at not in labels]
        return ScoreRow(
            source=row,
            cells=tuple(scores),
            label=" ".join(cells[at] for at in labels),
            number=number,
            game="" if self.game is None or self.game in labels else self._name(self.game, row),
            date="" if columns.dates in labels else date,
            running=tuple(map(whole_number, totals)) if columns.running else (),
            extras=tuple((columns.names[at], cells[at]) for at in beside),
        )

    def _is_label(self, at: int, cell: str) -> bool:
        """Whether it marks its row out. Where most rows have words, only a known word does."""
        columns = self.columns
        if not (is_text(cell) or cell == "="):
            return False
        if at not in self.before and at != columns.dates:
            is_after = at in columns.texts and at > self.players[-1]
            long_words = " ".join(word for word in cell.split() if len(word) > 3)
            says_racks = is_only(long_words, "racks") and len(long_words.split()) > 1
            return is_after and (says_racks or is_only(cell, "total", "racks"))
        if at in columns.counters:
            return number_in(cell) is None or suggests(cell, "total")
        if at == columns.dates and self.has_real_dates:
            return not any(map(str.isdigit, cell))
        is_among_words = at in self.wordy or at in (columns.dates, self.game)
        return is_only(cell, *_MARKING) if is_among_words else True

    def _game_and_round(self) -> tuple[int | None, int | None]:
        columns = self.columns
        game = next((at for at in columns.texts if is_only(columns.names[at], "game")), None)
        rounds = None
        for at in columns.counters:
            if at not in self.before and at < self.players[-1]:
                continue
            name = columns.names[at]
            is_game = is_only(name, "game") or _changes_seldom(columns.cells(at))
            if game is None and is_game and not is_only(name, "round"):
                game = at
            elif rounds is None:
                rounds = at
        return game, rounds

    def _name(self, at: int, row: Row) -> str:
        cell, title = row.cells[at], self.columns.names[at].capitalize() or "Game"
        return f"{title} {cell}" if is_figure(cell) else cell


def _changes_seldom(cells: list[str]) -> bool:
    """A game's number stays for several rows, or is written on the first of them alone."""
    numbers = list(map(number_in, cells))
    changes = sum(later not in (earlier, None) for earlier, later in pairwise(numbers))
    return len(set(numbers)) <= len(numbers) / 2 and changes < len(numbers) / 2
