"""The effect of new events on a game's turns, findings, awards, last racks and totals."""

from collections.abc import Iterator
from dataclasses import dataclass

from ginnykub.audit.describe import BoardNamer, describe_history, unsaved_name
from ginnykub.audit.outcomes import outcome_of, standing
from ginnykub.audit.turn_view import RecordedTurn, TurnView, recorded_turn, turn_views
from ginnykub.game.auditor import Finding
from ginnykub.game.disputes import notices_of_change
from ginnykub.game.game import GameState
from ginnykub.messages import FindingCode, Message, Notation, Phrase, UserText
from ginnykub.rules.flow import winners


@dataclass(frozen=True)
class TurnChange:
    """One turn before and after a change. A side is None if the turn did not exist then.

    Each side is a `TurnView`, unless the audit stopped at an earlier play whose square is taken or
    off the board. The turn was then not judged, and is a plain `RecordedTurn`.
    """

    before: RecordedTurn | None
    after: RecordedTurn | None


@dataclass(frozen=True)
class TotalChange:
    """A player's total by the rules, and with the table's decisions, before and after."""

    player: str
    before: int
    after: int
    decided_before: int
    decided_after: int


@dataclass(frozen=True)
class RackChange:
    """The value of a player's last rack before and after. It is None where it is not known."""

    player: str
    before: int | None
    after: int | None


@dataclass(frozen=True)
class Changes:
    """The differences that some new events make to a game.

    A turn whose only difference is a new number is not listed.
    """

    events: tuple[str, ...]  # each new event, in words
    turns: tuple[TurnChange, ...]
    new_findings: tuple[Finding, ...]
    cleared_findings: tuple[Finding, ...]  # the findings that are gone, as they were before
    # Turns whose award was made, changed, cancelled, or moved to another turn number or player.
    awards: tuple[TurnChange, ...]
    last_racks: tuple[RackChange, ...]
    totals: tuple[TotalChange, ...]
    new_outcome: str  # the new result in words, if a game that was over now has another winner
    notices: tuple[str, ...]  # warnings about anything else that the table may not expect

    def lines(self) -> list[str]:
        """Return all the changes in words."""
        lines = list(self.events)
        lines += [line for change in self.turns for line in _turn_lines(change)]
        for finding in self.new_findings:
            has = Phrase(" has a new finding, ", on_page=" now has ")
            code = FindingCode(finding.code)
            lines.append(Message(_place(finding), has, code, ": ", finding.message))
        for finding in self.cleared_findings:
            lacks = Phrase(" no longer has the finding ", on_page=" no longer has ")
            lines.append(Message(_place(finding), lacks, FindingCode(finding.code), "."))
        lines += [_award_line(change) for change in self.awards]
        lines += [_rack_line(change) for change in self.last_racks]
        lines += [line for change in self.totals for line in _total_lines(change)]
        if self.new_outcome:
            lines.append(Message("The winner changes: ", self.new_outcome, "."))
        return [*lines, *self.notices]


def changes_between(
    before: GameState, after: GameState, name_of: BoardNamer = unsaved_name
) -> Changes:
    """Return the differences between a game and the same game after further events."""
    old, new = _turns_by_key(before), _turns_by_key(after)
    pairs = [TurnChange(old.get(key), new.get(key)) for key in new | old]
    had, has = _findings(before), _findings(after)
    old_seats = _old_seats(before, after)
    old_winners = winners(before.result.decided)
    new_winners = [old_seats[seat] for seat in winners(after.result.decided)]
    is_upset = before.result.is_over and after.result.is_over and {*old_winners} != {*new_winners}
    return Changes(
        events=tuple(entry.text for entry in describe_history(after, len(before.events), name_of)),
        turns=tuple(pair for pair in pairs if _content(pair.before) != _content(pair.after)),
        new_findings=tuple(finding for key, finding in has.items() if key not in had),
        cleared_findings=tuple(finding for key, finding in had.items() if key not in has),
        awards=tuple(pair for pair in pairs if _award(pair.before) != _award(pair.after)),
        last_racks=tuple(_rack_changes(before, after, old_seats)),
        totals=tuple(_total_changes(before, after, old_seats)),
        new_outcome=outcome_of(after) if is_upset else "",
        notices=(*notices_of_change(before, after), *_result_notices(before, after)),
    )


def _turns_by_key(game: GameState) -> dict[int, RecordedTurn]:
    turns: list[RecordedTurn] = list(turn_views(game))
    for index in range(len(turns), len(game.record.turns)):
        turn, key = game.record.turns[index], game.folded.keys[index]
        turns.append(recorded_turn(turn, index + 1, game.heading.players, key))
    return {turn.key: turn for turn in turns}


def _findings(game: GameState) -> dict[tuple[object, str], Finding]:
    """Return the findings indexed by what each concerns (a turn's key or a player) and its code."""
    keys = game.folded.keys
    return {
        (keys[finding.turn - 1] if finding.turn else finding.player, finding.code): finding
        for finding in game.audit.findings
    }


