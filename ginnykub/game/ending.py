"""The end of a game: the last racks, the result, and what can be wrong with them."""

from typing import NamedTuple

from ginnykub.game.judge import Judge
from ginnykub.game.record import Ending
from ginnykub.rules.breaches import Breach
from ginnykub.rules.flow import nobody_can_play
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles


class Result(NamedTuple):
    by_rules: tuple[int, ...]
    as_written: tuple[int, ...]  # a score that was not written down counts as the right one
    left: tuple[Tiles | None, ...]
    finished: bool
    provisional: bool  # unfinished, or a last rack is not wholly known
    breaches: list[tuple[int | None, Breach]]  # each with its seat, if it has one


def result_of(judge: Judge, ending: Ending | None) -> Result:
    written = [0] * len(judge.totals)
    for verdict in judge.verdicts:
        claimed = verdict.turn.claimed
        written[verdict.turn.seat] += verdict.score if claimed is None else claimed
    if not ending or judge.halted:
        return Result(judge.totals, tuple(written), (None,) * len(written), False, True, [])
    left, whole, breaches = _last_racks(judge, ending)
    if any(rack is not None for rack in left) and _too_early(judge, ending, left):
        breaches.append((None, _ended_early(judge)))
    by_rules = list(judge.totals)
    for seat, (rack, final) in enumerate(zip(left, ending.final, strict=True)):
        scored, cost = written[seat], rack_value(rack or ())
        by_rules[seat] -= cost
        written[seat] = scored - cost if final is None else final
        if whole[seat] and written[seat] != scored - cost:
            facts = {
                "written": written[seat],
                "scored": scored,
                "rack_value": cost,
                "total": scored - cost,
            }
            breaches.append((seat, Breach("wrong-total", "wrong-total", facts)))
    return Result(tuple(by_rules), tuple(written), tuple(left), True, not all(whole), breaches)


def _last_racks(
    judge: Judge, ending: Ending
) -> tuple[list[Tiles | None], list[bool], list[tuple[int | None, Breach]]]:
    """For each seat the tiles known to be left and whether they are all; then any breaches."""
    racks = judge.racks.copy()
    held = racks.held[:]
    if racks.box == 1:  # a last pass, with its draw, may have been left out
        fullest = max(range(len(held)), key=lambda seat: len(ending.left[seat] or ()))
        racks.draw_one(fullest if judge.to_move is None else judge.to_move)
    left: list[Tiles | None] = []
    whole, breaches = [], []
    for seat, rack in enumerate(ending.left):
        breach = None if rack is None else racks.show(seat, rack, ())
        if breach:
            breaches.append((seat, breach))
        known = rack if breach or rack is None else racks.known[seat]
        left.append(known)
        whole.append(known is not None and (len(known) >= held[seat] or not racks.counted))
    return left, whole, [*breaches]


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


def _ended_early(judge: Judge) -> Breach:
    box = judge.racks.box
    if box and box > 1:
        return Breach("ended-early", "box-not-drawn", {"box": box})
    return Breach("ended-early", "play-still-possible")
