"""The levels of effort for a search.

Budgets count turns listed and not seconds, so that results do not depend on the machine's speed.
"""

from typing import NamedTuple

from ginnykub.errors import BadInputError, did_you_mean

ENGINE = 3  # the version of the engine; raise it when reviews change, to discard cached ones
LATE = 8  # with fewer tiles than this in the box, playouts go on to the end


class Effort(NamedTuple):
    """The limits on the search for one turn's best option."""

    options: int  # the most plays that are simulated
    rounds: int  # the rounds in a playout; if the box runs out, it goes on to the end
    first_samples: int  # the playouts that every option gets
    work: int  # the budget for all the playouts of one turn
    width: int  # the width at which the ending of a late two-player playout is searched
    ending_work: int  # the budget for solving the ending exactly
    luck_samples: int  # the number of random draws that a real draw is compared with
    # The standard error of a loss apart from sampling, as measured by `benchmarks/advice.py`.
    method_error: float
    # A narrow search of the ending can miss the one reply that matters. So when it finds a mistake,
    # the turn is evaluated again at this width, if that is greater than `width`.
    second_width: int = 0
    # The further budget for a played turn whose loss is so near a grade's boundary that another
    # seed could change its grade.
    close_call_work: int = 0


EFFORTS = {
    "quick": Effort(
        options=24,
        rounds=2,
        first_samples=24,
        work=1_000_000,
        width=2,
        ending_work=4_000_000,
        luck_samples=200,
        method_error=4,
    ),
    "normal": Effort(
        options=40,
        rounds=3,
        first_samples=48,
        work=4_000_000,
        width=3,
        ending_work=60_000_000,
        luck_samples=1000,
        method_error=2.5,
        second_width=6,
        close_call_work=12_000_000,
    ),
    "deep": Effort(
        options=96,
        rounds=999,
        first_samples=96,
        work=80_000_000,
        width=6,
        ending_work=400_000_000,
        luck_samples=4000,
        method_error=2,
    ),
}


def deeper_than(name: str) -> list[str]:
    """Return the names of the efforts that do more work than this one, with the deepest last."""
    return [other for other, effort in EFFORTS.items() if effort.work > effort_named(name).work]


def effort_named(name: str) -> Effort:
    """Return the effort with this name, or raise `BadInputError` if there is none."""
    if name not in EFFORTS:
        raise BadInputError(f"{name!r} is not an effort. {did_you_mean(name, EFFORTS)}")
    return EFFORTS[name]
