"""The end of a game: the last racks, the result, and what can be wrong with them."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.game.judge import Judge
from ginnykub.game.last_racks import can_be_worth
from ginnykub.game.record import UNCERTAIN, Adjustment, Ending
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import FULL_RACK, nobody_can_play
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, without


class Result(NamedTuple):
    by_rules: tuple[int, ...]
    as_written: tuple[int, ...]  # a score that was not written down counts as the right one
    left: tuple[Tiles | None, ...]  # the tiles that are known
    finished: bool
    racks_unknown: bool  # unfinished, or the value of a last rack is not known
    breaches: list[tuple[int | None, Breach]]  # each with its seat, if it has one
    rack_values: tuple[int, ...] = ()  # what each last rack cost, once the game is finished
    from_total: tuple[int, ...] = ()  # the seats whose rack's value follows from their total
    with_adjustments: tuple[int, ...] = ()  # the seats whose total had their adjustments in it
    in_doubt: tuple[int, ...] = ()  # the turns whose score is wrong, unless another turn's is
    unknown_racks: tuple[int, ...] = ()  # the seats whose last rack's value is not known

    @property
    def provisional(self) -> bool:
        return self.racks_unknown or bool(self.in_doubt)


class _LastRack(NamedTuple):
    known: Tiles | None
    room: int  # for tiles besides those
    value: int | None  # if it was written, or all the tiles were


def result_of(
    judge: Judge, ending: Ending | None, adjustments: Sequence[Adjustment] = ()
) -> Result:
    written = [0] * len(judge.totals)
    for verdict in judge.verdicts:
        claimed = verdict.turn.claimed
        written[verdict.turn.seat] += verdict.score if claimed is None else claimed
    unknown = (None,) * len(written)
    in_doubt = tuple(
        verdict.number
        for verdict in judge.verdicts
        if verdict.turn.mark == UNCERTAIN and any(b.code == "wrong-score" for b in verdict.breaches)
    )
    if not ending or judge.halted:
        return Result(judge.totals, tuple(written), unknown, False, True, [], in_doubt=in_doubt)
    if not judge.verdicts and None not in ending.final:
        final = tuple(total or 0 for total in ending.final)
        return Result(final, final, unknown, True, False, [])
    racks, breaches = _last_racks(judge, ending)
    left = [rack.known for rack in racks]
    if any(rack is not None for rack in ending.left) and _too_early(judge, ending, left):
        breaches.append((None, _ended_early(judge, left)))
    costs, from_total, with_adjustments, unknown_racks = [], [], [], []
    for seat, (rack, total) in enumerate(zip(racks, ending.final, strict=True)):
        scored, value = written[seat], rack.value
        adjusted = sum(each.points for each in adjustments if each.seat == seat)
        if adjusted and value is not None and total == scored - value + adjusted:
            total = scored - value
            with_adjustments.append(seat)
        if value is None and total is not None and _could_be_worth(judge, rack, scored - total):
            value = scored - total
            from_total.append(seat)
        if value is None:
            unknown_racks.append(seat)
        costs.append(rack_value(rack.known or ()) if value is None else value)
        written[seat] = scored - costs[seat] if total is None else total
        if total is not None and (value is None or total != scored - value):
            breaches.append((seat, _wrong_total(total, scored, value)))
    return Result(
        by_rules=tuple(points - cost for points, cost in zip(judge.totals, costs, strict=True)),
        as_written=tuple(written),
        left=tuple(left),
        finished=True,
        racks_unknown=bool(unknown_racks),
        breaches=breaches,
        rack_values=tuple(costs),
        from_total=tuple(from_total),
        with_adjustments=tuple(with_adjustments),
        in_doubt=in_doubt,
        unknown_racks=tuple(unknown_racks),
    )


def _last_racks(
    judge: Judge, ending: Ending
) -> tuple[list[_LastRack], list[tuple[int | None, Breach]]]:
    racks = judge.racks.copy()
    held = racks.held[:]
    listed = [rack if isinstance(rack, tuple) else None for rack in ending.left]
    if racks.box == 1:  # a last pass, with its draw, may have been left out
        fullest = max(range(len(held)), key=lambda seat: len(listed[seat] or ()))
        racks.draw_one(fullest if judge.to_move is None else judge.to_move)
    # A rack may have been miscounted since the start, so only a sound game bounds its size.
    is_sound = racks.counted and not any(verdict.breaches for verdict in judge.verdicts)
    last, breaches = [], list[tuple[int | None, Breach]]()
    for seat, (given, tiles) in enumerate(zip(ending.left, listed, strict=True)):
        breach = None if tiles is None else racks.show(seat, tiles, ())
        known = tiles if breach or tiles is None else racks.known[seat]
        room = (racks.held[seat] if is_sound else FULL_RACK) - len(known or ())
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


def _wrong_total(written: int, scored: int, rack: int | None) -> Breach:
    facts: dict[str, str | int] = {"written": written, "scored": scored}
    if rack is None:
        return Breach("wrong-total", "no-rack-explains", facts)
    return Breach(
        "wrong-total", "wrong-total", facts | {"rack_value": rack, "total": scored - rack}
    )


def _too_early(judge: Judge, ending: Ending, left: list[Tiles | None]) -> bool:
    """Only when it is certain. Passes at the very end need not be written."""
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
