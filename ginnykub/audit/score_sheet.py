"""An audit as plain data: what `--json` prints, the terminal shows and the Python API returns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ginnykub.audit.outcomes import by_player, result_assumptions, summary_of
from ginnykub.audit.turn_view import LineWorking, TurnView, turn_views
from ginnykub.audit.what_if import explanations
from ginnykub.game.auditor import Finding
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.record import MARKS
from ginnykub.rules.flow import winners


@dataclass(frozen=True)
class AuditedTurn:
    """One row of the score sheet."""

    turn: int
    player: str
    rack: str
    play: str
    score: int
    claimed: int | None
    awarded: int | None  # by the decision of a dispute
    total: int
    working: tuple[LineWorking, ...]
    notes: tuple[str, ...]
    mark: str = ""  # inferred or uncertain, if the play was worked out from the final board

    @classmethod
    def of(cls, turn: TurnView) -> "AuditedTurn":
        return cls(
            turn=turn.number,
            player=turn.player,
            rack=turn.rack,
            play=turn.action,
            score=turn.score,
            claimed=turn.written_score,
            awarded=turn.award,
            total=turn.totals[turn.player],
            working=turn.working,
            notes=turn.notes,
            mark=turn.mark,
        )


@dataclass(frozen=True)
class TableAdjustment:
    """A penalty, whose points are negative, or a bonus."""

    player: str
    points: int
    reason: str


@dataclass(frozen=True)
class ScoreSheet:
    """A game's audit. `totals` are by the rules, less the last racks once it is finished."""

    id: str
    name: str
    board: str
    rules: tuple[str, ...]
    turns: tuple[AuditedTurn, ...]
    findings: tuple[Finding, ...]
    finished: bool
    provisional: bool
    totals: dict[str, int]
    written_totals: dict[str, int]
    decided_totals: dict[str, int]
    winners: tuple[str, ...]
    winner_changes: bool
    summary: str
    explanations: tuple[str, ...]
    assumptions: tuple[str, ...]
    unchecked: tuple[str, ...]
    receipt: str
    checked: bool  # False if no score or play could be held against anything
    rack_values: dict[str, int]  # what the last racks cost
    adjustments: tuple[TableAdjustment, ...]
    stops_short: bool = False  # the record goes on after the last of `turns`, and is not counted
    table_totals: dict[str, int] = field(default_factory=dict)  # written, with the decisions
    counted: bool = False  # the league counts this game


def score_sheet_of(game: GameState, number: int | None = None) -> ScoreSheet:
    """With `number`, only that turn and its findings are kept."""
    audit, result, players = game.audit, game.result, game.heading.players
    verdicts = audit.verdicts if number is None else [audit.verdict(number)]
    return ScoreSheet(
        id=game.id,
        name=game.title,
        board=game.heading.board.name,
        rules=game.heading.rules.names,
        turns=tuple(AuditedTurn.of(t) for t in turn_views(game) if number in (None, t.number)),
        findings=tuple(f for f in audit.findings if number in (None, f.turn)),
        finished=result.finished,
        provisional=result.provisional,
        totals=by_player(players, result.by_rules),
        written_totals=by_player(players, result.written),
        decided_totals=by_player(players, result.decided),
        winners=tuple(players[seat] for seat in winners(result.by_rules)),
        winner_changes=winners(result.by_rules) != winners(result.written),
        summary=summary_of(game),
        explanations=tuple(explanations(audit, number)),
        assumptions=(
            *_marks(verdicts),
            *assumptions_of(game, number),
        ),
        unchecked=tuple(_unchecked(game, verdicts, whole=number is None)),
        receipt=game.receipt,
        checked=any(verdict.after for verdict in verdicts),
        rack_values=by_player(players, result.rack_values) if result.rack_values else {},
        adjustments=adjustments_of(game),
        stops_short=audit.stops_short,
        table_totals=by_player(players, result.table),
        counted=not game.why_not_counted,
    )


def adjustments_of(game: GameState) -> tuple[TableAdjustment, ...]:
    return tuple(
        TableAdjustment(game.heading.players[seat], points, why)
        for seat, points, why in game.record.adjustments
    )


def assumptions_of(game: GameState, number: int | None = None) -> tuple[str, ...]:
    """Say what was taken for granted about one turn, or about the whole game."""
    assumed = [str(remark) for remark in game.audit.assumed if number in (None, remark.turn)]
    if number is None:
        assumed += result_assumptions(game.audit, game.result)
    return tuple(assumed)


def _marks(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for mark, meaning in MARKS.items():
        if numbers := [verdict.number for verdict in verdicts if verdict.turn.mark == mark]:
            yield f"{meaning}: {spans(numbers)}."


def _unchecked(game: GameState, verdicts: Sequence[Verdict], whole: bool) -> Iterator[str]:
    audit, result = game.audit, game.result
    seen = [verdict for verdict in verdicts if verdict.after]
    if not seen and result.finished and not audit.verdicts:
        yield "There are no turns, so the result is taken as written."
    waits = [verdict for verdict in seen if not verdict.turn.action.plays]
    gaps = {
        "The board is not known, so plays and scores are taken as written": [
            verdict for verdict in verdicts if not (verdict.after or verdict.is_estimate)
        ],
        "An earlier turn's tiles are missing, so these are scored on the tiles that are known": [
            verdict for verdict in verdicts if verdict.is_estimate
        ],
        "The rack is not wholly known, so must-play was judged on the known tiles alone": [
            v for v in waits if not v.rack_is_whole and not audit.record.heading.rules.free_swap
        ],
        "The rack is not wholly known, so the tiles laid could not all be checked against it": [
            v for v in seen if v.new and len(v.turn.rack) != v.held
        ],
        "The size of the box is not known, so box-empty and box-not-empty were not judged": [
            verdict for verdict in waits if verdict.box is None
        ],
        "No score was written down to compare": [
            v for v in seen if v.new and v.turn.claimed is None
        ],
    }
    for why, turns in gaps.items():
        if turns:
            yield f"{why}: {spans(verdict.number for verdict in turns)}."
    if whole and audit.judge.halted:
        yield f"Turn {len(verdicts)} cannot lie on the board, so nothing after it was judged."
    elif whole and (result.unknown_racks or not result.finished):
        yield "The last racks are not all known, so the final totals could not all be checked."
    if whole and result.doubtful_turns:
        turns_in_doubt = spans(result.doubtful_turns)
        yield f"The slip may be elsewhere than on {turns_in_doubt}, so the result is provisional."


def spans(numbers: Iterable[int]) -> str:
    """Such as `turns 1-4, 9`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    text = ", ".join(f"{s[0]}-{s[-1]}" if len(s) > 1 else str(s[0]) for s in runs)
    return f"turn {text}" if text.isdigit() else f"turns {text}"
