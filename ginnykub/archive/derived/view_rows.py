"""Turning one game into its rows in the derived tables."""

from collections.abc import Iterator

from ginnykub.archive.derived.schema import FOLDED
from ginnykub.audit.case_file import summary_of_dispute
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.records.dates import read_date
from ginnykub.records.names import name_key, players_text
from ginnykub.rules.board import COLOURS
from ginnykub.rules.flow import winners
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import tiles_text
from ginnykub.rules.working import sources_of

REFEREE = 10  # raise it with any change that alters a view, so that old rows are made again
ViewRows = dict[str, list[tuple[object, ...]]]


def rows_of_views(game: GameState, number: int) -> ViewRows:
    """Return a game's rows by table. Pass an onlooker's view, so that no secret is stored."""
    tables: ViewRows = {view: [] for view in FOLDED}
    for view, row in _rows(game, number):
        tables[view].append((game.id, *row))
    return tables


def _rows(game: GameState, number: int) -> Iterator[tuple[str, tuple[object, ...]]]:
    """Yield the name of a table and a row for it, without the game's id, for each row of a game."""
    audit, result, heading = game.audit, game.result, game.heading
    players, board, left_out = heading.players, heading.board, game.why_not_counted
    about = (heading.name, read_date(heading.header("date")), game.folded.start.kind)
    table = (players_text(players), board.name, board.layout, str(heading.rules))
    state = (len(audit.verdicts), result.finished, result.provisional, len(audit.findings))
    yield "games", (*about, *table, *state, not left_out, game.receipt, number, REFEREE)
    if left_out:
        yield "left_out", (left_out,)
    if game.is_void:
        return
    for key, value in heading.headers:
        yield "headers", (key, value, name_key(key), name_key(value))
    for seat, points, reason in game.record.adjustments:
        yield "adjustments", (players[seat], points, reason or None)
    bots = dict(enumerate(game.folded.start.bots))
    for seat, name in enumerate(players):
        totals = (result.by_rules[seat], result.written[seat], result.decided[seat])
        yield "results", (seat, name, *totals, _win(result.decided, seat), name_key(name))
        yield "seats", (seat, result.table[seat], _win(result.table, seat), bots.get(seat) or None)
    for name, rack in zip(players, result.last_racks, strict=False):
        if rack.rack_source != "unknown":
            yield "last_racks", (name, rack.rack_value)
    for verdict in audit.verdicts:
        seat, action, held, claimed, _, mark = verdict.turn
        who = (verdict.number, players[seat])
        scores = (verdict.score, claimed, result.awards.get(verdict.number), verdict.totals[seat])
        yield "turns", (*who, action.kind, str(action), tiles_text(held) or None, *scores)
        yield "turn_details", (verdict.number, verdict.box, *_tiles_jokers_and_bonus(verdict))
        if mark:
            yield "marks", (verdict.number, mark)
        for square, tile in verdict.new.items():
            share = verdict.score / len(verdict.new)
            yield "placements", (*who, square_name(square), tile.text, share)
            if (colour := COLOURS[board.colours[square]]) != "plain":
                yield "colours", (square_name(square), colour)
    for hinted in sorted(game.hinted_turns):
        yield "hints", (hinted,)
    for finding in audit.findings:
        yield (
            "findings",
            (finding.turn, finding.player, finding.code, finding.basis, finding.message),
        )
    for dispute in game.folded.disputes:
        said = summary_of_dispute(game, dispute)
        claim = (said.dispute, said.turn, said.open, said.claim, said.by, said.at)
        yield "disputes", (*claim, said.decision, said.score, said.decided_by, said.decided_at)


def _tiles_jokers_and_bonus(verdict: Verdict) -> tuple[int | None, ...]:
    """Count the tiles and the jokers that a turn laid, and the points that bonus squares added."""
    if not verdict.after:
        return None, None, None
    sources = sources_of(verdict.working, verdict.new)
    jokers = sum(tile.joker for tile in verdict.new.values())
    return len(verdict.new), jokers, sources.tile_bonuses + sources.line_bonuses


def _win(totals: tuple[int, ...], seat: int) -> float:
    """Return a seat's share of the win, which is a fraction in a tie."""
    ahead = winners(totals)
    return (seat in ahead) / len(ahead)
