"""What the fold makes of one game, as rows of the views."""

from collections.abc import Iterator
from dataclasses import astuple

from ginnykub.archive.schema import FOLDED
from ginnykub.audit.case_file import summary_of_dispute
from ginnykub.audit.score_sheet import is_winner_in_doubt
from ginnykub.game.disputes import awards, decided_totals, table_totals
from ginnykub.game.game import Game
from ginnykub.records.dates import read_date
from ginnykub.records.names import name_key, players_text
from ginnykub.rules.flow import winners
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import tiles_text

REFEREE = 7  # raise it with any change that alters a view, so that old rows are made again
Tables = dict[str, list[tuple[object, ...]]]


def rows_of_views(game: Game, number: int) -> Tables:
    """`game` is as an onlooker sees it."""
    tables: Tables = {view: [] for view in FOLDED}
    for view, row in _rows(game, number):
        tables[view].append((game.id, *row))
    return tables


def _rows(game: Game, number: int) -> Iterator[tuple[str, tuple[object, ...]]]:
    audit, heading, awarded, decided = game.audit, game.heading, awards(game), decided_totals(game)
    result, players, board = audit.result, heading.players, heading.board
    about = (heading.name, read_date(heading.header("date")), game.folded.start.kind)
    table = (players_text(players), board.name, board.layout, str(heading.rules))
    provisional = result.provisional or is_winner_in_doubt(audit)
    state = (len(audit.verdicts), result.finished, provisional, len(audit.findings))
    yield "games", (*about, *table, *state, _counts(game), game.receipt, number, REFEREE)
    if game.is_void:
        return
    for key, value in heading.headers:
        yield "headers", (key, value, name_key(key), name_key(value))
    for seat, points, reason in game.record.adjustments:
        yield "adjustments", (players[seat], points, reason or None)
    own, bots = table_totals(game), dict(enumerate(game.folded.start.bots))
    for seat, name in enumerate(players):
        totals = (result.by_rules[seat], result.as_written[seat], decided[seat])
        yield "results", (seat, name, *totals, _win(decided, seat), name_key(name))
        yield "seats", (seat, own[seat], _win(own, seat), bots.get(seat) or None)
    for verdict in audit.verdicts:
        seat, action, rack, claimed, _, mark = verdict.turn
        who = (verdict.number, players[seat])
        scores = (verdict.score, claimed, awarded.get(verdict.number), verdict.totals[seat])
        yield "turns", (*who, action.kind, str(action), tiles_text(rack) or None, *scores)
        if mark:
            yield "marks", (verdict.number, mark)
        for square, tile in verdict.new.items():
            share = verdict.score / len(verdict.new)
            yield "placements", (*who, square_name(square), tile.text, share)
    for hinted in sorted(game.hinted_turns):
        yield "hints", (hinted,)
    for finding in audit.findings:
        yield (
            "findings",
            (finding.turn, finding.player, finding.code, finding.basis, finding.message),
        )
    for dispute in game.folded.disputes:
        yield "disputes", astuple(summary_of_dispute(game, dispute))[1:]


def _win(totals: tuple[int, ...], seat: int) -> float:
    ahead = winners(totals)
    return (seat in ahead) / len(ahead)


def _counts(game: Game) -> bool:
    """Whether a game belongs in the league: no fork, not void, and not plainly stopped half-way."""
    judge = game.audit.judge
    played_out = not game.is_dealt and (not judge.position or judge.racks.box == 0)
    whole = game.audit.result.finished or (played_out and not judge.halted)
    has_result = bool(judge.verdicts) or not (game.is_dealt or game.audit.result.provisional)
    return whole and has_result and not (game.heading.header("fork") or game.is_void)
