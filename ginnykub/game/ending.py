"""Judging the end of a game: the value of each last rack, and the checks of the written totals."""

from typing import Literal, NamedTuple

from ginnykub.game.judge import Judge
from ginnykub.game.last_racks import can_be_worth
from ginnykub.game.record import Ending, Record
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import FULL_RACK, nobody_can_play
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, without

SeatBreach = tuple[int | None, Breach]  # a breach, with its seat if it has one


class Tally(NamedTuple):
    """One player's written scores, last rack and written total at the end of a game."""

    scored: int  # the sum of their written scores
    rack_tiles: Tiles | None  # the known tiles of the last rack, or None if none were listed
    rack_value: int  # the last rack's value or, if that is unknown, the value of its known tiles
    # This says whether the rack's value was given, was inferred from the total, or is unknown.
    rack_source: Literal["given", "total", "unknown"]
    final: int | None  # their total in `Final:`

    def points_included(self, *extras: int) -> int:
        """Return how many of some extra points the written total already includes.

        The extras are a player's penalties and bonuses, or what disputes awarded them. This is the
        only place that decides whether a total includes them. It includes them only if the
        arithmetic shows it: the total must differ from the scores less the rack by exactly one of
        the extras, or by their sum.
        """
        if self.final is None:
            return 0
        difference = self.final - (self.scored - self.rack_value)
        return difference if difference in (*extras, sum(extras)) else 0


class JudgedEnd(NamedTuple):
    """The referee's verdict on the end of a game. `tallies` is empty if it has not finished."""

    tallies: tuple[Tally, ...] = ()
    breaches: tuple[SeatBreach, ...] = ()


class _LastRack(NamedTuple):
    known: Tiles | None
    room: int  # how many more tiles the rack could hold besides the known ones
    value: int | None  # the rack's value, if it or all of the rack's tiles were written down


def end_of(judge: Judge, record: Record) -> JudgedEnd:
    """Judge the end of a record, given a judge that has already taken all of its turns."""
    ending = record.ending
    if not ending and record.has_a_turn_without_tiles and not record.under_way:
        # A sheet of scores counts as finished even if it has no ending.
        ending = Ending.blank(len(judge.totals))
    if not ending or judge.halted:
        return JudgedEnd()
    if not judge.verdicts and None not in ending.final:
        return JudgedEnd(
            tuple(Tally(total or 0, None, 0, "given", total) for total in ending.final)
        )
    racks, breaches = _last_racks(judge, ending)
    left = [rack.known for rack in racks]
    if any(rack is not None for rack in ending.left) and _too_early(judge, ending, left):
        breaches.append((None, _ended_early(judge, left)))
    tallies = tuple(
        _tally(judge, scored, rack, final)
        for scored, rack, final in zip(judge.written_totals(), racks, ending.final, strict=True)
    )
    for seat, tally in enumerate(tallies):
        if breach := _wrong_total(tally, record.adjustment_of(seat)):
            breaches.append((seat, breach))
    return JudgedEnd(tallies, tuple(breaches))


def _tally(judge: Judge, scored: int, rack: _LastRack, final: int | None) -> Tally:
    if rack.value is not None:
        return Tally(scored, rack.known, rack.value, "given", final)
    if final is not None and _could_be_worth(judge, rack, scored - final):
        return Tally(scored, rack.known, scored - final, "total", final)
    return Tally(scored, rack.known, rack_value(rack.known or ()), "unknown", final)


def _wrong_total(tally: Tally, adjustment: int) -> Breach | None:
    if tally.final is None:
        return None
    facts: dict[str, str | int] = {"written": tally.final, "scored": tally.scored}
    if tally.rack_source == "unknown":
        return Breach("wrong-total", "no-rack-explains", facts)
    total = tally.scored - tally.rack_value
    if tally.final - tally.points_included(adjustment) == total:
        return None
    facts |= {"rack_value": tally.rack_value, "total": total}
    return Breach("wrong-total", "wrong-total", facts)


def _last_racks(judge: Judge, ending: Ending) -> tuple[list[_LastRack], list[SeatBreach]]:
    racks = judge.racks.copy()
    held = racks.held[:]
    listed = [rack if isinstance(rack, tuple) else None for rack in ending.left]
    if racks.box == 1:  # a last pass, with its draw, may have been left out
        fullest = max(range(len(held)), key=lambda seat: len(listed[seat] or ()))
        racks.draw_one(fullest if judge.to_move is None else judge.to_move)
    # After any breach, a rack may have been miscounted since the start. The counts limit a rack's
    # size only in a game with no breach.
    has_exact_counts = racks.counted and not any(verdict.breaches for verdict in judge.verdicts)
    last, breaches = [], list[SeatBreach]()
    for seat, (given, tiles) in enumerate(zip(ending.left, listed, strict=True)):
        breach = None if tiles is None else racks.show(seat, tiles, ())
        known = tiles if breach or tiles is None else racks.known[seat]
        room = (racks.held[seat] if has_exact_counts else FULL_RACK) - len(known or ())
        if isinstance(given, int):
            value: int | None = given
            if not _could_be_worth(judge, _LastRack(None, room, None), given):
                breach = Breach("rack-mismatch", "no-such-rack", {"rack_value": given})
        elif known is not None and (len(known) >= held[seat] or not racks.counted):
            value = rack_value(known)
        else:
            value = None
        last.append(_LastRack(known, max(room, 0), value))
        if breach:
            breaches.append((seat, breach))
    return last, breaches


def _could_be_worth(judge: Judge, rack: _LastRack, points: int) -> bool:
    known = rack.known or ()
    on_board = as_held(judge.position.tiles.values()) if judge.position else ()
    unseen = without(all_tiles(len(judge.totals)), (*on_board, *known))
    return can_be_worth(points - rack_value(known), unseen, rack.room)


def _too_early(judge: Judge, ending: Ending, left: list[Tiles | None]) -> bool:
    """Return whether the game certainly stopped before the rules allow it to end.

    Passes at the very end need not be written, so one tile left in the box proves nothing.
    """
    box, position = judge.racks.box, judge.position
    if ending.agreed or judge.ended_by_count or not position:
        return False
    if box is not None and box > 1:
        return True
    may_be_out = position.rules.going_out and not judge.racks.counted and not all(left)
    if position.rules.free_swap or may_be_out:
        return False
    return not nobody_can_play(position, [rack for rack in left if rack])


def _ended_early(judge: Judge, left: list[Tiles | None]) -> Breach:
    box = judge.racks.box
    if box and box > 1:
        return Breach("ended-early", "box-not-drawn", {"box": box})
    return Breach("ended-early", "play-still-possible", {}, ("empty-rack",) if () in left else ())
