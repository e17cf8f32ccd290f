"""One turn as plain data. Every other description of a turn for display is made from this one."""

from collections import defaultdict
from dataclasses import dataclass

from ginnykub.audit.outcomes import by_player
from ginnykub.game.auditor import Audit, Finding
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.record import Turn, mark_note
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order, tiles_from, tiles_text
from ginnykub.rules.working import bonuses_of, sum_of, title_of


@dataclass(frozen=True)
class LineWorking:
    """How one line scored."""

    line: str
    tiles: str
    sum: str
    bonuses: str
    score: int


@dataclass(frozen=True)
class RecordedTurn:
    """What the record says about a turn."""

    number: int
    seat: int
    player: str
    kind: str  # play, swap, pass or unknown
    action: str  # in record notation
    rack: str  # as far as it was recorded and may be seen
    written_score: int | None
    notes: tuple[str, ...]
    mark: str  # inferred or uncertain, if the action was worked out from the final board
    key: int  # it stays the same when the turn gets another number

    @property
    def sorted_rack(self) -> str:
        return tiles_text(in_order(tiles_from(self.rack)))


@dataclass(frozen=True)
class TurnView(RecordedTurn):
    """A recorded turn, with all that the referee and the table made of it."""

    score: int
    award: int | None  # what it counts instead, by the decision of a dispute
    laid: dict[str, str]
    board_known: bool
    working: tuple[LineWorking, ...]
    findings: tuple[Finding, ...]
    assumptions: tuple[str, ...]
    totals: dict[str, int]  # by the rules, after the turn
    box: int | None  # after the refill

    @property
    def counts(self) -> int:
        return self.score if self.award is None else self.award

    @property
    def text(self) -> str:
        """The player, the action, for a play its score by the rules, and any mark."""
        score = "" if self.kind in ("swap", "pass") else f" = {self.score}"
        return f"{self.player} {self.action}{score} {mark_note(self.mark)}".rstrip()


def recorded_turn(turn: Turn, number: int, players: tuple[str, ...], key: int) -> RecordedTurn:
    return RecordedTurn(
        number=number,
        seat=turn.seat,
        player=players[turn.seat],
        kind=turn.action.kind,
        action=str(turn.action),
        rack=tiles_text(turn.rack),
        written_score=turn.claimed,
        notes=turn.notes,
        mark=turn.mark,
        key=key,
    )


def turn_views(game: GameState) -> tuple[TurnView, ...]:
    """Describe the game's turns, up to any play that cannot lie on the board."""
    return views_of_audit(game.audit, game.result.awards, game.folded.keys)


def views_of_audit(
    audit: Audit, awards: dict[int, int] | None = None, keys: tuple[int, ...] = ()
) -> tuple[TurnView, ...]:
    """Describe the turns of a record, which need not be that of a stored game."""
    findings, assumptions = defaultdict(list), defaultdict(list)
    for finding in audit.findings:
        findings[finding.turn].append(finding)
    for remark in audit.assumed:
        assumptions[remark.turn].append(str(remark))
    views = []
    for index, verdict in enumerate(audit.verdicts):
        number = verdict.number
        recorded = recorded_turn(verdict.turn, number, audit.players, keys[index] if keys else 0)
        views.append(
            TurnView(
                **vars(recorded),
                score=verdict.score,
                award=(awards or {}).get(number),
                laid=by_name(verdict.new),
                board_known=verdict.after is not None,
                working=working_of(verdict),
                findings=tuple(findings[number]),
                assumptions=tuple(assumptions[number]),
                totals=by_player(audit.players, verdict.totals),
                box=verdict.box,
            )
        )
    return tuple(views)


def working_of(verdict: Verdict) -> tuple[LineWorking, ...]:
    if not verdict.after:
        return ()
    return tuple(
        LineWorking(
            line=title_of(line),
            tiles=tiles_text(line.tiles),
            sum=sum_of(line),
            bonuses=bonuses_of(line, verdict.after),
            score=line.score,
        )
        for line in verdict.working
    )
