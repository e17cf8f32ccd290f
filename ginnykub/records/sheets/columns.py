"""The columns of a table by what their cells hold: dates, counters, numbers or text."""

from ginnykub.records.names import name_key
from ginnykub.records.sheets.blocks import is_remark
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.relations import (
    Column,
    is_counter,
)
from ginnykub.records.sheets.sheet import Block, Sheet
from ginnykub.records.sheets.values import (
    are_serial_days,
    is_date,
    is_figure,
    is_scorelike,
    is_text,
    number_in,
    score_in,
    whole_number,
)

_SAMPLE = 80  # rows that a relation is tested on


class Columns:
    """Each attribute holds indexes of columns."""

    def __init__(self, block: Block, sheet: Sheet) -> None:
        self.block, self.sheet, self.names = block, sheet, block.header.cells
        self.rows = [row for row in block.body if not is_remark(row)]
        self.dates: int | None = None
        self.counters: list[int] = []
        self.texts: list[int] = []
        self.numeric: list[int] = []
        self.running: dict[int, int] = {}  # by a column of scores, that of its totals
        self.adjusting: dict[int, str] = {}  # each with `penalty` or `bonus`
        for at in range(len(self.names)):
            self._sort(at)
        first = self.rows[:_SAMPLE]
        plain = [row for row in first if not is_text(row.cells[0])]
        self.sample = plain if len(plain) > len(first) / 2 else first  # with no row of totals
        self.numbers: dict[int, Column] = {
            at: [score_in(row.cells[at]) for row in self.sample] for at in self.numeric
        }

    def cells(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.rows]

    def take_out_counters(self, keep: int) -> None:
        """At least `keep` columns of numbers stay."""
        for at in self.numeric[:]:
            if len(self.numeric) <= keep:
                break
            name = self.names[at]
            hinted = is_only(name, "round", "game") and name_key(name) != "n"
            if is_counter([whole_number(cell) for cell in self.cells(at)], hinted):
                self._take_counter(at, is_expected=hinted or at == self.numeric[0])
            elif is_only(name, "venue"):
                self.numeric.remove(at)
                self.texts.append(at)
                self.sheet.notice(f"The column {name!r} is kept as text, and is no player.")
        self.counters.sort()

    def _take_counter(self, at: int, is_expected: bool) -> None:
        """A tally of wins goes up as a count of games does."""
        name = name_key(self.names[at])
        others = {name_key(self.names[other]) for other in self.numeric if other != at}
        is_tally = suggests(name, "statistic") or not others.isdisjoint(name.split()[:-1])
        if is_tally and not is_expected:
            self.leave_out(at, "a tally")
            return
        self.numeric.remove(at)
        self.counters.append(at)
        if not is_expected:
            self.sheet.notice(f"The column {self.title(at)} only counts, and is no player.")

    def word(self, at: int) -> str:
        """For the user to name it by, in an answer."""
        return "-".join(name_key(self.names[at]).replace(",", " ").split()) or f"column-{at + 1}"

    def leave_out(self, at: int, what: str) -> None:
        self.numeric.remove(at)
        self.sheet.notice(f"Left out the column {self.title(at)}: it is {what}.")

    def title(self, at: int) -> str:
        return repr(self.names[at]) if self.names[at] else f"number {at + 1}"

    def _sort(self, at: int) -> None:
        cells, name = [cell for cell in self.cells(at) if cell], self.names[at]
        if not cells:
            if name and not is_only(name, "note", "round", "game", "date", "total", "statistic"):
                self.sheet.notice(f"Left out the column {name!r}: it is empty.")
            return
        has_dates = sum(map(is_date, cells)) > len(cells) / 2 or are_serial_days(cells)
        has_figures, scorelike = any(map(is_figure, cells)), sum(map(is_scorelike, cells))
        # In a season, most of a player's cells may say that they were away.
        may_be_player = bool(at and name) and not is_only(name, "note", "statistic", "venue")
        if self.dates is None and (has_dates or is_only(name, "date")):
            self.dates = at
        elif has_figures and scorelike >= len(cells) / 2:
            self.numeric.append(at)
        elif _are_counting_labels(cells) and not is_only(name, "player"):
            self.counters.append(at)
        elif (name and scorelike == len(cells)) or (has_figures and may_be_player):
            self.numeric.append(at)
        else:
            self.texts.append(at)


def _are_counting_labels(cells: list[str]) -> bool:
    """Such as `R1`, `R2`, `R3`."""
    numbers = [number_in(cell) for cell in cells]
    return numbers.count(None) <= len(cells) / 2 and is_counter(numbers, hinted=False)
