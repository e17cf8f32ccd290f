"""The lines of a record as messages, which keep names and reasons apart from notation."""

from collections.abc import Iterable

from ginnykub.game.record import Adjustment, Ending, Turn, last_rack_text, mark_note
from ginnykub.messages import Message, Notation, UserText, joined
from ginnykub.rules.tiles import tiles_text


def names_phrase(names: Iterable[str]) -> Message:
    return joined(", ", map(UserText, names))


def turn_phrase(turn: Turn, players: tuple[str, ...]) -> Message:
    """Word a turn as `record.marked_text` does."""
    rack = Message(" [", Notation(tiles_text(turn.rack)), "]") if turn.rack else ""
    claimed = "" if turn.claimed is None else f" = {turn.claimed}"
    mark = f" {mark_note(turn.mark)}" if turn.mark else ""
    return Message(UserText(players[turn.seat]), rack, " ", Notation(turn.action), claimed, mark)


def adjustment_phrase(adjustment: Adjustment, players: tuple[str, ...]) -> Message:
    """Word a penalty or a bonus as `record.adjustment_line` does."""
    seat, points, reason = adjustment
    kind, amount = ("Penalty: ", f" {-points}") if points < 0 else ("Bonus: ", f" +{points}")
    why = Message(" ", UserText(reason)) if reason else ""
    return Message(kind, UserText(players[seat]), amount, why)


def ending_phrases(ending: Ending, players: tuple[str, ...]) -> list[Message]:
    """Word the end of a game as `record.ending_lines` does."""
    racks = [None if rack is None else Notation(last_rack_text(rack)) for rack in ending.left]
    lines = [Message("Ended: agreed")] if ending.agreed else []
    for key, values in (("Left: ", racks), ("Final: ", ending.final)):
        pairs = zip(players, values, strict=True)
        parts = [Message(UserText(name), " ", value) for name, value in pairs if value is not None]
        if parts:
            lines.append(Message(key, joined("; ", parts)))
    return lines
