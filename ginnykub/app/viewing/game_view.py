"""A game as plain data, turn by turn, for one seat or for an onlooker."""

from dataclasses import dataclass, field
from datetime import date

from ginnykub.app.viewing.diagram import Diagram
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.outcomes import by_player, outcome_of, summary_of, totals_text
from ginnykub.audit.score_sheet import TableAdjustment, adjustments_of
from ginnykub.audit.turn_view import TurnView, turn_views
from ginnykub.game.auditor import Finding, require_turn
from ginnykub.game.game import GameState
from ginnykub.game.judge import Judge
from ginnykub.game.secrecy import as_seen_by
from ginnykub.records.dates import read_date
from ginnykub.rules.position import by_name

__all__ = ["EndView", "GameView", "Replay", "TurnView", "view_of"]


@dataclass(frozen=True)
class Replay:
    """A game after a turn. `tiles` is the board as far as it is known."""

    id: str
    turn: int
    tiles: dict[str, str]
    board_known: bool
    totals: dict[str, int]
    box: int | None
    marks: dict[int, str] = field(default_factory=dict)  # of the turns so far that have one


@dataclass(frozen=True)
class EndView:
    """The end as it was recorded, seat by seat. None is what was not."""

    left: tuple[tuple[str, ...] | int | None, ...]  # the last tiles, or their value
    final: tuple[int | None, ...]
    agreed: bool
    rack_values: tuple[int, ...]  # what the last racks cost, as far as that is known


@dataclass(frozen=True)
class GameView:
    id: str
    receipt: str
    name: str
    date: date | None
    kind: str  # table, dealt or simulated
    void: bool
    players: tuple[str, ...]
    bots: tuple[str, ...]  # for each seat; "" is a person
    board: str
    layout: str
    rules: tuple[str, ...]
    setup: dict[str, str]
    first_box: int | None
    turns: tuple[TurnView, ...]
    halted: bool  # the last of `turns` cannot lie on the board, so no later one is listed
    next_turn: int
    to_move: int | None  # a seat; None once the game has finished
    finished: bool
    is_over: bool  # it has finished, or has been played to an empty box
    provisional: bool
    totals: dict[str, int]  # by the rules, less the last racks once it is finished
    end_findings: tuple[Finding, ...]
    summary: str
    is_plain_result: bool  # `summary` says no more than `outcome` does
    decided_totals: dict[str, int]  # `totals`, with the table's decisions and adjustments
    table_totals: dict[str, int]  # as written, with the same
    awards: dict[int, int]  # by turn
    end: EndView | None
    adjustments: tuple[TableAdjustment, ...]
    outcome: str  # by `decided_totals`, such as "South wins by 12"
    hinted: tuple[int, ...] = ()  # the turns before which a hint was taken

    @property
    def is_result_alone(self) -> bool:
        return self.finished and not self.turns and any(self.totals.values())

    @property
    def totals_text(self) -> str:
        """The totals that count, such as `North 364, South 363`."""
        return totals_text(self.players, list(self.decided_totals.values()))

    def replay(self, turn: int | None = None) -> Replay:
        """After a turn, where 0 is the deal; with none named, as the game stands."""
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

    def diagram(self, turn: int | None = None, marked_turns: int = 1) -> Diagram:
        """The board as far as it is known after a turn, with the latest turns' tiles marked."""
        number = len(self.turns) if turn is None else turn
        require_turn(number, 0, len(self.turns), self.halted)
        so_far, tiles = self.turns[:number], dict(self.setup)
        for each in so_far:
            tiles |= each.laid
        marked = so_far[max(0, number - marked_turns) :]
        new = tuple(square for each in marked for square in each.laid)
        return Diagram(self.layout, dict(sorted(tiles.items(), key=_reading_order)), new)


def view_of(game: GameState, seat: int | None = None) -> GameView:
    game = as_seen_by(game, seat)
    audit, heading, start = game.audit, game.heading, game.folded.start
    result = game.result
    is_plain = result.by_rules == result.written == result.decided and not game.is_void
    opening = Judge(audit.judge.heading)
    return GameView(
        id=game.id,
        receipt=game.receipt,
        name=game.title,
        date=read_date(heading.header("date")),
        kind=start.kind,
        void=game.is_void,
        players=heading.players,
        bots=start.bots or ("",) * len(heading.players),
        board=name_of_board(heading.board),
        layout=heading.board.layout,
        rules=heading.rules.names,
        setup=by_name(opening.heading.position().tiles),
        first_box=opening.racks.box,
        turns=turn_views(game),
        halted=audit.judge.halted,
        next_turn=len(game.record.turns) + 1,
        to_move=None if game.record.ending or result.finished else game.seat_due,
        finished=result.finished,
        is_over=result.is_over,
        provisional=result.provisional,
        totals=by_player(heading.players, result.by_rules),
        end_findings=tuple(finding for finding in audit.findings if finding.turn is None),
        summary=summary_of(game),
        is_plain_result=is_plain and not result.provisional,
        decided_totals=by_player(heading.players, result.decided),
        table_totals=by_player(heading.players, result.table),
        awards=result.awards,
        end=_end_view(game),
        adjustments=adjustments_of(game),
        outcome=outcome_of(game),
        hinted=tuple(sorted(game.hinted_turns)),
    )


def _end_view(game: GameState) -> EndView | None:
    if not (ending := game.record.ending):
        return None
    left = tuple(
        tuple(tile.text for tile in rack) if isinstance(rack, tuple) else rack
        for rack in ending.left
    )
    return EndView(left, ending.final, ending.agreed, game.result.rack_values)


def _reading_order(placement: tuple[str, str]) -> tuple[int, str]:
    square, _ = placement
    return int(square[1:]), square[0]
