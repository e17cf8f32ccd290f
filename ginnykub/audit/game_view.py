"""A game as plain data, which the terminal, the server and the reports all display.

`app/viewing/game_view.py` makes these views. A view holds only what its viewer may see.
"""

from dataclasses import dataclass, field
from datetime import date

from ginnykub.audit.diagram import Diagram
from ginnykub.audit.outcomes import totals_text
from ginnykub.audit.score_sheet import TableAdjustment
from ginnykub.audit.turn_view import TurnView
from ginnykub.game.auditor import Finding, require_turn


@dataclass(frozen=True)
class Replay:
    """The state of a game after one of its turns. `tiles` is the board as far as it is known."""

    id: str
    turn: int
    tiles: dict[str, str]
    board_known: bool
    totals: dict[str, int]
    box: int | None
    marks: dict[int, str] = field(default_factory=dict)  # `inferred` or `uncertain`, by turn


@dataclass(frozen=True)
class EndView:
    """The last racks, the written totals, and whether the players agreed to stop.

    Each tuple has an item for each seat, which is None if it was not recorded.
    """

    left: tuple[tuple[str, ...] | int | None, ...]  # each last rack, as tiles or as their value
    final: tuple[int | None, ...]  # the final totals that the players wrote down
    agreed: bool  # whether the players agreed to stop early
    rack_values: tuple[int, ...]  # what the last racks cost, as far as that is known


@dataclass(frozen=True)
class GameView:
    """A game's heading, turns and result, as one seat or an onlooker may see them."""

    id: str
    receipt: str
    name: str
    date: date | None
    kind: str  # table, dealt or simulated
    void: bool
    players: tuple[str, ...]
    bots: tuple[str, ...]  # the bot in each seat, or "" for a person
    board: str  # the board's name
    layout: str
    rules: tuple[str, ...]  # the house rules in force
    setup: dict[str, str]  # the tiles that were on the board before turn 1, by square
    first_box: int | None  # the number of tiles in the box before turn 1
    turns: tuple[TurnView, ...]
    halted: bool  # whether the last of `turns` cannot lie on the board; no later turn is listed
    next_turn: int
    to_move: int | None  # the seat whose turn it is, or None once the game has finished
    finished: bool
    is_over: bool  # whether the game has finished, or has been played until the box is empty
    provisional: bool  # whether the totals could change when more of the game is known
    totals: dict[str, int]  # the totals by the rules, less the last racks in a finished game
    end_findings: tuple[Finding, ...]
    summary: str
    is_plain_result: bool  # whether `summary` says no more than `outcome` does
    decided_totals: dict[str, int]  # `totals` with the table's decisions, penalties and bonuses
    table_totals: dict[str, int]  # the written totals, with those decisions and adjustments
    awards: dict[int, int]  # the scores that count because of the table's decisions, by turn
    end: EndView | None
    adjustments: tuple[TableAdjustment, ...]
    outcome: str  # who is ahead by `decided_totals`, such as "South wins by 12"
    hinted: tuple[int, ...]  # the turns before which a hint was taken

    @property
    def is_result_alone(self) -> bool:
        """Return whether only the game's final totals were recorded, with no turns."""
        return self.finished and not self.turns and any(self.totals.values())

    @property
    def totals_text(self) -> str:
        """Return the totals that count as text, such as `North 364, South 363`."""
        return totals_text(self.players, list(self.decided_totals.values()))

    def replay(self, turn: int | None = None) -> Replay:
        """Return the state of the game after a turn, or its latest state if `turn` is None.

        Turn 0 is the deal. Raise `NotFoundError` if the game has no such turn.
        """
        number = len(self.turns) if turn is None else turn
        tiles = self.diagram(number).tiles
        if turn is None and self.is_result_alone:
            return Replay(self.id, 0, tiles, False, self.totals, None)
        if number == 0:
            known, totals, box = True, dict.fromkeys(self.players, 0), self.first_box
        else:
            last = self.turns[number - 1]
            known, totals, box = last.board_known, last.totals, last.box
        marks = {each.number: each.mark for each in self.turns[:number] if each.mark}
        totals = self.totals if turn is None else totals
        return Replay(self.id, number, tiles, known, totals, box, marks)

    def diagram(self, turn: int | None = None, highlighted_turns: int = 1) -> Diagram:
        """Return the board after a turn, as far as it is known. The default is the last turn.

        The tiles of the `highlighted_turns` turns that end with that turn are highlighted.
        """
        number = len(self.turns) if turn is None else turn
        require_turn(number, 0, len(self.turns), self.halted)
        so_far, tiles = self.turns[:number], dict(self.setup)
        for each in so_far:
            tiles |= each.laid
        highlighted = so_far[max(0, number - highlighted_turns) :]
        new = tuple(square for each in highlighted for square in each.laid)
        return Diagram(self.layout, dict(sorted(tiles.items(), key=_reading_order)), new)


def _reading_order(placement: tuple[str, str]) -> tuple[int, str]:
    square, _ = placement
    return int(square[1:]), square[0]
