"""Finds the best turn in a two-player game with at most one tile in the box.

The search is repeated with greater and greater widths, until the best turn is proven or the budget
runs out.
"""

from contextlib import suppress
from dataclasses import dataclass
from math import hypot

import numpy as np

from ginnykub.engine.candidates import Worth
from ginnykub.engine.estimates import Estimate, EstimateRequest, different_ideas
from ginnykub.engine.kernel.listing import Listing
from ginnykub.engine.kernel.solver import EXACT, EndingSolver, OptionValue, OutOfWork
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import FULL_RACK, refill
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, without

# Each width, and the standard error of a value found at it. `benchmarks/advice.py` measures these
# only roughly, because a few endings are outliers and only small ones can be solved to compare.
WIDTH_ERRORS = {1: 30.0, 3: 10.0, 9: 8.0, EXACT: 0.0}
_UNSEARCHED_ERROR = 5.0  # the extra error of a loss until all other turns have been ruled out
_LEADERS = 3  # the number of leading options that are searched at the next width


def has_known_cases(view: SeatView) -> bool:
    """Return whether this is a two-player turn after which both players will know both racks."""
    return (
        len(view.held) == 2
        and view.box <= 1
        and len(view.rack) == view.held[view.seat]
        and len(view.unseen()) == view.held[1 - view.seat] + view.box <= FULL_RACK
    )


@dataclass
class _Searched:
    """An option and its value from the widest search of it so far."""

    option: TurnOption
    valued: OptionValue
    width: int
    change: float = 0.0  # how much its value changed since the previous width

    @property
    def gain(self) -> float:
        """Return the option's value, averaged over the tiles that may be in the box."""
        return float(self.valued.by_case.mean())


class EndingSearch:
    """Values the legal plays and the pass near the end of a two-player game.

    If the budget runs out, the values found so far are still used.
    """

    def __init__(self, view: SeatView, listing: Listing, worth: Worth, budget: int) -> None:
        self._view, self._listing, self._worth = view, listing, worth
        self._solver = EndingSolver(view, budget)
        self._searched: list[_Searched] = []
        self.proven = False  # no legal play or pass is better than the first estimate

    def estimates(self, options: list[TurnOption], request: EstimateRequest) -> list[Estimate]:
        """Return estimates of the options, best first.

        The list is empty if the budget does not cover even the narrowest search.
        """
        try:
            for option in (*options, *request.options):
                self._value(option, width=1)
        except OutOfWork:
            return []
        with suppress(OutOfWork):
            for width in list(WIDTH_ERRORS)[1:]:
                self._widen(width, request.options)
            self._rule_out_the_rest(options)
            self.proven = True
            ranked = [each.option for each in self._ranked()]
            for option in [options[0], *different_ideas(ranked, request.ideas)][
                : 2 * request.ideas
            ]:
                self._value(option, EXACT)
        shown = [each for each in self._ranked() if each.width == EXACT or not self.proven]
        return [self._estimate(each, shown[0]) for each in shown]

    def _ranked(self) -> list[_Searched]:
        """Return the searched options, best first.

        Once the best is proven, exact values come first, because any higher value is known to be
        wrong.
        """
        return sorted(self._searched, key=lambda s: (self.proven and s.width != EXACT, -s.gain))

    def _value(self, option: TurnOption, width: int) -> bool:
        """Search an option at this width unless that is done already, and return whether it ran."""
        known = next((each for each in self._searched if each.option == option), None)
        if known and known.width >= width:
            return False
        valued = self._solver.value(option, width)
        found = _Searched(option, valued, EXACT if valued.is_exact else width)
        if known:
            found.change = found.gain - known.gain
            self._searched[[each is known for each in self._searched].index(True)] = found
        else:
            self._searched.append(found)
        return True

    def _widen(self, width: int, wanted: list[TurnOption]) -> None:
        """Search at this width until all the wanted options and the current leaders are covered."""
        front = 1 if width == EXACT else _LEADERS
        while any(
            self._value(option, width)
            for option in (*(each.option for each in self._ranked()[:front]), *wanted)
        ):
            pass

    def _rule_out_the_rest(self, options: list[TurnOption]) -> None:
        """Check every legal turn against the best exact value, and value any better one exactly."""
        if TurnOption() in options:
            self._value(TurnOption(), EXACT)
        if not self._listing.total:
            return
        order = np.argsort(-self._worth.of_listed(self._listing)[1], kind="stable")
        rows, done = self._listing.rows[order], 0
        while True:
            best = max((s for s in self._searched if s.width == EXACT), key=lambda s: s.gain)
            index = self._solver.first_better(rows[done:], best.valued)
            if index is None:
                return
            self._value(self._listing.turn(order[done + index]), EXACT)
            done += index + 1

    def _estimate(self, searched: _Searched, best: _Searched) -> Estimate:
        totals, seat = self._view.totals, self._view.seat
        margins = totals[seat] - totals[1 - seat] + searched.valued.by_case
        errors = {id(each): _error_of(each) for each in (searched, best)}
        return Estimate(
            option=searched.option,
            margin=float(margins.mean()),
            win_chance=float(0.5 + np.sign(margins).mean() / 2),  # a shared win is half
            error=_error_of(searched),
            loss_error=hypot(*errors.values(), 0 if self.proven else _UNSEARCHED_ERROR),
            cases=tuple(margins.tolist()) if searched.width == EXACT else (),
        )


def _error_of(searched: _Searched) -> float:
    """Return the standard error of an option's value, which is 0 if it is exact."""
    if searched.width == EXACT:
        return 0.0
    return hypot(WIDTH_ERRORS[searched.width], searched.change / 2)


class BestLines:
    """Finds how the game would end, with best play, after options whose values are exact.

    All calls share one budget.
    """

    def __init__(self, view: SeatView, budget: int) -> None:
        self._solver = EndingSolver(view, budget)
        self.boxes: list[Tiles] = self._solver.boxes

    def after(self, option: TurnOption, case: int) -> list[TurnOption]:
        """Return an option and the best turns that follow it, without the final passes.

        `case` is an index into `boxes`. The list is empty if the budget runs out.
        """
        solver, line = self._solver, [option]
        try:
            while (reply := solver.best_reply(line[-1], case)) is not None:
                view = _seen_by_the_other(solver.view, line[-1], solver.boxes[case])
                solver, case = EndingSolver(view, solver.budget, sharing=solver), 0
                line.append(reply)
        except OutOfWork:
            return []
        finally:
            self._solver.budget = solver.budget
        while len(line) > 1 and not line[-1].new:
            line.pop()
        return line


def _seen_by_the_other(view: SeatView, option: TurnOption, box: Tiles) -> SeatView:
    """Return the other player's view after the mover makes this turn, given what is in the box."""
    drawn = box[: refill(len(option.rack_after(view.rack)), len(box))]
    rack, seat = without(view.unseen(), drawn), 1 - view.seat
    held = {seat: len(rack), view.seat: len(option.rack_after(view.rack)) + len(drawn)}
    return view._replace(
        position=view.position.with_tiles(option.new),
        seat=seat,
        rack=rack,
        held=(held[0], held[1]),
        box=0,
        passes=0 if option.new else view.passes + 1,
        idle=0 if option.new else view.idle + 1,
    )
