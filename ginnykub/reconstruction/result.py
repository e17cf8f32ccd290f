"""Runs a reconstruction, and turns what the search found into plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from ginnykub.audit.outcomes import by_player, standing
from ginnykub.audit.turn_view import LineWorking, views_of_audit
from ginnykub.errors import BadInputError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.record import UNKNOWN, Record, Turn
from ginnykub.game.result import result_of
from ginnykub.messages import Message, joined
from ginnykub.progress import Progress
from ginnykub.reconstruction.board_check import check_board
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.known import Known, known_of, with_known_tiles
from ginnykub.reconstruction.leftovers import board_doubts, last_racks_checked
from ginnykub.reconstruction.orders import Orders, Slips
from ginnykub.reconstruction.puzzle import Edge
from ginnykub.reconstruction.shapes import Grid
from ginnykub.reconstruction.solving import SheetSolver, Solution
from ginnykub.rules.flow import winners
from ginnykub.rules.position import Placements, by_name
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import TILES

_MOST_EXPLAINED = 20  # the most explanations that are worked out in full


@dataclass(frozen=True)
class RebuiltTurn:
    """One turn of a rebuilt game.

    Attributes:
        turn: The number of the turn.
        player: The name of the player who took it.
        play: The turn's action in record notation.
        tiles: The tiles that it laid, by square.
        score: The points that the rules give it.
        claimed: The score that was written for it, or None if there is none.
        certain: Whether it is known to cover the same squares in every best order.
        working: How each line was scored.
    """

    turn: int
    player: str
    play: str
    tiles: dict[str, str]
    score: int
    claimed: int | None
    certain: bool
    working: tuple[LineWorking, ...]


@dataclass(frozen=True)
class Explanation:
    """A set of wrong scores that explains the sheet, and the result once they are corrected.

    Attributes:
        turns: The turns whose written scores are wrong in this explanation.
        totals: Each player's total with those scores corrected, by name.
        outcome: Who wins or leads with those totals, in words.
        winner_changes: Whether those totals give other winners than the written scores do.
    """

    turns: tuple[RebuiltTurn, ...]
    totals: dict[str, int]
    outcome: str
    winner_changes: bool


@dataclass(frozen=True)
class MissingTurn:
    """A turn that may have been left off the sheet, because with it every score would fit.

    Attributes:
        after_turn: The number of the turn that it would follow, or 0 if it would be the first.
        tiles: The tiles that it would lay, by square.
        score: The points that it would score.
    """

    after_turn: int
    tiles: dict[str, str]
    score: int


@dataclass(frozen=True)
class Reconstruction:
    """What a search found out about a game from its scores and its final board.

    An order is a sequence of turns that leads to the final board. The best orders are those with
    the fewest wrong scores.

    Attributes:
        fits: Whether an order was found in which no score is wrong.
        suspects: The numbers of the turns whose score is wrong in some best order.
        rules_that_fit: The house rules that make every score fit if one is switched on or off.
        turns: The turns of one of the best orders, or the turns as recorded if none was found.
        complete: Whether the search finished. If not, the budget ran out, and other orders may be
            just as good.
        wrong_at_least: The least number of scores that must be wrong. Every order with fewer has
            been ruled out.
        explanations: The likeliest sets of wrong scores, with the likeliest first.
        explanation_count: How many explanations were found, including any that are not listed.
        winner_changes: Whether correcting the scores changes the winner: `(True,)`, `(False,)`, or
            both values if that is not known for sure. It may be empty if no order was found.
        missing_turns: Turns that may have been left off the sheet.
        untried: The other explanations that the budget did not cover, in words.
        board_doubts: Signs that the board, and not a score, is what is wrong, in words.
        notices: Sentences about anything else that was found or assumed, such as other broken rules
            and whether the last racks match the board.
    """

    fits: bool
    suspects: tuple[int, ...]
    rules_that_fit: tuple[str, ...]
    turns: tuple[RebuiltTurn, ...]
    complete: bool
    wrong_at_least: int
    explanations: tuple[Explanation, ...]
    explanation_count: int
    winner_changes: tuple[bool, ...]
    missing_turns: tuple[MissingTurn, ...]
    untried: tuple[str, ...]
    board_doubts: tuple[str, ...]
    notices: tuple[str, ...]


def reconstruct(
    record: Record,
    tiles: Placements,
    steps: int,
    progress: Progress,
    decisions: dict[int, int] | None = None,
    notify: Callable[[str], None] = lambda _: None,
) -> tuple[Reconstruction, Record | None]:
    """Search for the turns that lead to the final `tiles`, within a budget of `steps`.

    Return the result and, if an order was found, the record with its unknown turns filled in and
    marked. `decisions` has the scores that disputes have set, by turn number. `notify` is called
    with a message if the search has to compile its kernel.

    Raise `BadInputError` if the board is impossible or contradicts the record.
    """
    known = known_of(record)._replace(decisions=decisions or {})
    board, heading = with_known_tiles(tiles, known), record.heading
    table = (heading.board, heading.rules, len(heading.players), known.position.tiles)
    check = check_board(board, *table)
    if check.faults and not heading.rules.ace_wraps:
        wrapping = heading._replace(rules=heading.rules.toggled("ace-wraps"))
        if not check_board(board, heading.board, wrapping.rules, *table[2:]).faults:
            result, _ = reconstruct(
                record._replace(heading=wrapping), tiles, steps, progress, decisions, notify
            )
            if result.fits:
                notices = (*map(str, check.faults), *result.notices)
                return replace(
                    result, fits=False, rules_that_fit=("ace-wraps",), notices=notices
                ), None
    if check.faults or not check.namings:
        lines = [
            "The final board, as it is typed, cannot come from a legal game.",
            *map(str, check.faults),
        ]
        faults = [vars(fault) for fault in check.faults]
        raise BadInputError(joined("\n", lines), "mistyped-board", faults=faults)
    _require_turns(known, board)
    solution = SheetSolver(known, check.namings, Budget(steps, progress, notify)).solve()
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
) -> tuple[Reconstruction, Record | None]:
    """Return the result for a solution, and the filled-in record if it has an order."""
    first = len(known.judge.verdicts) + 1
    bare = {square for square, tile in board.items() if not tile.suit}
    ways = {s: (orders, path) for orders in solution.best for s, path in orders.by_slips().items()}
    is_fewest = bool(ways) and min(map(len, ways)) == solution.at_least
    suspects = {first + index for slips in ways for index, _ in slips} if is_fewest else set()
    certain = set(range(1, first))
    for index, turn in enumerate(known.later_turns):
        options = {mask for orders in solution.best for mask in orders.squares_at(index)}
        if (solution.complete and len(options) == 1) or turn.action.kind in ("swap", "pass"):
            certain.add(first + index)
    likeliest = sorted(ways, key=partial(_unlikeliness, known))
    audits = [_audit(known, *ways[slips], bare) for slips in likeliest[:_MOST_EXPLAINED]]
    if not audits and solution.by_rule:
        orders = next(iter(solution.by_rule.values()))
        audit = _audit(known, orders, orders.by_slips()[()], bare)
    else:
        audit = audits[0] if audits else audit_of(known.record)
    fits = bool(ways) and not known.wrong and () in ways
    explained = [] if fits else [_explanation(known, each, certain) for each in audits]
    changes = {_changes_winner(known, audit, likeliest[0], slips) for slips in ways}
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
    )
    always_wrong = (
        set.intersection(*({first + i for i, _ in slips} for slips in ways)) if ways else set()
    )
    return result, _marked(
        known, audit.record, certain - (suspects - always_wrong)
    ) if ways else None


def _unlikeliness(known: Known, slips: Slips) -> tuple[int, int, Slips]:
    """Return a sort key that puts the likeliest explanation of the wrong scores first.

    A score that is slightly out is likelier than one that is far out, and both are likelier than
    confusing a scoring turn with one that laid nothing.
    """
    pairs = [(known.later_turns[index].claimed or 0, score) for index, score in slips]
    return sum(0 in pair for pair in pairs), sum(abs(a - b) for a, b in pairs), slips


def _audit(known: Known, orders: Orders, path: Sequence[Edge], bare: set[Square]) -> Audit:
    """Audit the record with its unknown turns filled in from this order.

    A joker on one of the `bare` squares was typed without a suit, so it gets another suit if that
    leaves fewer findings.
    """
    earlier, later = known.record.turns[: len(known.judge.verdicts)], orders.turns_of(path)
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
    result, players = result_of(audit, known.decisions), audit.players
    return Explanation(
        turns=tuple(t for t in _turns(audit, certain) if t.claimed not in (None, t.score)),
        totals=by_player(players, result.decided),
        outcome=standing(players, result.decided, result.is_over),
        winner_changes=winners(result.decided) != winners(result.table),
    )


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
