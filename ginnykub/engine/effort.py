"""How hard to think. Budgets count turns listed, not seconds, so results do not depend on speed."""

from typing import NamedTuple

from ginnykub.errors import BadInputError, did_you_mean

ENGINE = 2  # raise it with any change that alters a review, so that cached ones are not shown


class Effort(NamedTuple):
    options: int  # the most plays that are simulated
    rounds: int  # how long a playout lasts; if the box runs out, it goes on to the end
    first_samples: int  # the playouts that every option gets
    work: int  # for the playouts of one decision
    ending_work: int  # for the exact ending
    luck_samples: int  # the other draws that a real one is compared with


EFFORTS = {
    "quick": Effort(
        options=24,
        rounds=2,
        first_samples=24,
        work=500_000,
        ending_work=1_000_000,
        luck_samples=200,
    ),
    "normal": Effort(
        options=40,
        rounds=3,
        first_samples=48,
        work=11_000_000,
        ending_work=8_000_000,
        luck_samples=1000,
    ),
    "deep": Effort(
        options=96,
        rounds=999,
        first_samples=128,
        work=120_000_000,
        ending_work=60_000_000,
        luck_samples=4000,
    ),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise BadInputError(f"{name!r} is not an effort. {did_you_mean(name, EFFORTS)}")
    return EFFORTS[name]
