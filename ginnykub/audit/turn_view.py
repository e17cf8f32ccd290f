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
    """How one line of a turn was scored, as text for display.

    Attributes:
        line: The kind of line and its squares, such as `Run H8-J8`.
        tiles: All the tiles of the line, old and new.
        sum: The arithmetic, such as `(5 + 6 + 7×2) × 2 = 50`.
        bonuses: The bonuses that concern the line, such as `J8 yellow, H8 centre`.
        score: The points that the line scored.
    """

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
    rack: str  # the rack's tiles, as far as they were recorded and may be shown
    written_score: int | None
    notes: tuple[str, ...]
    mark: str  # inferred or uncertain, if the action was worked out from the final board
    key: int  # an identifier that stays the same when the turn is renumbered

    @property
    def sorted_rack(self) -> str:
        return tiles_text(in_order(tiles_from(self.rack)))


@dataclass(frozen=True)
class TurnView(RecordedTurn):
    """A recorded turn together with its score, its findings and any award from a dispute."""

    score: int
    award: int | None  # the score that counts instead, because of a dispute's decision
    laid: dict[str, str]  # the new tiles, by the names of their squares
    board_known: bool
    working: tuple[LineWorking, ...]
    findings: tuple[Finding, ...]
    assumptions: tuple[str, ...]
    totals: dict[str, int]  # each player's total by the rules after the turn
    box: int | None  # the number of tiles in the box after the turn, if that is known

    @property
    def counts(self) -> int:
        """Return the score that counts: any award, or else the score by the rules."""
        return self.score if self.award is None else self.award

    @property
    def text(self) -> str:
        """Return the turn as one line: its player, its action, a play's score, and any mark."""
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
    """Return a view of each judged turn. The audit stops at a play that cannot lie on the board."""
    return views_of_audit(game.audit, game.result.awards, game.folded.keys)


def views_of_audit(
    audit: Audit, awards: dict[int, int] | None = None, keys: tuple[int, ...] = ()
) -> tuple[TurnView, ...]:
    """Return a view of each turn of an audit, which need not belong to a stored game."""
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
