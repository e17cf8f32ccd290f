"""Players' names and turns as `Message`s, which separate what people typed from notation."""

from collections.abc import Iterable

from ginnykub.game.record import Turn, mark_note
from ginnykub.messages import Message, Notation, UserText, joined
from ginnykub.rules.tiles import tiles_text


def names_phrase(names: Iterable[str]) -> Message:
    return joined(", ", map(UserText, names))


def turn_phrase(turn: Turn, players: tuple[str, ...]) -> Message:
    """Return a turn as a line of a record, with its mark but without its number."""
    rack = Message(" [", Notation(tiles_text(turn.rack)), "]") if turn.rack else ""
    claimed = "" if turn.claimed is None else f" = {turn.claimed}"
    mark = f" {mark_note(turn.mark)}" if turn.mark else ""
    return Message(UserText(players[turn.seat]), rack, " ", Notation(turn.action), claimed, mark)
