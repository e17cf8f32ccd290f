"""Answers questions about the rules."""

from dataclasses import dataclass

from ginnykub.app.access import Jobs
from ginnykub.app.rulebook.topics import rules_about
from ginnykub.errors import NotFoundError, did_you_mean
from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES


@dataclass(frozen=True)
class RuleBook:
    """The explanations of some rules, and the effects of some house rules by their names."""

    rules: tuple[dict[str, str], ...]  # Each has the keys "code", "published" and "ruling".
    house_rules: dict[str, str]


class RuleJobs(Jobs):
    """The jobs that explain the rules."""

    def rule_book(self, topic: str | None = None) -> RuleBook:
        """Return the rules that match a code, a house rule or a word, or else all of them."""
        wanted = rules_about(topic) if topic else [*RULES, *HOUSE_RULES]
        rules = tuple(
            {"code": code, **rule._asdict()} for code, rule in RULES.items() if code in wanted
        )
        house = {name: effect for name, effect in HOUSE_RULES.items() if name in wanted}
        if topic and not rules and not house:
            hint = did_you_mean(topic, [*RULES, *HOUSE_RULES])
            raise NotFoundError(f"There is no rule about {topic!r}. {hint}")
        return RuleBook(rules, house)