def _content(turn: RecordedTurn | None) -> object:
    if not turn:
        return None
    judged = (turn.score, turn.laid) if isinstance(turn, TurnView) else None
    return turn.player, turn.rack, turn.action, turn.written_score, turn.mark, turn.notes, judged


def _awarded(turn: RecordedTurn | None) -> TurnView | None:
    return turn if isinstance(turn, TurnView) and turn.award is not None else None


def _award(turn: RecordedTurn | None) -> object:
    awarded = _awarded(turn)
    return awarded and (awarded.number, awarded.player, _action_text(awarded), awarded.award)


def _action_text(turn: RecordedTurn) -> Notation:
    return Notation(f"? = {turn.written_score}" if turn.kind == "unknown" else turn.action)


def _old_seats(before: GameState, after: GameState) -> list[int | None]:
    """Return the earlier seat of each player after the change, or None for a new player."""
    old, new = before.heading.players, after.heading.players
    seats: list[int | None] = []
    for seat, player in enumerate(new):
        is_renamed = len(old) == len(new) and old[seat] not in new
        seats.append(old.index(player) if player in old else seat if is_renamed else None)
    return seats


def _total_changes(
    before: GameState, after: GameState, seats: list[int | None]
) -> Iterator[TotalChange]:
    old, new = before.result, after.result
    for seat, (player, old_seat) in enumerate(zip(after.heading.players, seats, strict=True)):
        was = (0, 0) if old_seat is None else (old.by_rules[old_seat], old.decided[old_seat])
        if was != (new.by_rules[seat], new.decided[seat]):
            yield TotalChange(player, was[0], new.by_rules[seat], was[1], new.decided[seat])


def _rack_changes(
    before: GameState, after: GameState, seats: list[int | None]
) -> Iterator[RackChange]:
    def value(game: GameState, seat: int | None) -> int | None:
        result = game.result
        is_known = seat is not None and result.last_racks and seat not in result.unknown_racks
        return result.rack_values[seat or 0] if is_known else None

    if not (before.result.finished and after.result.finished):
        return
    for seat, (player, old_seat) in enumerate(zip(after.heading.players, seats, strict=True)):
        if (was := value(before, old_seat)) != (now := value(after, seat)):
            yield RackChange(player, was, now)


def _result_notices(before: GameState, after: GameState) -> Iterator[str]:
    if not before.why_not_counted and after.why_not_counted == "under way":
        yield "The game is under way again, so the league leaves it out until it has ended."
    old, new = before.result, after.result
    was, now = before.record.ending, after.record.ending
    if not (was and now and was.final == now.final):
        return
    totals = list(new.decided)
    for seat, value in old.racks_from_totals.items():
        totals[seat] += new.racks_from_totals.get(seat, value) - value
    if winners(totals) != winners(new.decided):
        yield Message(
            "The written totals stay as they are. If they were added up from the old scores, they "
            "need correcting too, and then ",
            standing(after.heading.players, totals, is_over=True),
            ".",
        )


def _place(finding: Finding) -> str:
    return f"Turn {finding.turn}" if finding.turn else Phrase("The end", on_page="The game")


def _turn_lines(change: TurnChange) -> Iterator[str]:
    was, now = change.before, change.after
    if not (isinstance(was, TurnView) and isinstance(now, TurnView)):
        return
    if was.action == now.action and was.laid and now.laid and was.laid.keys() != now.laid.keys():
        squares = f"{', '.join(now.laid)}, not on {', '.join(was.laid)}"
        yield f"Turn {now.number}, as it is written, now lays its tiles on {squares}."
    if was.score != now.score:
        yield f"Turn {now.number} now scores {now.score}, not {was.score}."


def _award_line(change: TurnChange) -> Message:
    def award(turn: TurnView) -> Message:
        return Message(f"{turn.award} to ", UserText(turn.player), f" for turn {turn.number}")

    was, now = _awarded(change.before), _awarded(change.after)
    if not now:
        assert was
        return Message("The award of ", award(was), " no longer applies.")
    if not was:
        return Message("The table awards ", award(now), ".")
    if award(was) == award(now):
        stays = " stays, although the turn is now "
        return Message("The award of ", award(now), stays, _action_text(now), ".")
    return Message("The award of ", award(was), " becomes ", award(now), ".")


def _rack_line(change: RackChange) -> Message:
    if change.after is None:
        effect = f"was worth {change.before}, and its value is no longer known"
    elif change.before is None:
        effect = f"is now worth {change.after}"
    else:
        effect = f"is now worth {change.after}, not {change.before}"
    return Message(UserText(change.player), f"'s last rack {effect}.")


def _total_lines(change: TotalChange) -> Iterator[Message]:
    by_rules = (change.before, change.after)
    decided = (change.decided_before, change.decided_after)
    totals = {"total": by_rules}
    if decided != by_rules:
        totals = {"total by the rules": by_rules, "total with the table's decisions": decided}
    for name, (was, now) in totals.items():
        if was != now:
            yield Message(UserText(change.player), f"'s {name} goes from {was} to {now}.")
