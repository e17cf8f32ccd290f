"""Writing a game's heading as the lines of a record."""

from ginnykub.game.record import Heading, Record, adjustment_line
from ginnykub.records.names import players_text
from ginnykub.rules.board import STANDARD
from ginnykub.rules.notation import plays_text


def header_lines(heading: Heading) -> list[str]:
    """Return a game's header lines. They always name the board and rules, so no default applies."""
    headers = [
        *heading.headers,
        ("Players", players_text(heading.players)),
        ("Board", "standard" if heading.board == STANDARD else heading.board.layout),
        ("Rules", str(heading.rules)),
        *([("Setup", plays_text(heading.setup))] if heading.setup else []),
        *([("Box", str(heading.box))] if heading.box is not None else []),
        *[("Note", note) for note in heading.notes],
    ]
    return [f"{key}: {value}".rstrip() for key, value in headers]


def adjustment_lines(record: Record) -> list[str]:
    return [adjustment_line(each, record.heading.players) for each in record.adjustments]
