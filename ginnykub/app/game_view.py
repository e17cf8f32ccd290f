"""A game as plain data, turn by turn, for one seat or for an onlooker."""

from dataclasses import dataclass, field
from datetime import date
from functools import partial

from ginnykub.app.diagram import Diagram
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.score_sheet import (
    LineWorking,
    TableAdjustment,
    adjustments_of,
    assumptions_of,
    by_player,
    standing,
    summary_of,
    working_of,
)
from ginnykub.game.auditor import Audit, Finding, require_turn
from ginnykub.game.disputes import awards, decided_totals, table_totals
from ginnykub.game.game import Game
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import mark_note
from ginnykub.game.secrecy import as_seen_by
from ginnykub.records.dates import read_date
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order, tiles_text


@dataclass(frozen=True)
class TurnView:
    number: int
    player: str
    kind: str  # play, swap, pass or unknown
    action: str  # in record notation
    rack: str  # as far as it was recorded and may be seen, in order
    score: int
    laid: dict[str, str]
    board_known: bool
    working: tuple[LineWorking, ...]
    findings: tuple[Finding, ...]
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]
    totals: dict[str, int]  # after the turn
    box: int | None  # after the refill
    mark: str = ""  # inferred or uncertain, if the action was worked out from the final board
    written_score: int | None = None
    key: int = 0  # which stays the same when the turn gets another number

    @property
    def text(self) -> str:
        """The player, the action, for a play its score by the rules, and any mark."""
        score = "" if self.kind in ("swap", "pass") else f" = {self.score}"
        return f"{self.player} {self.action}{score} {mark_note(self.mark)}".rstrip()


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
    provisional: bool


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
    to_move: int | None  # a seat; None once the game has ended
    finished: bool
    totals: dict[str, int]  # by the rules, less the last racks once it is finished
    end_findings: tuple[Finding, ...]
    summary: str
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


def view_of(game: Game, seat: int | None = None) -> GameView:
    game = as_seen_by(game, seat)
    audit, heading, start = game.audit, game.heading, game.folded.start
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
        turns=tuple(map(partial(turn_view, audit), audit.verdicts, game.folded.keys)),
        halted=audit.judge.halted,
        next_turn=len(game.record.turns) + 1,
        to_move=None if game.record.ending else game.seat_due,
        finished=audit.result.finished,
        totals=by_player(heading.players, audit.result.by_rules),
        end_findings=tuple(finding for finding in audit.findings if finding.turn is None),
        summary=summary_of(game),
        decided_totals=by_player(heading.players, decided_totals(game)),
        table_totals=by_player(heading.players, table_totals(game)),
        awards=awards(game),
        end=_end_view(audit),
        adjustments=adjustments_of(game),
        outcome=standing(heading.players, decided_totals(game), audit.result.finished),
        hinted=tuple(sorted(game.hinted_turns)),
    )


def _end_view(audit: Audit) -> EndView | None:
    if not (ending := audit.record.ending):
        return None
    left = tuple(
        tuple(tile.text for tile in rack) if isinstance(rack, tuple) else rack
        for rack in ending.left
    )
    result = audit.result
    return EndView(left, ending.final, ending.agreed, result.rack_values, result.provisional)


def turn_view(audit: Audit, verdict: Verdict, key: int) -> TurnView:
    turn, number = verdict.turn, verdict.number
    return TurnView(
        number=number,
        player=audit.players[turn.seat],
        kind=turn.action.kind,
        action=str(turn.action),
        rack=tiles_text(in_order(turn.rack)),
        score=verdict.score,
        laid=by_name(verdict.new),
        board_known=verdict.after is not None,
        working=working_of(verdict),
        findings=tuple(f for f in audit.findings if f.turn == number) if verdict.breaches else (),
        assumptions=assumptions_of(audit, number),
        notes=turn.notes,
        totals=by_player(audit.players, verdict.totals),
        box=verdict.box,
        mark=turn.mark,
        written_score=turn.claimed,
        key=key,
    )


def _reading_order(placement: tuple[str, str]) -> tuple[int, str]:
    square, _ = placement
    return int(square[1:]), square[0]
