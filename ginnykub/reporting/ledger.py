"""Each player's total, set out as a sum that the reader can follow line by line."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.audit.detailed_view import DetailedGameView, LastRackView


class LedgerLine(NamedTuple):
    """One line in the sum of a player's total."""

    label: str
    points: int
    kind: str = "term"  # "term", "sum" (of the terms above), or "aside" (not part of the sum)
    tiles: tuple[str, ...] = ()
    reason: str = ""  # the reason for a penalty or a bonus, as it was typed


def ledger_of(game: DetailedGameView, player: str) -> list[LedgerLine]:
    """Return the lines of a player's ledger, whose terms add up to the total that counts."""
    by_rules, written = game.totals[player], game.sheet.written_totals[player]
    decided, table = game.decided_totals[player], game.table_totals[player]
    lines, by_table = list(_terms_by_rules(game, player)), list(_terms_by_table(game, player))
    if by_table and len(lines) > 1:
        lines.append(LedgerLine("Before the table's decisions", by_rules, "sum"))
    lines += [*by_table, LedgerLine("Total", decided, "sum")]
    if game.sheet.stops_short:
        return lines
    if written != by_rules:
        lines.append(LedgerLine("As written", written, "aside"))
    if table not in (written, decided):
        lines.append(LedgerLine("By the table's own count", table, "aside"))
    return lines


def _terms_by_rules(game: DetailedGameView, player: str) -> Iterator[LedgerLine]:
    """Yield the ledger lines for a player's turns and last rack."""
    if not game.turns and not game.last_racks:
        yield LedgerLine("The result as written" if game.finished else "Turns", game.totals[player])
        return
    own = [turn for turn in game.turns if turn.player == player]
    if checked := [turn.score for turn in own if turn.board_known]:
        yield LedgerLine("Turns, by the rules", sum(checked))
    if written := [turn.score for turn in own if not (turn.board_known or turn.is_estimate)]:
        yield LedgerLine("Turns, as written", sum(written))
    if estimated := [turn.score for turn in own if turn.is_estimate]:
        yield LedgerLine("Turns, on the tiles that are known", sum(estimated))
    if rack := game.last_racks.get(player):
        yield LedgerLine(_last_rack_label(rack), -rack.value, tiles=rack.tiles or ())


def _last_rack_label(rack: LastRackView) -> str:
    if rack.source == "total":
        return "Last rack, worked out from the written total"
    if rack.source == "unknown":
        return "Last rack, as far as it is known" if rack.tiles else "Last rack, not known"
    return "Last rack, empty" if rack.tiles == () else "Last rack"


def _terms_by_table(game: DetailedGameView, player: str) -> Iterator[LedgerLine]:
    """Yield the ledger lines for the decisions, penalties and bonuses that affect a player."""
    for turn in game.turns:
        if turn.player == player and turn.counts != turn.score:
            label = f"Turn {turn.number} counts {turn.counts}, not {turn.score}"
            yield LedgerLine(label, turn.counts - turn.score)
    for each in game.adjustments:
        if each.player == player:
            label = "Penalty" if each.points < 0 else "Bonus"
            yield LedgerLine(label, each.points, reason=each.reason)
