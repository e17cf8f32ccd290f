"""An audit as plain data, which `--json` prints, the terminal shows and the Python API returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ginnykub.audit.outcomes import by_player, result_assumptions, summary_of
from ginnykub.audit.turn_numbers import turn_ranges
from ginnykub.audit.turn_view import LineWorking, TurnView, turn_views
from ginnykub.audit.what_if import explanations
from ginnykub.game.auditor import Finding
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.record import MARKS
from ginnykub.rules.board import STANDARD
from ginnykub.rules.flow import winners


@dataclass(frozen=True)
class AuditedTurn:
    """One turn of a score sheet.

    Attributes:
        turn: The number of the turn, from 1.
        player: The name of the player who took it.
        rack: The player's tiles, as far as they were recorded and may be shown.
        play: The plays, swap or pass in record notation, or `?` if only the score is known.
        score: The score by the rules. If the board is unknown here, it is the written score, or an
            estimate if none was written.
        claimed: The score that was written down, or None if there is none.
        awarded: The score that counts instead because of a dispute's decision, or None.
        total: The player's running total by the rules, including this turn.
        working: How each line that gained a tile was scored.
        notes: The notes on the turn.
        mark: `inferred` or `uncertain` if the play was reconstructed from the final board, and
            otherwise empty.
    """

    turn: int
    player: str
    rack: str
    play: str
    score: int
    claimed: int | None
    awarded: int | None
    total: int
    working: tuple[LineWorking, ...]
    notes: tuple[str, ...]
    mark: str = ""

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
    """A penalty or a bonus that the table gave to a player.

    Attributes:
        player: The name of the player.
        points: The points added to their total, which are negative for a penalty.
        reason: The reason that was given, which may be empty.
    """

    player: str
    points: int
    reason: str


@dataclass(frozen=True)
class ScoreSheet:
    """The audit of a game: its turns, findings and totals, and what could not be checked.

    Each dictionary of totals maps a player's name to their points. Once the game has finished, the
    totals have the value of the last racks subtracted.

    Attributes:
        id: The game's id.
        name: The game's name or, if it has none, its players, as in `North v South`.
        board: The name of the board, such as `standard`.
        rules: The names of the house rules that are on.
        turns: The turns that were judged, in order.
        findings: The broken rules, in the order of their turns, with those about the end last.
        finished: Whether the game has ended. It is false for a table game whose box is empty but
            whose end has not been entered.
        provisional: Whether the totals could change when more is known, for example because the
            game is unfinished or the value of a last rack is unknown.
        totals: The totals by the rules.
        written_totals: The totals by the scores that were written down, or as given in `Final:`.
        decided_totals: `totals` with the awards of disputes, penalties and bonuses applied. The
            league counts these by default.
        winners: The names of the players with the highest of `totals`. There are several in a tie,
            and in an unfinished game they are only the leaders.
        winner_changes: Whether `written_totals` gives other winners than `totals` does.
        summary: A few sentences that say who won, and whether the audit or a decision changes that.
        explanations: Sentences that say what would remove a finding, such as another house rule or
            moving a play by one square.
        assumptions: Sentences that say what the audit assumed, such as the suit of a joker.
        unchecked: Sentences that say what the audit could not check, and why.
        receipt: The hash of the game's latest event, which covers all the earlier events.
        checked: Whether any turn could be checked against a board. It is false for a sheet that has
            only scores.
        rack_values: The value of each player's last rack, or of its known tiles if the value is
            unknown. It is empty if the game is unfinished, or has totals but no turns.
        adjustments: The penalties and bonuses that the table gave.
        stops_short: Whether the record continues after the last of `turns`. That happens when a
            play's square is taken or off the board, and the rest is then not counted.
        table_totals: `written_totals` with the awards of disputes, penalties and bonuses applied.
        counted: Whether the league counts this game.
        assumes_standard_board: Whether tiles that were laid at a real table are judged on our
            standard board, which is not the layout in the box.
    """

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
    checked: bool
    rack_values: dict[str, int]
    adjustments: tuple[TableAdjustment, ...]
    stops_short: bool = False
    table_totals: dict[str, int] = field(default_factory=dict)
    counted: bool = False
    assumes_standard_board: bool = False


def score_sheet_of(game: GameState, number: int | None = None) -> ScoreSheet:
    """Return a game's score sheet, limited to one turn and its findings if `number` is given."""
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
        assumes_standard_board=_assumes_standard_board(game),
    )


def _assumes_standard_board(game: GameState) -> bool:
    has_tiles = any(turn.action.plays for turn in game.record.turns)
    return has_tiles and not game.is_dealt and game.heading.board == STANDARD


def adjustments_of(game: GameState) -> tuple[TableAdjustment, ...]:
    return tuple(
        TableAdjustment(game.heading.players[seat], points, why)
        for seat, points, why in game.record.adjustments
    )


def assumptions_of(game: GameState, number: int | None = None) -> tuple[str, ...]:
    """Return sentences that say what the audit assumed about one turn, or about the whole game."""
    assumed = [str(remark) for remark in game.audit.assumed if number in (None, remark.turn)]
    if number is None:
        assumed += result_assumptions(game.audit, game.result)
    return tuple(assumed)


def _marks(verdicts: Sequence[Verdict]) -> Iterator[str]:
    for mark, meaning in MARKS.items():
        if numbers := [verdict.number for verdict in verdicts if verdict.turn.mark == mark]:
            yield f"{meaning}: {turn_ranges(numbers)}."


def _unchecked(game: GameState, verdicts: Sequence[Verdict], whole: bool) -> Iterator[str]:
    """Yield a sentence for each check that the audit could not make on these turns."""
    audit, result = game.audit, game.result
    seen = [verdict for verdict in verdicts if verdict.after]
    if not seen and result.finished and not audit.verdicts:
        yield "Only the result was recorded, so it is taken as written."
    without_play = [verdict for verdict in seen if not verdict.turn.action.plays]
    gaps = {
        "The tiles on the board are not known on {}, so the written scores are taken on trust.": [
            verdict for verdict in verdicts if not (verdict.after or verdict.is_estimate)
        ],
        "An earlier turn's tiles are missing, so only the known tiles were scored on {}.": [
            verdict for verdict in verdicts if verdict.is_estimate
        ],
        "The whole rack was not recorded on {}, so only the known tiles could show whether the "
        "player had a play, and so had to make it.": [
            v
            for v in without_play
            if not v.rack_is_whole and not audit.record.heading.rules.free_swap
        ],
        "The whole rack was not recorded on {}, so the tiles that were laid could not all be "
        "checked against it.": [v for v in seen if v.new and len(v.turn.rack) != v.held],
        "The number of tiles in the box is not known on {}, and that decides whether a player may "
        "swap or must pass.": [verdict for verdict in without_play if verdict.box is None],
        "No score was written down on {}, so there was none to check.": [
            v for v in seen if v.new and v.turn.claimed is None
        ],
    }
    for sentence, turns in gaps.items():
        if turns:
            yield sentence.format(turn_ranges(verdict.number for verdict in turns))
    if whole and audit.judge.halted:
        yield (
            f"The tiles of turn {len(verdicts)} cannot go where the record puts them, so nothing "
            "after it was judged."
        )
    elif whole and (result.unknown_racks or not result.finished):
        yield (
            "The tiles that were left on the racks at the end are not all known, so the final "
            "totals could not all be checked."
        )
    if whole and result.doubtful_turns:
        turns_in_doubt = turn_ranges(result.doubtful_turns)
        yield (
            f"The wrong score may be on a turn other than {turns_in_doubt}, so the result is "
            "provisional."
        )
