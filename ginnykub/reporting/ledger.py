"""Each player's total as a sum that can be followed line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.audit.score_sheet import stops_short
from ginnykub.game.disputes import awards, decided_totals, table_totals
from ginnykub.game.game import Game
from ginnykub.rules.tiles import in_order


class Line(NamedTuple):
    label: str
    points: int
    kind: str = "term"  # or a "sum" of the terms above, or an "aside" that is no part of it
    tiles: tuple[str, ...] = ()
    reason: str = ""  # as it was typed


def ledger_of(game: Game, seat: int) -> list[Line]:
    """Its terms add up to the total that counts."""
    result, counts = game.audit.result, decided_totals(game)[seat]
    by_rules, as_written = result.by_rules[seat], result.as_written[seat]
    lines, by_table = list(_by_the_rules(game, seat)), list(_by_the_table(game, seat))
    if by_table and len(lines) > 1:
        lines.append(Line("Before the table's decisions", by_rules, "sum"))
    lines += [*by_table, Line("Total", counts, "sum")]
    if stops_short(game.audit):
        return lines
    if as_written != by_rules:
        lines.append(Line("As written", as_written, "aside"))
    if (own := table_totals(game)[seat]) not in (as_written, counts):
        lines.append(Line("As written, with the table's decisions", own, "aside"))
    return lines


def _by_the_rules(game: Game, seat: int) -> Iterator[Line]:
    audit, result = game.audit, game.audit.result
    if not audit.verdicts and not result.rack_values:
        yield Line("The result as written" if result.finished else "Turns", result.by_rules[seat])
        return
    own = [verdict for verdict in audit.verdicts if verdict.turn.seat == seat]
    if checked := [verdict.score for verdict in own if verdict.after]:
        yield Line("Turns, by the rules", sum(checked))
    if written := [verdict.score for verdict in own if not verdict.after]:
        yield Line("Turns, as written", sum(written))
    if result.rack_values:
        tiles = tuple(tile.text for tile in in_order(result.left[seat] or ()))
        yield Line(_last_rack_label(game, seat), -result.rack_values[seat], tiles=tiles)


def _last_rack_label(game: Game, seat: int) -> str:
    result, ending = game.audit.result, game.record.ending
    assert ending
    if seat in result.from_total:
        return "Last rack, worked out from the written total"
    if seat in result.unknown_racks:
        return "Last rack, as far as it is known" if result.left[seat] else "Last rack, not known"
    return "Last rack, empty" if ending.left[seat] == () else "Last rack"


def _by_the_table(game: Game, seat: int) -> Iterator[Line]:
    awarded = awards(game)
    for verdict in game.audit.verdicts:
        counts = awarded.get(verdict.number, verdict.score)
        if verdict.turn.seat == seat and counts != verdict.score:
            label = f"Turn {verdict.number} counts {counts}, not {verdict.score}"
            yield Line(label, counts - verdict.score)
    for each in game.record.adjustments:
        if each.seat == seat:
            yield Line("Penalty" if each.points < 0 else "Bonus", each.points, reason=each.reason)
