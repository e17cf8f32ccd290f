"""How hard to think. Budgets count turns listed, not seconds, so results do not depend on speed."""

from typing import NamedTuple

from ginnykub.errors import BadInputError, did_you_mean

ENGINE = 2  # raise it with any change that alters a review, so that cached ones are not shown
LATE = 8  # with fewer tiles than this in the box, playouts go on to the end


class Effort(NamedTuple):
    options: int  # the most plays that are simulated
    rounds: int  # how long a playout lasts; if the box runs out, it goes on to the end
    first_samples: int  # the playouts that every option gets
    work: int  # for the playouts of one decision
    width: int  # at which the ending of a late two-player playout is searched
    ending_work: int  # for the exact ending
    luck_samples: int  # the other draws that a real one is compared with
    # The standard error that a loss has besides that of sampling, as `benchmarks/advice.py` finds.
    method_error: float
    # A narrow ending can miss the one reply that matters. So where it finds a mistake, the turn is
    # weighed again at this width, if that is greater.
    second_width: int = 0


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
    """The deepest last."""
    return [other for other, effort in EFFORTS.items() if effort.work > effort_named(name).work]


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise BadInputError(f"{name!r} is not an effort. {did_you_mean(name, EFFORTS)}")
    return EFFORTS[name]
