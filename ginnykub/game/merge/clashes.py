"""Descriptions of the conflicts, called clashes, between two copies of a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.merge.comparing import CopyComparison, decisions_by_turn
from ginnykub.game.merge.history import History
from ginnykub.game.merge.subjects import BY_RULES, Award, Subject, award_of, claim_of
from ginnykub.game.merge.versions import Versions
from ginnykub.game.phrases import names_phrase, turn_phrase
from ginnykub.game.record import Adjustment, Ending, adjustment_line, ending_lines
from ginnykub.messages import Message, Notation, UserText, capitalized, joined
from ginnykub.rules.notation import plays_text


@dataclass(frozen=True)
class Clash:
    """A conflict in a merge: what the copies disagree about, and each copy's version in words."""

    subject: str
    here: str
    there: str

    def __str__(self) -> str:
        return Message(
            self.subject, ". Here: ", self.here, ". In the other copy: ", self.there, "."
        )


def clash_over(comparison: CopyComparison, subject: Subject) -> Clash:
    ours, theirs = comparison.versions[subject]
    here, there = _side(comparison.ours, subject, ours), _side(comparison.theirs, subject, theirs)
    return Clash(_title(comparison, subject), here, there)


def clashes_of_awards(comparison: CopyComparison) -> Iterator[Clash]:
    def words(decision: ev.DisputeResolved) -> Message:
        award = _award_words(award_of(decision))
        return Message(award, ", decided as ", _quoted(decision.decision), _author(decision))

    here, there = (
        decisions_by_turn(c.last, c.turn_ids) for c in (comparison.ours, comparison.theirs)
    )
    for turn_id in comparison.contested:
        title = f"The award for {_turn_words(comparison, turn_id)}"
        yield Clash(title, words(here[turn_id]), words(there[turn_id]))


def clashes_of_order(comparison: CopyComparison, ours: list[int]) -> Iterator[Clash]:
    """Yield a clash if their copy has the turns in another order than the merged ids `ours`."""
    theirs = comparison.theirs.standing_ids()
    both = set(ours) & set(theirs)
    in_order = [[turn_id for turn_id in ids if turn_id in both] for ids in (ours, theirs)]
    for mine, other in zip(*in_order, strict=True):
        if mine != other:
            first, second = (f"turn {ours.index(turn_id) + 1}" for turn_id in (mine, other))
            yield Clash("The order of turns", f"{first} before {second}", "the other way round")
            return


def clash_of_place(merged: GameState, ours: ev.DisputeOpened, their_number: int) -> Clash:
    """Return the clash for a dispute whose award is on a different turn in each copy."""
    here = f"for turn {merged.folded.keys.index(ours.turn) + 1}"
    title = Message("The award in the dispute ", _quoted(ours.claim))
    return Clash(title, here, f"for turn {their_number}")


def _title(comparison: CopyComparison, subject: Subject) -> Message:
    match subject.kind:
        case "players":
            return Message("The players")
        case "heading" | "header":
            return Message("The header ", _quoted(subject.name))
        case "agreed":
            return Message("The end")
        case "left" | "final":
            what = "last rack" if subject.kind == "left" else "total"
            return Message(UserText(subject.name), f"'s {what}")
        case "turn":
            return capitalized(_turn_words(comparison, subject.turn))
        case "note" if subject.turn:
            return Message(f"A note on {_turn_words(comparison, subject.turn)}")
        case "dispute" | "decision" | "reply":
            claim = subject.name.claim if subject.kind == "reply" else subject.name
            for copy in (comparison.ours, comparison.theirs):
                if opened := comparison.opening(copy, claim):
                    turn = _turn_words(comparison, claim_of(copy, opened).turn)
                    return Message(f"A {subject.kind} on {turn}")
    return Message("The game")


def _turn_words(comparison: CopyComparison, turn_id: int) -> str:
    for copy, whose in ((comparison.ours, ""), (comparison.theirs, " of the other copy")):
        if number := copy.numbers.get(copy.keys.get(turn_id, 0)):
            return f"turn {number}{whose}"
    return "a turn that was withdrawn"


def _side(copy: History, subject: Subject, versions: Versions) -> Message:
    """Describe one copy's version of a subject, with the author of its latest change."""
    event = copy.signed(versions.latest.seq) if versions.since else None
    return Message(_value_words(copy, subject, versions), _author(event))


def _value_words(copy: History, subject: Subject, versions: Versions) -> str:
    value, name, record = versions.now, subject.name, copy.last.record
    if value is None:
        return "no such turn" if subject.kind == "turn" else "none"
    match subject.kind:
        case "players":
            return names_phrase(value)
        case "heading" if name == "setup":
            return Notation(plays_text(value)) or "none"
        case "heading":
            return UserText(value.name if name == "board" else value) or "none"
        case "header":
            return joined("; ", (UserText(text) for _, text in value))
        case "turn":
            turn = record.turns[copy.numbers[copy.keys[subject.turn]] - 1]
            return turn_phrase(turn, record.heading.players)
        case "note":
            return _quoted(name)
        case "dispute" | "reply":
            return _quoted(name.text)
        case "decision":
            award = "" if value.award is None else f", with {_award_words(value.award)}"
            return Message(_quoted(value.text), award)
        case "adjustment":
            (player, points, reason), _ = name
            return adjustment_line(Adjustment(0, points, reason), (player,))
        case "agreed" | "left" | "final":
            part: dict[str, Any] = {subject.kind: value if subject.kind == "agreed" else (value,)}
            return ending_lines(Ending.blank(1)._replace(**part), (name,))[0]
    return subject.kind


def _award_words(award: Award) -> str:
    return "the score by the rules" if award == BY_RULES else f"the award {award}"


def _author(event: ev.Signed | None) -> Message:
    return Message(" (by ", UserText(event.by), ")") if event else Message()


def _quoted(text: str) -> Message:
    return Message("'", UserText(text), "'")
