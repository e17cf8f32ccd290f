"""A merge: their changes become our events, and what both changed is shown and left alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature
from ginnykub.game.game import Game
from ginnykub.game.merge.ancestry import Parting
from ginnykub.game.merge.comparing import PLAYERS, Comparison, Versions
from ginnykub.game.merge.history import History, Subject
from ginnykub.game.merge.repeating import Repeater
from ginnykub.game.record import Adjustment, Ending, adjustment_line, ending_lines, marked_text
from ginnykub.game.secrecy import unsalted
from ginnykub.rules.notation import plays_text

# The order in which the changes of one event are repeated.
_KINDS = (
    "players",
    "heading",
    "header",
    "turn",
    "note",
    "end",
    "adjustment",
    "dispute",
    "decision",
    "void",
)


@dataclass(frozen=True)
class Clash:
    """Something that the two copies have differently, where neither can be preferred."""

    subject: str
    here: str
    there: str

    def __str__(self) -> str:
        return f"{self.subject}. Here: {self.here}. In the other copy: {self.there}."


class Merge(NamedTuple):
    events: list[ev.Event]  # to add to our copy
    clashes: list[Clash]


def merge(ours: Game, theirs: Game, parting: Parting, signature: Signature) -> Merge:
    """Both games are whole. No clash shows what is still secret."""
    played_on = ours.extended(_further_dealing(ours, theirs))

    def compared() -> Comparison:
        return Comparison(
            History(played_on, parting.ours, parting.by_export),
            History(theirs, parting.theirs, parting.by_export),
        )

    comparison = compared()
    merged, clashes = _repeated(comparison, signature)
    here, there = comparison.ours, comparison.theirs
    if len(here.out_of_turn(merged)) > len(here.out_of_turn()) + len(there.out_of_turn()):
        # Each mended the order of play in its own way, and the two together would break it.
        comparison = compared()
        comparison.hold_turns()
        merged, clashes = _repeated(comparison, signature)
    return Merge([*merged.events[len(ours.events) :], *_agreed_awards(comparison, merged)], clashes)


def _repeated(comparison: Comparison, signature: Signature) -> tuple[Game, list[Clash]]:
    news = comparison.news | {s: e[-1:] for s, e in comparison.news.items() if s == PLAYERS}
    changes = [(subject, entry) for subject, entries in news.items() for entry in entries]
    changes.sort(key=lambda c: (c[1].seq, _KINDS.index(c[0].kind)))
    repeater, held = Repeater(comparison, signature), list(comparison.clashes)
    # A new player is needed before their turns, and one can be removed only after theirs.
    if PLAYERS in news and repeater.repeat(PLAYERS, news[PLAYERS][0]):
        changes = [change for change in changes if change[0] != PLAYERS]
    for subject, entry in changes:
        if subject not in held and not repeater.repeat(subject, entry):
            held.append(subject)
    clashes = [_clash(comparison, subject) for subject in held]
    clashes += _clash_of_order(comparison, repeater.game)
    return repeater.game, clashes


def _agreed_awards(comparison: Comparison, merged: Game) -> Iterator[ev.Event]:
    """An older decision that arrives late must not replace the award that both copies have."""
    ours = comparison.ours
    before, after, theirs = ours.awards(), ours.awards(merged), comparison.theirs.awards()
    in_force = set(merged.folded.in_force)
    for dispute in ours.game.folded.disputes:
        turn_id, decided = ours.turn_id(dispute.opened.turn), dispute.resolved
        if not decided or decided.score is None or dispute.resolved_seq not in in_force:
            continue
        is_agreed = decided.score == before.get(turn_id) == theirs.get(turn_id)
        if is_agreed and after.get(turn_id, decided.score) != decided.score:
            after[turn_id] = decided.score
            yield decided.model_copy(
                update={"step": 0, "origin": ours.identity(dispute.resolved_seq)}
            )


def _further_dealing(ours: Game, theirs: Game) -> list[ev.Event]:
    """Of a dealt game that only they have played on, the draws and turns that we lack."""
    if not ours.is_dealt or ours.id != theirs.id:
        return []

    def dealing(game: Game) -> dict[int, ev.Event]:
        numbered = enumerate(game.events, 1)
        return {s: unsalted(e) for s, e in numbered if not isinstance(e, ev.Signed | ev.HintGiven)}

    mine, other = list(dealing(ours).values()), dealing(theirs)
    if len(other) <= len(mine) or list(other.values())[: len(mine)] != mine:
        return []
    later = theirs.events[list(other)[len(mine) - 1] :]
    hints = [event for event in ours.events if isinstance(event, ev.HintGiven)]
    return [event for event in later if not isinstance(event, ev.Signed) and event not in hints]


def _clash_of_order(comparison: Comparison, merged: Game) -> list[Clash]:
    """Each copy may have put the same turns at another place."""
    ours = list(map(comparison.ours.turn_id, merged.folded.keys))
    theirs = list(map(comparison.theirs.turn_id, comparison.theirs.last.keys))
    both = set(ours) & set(theirs)
    in_order = [[turn_id for turn_id in ids if turn_id in both] for ids in (ours, theirs)]
    for mine, other in zip(*in_order, strict=True):
        if mine != other:
            first, second = (f"turn {ours.index(turn_id) + 1}" for turn_id in (mine, other))
            return [Clash("The order of turns", f"{first} before {second}", "the other way round")]
    return []


def _clash(comparison: Comparison, subject: Subject) -> Clash:
    mine, other = comparison.versions[subject]
    here, there = _side(comparison.ours, subject, mine), _side(comparison.theirs, subject, other)
    return Clash(_title(comparison, subject), here, there)


def _title(comparison: Comparison, subject: Subject) -> str:
    if subject.kind in ("heading", "header"):
        return f"The header {subject.name!r}"
    if not subject.turn:
        return {"players": "The players", "end": "The end"}.get(subject.kind, "The game")
    turn = "a turn that was withdrawn"
    for copy, whose in ((comparison.theirs, " of the other copy"), (comparison.ours, "")):
        ids = list(map(copy.turn_id, copy.last.keys))
        if subject.turn in ids:
            turn = f"turn {ids.index(subject.turn) + 1}{whose}"
    return turn.capitalize() if subject.kind == "turn" else f"A {subject.kind} on {turn}"


def _side(copy: History, subject: Subject, versions: Versions) -> str:
    event = copy.game.events[versions.since[-1].seq - 1] if versions.since else None
    author = f" (by {event.by})" if isinstance(event, ev.Signed) else ""
    return _value_text(copy, subject, versions) + author


def _value_text(copy: History, subject: Subject, versions: Versions) -> str:
    value = versions.now
    if subject.kind == "decision" and value is None and subject.turn in copy.awards():
        return f"the award {copy.awards()[subject.turn]}, in another dispute"
    if value is None:
        return "no such turn" if subject.kind == "turn" else "none"
    match subject.kind:
        case "players":
            return ", ".join(value)
        case "heading" if subject.name == "setup":
            return plays_text(value) or "none"
        case "heading":
            return str(value.name if subject.name == "board" else value) or "none"
        case "header":
            return "; ".join(text for _, text in value)
        case "turn":
            return marked_text(value.turn, (value.player,))
        case "note":
            return f"'{subject.name}'"
        case "dispute":
            return f"'{subject.name[0][-1]}'"
        case "decision":
            return f"'{value[0]}'" + ("" if value[1] is None else f", with the award {value[1]}")
        case "adjustment":
            (player, points, reason), _ = subject.name
            return adjustment_line(Adjustment(0, points, reason), (player,))
        case "end":
            heading, ending = copy.last.record.heading, copy.last.record.ending
            part = {subject.name: getattr(ending, subject.name)}
            shown = Ending.blank(len(heading.players))._replace(**part)
            return ". ".join(ending_lines(shown, heading.players))
    return subject.kind
