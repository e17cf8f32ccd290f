"""House rules: the ways in which tables read the rules differently."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from ginnykub.errors import RecordError, did_you_mean


def _house_rule(effect: str, changes_scores: bool = True) -> bool:
    return field(default=False, metadata={"effect": effect, "changes_scores": changes_scores})


@dataclass(frozen=True, slots=True)
class HouseRules:
    """A switch for each house rule. Its name, its spellings and the kernel's copy follow from it.

    Names are stored in this order and receipts depend on it, so a new rule goes at the end.
    """

    free_swap: bool = _house_rule(
        "A player may swap or pass even when they could play.", changes_scores=False
    )
    plain_starts: bool = _house_rule("Start squares give no bonus.")
    going_out: bool = _house_rule(
        "The game also ends when a turn leaves the box and that player's rack empty.",
        changes_scores=False,
    )
    ace_wraps: bool = _house_rule(
        "A run may pass through the ace (K A 2), still with at most 13 tiles.", changes_scores=False
    )
    high_ace: bool = _house_rule(
        "In a run, an ace next to a king, or to a joker that names one, is worth 15."
    )
    old_line_bonus: bool = _house_rule(
        "Red and blue also multiply a line that was only lengthened."
    )
    whole_turn_bonus: bool = _house_rule(
        "Each red or blue square that would multiply a line multiplies the whole turn instead, "
        "once."
    )

    @property
    def names(self) -> tuple[str, ...]:
        """The rules that are on, as a record names them."""
        return tuple(name for name, switch in SWITCHES.items() if getattr(self, switch))

    def __str__(self) -> str:
        return ", ".join(self.names) or "none"

    def toggled(self, name: str) -> "HouseRules":
        """These rules with one of them switched the other way."""
        return house_rules(set(self.names) ^ {name})


# By a rule's name in a record: its attribute of `HouseRules`, and what it does.
SWITCHES = {rule.name.replace("_", "-"): rule.name for rule in fields(HouseRules)}
HOUSE_RULES: dict[str, str] = {
    name: rule.metadata["effect"] for name, rule in zip(SWITCHES, fields(HouseRules), strict=True)
}
SCORING_RULES = tuple(
    name
    for name, rule in zip(SWITCHES, fields(HouseRules), strict=True)
    if rule.metadata["changes_scores"]
)
NO_HOUSE_RULES = HouseRules()


def house_rules(names: Iterable[str]) -> HouseRules:
    """The named rules on, and all others off."""
    switched_on = {}
    for name in names:
        if name not in SWITCHES:
            raise RecordError(f"{name!r} is not a house rule. {did_you_mean(name, HOUSE_RULES)}")
        switched_on[SWITCHES[name]] = True
    return HouseRules(**switched_on)
