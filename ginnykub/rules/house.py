"""House rules: the ways in which tables read the rules differently."""

from collections.abc import Iterable
from typing import NamedTuple

from ginnykub.errors import RecordError, did_you_mean

HOUSE_RULES = {
    "free-swap": "A player may swap or pass even when they could play.",
    "plain-starts": "Start squares give no bonus.",
    "going-out": "The game also ends when a turn leaves the box and that player's rack empty.",
    "ace-wraps": "A run may pass through the ace (K A 2), still with at most 13 tiles.",
}


class HouseRules(NamedTuple):
    """One switch for each of `HOUSE_RULES`, in that order."""

    free_swap: bool = False
    plain_starts: bool = False
    going_out: bool = False
    ace_wraps: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name, on in zip(HOUSE_RULES, self, strict=True) if on)

    def __str__(self) -> str:
        return ", ".join(self.names) or "none"

    def toggled(self, name: str) -> "HouseRules":
        return house_rules(set(self.names) ^ {name})


def house_rules(names: Iterable[str]) -> HouseRules:
    chosen = list(names)
    for name in chosen:
        if name not in HOUSE_RULES:
            raise RecordError(f"{name!r} is not a house rule. {did_you_mean(name, HOUSE_RULES)}")
    return HouseRules(*(name in chosen for name in HOUSE_RULES))
