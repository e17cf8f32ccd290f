"""An audit as plain data: what `--json` prints, the terminal shows and the Python API returns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ginnykub.audit.what_if import explanations
from ginnykub.game.auditor import Audit, Finding
from ginnykub.game.disputes import awards, decided_totals
from ginnykub.game.game import Game
from ginnykub.game.judge import Verdict
from ginnykub.game.record import MARKS
from ginnykub.rules.flow import winners
from ginnykub.rules.plays import Play
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import tiles_text
from ginnykub.rules.turns import set_up
from ginnykub.rules.working import bonuses_of, sum_of, title_of

_DECIDES = "That decides the winner"


@dataclass(frozen=True)
class LineWorking:
    """How one line scored."""

    line: str
    tiles: str
    sum: str
    bonuses: str
    score: int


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


def score_sheet_of(game: Game, number: int | None = None) -> ScoreSheet:
    """With `number`, only that turn and its findings are kept."""
    audit, awarded = game.audit, awards(game)
    result, players, heading = audit.result, audit.players, game.heading
    verdicts = audit.verdicts if number is None else [audit.verdict(number)]
    return ScoreSheet(
        id=game.id,
        name=game.title,
        board=game.heading.board.name,
        rules=game.heading.rules.names,
        turns=tuple(audited_turn(v, players, awarded.get(v.number)) for v in verdicts),
        findings=tuple(f for f in audit.findings if number in (None, f.turn)),
        finished=result.finished,
        provisional=result.provisional,
        totals=by_player(players, result.by_rules),
        written_totals=by_player(players, result.as_written),
        decided_totals=by_player(players, decided_totals(game)),
        winners=tuple(players[seat] for seat in winners(result.by_rules)),
        winner_changes=winners(result.by_rules) != winners(result.as_written),
        summary=summary_of(game),
        explanations=tuple(explanations(audit, number)),
        assumptions=(
            *setup_faults(Position(heading.board, heading.rules), heading.setup, len(players)),
            *_marks(verdicts),
            *assumptions_of(audit, number),
        ),
        unchecked=tuple(_unchecked(audit, verdicts, whole=number is None)),
        receipt=game.receipt,
        checked=any(verdict.after for verdict in verdicts),
        rack_values=by_player(players, result.rack_values) if result.rack_values else {},
        adjustments=adjustments_of(game),
        stops_short=stops_short(audit),
    )


def adjustments_of(game: Game) -> tuple[TableAdjustment, ...]:
    return tuple(
        TableAdjustment(game.heading.players[seat], points, why)
        for seat, points, why in game.record.adjustments
    )


def assumptions_of(audit: Audit, number: int | None = None) -> tuple[str, ...]:
    assumed = [str(remark) for remark in audit.assumed if number in (None, remark.turn)]
    result = audit.result
    if number is None and result.from_total:
        values = ", ".join(f"{audit.players[s]} {result.rack_values[s]}" for s in result.from_total)
        assumed.append(f"The last racks are taken to be the scores less the totals: {values}.")
    if number is None:
        assumed += _of_adjusted_totals(audit)
    return tuple(assumed)


def _of_adjusted_totals(audit: Audit) -> Iterator[str]:
    """Whether `Final:` has the penalties and bonuses in it, and whether that matters."""
    result, ending, players = audit.result, audit.record.ending, audit.players
    adjusted = Counter[int]()
    for seat, points, _ in audit.record.adjustments:
        adjusted[seat] += points
    for seat in result.with_adjustments:
        yield f"{players[seat]}'s written total includes their penalties and bonuses."
    others = {seat for seat in adjusted if ending and ending.final[seat] is not None}
    if not (others := others.difference(result.with_adjustments)):
        return
    which = "other written" if result.with_adjustments else "written"
    yield f"The {which} totals are taken to be from before penalties and bonuses."
    if audit.verdicts:  # a known rack settles it, and none is worth less than nothing
        others &= {s for s in result.from_total if result.rack_values[s] + adjusted[s] >= 0}
    taken = [total + adjusted[seat] for seat, total in enumerate(result.by_rules)]
    included = [result.by_rules[s] if s in others else total for s, total in enumerate(taken)]
    if winners(included) != winners(taken):
        yield (
            f"{_DECIDES}: {standing(players, taken, True)}, but if the totals "
            f"include them, {standing(players, included, True)}. To settle it, give the last "
            "racks in 'Left:', or the totals from before them in 'Final:'."
        )


def setup_faults(empty: Position, setup: Sequence[Play], players: int) -> list[str]:
    """A set-up is not judged, and may be a part of a board. These only point to typing slips."""
    if not setup:
        return []
    from ginnykub.audit.board_check import check_board  # few games have a set-up

    tiles = set_up(empty, setup).tiles
    faults = check_board(tiles, empty.board, empty.rules, players, whole=False).faults
    return [f"The set-up is taken as typed, but: {fault}" for fault in faults]


def _marks(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for mark, meaning in MARKS.items():
        if numbers := [verdict.number for verdict in verdicts if verdict.turn.mark == mark]:
            yield f"{meaning}: {spans(numbers)}."


def by_player(players: Sequence[str], values: Sequence[int]) -> dict[str, int]:
    return dict(zip(players, values, strict=True))


def audited_turn(verdict: Verdict, players: Sequence[str], awarded: int | None) -> AuditedTurn:
    turn = verdict.turn
    return AuditedTurn(
        turn=verdict.number,
        player=players[turn.seat],
        rack=tiles_text(turn.rack),
        play=str(turn.action),
        score=verdict.score,
        claimed=turn.claimed,
        awarded=awarded,
        total=verdict.totals[turn.seat],
        working=working_of(verdict),
        notes=turn.notes,
        mark=turn.mark,
    )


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


def standing(players: Sequence[str], totals: Sequence[int], finished: bool) -> str:
    """Such as `South wins by 12`."""
    ahead = [players[seat] for seat in winners(totals)]
    if len(ahead) > 1:
        return f"{' and '.join(ahead)} {'share the win' if finished else 'are level'}"
    first, second = sorted(totals, reverse=True)[:2]
    return f"{ahead[0]} {'wins' if finished else 'leads'} by {first - second}"


def stops_short(audit: Audit) -> bool:
    """Whether the record goes on after a play that cannot lie on the board, and is not counted."""
    goes_on = len(audit.record.turns) > len(audit.verdicts) or audit.record.ending is not None
    return audit.judge.halted and goes_on


def is_winner_in_doubt(audit: Audit) -> bool:
    """Whether it matters that written totals may have the penalties and bonuses in them or not."""
    return any(text.startswith(_DECIDES) for text in _of_adjusted_totals(audit))


def summary_of(game: Game) -> str:
    """Who won, and whether the audit or the table's decisions change that."""
    result, players, decided = game.audit.result, game.heading.players, decided_totals(game)
    by_rules, written, by_table = (
        standing(players, totals, result.finished)
        for totals in (result.by_rules, result.as_written, decided)
    )
    is_checked = any(verdict.after for verdict in game.audit.verdicts)
    basis = (
        "By the rules"
        if is_checked or not (game.record.turns or result.finished)
        else "On the written scores"
    )
    text = f"{basis}, {by_rules}{' (provisional)' if result.provisional else ''}."
    if stops_short(game.audit):
        text += f" That counts nothing after turn {len(game.audit.verdicts) - 1}."
    elif result.as_written != result.by_rules:
        same = winners(result.as_written) == winners(result.by_rules)
        who = "winner" if result.finished else "leader"
        text += f" As written, {written}: the {who} {'does not change' if same else 'changes'}."
    if decided != result.by_rules:
        text += f" With the table's decisions, {by_table}."
    return f"This game is void. {text}" if game.is_void else text


