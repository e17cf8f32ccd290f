"""A sheet as it is being read, and the forms that its rows take on the way to games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from ginnykub.game.record import Adjustment, LastRack
from ginnykub.records.names import name_key
from ginnykub.records.source import ReadingStopped, Source

BIG = 150  # more than all but the rarest turn, and less than all but the poorest game


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool = False  # an empty row or a ruled line stands above it

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))


class Block(NamedTuple):
    """A table: a row of names and the rows under it, all of one width."""

    above: list[Row]  # titles and headers
    header: Row
    body: list[Row]

    def column(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.body]


class ScoreRow(NamedTuple):
    """A row with its columns understood. `cells` has one for each player."""

    source: Row
    cells: tuple[str, ...]
    label: str = ""  # words where other rows have a number or nothing
    number: int | None = None  # of the round
    game: str = ""
    date: str = ""
    running: tuple[int | None, ...] = ()  # from columns of totals beside the scores
    extras: tuple[tuple[str, str], ...] = ()  # other text, each with its column's name
    order: tuple[str, ...] = ()  # the players' keys as they were listed, if they stood in rows
    adjustments: tuple[tuple[str, int], ...] = ()  # from columns beside the scores, by player


class Scores(NamedTuple):
    players: tuple[str, ...]
    rows: list[ScoreRow]
    by_name: bool = False  # the players were named in the cells, and need not play in every game


@dataclass
class SheetGame:
    """Each list of numbers has one for each player."""

    players: tuple[str, ...]
    first: ScoreRow
    rounds: list[tuple[ScoreRow, list[int | None]]] = field(default_factory=list)
    left: dict[int, LastRack] = field(default_factory=dict)
    final: dict[int, int] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)
    remarks: list[Row] = field(default_factory=list)  # lines of text among or under the scores
    said_total: ScoreRow | None = None  # a row that the user says is the result
    is_ragged: bool = False  # each column's last cell is its total

    def take_adjustments(self, row: ScoreRow) -> None:
        seats = {name_key(name): seat for seat, name in enumerate(self.players)}
        self.adjustments += [
            Adjustment(seats[name_key(name)], points, "")
            for name, points in row.adjustments
            if name_key(name) in seats
        ]


class Sheet:
    """Whatever is left out or taken for granted becomes a notice, and a doubt a question."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.notices: list[str] = []

    def notice(self, text: str) -> None:
        if text not in self.notices[-50:]:
            self.notices.append(text)

    def leave_out(self, row: Row, why: str) -> None:
        self.notice(f"Left out row {row.line} ({row.text[:60]}): {why}.")

    def refuse(self, row: Row, problem: object) -> NoReturn:
        self.source.add_problem(row.line, row.text, problem)
        raise ReadingStopped

    def choose(self, row: Row, question: str, choices: Mapping[str, str]) -> str:
        return self.source.choose(row.line, question, choices)


def listed(players: Sequence[str], numbers: Sequence[object]) -> str:
    """Such as `North 364, South 363`."""
    return ", ".join(
        f"{name} {n}" for name, n in zip(players, numbers, strict=True) if n is not None
    )
