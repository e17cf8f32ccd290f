"""Runs a reconstruction, and turns what the search found into plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ginnykub.audit.outcomes import by_player, standing
from ginnykub.audit.turn_view import views_of_audit
from ginnykub.errors import BadInputError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.consequences import with_adjusted_totals
from ginnykub.game.record import UNKNOWN, Record, Turn
from ginnykub.game.result import Result, result_of
from ginnykub.messages import Message, joined
from ginnykub.progress import Progress
from ginnykub.reconstruction.board_check import check_board
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.known import Known, Recollection, known_of, with_known_tiles
from ginnykub.reconstruction.leftovers import board_doubts, last_racks_checked
from ginnykub.reconstruction.orders import Order, Orders, Slips
from ginnykub.reconstruction.results import Explanation, MissingTurn, RebuiltTurn, Reconstruction
from ginnykub.reconstruction.shapes import Grid
from ginnykub.reconstruction.slip_kinds import slip_kind
from ginnykub.reconstruction.solving import Solution, solution_for
from ginnykub.rules.flow import winners
from ginnykub.rules.position import Placements, by_name
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import TILES

_MOST_EXPLAINED = 20  # the most explanations that are worked out in full


class RebuiltRecords(NamedTuple):
    """The record with its unknown turns filled in and marked, and its scores as written."""

    best: Record | None  # one of the best orders, if any was found
    by_explanation: tuple[Record, ...] = ()  # an order for each explanation of the result


def reconstruct(
    record: Record,
    tiles: Placements,
    steps: int,
    progress: Progress,
    decisions: dict[int, int] | None = None,
    notify: Callable[[str], None] = lambda _: None,
    recollections: Sequence[Recollection] = (),
) -> tuple[Reconstruction, RebuiltRecords]:
    """Search for the turns that lead to the final `tiles`, within a budget of `steps`.

    `decisions` has the scores that disputes have set, by turn number. `notify` is called with a
    message if the search has to compile its kernel. Only orders that agree with the `recollections`
    count.

    Raise `BadInputError` if the board is impossible or contradicts the record.
    """
    known = known_of(record)._replace(decisions=decisions or {}, recollections=(*recollections,))
    board, heading = with_known_tiles(tiles, known), record.heading
    table = (heading.board, heading.rules, len(heading.players), known.position.tiles)
    check = check_board(board, *table)
    if check.faults and not heading.rules.ace_wraps:
        wrapping = heading._replace(rules=heading.rules.toggled("ace-wraps"))
        if not check_board(board, heading.board, wrapping.rules, *table[2:]).faults:
            result, _ = reconstruct(
                record._replace(heading=wrapping),
                tiles,
                steps,
                progress,
                decisions,
                notify,
                recollections,
            )
            if result.fits:
                notices = (*map(str, check.faults), *result.notices)
                return replace(
                    result, fits=False, rules_that_fit=("ace-wraps",), notices=notices
                ), RebuiltRecords(None)
    if check.faults or not check.namings:
        lines = [
            "The final board, as it is typed, cannot come from a legal game.",
            *map(str, check.faults),
        ]
        faults = [vars(fault) for fault in check.faults]
        raise BadInputError(joined("\n", lines), "mistyped-board", faults=faults)
    _require_turns(known, board)
    solution = solution_for(known, check.namings, Budget(steps, progress, notify))
    return _result(known, solution, board)


def _require_turns(known: Known, board: Placements) -> None:
    """Raise `BadInputError` if the board has extra tiles but the record has no unknown turn."""
    missing = len(board) - len(known.position.tiles)
    if missing and not any(turn.action == UNKNOWN for turn in known.later_turns):
        raise BadInputError(
            f"The final board has {missing} tiles that no turn of the record lays. Add each "
            "further turn with its score, as in 'North ? = 35'."
        )


def _result(
    known: Known, solution: Solution, board: Placements
) -> tuple[Reconstruction, RebuiltRecords]:
    first = len(known.judge.verdicts) + 1
    bare = {square for square, tile in board.items() if not tile.suit}
    ways = _ways_to_explain(known, solution)
    likeliest = list(ways)
    wrong_turns = dict.fromkeys(first + index for slips in ways for index, _ in slips)
    is_fewest = bool(ways) and min(map(len, ways)) == solution.at_least
    suspects = set(wrong_turns) if is_fewest else set()
    certain = _certain_turns(known, solution)
    audits = [_audit(known, *ways[slips], bare) for slips in likeliest[:_MOST_EXPLAINED]]
    if not audits and solution.by_rule:
        orders = next(iter(solution.by_rule.values()))
        audit = _audit(known, orders, orders.by_slips()[()], bare)
    else:
        audit = audits[0] if audits else audit_of(known.record)
    fits = bool(ways) and not known.wrong and () in ways
    explained = [] if fits else [_explanation(known, each, certain) for each in audits]
    changes = {_changes_winner(known, audit, likeliest[0], slips) for slips in ways}
    changes |= {each.winner_changes for each in explained}
    doubts = tuple(board_doubts(known.record, board))
    if not fits and (solution.left_off or doubts):
        changes = {False, True}
    result = Reconstruction(
        fits=fits,
        suspects=tuple(sorted({*known.wrong, *suspects})),
        rules_that_fit=tuple(solution.by_rule),
        turns=_turns(audit, certain),
        complete=solution.complete,
        wrong_at_least=len(known.wrong) + solution.at_least,
        explanations=tuple(explained),
        explanation_count=0 if fits else len(ways),
        winner_changes=tuple(sorted(changes)),
        missing_turns=tuple(_missing_turns(known, solution, board)),
        untried=tuple(solution.untried),
        board_doubts=doubts,
        notices=(*_other_findings(known, audit), *last_racks_checked(audit, board)),
        likely=() if solution.complete else tuple(wrong_turns),
    )
    always_wrong = (
        set.intersection(*({first + i for i, _ in slips} for slips in ways)) if ways else set()
    )
    best = _marked(known, audit.record, certain - (suspects - always_wrong)) if ways else None
    by_explanation = (
        _marked(known, each.record, _certain_turns(known, solution, slips))
        for each, slips, _ in zip(audits, likeliest, explained, strict=False)
    )
    return result, RebuiltRecords(best, tuple(by_explanation))


def _ways_to_explain(known: Known, solution: Solution) -> dict[Slips, tuple[Orders, Order]]:
    """Return an order for each set of wrong scores that explains the sheet, likeliest first.

    The slips that people often make come first. After that, a score that is slightly out is
    likelier than one that is far out, or than confusing a scoring turn with one that laid nothing.
    """

    def unlikeliness(way: tuple[Slips, Orders, Order]) -> tuple[int, int, int, Slips]:
        slips, _, order = way
        pairs = [(known.later_turns[index].claimed or 0, score) for index, score in slips]
        idle = sum(0 in pair for pair in pairs)
        return idle, order.odd_slips, sum(abs(a - b) for a, b in pairs), slips

    found = (
        (s, orders, order) for orders in solution.best for s, order in orders.by_slips().items()
    )
    ways: dict[Slips, tuple[Orders, Order]] = {}
    for slips, orders, order in sorted(found, key=unlikeliness):
        ways.setdefault(slips, (orders, order))
    return ways


def _certain_turns(known: Known, solution: Solution, slips: Slips | None = None) -> set[int]:
    """Return the turns that cover the same squares in all best orders, or all with these slips."""
    first = len(known.judge.verdicts) + 1
    covered = [orders.squares_by_turn(slips) for orders in solution.best if solution.complete]
    return set(range(1, first)) | {
        first + index
        for index, turn in enumerate(known.later_turns)
        if turn.action.kind in ("swap", "pass")
        or len({mask for by_turn in covered for mask in by_turn[index]}) == 1
    }


def _audit(known: Known, orders: Orders, order: Order, bare: set[Square]) -> Audit:
    """Audit the record with its unknown turns filled in from this order.

    A joker on one of the `bare` squares was typed without a suit, so it gets another suit if that
    leaves fewer findings.
    """
    earlier, later = known.record.turns[: len(known.judge.verdicts)], orders.turns_of(order.edges)
    audit = audit_of(known.record._replace(turns=(*earlier, *later)))
    if not bare or all(finding.code == "wrong-score" for finding in audit.findings):
        return audit
    unsuited = [
        _with_no_suits(turn, bare) if was.action == UNKNOWN else turn
        for was, turn in zip(known.later_turns, later, strict=True)
    ]
    other = audit_of(known.record._replace(turns=(*earlier, *unsuited)))
    if other.ambiguities or len(other.findings) >= len(audit.findings):
        return audit
    named = [verdict.turn for verdict in other.verdicts[len(earlier) :]]
    return audit_of(known.record._replace(turns=(*earlier, *named)))


def _with_no_suits(turn: Turn, squares: set[Square]) -> Turn:
    """Return the turn with the suits removed from its jokers on these squares."""
    plays = []
    for play in turn.action.plays:
        tiles = [
            TILES[tile.text[:-1]] if play.start + at * play.direction in squares else tile
            for at, tile in enumerate(play.tiles)
        ]
        plays.append(play._replace(tiles=tuple(tiles)))
    return turn._replace(action=turn.action._replace(plays=tuple(plays)))


def _other_findings(known: Known, audit: Audit) -> Iterator[str]:
    """Yield what the audit of an order reports, apart from which scores are wrong."""
    yield from (str(remark) for remark in audit.assumed if remark.turn == 0)
    for finding in audit.findings:
        if finding.code != "wrong-score":
            yield Message(
                f"Turn {finding.turn}: " if finding.turn else "The end: ", finding.message
            )
    result = result_of(audit, known.decisions)
    is_miscounted = any(finding.code == "wrong-total" for finding in audit.findings)
    if is_miscounted and winners(result.decided) != winners(result.table):
        outcome = standing(audit.players, result.decided, result.is_over)
        yield Message("With the totals put right, the winner changes: ", outcome, ".")


def _turns(audit: Audit, certain: set[int]) -> tuple[RebuiltTurn, ...]:
    return tuple(
        RebuiltTurn(
            turn=turn.number,
            player=turn.player,
            play=turn.action,
            tiles=turn.laid,
            score=turn.score,
            claimed=turn.written_score,
            certain=turn.number in certain,
            working=turn.working,
        )
        for turn in views_of_audit(audit)
    )


def _explanation(known: Known, audit: Audit, certain: set[int]) -> Explanation:
    sheet, players = result_of(audit, known.decisions), audit.players
    result = _corrected_result(known, audit, sheet)
    wrong = [v for v in audit.verdicts if v.written_score != v.score]
    kinds = (v.after and slip_kind(v.written_score, v.after, v.new) for v in wrong)
    return Explanation(
        looks_like=tuple(kind.value if kind else "" for kind in kinds),
        turns=tuple(t for t in _turns(audit, certain) if t.claimed not in (None, t.score)),
        totals=by_player(players, result.decided),
        outcome=standing(players, result.decided, result.is_over),
        winner_changes=winners(result.decided) != winners(sheet.table),
    )


def _corrected_result(known: Known, audit: Audit, sheet: Result) -> Result:
    """Return the result that the game has once this order is stored and its scores are corrected.

    It can differ from `sheet`, the result with the scores as written. A written total that no last
    rack explained may be explained by the corrected scores, and then it counts.
    """
    record = _marked(known, audit.record, set())
    scores = {v.number: v.score for v in audit.verdicts if v.written_score != v.score}
    turns = (t._replace(claimed=scores.get(n, t.claimed)) for n, t in enumerate(record.turns, 1))
    ending = record.ending and with_adjusted_totals(record.ending, sheet, audit.judge.totals)
    return result_of(audit_of(record._replace(turns=tuple(turns), ending=ending)), known.decisions)


def _changes_winner(
    known: Known, audit: Audit, audited: Sequence[tuple[int, int]], slips: Sequence[tuple[int, int]]
) -> bool:
    """Return whether correcting the scores in `slips` gives other winners than the sheet has.

    The audit is of another order, whose wrong scores are `audited`, so its totals are adjusted.
    """
    result = result_of(audit, known.decisions)
    totals = list(result.decided)
    for sign, each in ((-1, audited), (1, slips)):
        for index, score in each:
            turn = known.later_turns[index]
            if len(known.judge.verdicts) + index + 1 not in result.awards:
                totals[turn.seat] += sign * (score - (turn.claimed or 0))
    return winners(totals) != winners(result.table)


def _missing_turns(known: Known, solution: Solution, board: Placements) -> Iterator[MissingTurn]:
    """Yield each distinct turn that may have been left off the sheet."""
    grid = Grid(known.position.board)
    seats = [turn.seat for turn in known.record.turns]
    count, first = len(known.record.heading.players), len(known.judge.verdicts)
    breaks = {n - first for n, (a, b) in enumerate(pairwise(seats), 1) if (a + 1) % count != b}
    # Prefer the places where the sheet skips a player's turn.
    found = [each for each in solution.left_off if each[0] in breaks] or solution.left_off
    for turns, (laid, score) in dict.fromkeys(
        (turns, (edge.before ^ edge.after, edge.score)) for turns, edge in found
    ):
        tiles = by_name({square: board[square] for square in grid.squares(laid)})
        yield MissingTurn(len(known.judge.verdicts) + turns, tiles, score)


def _marked(known: Known, record: Record, sure: set[int]) -> Record:
    """Return the record with each rebuilt turn marked inferred if it is `sure`, or else uncertain.

    The caller leaves out of `sure` any turn whose score is wrong in only some of the best orders.
    """
    turns = [
        new
        if old.action != UNKNOWN
        else new._replace(mark="inferred" if n in sure else "uncertain")
        for n, (old, new) in enumerate(zip(known.record.turns, record.turns, strict=True), 1)
    ]
    return record._replace(turns=tuple(turns))