def in_brief(game: Game) -> str:
    """Such as `29 turns, 1 finding. North 364, South 363: North wins by 1.`"""
    audit, count, decided = game.audit, len(game.record.turns), decided_totals(game)
    parts = [f"{count} turn{'' if count == 1 else 's'}" if count else "No turns"]
    if count and not any(verdict.after for verdict in audit.verdicts):
        parts.append("scores only")
    if found := len(audit.findings):
        parts.append(f"{found} finding{'' if found == 1 else 's'}")
    if date := game.heading.header("date"):
        parts.append(f"dated {date}")
    totals = ", ".join(f"{name} {n}" for name, n in by_player(audit.players, decided).items())
    outcome = standing(audit.players, decided, audit.result.finished)
    text = f"{', '.join(parts)}. {totals}: {outcome}."
    written = audit.result.as_written
    if winners(written) != winners(audit.result.by_rules) and not stops_short(audit):
        text += f" As written, {standing(audit.players, written, audit.result.finished)}."
    return text


def _unchecked(audit: Audit, verdicts: Sequence[Verdict], whole: bool) -> Iterator[str]:
    seen = [verdict for verdict in verdicts if verdict.after]
    if not seen and audit.result.finished and not audit.verdicts:
        yield "There are no turns, so the result is taken as written."
    waits = [verdict for verdict in seen if not verdict.turn.action.plays]
    gaps = {
        "The board is not known, so plays and scores are taken as written": [
            verdict for verdict in verdicts if not verdict.after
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
    elif whole and audit.result.racks_unknown:
        yield "The last racks are not all known, so the final totals could not all be checked."
    if whole and audit.result.in_doubt:
        turns_in_doubt = spans(audit.result.in_doubt)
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
