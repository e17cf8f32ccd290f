"""Each player's total as a sum that can be followed line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.game.ending import Tally
from ginnykub.game.game import GameState
from ginnykub.rules.tiles import in_order


class LedgerLine(NamedTuple):
    label: str
    points: int
    kind: str = "term"  # or a "sum" of the terms above, or an "aside" that is no part of it
    tiles: tuple[str, ...] = ()
    reason: str = ""  # as it was typed


def ledger_of(game: GameState, seat: int) -> list[LedgerLine]:
    """Its terms add up to the total that counts."""
    result = game.result
    by_rules, written, decided = result.by_rules[seat], result.written[seat], result.decided[seat]
    lines, by_table = list(_by_the_rules(game, seat)), list(_by_the_table(game, seat))
    if by_table and len(lines) > 1:
        lines.append(LedgerLine("Before the table's decisions", by_rules, "sum"))
    lines += [*by_table, LedgerLine("Total", decided, "sum")]
    if game.audit.stops_short:
        return lines
    if written != by_rules:
        lines.append(LedgerLine("As written", written, "aside"))
    if result.table[seat] not in (written, decided):
        lines.append(LedgerLine("By the table's own count", result.table[seat], "aside"))
    return lines


def _by_the_rules(game: GameState, seat: int) -> Iterator[LedgerLine]:
    audit, result = game.audit, game.result
    if not audit.verdicts and not result.rack_values:
        yield LedgerLine(
            "The result as written" if result.finished else "Turns", result.by_rules[seat]
        )
        return
    own = [verdict for verdict in audit.verdicts if verdict.turn.seat == seat]
    if checked := [verdict.score for verdict in own if verdict.after]:
        yield LedgerLine("Turns, by the rules", sum(checked))
    if written := [verdict.score for verdict in own if not (verdict.after or verdict.is_estimate)]:
        yield LedgerLine("Turns, as written", sum(written))
    if estimated := [verdict.score for verdict in own if verdict.is_estimate]:
        yield LedgerLine("Turns, on the tiles that are known", sum(estimated))
    if result.last_racks:
        rack = result.last_racks[seat]
        tiles = tuple(tile.text for tile in in_order(rack.rack_tiles or ()))
        yield LedgerLine(_last_rack_label(rack), -rack.rack_value, tiles=tiles)


def _last_rack_label(rack: Tally) -> str:
    if rack.rack_source == "total":
        return "Last rack, worked out from the written total"
    if rack.rack_source == "unknown":
        return "Last rack, as far as it is known" if rack.rack_tiles else "Last rack, not known"
    return "Last rack, empty" if rack.rack_tiles == () else "Last rack"


def _by_the_table(game: GameState, seat: int) -> Iterator[LedgerLine]:
    awarded = game.result.awards
    for verdict in game.audit.verdicts:
        counts = awarded.get(verdict.number, verdict.score)
        if verdict.turn.seat == seat and counts != verdict.score:
            label = f"Turn {verdict.number} counts {counts}, not {verdict.score}"
            yield LedgerLine(label, counts - verdict.score)
    for each in game.record.adjustments:
        if each.seat == seat:
            yield LedgerLine(
                "Penalty" if each.points < 0 else "Bonus", each.points, reason=each.reason
            )
