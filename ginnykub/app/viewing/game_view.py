"""Making the plain view of a game, for one seat or for an onlooker."""

from ginnykub.archive.settings import name_of_board
from ginnykub.audit.game_view import EndView, GameView
from ginnykub.audit.outcomes import by_player, outcome_of, summary_of
from ginnykub.audit.score_sheet import adjustments_of
from ginnykub.audit.turn_view import turn_views
from ginnykub.game.game import GameState
from ginnykub.game.judge import Judge
from ginnykub.game.secrecy import as_seen_by
from ginnykub.records.dates import read_date
from ginnykub.rules.position import by_name


def view_of(game: GameState, seat: int | None = None) -> GameView:
    """Return a game as the player in `seat` may see it, or as an onlooker may if that is None."""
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
