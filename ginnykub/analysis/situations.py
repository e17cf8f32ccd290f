"""What each player could see at each of their turns in a recorded game."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.analysis.possible_racks import LaterRack, later_racks
from ginnykub.engine.kernel.limits import can_search
from ginnykub.errors import IllegalTurnError
from ginnykub.game.auditor import Audit
from ginnykub.game.deduced_racks import deduced_racks, last_racks, written_last_racks
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import UNCERTAIN
from ginnykub.game.secrecy import SeatView, with_last_round
from ginnykub.rules.flow import FULL_RACK, RACK
from ginnykub.rules.tiles import Tiles, in_order


class Situation(NamedTuple):
    """A recorded turn, together with what its player could see when they chose it."""

    verdict: Verdict
    view: SeatView | None  # None where the board is not known, or the rack is impossible
    kept: Tiles | None  # the tiles left after the player's last turn, if both racks are known
    is_deduced: bool = False  # true if the verdict's rack was worked out from the later turns
    # If the rack is only partly known, this has what the record shows of it from this turn on.
    later: tuple[LaterRack, ...] = ()
    doubt: str = ""  # if an uncertain order of play is why there is no view, a sentence to say so


def situations(audit: Audit, deduce: bool = True) -> Iterator[Situation]:
    """Yield the situation of each turn of an audited game, in order.

    Unless `deduce` is false, racks that follow from the rest of the game are filled in.
    """
    judge = Judge(audit.judge.heading)
    uncertain = [verdict.number for verdict in audit.verdicts if verdict.turn.mark == UNCERTAIN]
    deduced, last = deduced_racks(audit) if deduce else {}, _last_racks(audit)
    verdicts = [v._replace(rack=deduced.get(v.number, v.rack)) for v in audit.verdicts]
    for recorded, verdict in zip(audit.verdicts, verdicts, strict=True):
        seat, doubt = verdict.turn.seat, _doubt(verdict.number, uncertain)
        kept = judge.racks.kept(seat) if recorded.rack_is_whole else None
        view, later = None if doubt else _view(judge, verdict), tuple[LaterRack, ...]()
        if view and verdict.rack and len(view.rack) < view.held[seat]:
            own = [each for each in verdicts[verdict.number - 1 :] if each.turn.seat == seat]
            later = later_racks(own, last[seat])
        yield Situation(verdict, view, kept, verdict.number in deduced, later, doubt)
        judge.take(verdict.turn)


def _last_racks(audit: Audit) -> list[LaterRack | None]:
    """Return what is known of each seat's rack at the end of the record."""
    judge = audit.judge
    if not judge.position:
        return [None] * len(audit.players)
    left = written_last_racks(audit)
    racks = []
    for seat, (whole, written) in enumerate(zip(last_racks(judge, left), left, strict=True)):
        known = whole or (written if isinstance(written, tuple) else judge.racks.known[seat])
        size = max(len(known), judge.racks.held[seat])
        value = written if isinstance(written, int) else None
        racks.append(LaterRack(judge.position, known, size, value=value))
    return [*racks]


def decision_of(situation: Situation) -> object:
    """Return a value that is equal for two situations if a search must review them alike.

    It holds everything that the player could see, and what they did. It leaves out the turn's
    number, its written score and the players' names. A search must read no more of the verdict than
    is listed here, or a cached review could be reused for a different decision.
    """
    verdict = situation.verdict
    done = (
        verdict.turn.seat,
        verdict.turn.action,
        verdict.new,
        verdict.score if verdict.after else None,  # with no board, it is only the written score
        verdict.rack,
        verdict.before is not None,
        [breach.code for breach in verdict.breaches if breach.code != "wrong-score"],
    )
    return situation._asdict() | {"verdict": done}


def known_rack(audit: Audit, number: int) -> Tiles:
    """Return the tiles that were certainly on the rack at a turn, whether recorded or deduced."""
    return deduced_racks(audit).get(number, audit.verdict(number).rack)


def require_possible_rack(audit: Audit, number: int, rack: Tiles) -> None:
    """Raise `IllegalTurnError` if the player of turn `number` cannot have held this rack.

    The recorded or deduced rack is always accepted.
    """
    verdict = audit.verdict(number)
    if in_order(rack) == in_order(known_rack(audit, number)):
        return
    judge = Judge(audit.judge.heading)
    for earlier in audit.verdicts[: number - 1]:
        judge.take(earlier.turn)
    judge.racks.draw_one(verdict.turn.seat)
    if breach := judge.racks.show(verdict.turn.seat, rack, ()):
        raise IllegalTurnError(breach.to_player(), breach.code)


def _doubt(number: int, uncertain: list[int]) -> str:
    """Say why a turn cannot be judged because of uncertain turns, or return "" if it can be.

    Every possible order ends on the same board, so the position is certain again after the last
    uncertain turn.
    """
    if number in uncertain:
        return "This turn is uncertain: the final board could have come about in another way."
    if uncertain and uncertain[0] < number < uncertain[-1]:
        return "The position is in doubt, as uncertain turns come before and after this one."
    return ""


def _is_rack_recorded(judge: Judge, verdict: Verdict) -> bool:
    """Return whether the rack was recorded on this turn, or earlier with no draw since."""
    own = [each for each in judge.verdicts if each.turn.seat == verdict.turn.seat]
    return bool(verdict.turn.rack) or any(each.turn.rack and each.box == 0 for each in own)


def _view(judge: Judge, verdict: Verdict) -> SeatView | None:
    """Return what the player could see before a turn, or None if it cannot be searched.

    Only the sizes of the other racks are used, and never their tiles.
    """
    seat, rack, racks = verdict.turn.seat, verdict.rack, judge.racks.copy()
    if not verdict.before or not can_search(rack):
        return None
    racks.draw_one(seat)
    view = SeatView(verdict.before, seat, rack, (), 0, judge.totals, judge.passes, judge.idle)
    held, unseen = [min(size, FULL_RACK) for size in racks.held], len(view.unseen())
    if not racks.counted:  # after a `Setup:`, racks are as usual unless the box must be empty
        held = [min(RACK, unseen) if unseen != FULL_RACK else unseen] * len(held)
        may_be_short = _is_rack_recorded(judge, verdict) and unseen <= FULL_RACK * (len(held) - 1)
        held[seat] = 0 if may_be_short else max(FULL_RACK, len(rack))
    held[seat] = max(held[seat], len(rack))
    box = max(0, unseen + len(rack) - sum(held))
    view = view._replace(held=tuple(held), box=box if racks.box is None else min(box, racks.box))
    return with_last_round(view, judge.verdicts)
