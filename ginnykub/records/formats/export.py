"""Writing a game out as a text record, a score sheet or an event file."""

from collections.abc import Callable

from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.game.record import (
    closing_lines,
    ending_lines,
    last_rack_text,
    turn_text,
    written_notes,
)
from ginnykub.records.cells import csv_text
from ginnykub.records.formats.event_file import row_line
from ginnykub.records.formats.headers import adjustment_lines, header_lines
from ginnykub.records.formats.turn_rows import COLUMNS
from ginnykub.rules.tiles import tiles_text


def as_record(game: GameState) -> str:
    heading, turns = game.heading, game.record.turns
    lines = [f"Game: {heading.name}".rstrip(), *header_lines(heading), ""]
    for number, turn in enumerate(turns, 1):
        lines.append(f"{number}. {turn_text(turn, heading.players)}")
        lines += [f"Note: {note}" for note in written_notes(turn)]
    return "\n".join(lines + closing_lines(game.record) + adjustment_lines(game.record)) + "\n"


def as_sheet(game: GameState) -> str:
    """Return a game as CSV, with a row for each turn and the headers in the first turn's row."""
    heading, turns, ending, *_ = game.record
    headers = header_lines(heading)
    rows: list[dict[str, object]] = [
        {
            "turn": number,
            "player": heading.players[turn.seat],
            "rack": tiles_text(turn.rack),
            "play": str(turn.action),
            "score": turn.claimed,
            "note": "\n".join(written_notes(turn)),
        }
        for number, turn in enumerate(turns, 1)
    ]
    if ending:
        headers += ending_lines(ending._replace(left=(None,) * len(ending.left)), heading.players)
        for name, rack in zip(heading.players, ending.left, strict=True):
            if rack is not None:
                rows.append({"player": name, "rack": last_rack_text(rack), "play": "left"})
    else:
        headers += closing_lines(game.record)
    rows = rows or [{}]
    rows[0]["headers"] = "\n".join(headers + adjustment_lines(game.record))
    return csv_text([COLUMNS, *(map((row | {"game": heading.name}).get, COLUMNS) for row in rows)])


def as_events(game: GameState) -> str:
    if game.is_secret:
        raise BadInputError(
            "This game is still being dealt, and its events would show the racks.",
            "events-are-secret",
        )
    return "".join(map(row_line, game.rows))


FORMATS: dict[str, Callable[[GameState], str]] = {
    "text": as_record,
    "csv": as_sheet,
    "jsonl": as_events,
}
