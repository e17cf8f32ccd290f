"""Shows the lesson and the topics of the rules."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.text import Text

from .output import console, safe, say

if TYPE_CHECKING:
    from ginnykub.app import LessonPart, RuleAnswer


def show_lesson(parts: Iterable["LessonPart"]) -> None:
    for part in parts:
        _say_hanging(Text(f"{part.heading:9}", "bold"), part.text)
    say()
    say("These are the published rules. Our rulings fill their gaps. For more, try:")
    say('  ginnykub rules "can I take a joker back"    Ask a question.')
    say("  ginnykub rules notation                     H8 is a square, and 8H a card.")
    say("  ginnykub rules --all                        List every rule and ruling.")


def show_answer(answer: "RuleAnswer") -> None:
    say(f"\n{answer.title}", "bold")
    labelled = {"Published rule": answer.published, "Ruling": answer.ruling}
    for name, effect in answer.house_rules.items():
        labelled[f"House rule {name}, off unless chosen"] = effect
    for line in (*(f"{label}: {text}" for label, text in labelled.items() if text), *answer.notes):
        _say_hanging(Text("  "), line)


def _say_hanging(lead: Text, text: str) -> None:
    """Print a paragraph after a lead, and indent its later lines by the lead's width."""
    lines = Text(safe(text)).wrap(console(), max(console().width - len(lead), 1))
    for number, line in enumerate(lines):
        line.rstrip()
        say(Text.assemble(" " * len(lead) if number else lead, line))
