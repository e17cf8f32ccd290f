"""Making the detailed view of a game, from which `reporting` builds its pages and charts."""

from collections.abc import Iterator
from typing import Any

from ginnykub.app.access import Access, GameRef
from ginnykub.app.viewing.games import GameJobs
from ginnykub.audit.detailed_view import (
    DetailedGameView,
    DetailedTurnView,
    LastRackView,
    PointsBySource,
    StuckTile,
)
from ginnykub.audit.outcomes import decided_label, table_label
from ginnykub.audit.turn_view import TurnView
from ginnykub.game.auditor import Audit
from ginnykub.game.disputes import turns_needing_decision
from ginnykub.game.ending import Tally
from ginnykub.game.judge import Verdict
from ginnykub.game.result import Result
from ginnykub.rules.plays import squares_of
from ginnykub.rules.squares import column_and_row, square_name
from ginnykub.rules.tiles import in_order
from ginnykub.rules.working import sources_of


def detailed_view_of(access: Access, game: GameRef) -> DetailedGameView:
    """Return an onlooker's view of a game, with every detail that a report shows."""
    snapshot, games = access.open(game), GameJobs(access)
    state, view = access.game(snapshot), games.view(snapshot)
    audit, result = state.audit, state.result
    turns = tuple(map(_detailed_turn, view.turns, audit.verdicts))
    inherited: dict[str, Any] = vars(view) | {"turns": turns}
    return DetailedGameView(
        **inherited,
        headers=state.heading.headers,
        notes=state.heading.notes,
        sheet=games.audit(snapshot),
        history=tuple(games.history(snapshot)),
        disputes=tuple(games.disputes(snapshot)),
        decisions_needed=tuple(text for _, text in turns_needing_decision(state)),
        last_racks=dict(zip(view.players, map(_last_rack, result.last_racks), strict=False)),
        points_by_source={
            name: points_by_source(audit, result, seat) for seat, name in enumerate(view.players)
        },
        decided_label=decided_label(result),
        table_label=table_label(result),
        adjustments_decide_winner=bool(result.decided_if_included),
    )


def points_by_source(audit: Audit, result: Result, seat: int) -> PointsBySource:
    """Split a player's total by the rules according to where the points came from."""
    own = [verdict for verdict in audit.verdicts if verdict.turn.seat == seat]
    parts = [sources_of(verdict.working, verdict.new) for verdict in own]
    return PointsBySource(
        own_tiles=sum(part.own_tiles for part in parts),
        old_tiles=sum(part.old_tiles for part in parts),
        tile_bonuses=sum(part.tile_bonuses for part in parts),
        line_bonuses=sum(part.line_bonuses for part in parts),
        unchecked=sum(verdict.score for verdict in own if not verdict.after),
        last_rack=result.by_rules[seat] - audit.judge.totals[seat],
    )


def _detailed_turn(turn: TurnView, verdict: Verdict) -> DetailedTurnView:
    rack = sorted(verdict.rack, key=lambda tile: (tile.suit, tile.rank))
    return DetailedTurnView(
        **vars(turn),
        tiles_as_played=tuple(tile.text for tile in verdict.new.values()),
        known_rack=tuple(tile.text for tile in rack),
        rack_is_whole=verdict.rack_is_whole,
        board_known_before=verdict.before is not None,
        is_estimate=verdict.is_estimate,
        stuck=tuple(_stuck_tiles(verdict)),
    )


def _stuck_tiles(verdict: Verdict) -> Iterator[StuckTile]:
    """Yield the tiles of a turn that could not be laid. Yield nothing for any other turn."""
    if not verdict.before or verdict.new:
        return
    covered = dict(verdict.before.tiles)
    for play in verdict.turn.action.plays:
        squares = squares_of(play, covered)
        lays_nothing = all(square in covered for square in squares)
        for square, tile, is_old in zip(squares, play.tiles, play.bracketed, strict=True):
            there = covered.get(square)
            if lays_nothing or not (is_old or (there and tile.could_be(there))):
                yield StuckTile(
                    square_name(square),
                    *column_and_row(square),
                    tile=tile.text,
                    is_off_board=square not in verdict.before.board.colours,
                    in_the_way=there.text if there else "",
                )
                covered.setdefault(square, tile)


def _last_rack(tally: Tally) -> LastRackView:
    known = tally.rack_tiles
    tiles = None if known is None else tuple(tile.text for tile in in_order(known))
    return LastRackView(tiles, tally.rack_value, tally.rack_source)
