"""How hard to think. Budgets count turns listed, not seconds, so results do not depend on speed."""

from typing import NamedTuple

from ginnykub.errors import GinnykubError, did_you_mean

ENGINE = 1  # raise it with any change that alters a review, so that cached ones are not shown


class Effort(NamedTuple):
    options: int  # the most plays that are simulated
    rounds: int  # that a playout lasts, unless the box runs out: then it goes to the end
    first_samples: int
    work: int  # for the playouts of one decision
    ending_work: int  # for the exact ending
    luck_samples: int


EFFORTS = {
    "quick": Effort(24, 2, 24, 500_000, 1_000_000, 200),
    "normal": Effort(40, 3, 48, 11_000_000, 8_000_000, 1000),
    "deep": Effort(96, 999, 128, 120_000_000, 60_000_000, 4000),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise GinnykubError(f"{name!r} is not an effort. {did_you_mean(name, EFFORTS)}")
    return EFFORTS[name]
