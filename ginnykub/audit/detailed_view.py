"""The view of a game that a report shows: `GameView`, and the details that only a report needs.

The details are in subclasses so that `replay` and the server's screens do not pay to work them out.
`app/viewing/detailed_view.py` makes these views.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ginnykub.audit.case_file import DisputeSummary
from ginnykub.audit.describe import HistoryEntry
from ginnykub.audit.game_view import GameView
from ginnykub.audit.score_sheet import ScoreSheet
from ginnykub.audit.turn_view import TurnView


class StuckTile(NamedTuple):
    """One tile of a turn that cannot lie on the board, at the square where it was written."""

    square: str
    column: int  # the square's column, counted from 1; it may be beyond the edge of the board
    row: int
    tile: str
    is_off_board: bool
    in_the_way: str  # the tile that is on the square already, or ""


class LastRackView(NamedTuple):
    """What a player held at the end of a game, as far as that is known."""

    tiles: tuple[str, ...] | None  # None if no tiles were recorded
    value: int  # the points that the rack costs; if `source` is unknown, those of the known tiles
    source: Literal["given", "total", "unknown"]  # "total": worked out from the written total


class PointsBySource(NamedTuple):
    """A player's total by the rules, split by where the points came from."""

    own_tiles: int
    old_tiles: int  # the tiles that were already in the lines that the player lengthened
    tile_bonuses: int
    line_bonuses: int
    unchecked: int  # the scores of turns at which the board is not known
    last_rack: int  # the cost of the last rack, as a negative number


@dataclass(frozen=True)
class DetailedTurnView(TurnView):
    """A turn, with what is known of the rack and the board from which it was played."""

    tiles_as_played: tuple[str, ...]  # the tiles of `laid`, in the order of the turn's plays
    known_rack: tuple[str, ...]  # the tiles known to be held, including those laid or swapped
    rack_is_whole: bool  # whether `known_rack` has every tile that was held
    board_known_before: bool
    is_estimate: bool  # whether it was scored on a board that lacks an earlier turn's tiles
    stuck: tuple[StuckTile, ...]  # the turn's tiles if it could not be laid, and otherwise empty


@dataclass(frozen=True)
class DetailedGameView(GameView):
    """A game as an onlooker sees it, with its audit, its history and the parts of its totals."""

    turns: tuple[DetailedTurnView, ...]
    headers: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]  # the notes on the game as a whole
    sheet: ScoreSheet
    history: tuple[HistoryEntry, ...]
    disputes: tuple[DisputeSummary, ...]
    decisions_needed: tuple[str, ...]  # a sentence on each turn that the table has yet to decide
    last_racks: dict[str, LastRackView]  # empty if the game is unfinished or is only a result
    points_by_source: dict[str, PointsBySource]
    decided_label: str  # the name to show for `decided_totals`, such as "By the rules"
    table_label: str  # the name to show for `table_totals`, such as "As written"
    # Whether the winner would change if the written totals include the penalties and bonuses.
    adjustments_decide_winner: bool
