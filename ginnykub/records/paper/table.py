"""The data types for a table of scores, and for the ways in which one can be read."""

from typing import Literal, NamedTuple

from ginnykub.records.formats.game_builder import SourceLine
from ginnykub.records.formats.text_lines import HEADER
from ginnykub.records.paper.labels import is_only
from ginnykub.records.paper.values import is_date, is_score


class SheetRow(NamedTuple):
    """A row of cells, with its row number in the file as `line`."""

    line: int
    cells: list[str]
    after_gap: bool = False  # whether an empty row or a ruled line stands above it
    after_headings: bool = False  # whether the table's headings are repeated just above it

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.cells))

    @property
    def place(self) -> SourceLine:
        return SourceLine(self.line, self.text)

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
        """Return how a message names a column: by its quoted heading, or else by its number."""
        return repr(self.headings[index]) if self.headings[index] else f"number {index + 1}"


class ScoreLine(NamedTuple):
    """One round or one result, made from one row or from several rows with one name each."""

    row: SheetRow
    cells: dict[str, str]  # each player's cell; empty for a title or a header line
    label: str = ""  # words where other rows have a number or nothing, such as `Total`
    number: int | None = None  # the number of the round
    game: str = ""
    date: str = ""
    running: dict[str, int] = {}  # each player's running total, if it is beside the score
    extras: tuple[tuple[str, str], ...] = ()  # other text, with its heading unless it is a note
    adjustments: tuple[tuple[str, int], ...] = ()  # names and points; a penalty is negative
    winners: tuple[str, ...] = ()  # who the sheet says won, as it is written there


RowRole = Literal["turn", "running", "result", "total", "racks", "penalty", "bonus", "note", "skip"]


class Reading(NamedTuple):
    """One way to read a game in a table: its players, and a role for each of its lines."""

    players: tuple[str, ...]
    lines: list[ScoreLine]
    roles: list[RowRole]


class Guess(NamedTuple):
    """A role that a column could have."""

    role: str
    why: str = ""  # the reason, which is shown in a notice or a question
    word: str = ""  # the answer that chooses this role


class ColumnProposal(NamedTuple):
    """A way to read the columns of a table. A column with several guesses needs a question."""

    word: str  # the answer that chooses this proposal
    meaning: str  # the description that is shown beside that answer
    rank: int  # only the proposals with the highest rank are considered
    table: Table  # the table, which the layout may have rearranged
    columns: list[list[Guess]]  # the possible roles of each column, the likeliest first
    doubt: str = ""  # a question that has to be asked even if there is no other proposal

    @property
    def roles(self) -> list[str]:
        """Return the likeliest role of each column."""
        return [guesses[0].role for guesses in self.columns]
