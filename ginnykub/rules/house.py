"""House rules: optional variations of the rules, which a game can switch on."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from ginnykub.errors import RecordError, did_you_mean


def _house_rule(effect: str, changes_scores: bool = True) -> bool:
    return field(default=False, metadata={"effect": effect, "changes_scores": changes_scores})


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The house rules of a game, as one boolean field for each rule.

    A rule's name in records, its accepted spellings and the kernel's switch for it are all derived
    from its field. Names are stored in the order of the fields and receipts depend on that order,
    so add a new rule at the end.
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
        """Return the names of the rules that are on, spelt as in a record."""
        return tuple(name for name, switch in SWITCHES.items() if getattr(self, switch))

    def __str__(self) -> str:
        return ", ".join(self.names) or "none"

    def toggled(self, name: str) -> "HouseRules":
        """Return a copy with the named rule switched on if it was off, and off if it was on."""
        return house_rules(set(self.names) ^ {name})


# These map a rule's name in a record to its attribute of `HouseRules`, and to its description.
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
    """Return house rules with only the named ones on. An unknown name raises `RecordError`."""
    switched_on = {}
    for name in names:
        if name not in SWITCHES:
            raise RecordError(f"{name!r} is not a house rule. {did_you_mean(name, HOUSE_RULES)}")
        switched_on[SWITCHES[name]] = True
    return HouseRules(**switched_on)
