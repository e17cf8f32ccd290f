"""Changes a record's heading: its name, headers, players, board and house rules."""

from secrets import token_hex

from ginnykub.app.changes import requests
from ginnykub.archive.settings import read_board, rules_named
from ginnykub.errors import BadInputError, RecordError
from ginnykub.game.corrections import renamed
from ginnykub.game.game import GameState
from ginnykub.game.record import Record, one_line
from ginnykub.game.seating import Seats
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.export import as_record
from ginnykub.records.formats.game_builder import HEADER_KEYS
from ginnykub.records.names import name_key, seat_of, validate_players
from ginnykub.records.sizes import require_record_fits


def amend_heading(record: Record, change: requests.AmendGame) -> tuple[Record, Seats]:
    """Return the record with its heading changed, and the new seat of each old seat."""
    heading = record.heading
    if change.board is not None:
        heading = heading._replace(board=read_board(change.board))
    if change.rules is not None:
        heading = heading._replace(rules=rules_named(change.rules))
    if change.name is not None:
        heading = heading._replace(name=one_line(change.name))
    for typed_key, typed_value in change.headers:
        key, value = one_line(typed_key), one_line(typed_value)
        if key.casefold() in (*HEADER_KEYS, "note"):
            raise BadInputError(
                f"{key!r} has a special meaning, so it cannot be set as a header.",
                "header-has-a-meaning",
            )
        heading = heading.with_headers(key.casefold(), [(key, value)] if value else [])
    changed = record._replace(heading=heading)
    seats: Seats = range(len(heading.players))
    # Each player first gets a random temporary name, so that two players can exchange names.
    temporary = {old: token_hex(8) for old, _ in change.rename}
    for old, new in (
        *temporary.items(),
        *((temporary[old], new) for old, new in dict(change.rename).items()),
    ):
        changed, moves = _renamed(changed, old, one_line(new))
        seats = [None if seat is None else moves[seat] for seat in seats]
    require_record_fits(changed, record)
    if changed.heading != record.heading and not _reads_back(changed) and _reads_back(record):
        raise RecordError(
            "An export of the game could not be read again with that name or header. Start a "
            "header's key with a letter, and use nothing that looks like a turn."
        )
    return changed, seats


def _renamed(record: Record, old: str, new: str) -> tuple[Record, Seats]:
    """Rename a player, and return the record and the new seats. A name in use joins two players."""
    players = record.heading.players
    seat = seat_of(old, players)
    others = (s for s, name in enumerate(players) if s != seat and name_key(name) == name_key(new))
    into = next(others, None)
    if into is not None and len(players) == 2:
        raise RecordError(
            f"Both players would be called {new}, and a game needs two. To exchange their names, "
            "change both at once."
        )
    changed, seats = renamed(record, seat, new, into=into)
    validate_players(changed.heading.players)
    return changed, seats


def _reads_back(record: Record) -> bool:
    """Return whether exporting a record as text and reading it again gives the same record."""
    text = as_record(GameState.from_record(record))
    try:
        return [game.record for game in games_in(read_bytes(text.encode(), "export"))] == [record]
    except RecordError:
        return False
