"""A table of cells with their places, and the ways in which one can be read."""

from typing import Literal, NamedTuple

from ginnykub.records.formats.text_lines import HEADER
from ginnykub.records.paper.labels import is_only
from ginnykub.records.paper.values import is_date, is_score


class SheetRow(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool = False  # an empty row or a ruled line stands above it
    after_headings: bool = False  # the table's headings are repeated just above it

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))

    @property
    def is_remark(self) -> bool:
        """Return whether this is a title, or a header line such as `Rules: free-swap`."""
        first, *rest = [cell for cell in self.cells if cell] or [""]
        if not rest:
            return not is_score(first)
        header = HEADER.fullmatch(first) if ":" in first else None
        if header and (header[2].strip() or not any(map(is_score, rest))):
            return bool(header[2].strip()) or len(rest) == 1 or is_only(header[1], "player")
        return len(rest) == 1 and is_date(rest[0]) and is_only(first, "date")


class Table(NamedTuple):
    """A row of headings and the rows under it, all of one width. The headings may be blank."""

    above: list[SheetRow]  # titles and header lines
    header: SheetRow
    rows: list[SheetRow]

    @property
    def headings(self) -> list[str]:
        return self.header.cells

    def title_of(self, index: int) -> str:
        """Name a column for a message."""
        return repr(self.headings[index]) if self.headings[index] else f"number {index + 1}"


class ScoreLine(NamedTuple):
    """One round or one result. It is made from one row, or from several with one name each."""

    row: SheetRow
    cells: dict[str, str]  # by player; it is empty for a remark
    label: str = ""  # words where other rows have a number or nothing, such as `Total`
    number: int | None = None  # of the round
    game: str = ""
    date: str = ""
    running: dict[str, int] = {}  # by player, from columns of totals beside the scores
    extras: tuple[tuple[str, str], ...] = ()  # other text, with its heading unless it is a note
    adjustments: tuple[tuple[str, int], ...] = ()  # by player; a penalty is negative
    winner: str = ""


RowRole = Literal["turn", "running", "result", "total", "racks", "penalty", "bonus", "note", "skip"]


class Reading(NamedTuple):
    """One game of a table: its players, and a role for each of its lines."""

    players: tuple[str, ...]
    lines: list[ScoreLine]
    roles: list[RowRole]


class Guess(NamedTuple):
    """A role that a column could have."""

    role: str
    why: str = ""  # for the notice if the column is left out, or the question if it is in doubt
    word: str = ""  # which chooses this role in an answer


class ColumnProposal(NamedTuple):
    """A way to read the columns of a table. A column with several guesses needs a question."""

    word: str  # which chooses this proposal in an answer
    meaning: str
    rank: int  # only the proposals with the highest rank are considered
    table: Table  # which a layout may have rearranged
    columns: list[list[Guess]]
    doubt: str = ""  # a question that has to be asked even if there is no other proposal

    @property
    def roles(self) -> list[str]:
        """The likeliest role of each column."""
        return [guesses[0].role for guesses in self.columns]
