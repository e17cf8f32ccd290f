"""Conversions between the parts of a record and the events that store them."""

from typing import Any

from ginnykub.game import events as ev
from ginnykub.game.payloads import Fields, from_newer_release
from ginnykub.game.record import (
    PASS,
    UNKNOWN,
    Action,
    Adjustment,
    Ending,
    Heading,
    Record,
    Turn,
    action_from,
    swap_of,
)
from ginnykub.rules.board import board_from
from ginnykub.rules.house import HOUSE_RULES, house_rules
from ginnykub.rules.notation import plays_from, plays_text
from ginnykub.rules.tiles import AS_HELD, Tiles, tiles_text

FACE_DOWN = "?"  # the placeholder for a tile that the viewer may not see


def events_of(record: Record, **start: Any) -> list[ev.Event]:
    """Return the events that store a whole record. `start` has extra fields for the first one."""
    events: list[ev.Event] = [ev.GameStarted(**heading_fields(record.heading), **start)]
    events += [turn_event(turn, live=record.under_way) for turn in record.turns]
    if record.ending:
        events.append(ev.GameEnded(**ending_fields(record.ending)))
    events += [ev.ScoreAdjusted(**adjustment._asdict()) for adjustment in record.adjustments]
    return events


def heading_fields(heading: Heading) -> Fields:
    return heading._asdict() | {
        "board": heading.board.layout,
        "rules": heading.rules.names,
        "setup": plays_text(heading.setup),
    }


def heading_from(event: ev.WrittenHeading) -> Heading:
    for rule in event.rules:
        if rule not in HOUSE_RULES:
            raise from_newer_release(f"The house rule {rule!r}")
    return Heading(
        players=event.players,
        board=board_from(event.board),
        rules=house_rules(event.rules),
        name=event.name,
        headers=event.headers,
        setup=plays_from(event.setup),
        box=event.box,
        notes=event.notes,
    )


def turn_fields(turn: Turn, **further: object) -> Fields:
    return {
        "seat": turn.seat,
        "rack": tiles_text(turn.rack),
        "claimed": turn.claimed,
        "notes": turn.notes,
        "mark": turn.mark,
        **further,
    }


def turn_event(turn: Turn, *, tapped: bool = False, live: bool = False) -> ev.TurnTaken:
    action, fields = turn.action, turn_fields(turn, tapped=tapped, live=live)
    if action.kind == "play":
        return ev.TilesPlayed(plays=plays_text(action.plays), **fields)
    if action.kind == "swap" and action.tiles:
        return ev.TilesSwapped(tiles=tiles_text(action.tiles), **fields)
    if action.kind == "swap":
        return ev.TilesSwapped(number=action.number, **fields)
    return ev.TurnPassed(**fields) if action.kind == "pass" else ev.ScoreWritten(**fields)


def turn_from(event: ev.WrittenTurn) -> Turn:
    if type(event) is ev.TilesPlayed:
        action = Action("play", plays_from(event.plays))
    elif type(event) is ev.TilesSwapped:
        tiles = rack_from(event.tiles)
        action = swap_of(tiles) if tiles else Action("swap", number=event.number)
    elif isinstance(event, ev.TurnAmended | ev.TurnInserted):
        action = action_from(event.action)
    else:
        action = PASS if isinstance(event, ev.TurnPassed) else UNKNOWN
    return Turn(event.seat, action, rack_from(event.rack), event.claimed, event.notes, event.mark)


def ending_fields(ending: Ending) -> Fields:
    left = tuple(tiles_text(rack) if isinstance(rack, tuple) else rack for rack in ending.left)
    return ending._asdict() | {"left": left}


def ending_from(event: ev.WrittenEnding) -> Ending:
    left = tuple(rack_from(rack) if isinstance(rack, str) else rack for rack in event.left)
    return Ending(left, event.final, event.agreed)


def adjustment_from(event: ev.WrittenAdjustment) -> Adjustment:
    return Adjustment(event.seat, event.points, event.reason)


def rack_from(text: str) -> Tiles:
    """Parse the tiles in an event, leaving out any that are face down."""
    return tuple(map(AS_HELD.__getitem__, text.replace(FACE_DOWN, "").split()))
