"""Checks turns and endings that were entered in a form or by tapping, and converts them.

The results are the `Turn` and `Ending` values that a record holds.
"""

import re
from collections.abc import Iterable, Sequence

from ginnykub.app.changes.requests import EnterEnding, Placed, RackMove, RackTap, TurnEntry
from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.rack_taps import Tap
from ginnykub.game.record import PASS, Action, Ending, LastRack, Turn, one_line, swap_of
from ginnykub.records.formats.typed_notation import read_move
from ginnykub.rules.board import Board
from ginnykub.rules.notation import plays_laying
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import Square, square_from, square_name
from ginnykub.rules.tiles import TILES, Tile, Tiles, as_held

MOST_POINTS = 10**9 - 1  # The largest score that an event can hold.
# The most tiles in an entered turn or rack. It is more than is legal, so that a mistake made at the
# table can still be recorded.
MOST_TILES = 12
_SQUARE = re.compile("[A-Z][1-9][0-9]?")


def square_on(board: Board, name: str) -> Square:
    """Return the square with a name such as "H8", or raise `BadInputError` if there is none."""
    square = square_from(name) if _SQUARE.fullmatch(name) else None
    if square is None or square not in board.colours:
        raise BadInputError(f"There is no square {name!r} on this board.")
    return square


def placements_of(board: Board, tiles: Iterable[tuple[str, str]]) -> Placements:
    """Convert pairs such as `("H8", "5H")` to tiles by square. A joker must name its card."""
    placements = {}
    for name, text in tiles:
        if not (tile := tile_named(text)).suit:
            raise BadInputError(f"Name the card that the joker at {name} stands for.")
        placements[square_on(board, name)] = tile
    return placements


def seat_due_at(game: GameState, number: int) -> int:
    """Return the seat of the player who would take a turn that is inserted as turn `number`."""
    turns = game.record.turns
    if number > 1:
        return (turns[number - 2].seat + 1) % len(game.heading.players)
    return (turns[0].seat - 1) % len(game.heading.players) if turns else 0


def turn_from_entry(
    entry: TurnEntry, before: BoardPosition | None, seat: int, players: int
) -> Turn:
    """Convert an entry to a turn on the position `before`, taken by `seat` if it names no seat."""
    seat = seat if entry.seat is None else entry.seat
    require_seat(seat, players)
    if entry.kind == "unknown" and entry.written_score is None:
        raise BadInputError("With no tiles, the turn needs its score.")
    action = _play(entry, before) if entry.kind == "play" else Action(entry.kind)
    notes = (note,) if (note := one_line(entry.note)) else ()
    return Turn(seat, action, rack_of(entry.rack), checked_score(entry.written_score), notes)


def require_seat(seat: int, players: int) -> None:
    if not 0 <= seat < players:
        raise BadInputError("That player is not in this game.")


def taps_of(taps: Iterable[RackTap]) -> list[Tap]:
    return [Tap(tap.kind, rack_of(tap.tiles), tap.after) for tap in taps]


def last_racks_of(
    left: Sequence[Sequence[str] | int | None], players: int
) -> tuple[LastRack | None, ...]:
    """Convert the entered last racks, of which there must be one (or None) for each seat."""
    _require_one_each(left, players)
    return tuple(map(_last_rack, left))


def action_of(move: str | RackMove, before: BoardPosition | None, rack: Tiles) -> Action:
    """Return the action of a turn that was typed or tapped in by the player who holds `rack`."""
    if isinstance(move, str):
        return read_move(move, rack)
    if move.tiles:
        return _play(TurnEntry(tiles=move.tiles), before)
    return swap_of(rack_of(move.swapped)) if move.swapped else PASS


def final_tiles(board: Board, tiles: Placed) -> dict[Square, Tile]:
    """Return a board that was tapped in, in reading order. A joker need not name its card."""
    placed = {square_on(board, name): tile_named(text) for name, text in tiles}
    if not placed:
        raise BadInputError("There are no tiles on the board. Enter them first.")
    if len(placed) < len(set(tiles)):
        raise BadInputError("Two different tiles are on one square.")
    return dict(sorted(placed.items()))


def corrected_turn(old: Turn, judged: Verdict, entry: TurnEntry, players: int) -> Turn:
    """Return the turn `old` as an entry corrects it, keeping what an entry cannot express.

    The notes are always kept. The way in which the action was written is kept if the same tiles are
    entered again, unless it named a wrong tile. Where the board is not known, only a score can be
    entered, so the turn keeps its tiles.
    """
    new = turn_from_entry(entry, judged.before, old.seat, players)
    laid = placements_of(judged.before.board, entry.tiles) if judged.before else {}
    is_misnamed = any(breach.code == "wrong-tile" for breach in judged.breaches)
    is_same = new.action.kind == old.action.kind and laid == judged.new and not is_misnamed
    if is_same or (old.action.plays and entry.kind == "unknown" and not judged.before):
        new = new._replace(action=old.action, mark=old.mark if new.seat == old.seat else "")
    if sorted(entry.rack) == sorted(tile.text for tile in old.rack):
        new = new._replace(rack=old.rack)
    return new._replace(notes=(*old.notes, *new.notes))


def ending_of(change: EnterEnding, players: int) -> Ending:
    """Convert an entered ending, which needs a last rack and a total (or None) for each seat."""
    _require_one_each(change.final, players)
    left = last_racks_of(change.left, players)
    return Ending(left, tuple(map(checked_score, change.final)), change.agreed)


def _require_one_each(entries: Sequence[object], players: int) -> None:
    if len(entries) != players:
        raise BadInputError(f"The ending needs an entry for each of the {players} players.")


def checked_score(score: int | None) -> int | None:
    """Return a score, or raise `BadInputError` if it is not a whole number or is too large."""
    if score is not None and (type(score) is not int or abs(score) > MOST_POINTS):
        raise BadInputError(f"{score!r} is not a score. Give a whole number, such as 35.")
    return score


def _last_rack(rack: Sequence[str] | int | None) -> LastRack | None:
    if not isinstance(rack, int):
        return None if rack is None else rack_of(rack)
    if rack < 0:
        raise BadInputError("Give what a last rack is worth without a minus sign.")
    return checked_score(rack)


def _play(entry: TurnEntry, before: BoardPosition | None) -> Action:
    if not before:
        raise BadInputError("The board is not known here, so only the score can be entered.")
    new = placements_of(before.board, entry.tiles)
    if not 1 <= len(new) <= MOST_TILES:
        raise BadInputError(f"A play is entered with 1 to {MOST_TILES} tiles.")
    if taken := sorted(new.keys() & before.tiles.keys()):
        raise BadInputError(f"There is a tile at {square_name(taken[0])} already.")
    return Action("play", plays_laying(before, new))


def rack_of(texts: Sequence[str]) -> Tiles:
    """Convert texts such as "10H" to the tiles of a rack, on which jokers name no card."""
    if len(texts) > MOST_TILES:
        raise BadInputError(f"A rack cannot hold {len(texts)} tiles.")
    return as_held(map(tile_named, texts))


def tile_named(text: str) -> Tile:
    if text not in TILES:
        raise BadInputError(f"{text!r} is not a tile.")
    return TILES[text]
