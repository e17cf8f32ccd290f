"""What a player can see in a position that someone asks about, typed in or taken from a game."""

from collections import Counter
from typing import NamedTuple

from ginnykub.analysis.situations import situations
from ginnykub.errors import BadInputError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.record import PASS, SEAT_NAMES, Record, Turn
from ginnykub.game.secrecy import SeatView
from ginnykub.messages import counted
from ginnykub.rules.flow import FULL_RACK, RACK
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, copies_of


class PositionQuestion(NamedTuple):
    """A decision to give advice on, with a sentence for each thing that had to be assumed."""

    players: tuple[str, ...]
    view: SeatView
    assumptions: tuple[str, ...]


def on_position(
    position: BoardPosition, rack: Tiles, players: int, box: int | None
) -> PositionQuestion:
    """Return the decision of a player who holds `rack`, with level totals.

    `box` counts its tiles after the draw that opens the turn. By default it has all the tiles that
    are not on the board or on a rack.
    """
    _require_possible(position, rack, players)
    others, unseen = players - 1, len(all_tiles(players)) - len(position.tiles) - len(rack)
    most = max(0, unseen - RACK * others)
    if box is not None and not 0 <= box <= most:
        raise BadInputError(
            f"With these tiles in sight and {players} players, the box has from 0 to {most} "
            f"tiles, and not {box}."
        )
    held = (len(rack), *(min(RACK, (unseen + seat) // others) for seat in range(others)))
    view = SeatView(position, 0, rack, held, most if box is None else box, (0,) * players, 0, 0)
    names = SEAT_NAMES[::2] if players == 2 else SEAT_NAMES[:players]
    assumed = (
        f"You are {names[0]}, in a game of {players} with level totals and "
        f"{counted(view.box, 'tile')} in the box. {names[1]} plays next."
    )
    remarks = (*_about_tiles_left_out(most - view.box), *_about_a_short_rack(view))
    return PositionQuestion(names, view, (assumed, *remarks))


def in_game(audit: Audit, number: int, rack: Tiles | None) -> PositionQuestion:
    """Return the decision at turn `number`, which may be the next one to be played.

    If `rack` is given, it replaces whatever is known of that player's rack.
    """
    if number > len(audit.verdicts):
        turns = (
            *(verdict.turn for verdict in audit.verdicts),
            Turn(audit.judge.to_move or 0, PASS),
        )
        audit = audit_of(Record(audit.judge.heading, turns))
    situation = list(situations(audit))[number - 1]
    if not (view := situation.view):
        why = situation.doubt or "The board or the rack is not known there."
        raise BadInputError(f"There can be no advice on turn {number}. {why}")
    if rack is None:
        if not view.rack or len(view.rack) < view.held[view.seat]:
            raise BadInputError("The whole rack is not known here.", "rack-unknown")
        deduced = ("The rack is deduced from the rest of the game.",) * situation.is_deduced
        return PositionQuestion(audit.players, view, deduced)
    _require_possible(view.position, rack, len(audit.players))
    if len(rack) > (room := view.held[view.seat]):
        raise BadInputError(f"The rack has only {counted(room, 'tile')} at turn {number}.")
    held = tuple(len(rack) if seat == view.seat else n for seat, n in enumerate(view.held))
    view = view._replace(rack=rack, held=held, returned=())
    return PositionQuestion(audit.players, view, _about_a_short_rack(view, room))


def _about_tiles_left_out(count: int) -> tuple[str, ...]:
    if not count:
        return ()
    return (
        f"That leaves {counted(count, 'tile')} in neither the box, a rack nor the board as given. "
        "Any unseen tile may be out of play, so the advice is better with the whole board.",
    )


def _about_a_short_rack(view: SeatView, room: int | None = None) -> tuple[str, ...]:
    room = room or (FULL_RACK if view.box else 0)
    if len(view.rack) >= room:
        return ()
    return (
        f"The rack would have {room} tiles here, counting the draw that opens a turn. The advice "
        f"is for a rack of only these {len(view.rack)}.",
    )


def _require_possible(position: BoardPosition, rack: Tiles, players: int) -> None:
    if not 0 < len(rack) <= FULL_RACK:
        raise BadInputError(f"A rack holds from 1 to {FULL_RACK} tiles, not {len(rack)}.")
    for tile, seen in Counter((*as_held(position.tiles.values()), *rack)).items():
        if seen > (copies := copies_of(tile, players)):
            raise BadInputError(
                f"The board and the rack have {seen} copies of {tile}, but a game of {players} "
                f"has only {copies}. Check the tiles, and the number of players."
            )
