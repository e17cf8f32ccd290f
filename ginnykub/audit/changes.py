"""What new events do to a game: to its turns, findings, awards and totals."""

from collections.abc import Iterator
from dataclasses import dataclass

from ginnykub.audit.describe import BoardNamer, describe_history, unsaved_name
from ginnykub.game.auditor import Finding
from ginnykub.game.disputes import awards, decided_totals, notices_of_change
from ginnykub.game.game import Game
from ginnykub.game.pairing import deed_of
from ginnykub.game.record import marked_text


@dataclass(frozen=True)
class TurnState:
    """A turn at one moment. `score` is None past a play that cannot lie on the board."""

    number: int
    player: str
    action: str  # with its score, if that is all that is known of it
    text: str  # as in a record
    notes: tuple[str, ...]
    score: int | None
    award: int | None  # by the decision of a dispute


@dataclass(frozen=True)
class TurnChange:
    """`before` is None for a turn that is added, and `after` for one that is taken out."""

    before: TurnState | None
    after: TurnState | None


@dataclass(frozen=True)
class TotalChange:
    player: str
    before: int
    after: int
    decided_before: int
    decided_after: int


@dataclass(frozen=True)
class Changes:
    """Only what differs is listed. A turn that merely gets another number does not."""

    events: tuple[str, ...]  # each new event, in words
    turns: tuple[TurnChange, ...]
    new_findings: tuple[Finding, ...]
    cleared_findings: tuple[Finding, ...]  # as they were before
    awards: tuple[
        TurnChange, ...
    ]  # made, changed, lapsed, or moved to another number, player or play
    totals: tuple[TotalChange, ...]
    notices: tuple[str, ...] = ()  # of turns that do not count what the table may expect

    def lines(self) -> list[str]:
        """All of it in words."""
        lines = list(self.events)
        for change in self.turns:
            was, now = change.before, change.after
            if was and now and was.score != now.score and None not in (was.score, now.score):
                lines.append(f"Turn {now.number} now scores {now.score}, not {was.score}.")
        for finding in self.new_findings:
            lines.append(f"{_place(finding)} has a new finding, {finding.code}: {finding.message}")
        for finding in self.cleared_findings:
            lines.append(f"{_place(finding)} no longer has the finding {finding.code}.")
        lines += [_award_text(change.before, change.after) for change in self.awards]
        lines += [line for change in self.totals for line in _total_lines(change)]
        return [*lines, *self.notices]


def changes_between(before: Game, after: Game, name_of: BoardNamer = unsaved_name) -> Changes:
    """`after` is `before` with further events."""
    old, new = _turn_states(before), _turn_states(after)
    pairs = [TurnChange(old.get(key), new.get(key)) for key in new | old]
    had, has = _findings(before), _findings(after)
    return Changes(
        events=tuple(entry.text for entry in describe_history(after, len(before.events), name_of)),
        turns=tuple(pair for pair in pairs if _content(pair.before) != _content(pair.after)),
        new_findings=tuple(finding for key, finding in has.items() if key not in had),
        cleared_findings=tuple(finding for key, finding in had.items() if key not in has),
        awards=tuple(pair for pair in pairs if _award(pair.before) != _award(pair.after)),
        totals=tuple(_total_changes(before, after)),
        notices=tuple(notices_of_change(before, after)),
    )


def _turn_states(game: Game) -> dict[int, TurnState]:
    """By each turn's key, which is the same before and after."""
    players, awarded = game.heading.players, awards(game)
    scores = {verdict.number: verdict.score for verdict in game.audit.verdicts}
    return {
        key: TurnState(
            number=number,
            player=players[turn.seat],
            action=deed_of(turn),
            text=marked_text(turn, players),
            notes=turn.notes,
            score=scores.get(number),
            award=awarded.get(number),
        )
        for number, (key, turn) in enumerate(
            zip(game.folded.keys, game.record.turns, strict=True), 1
        )
    }


def _findings(game: Game) -> dict[tuple[object, str], Finding]:
    """By what each concerns (a turn's key, or a player at the end) and its code."""
    keys = game.folded.keys
    return {
        (keys[finding.turn - 1] if finding.turn else finding.player, finding.code): finding
        for finding in game.audit.findings
    }


def _content(turn: TurnState | None) -> object:
    return turn and (turn.text, turn.notes, turn.score)


def _award(turn: TurnState | None) -> object:
    if not turn or turn.award is None:
        return None
    return turn.number, turn.player, turn.action, turn.award


def _total_changes(before: Game, after: Game) -> Iterator[TotalChange]:
    old_players = before.heading.players
    old, old_decided = before.audit.result.by_rules, decided_totals(before)
    new, new_decided = after.audit.result.by_rules, decided_totals(after)
    for seat, player in enumerate(after.heading.players):
        was = decided_was = 0
        is_renamed = len(old) == len(new) and old_players[seat] not in after.heading.players
        if player in old_players or is_renamed:
            old_seat = old_players.index(player) if player in old_players else seat
            was, decided_was = old[old_seat], old_decided[old_seat]
        if (was, decided_was) != (new[seat], new_decided[seat]):
            yield TotalChange(player, was, new[seat], decided_was, new_decided[seat])


def _place(finding: Finding) -> str:
    return f"Turn {finding.turn}" if finding.turn else "The end"


def _award_text(was: TurnState | None, now: TurnState | None) -> str:
    def award(turn: TurnState) -> str:
        return f"{turn.award} to {turn.player} for turn {turn.number}"

    if not now or now.award is None:
        assert was
        return f"The award of {award(was)} lapses."
    if not was or was.award is None:
        return f"The table awards {award(now)}."
    if award(was) == award(now):
        return f"The award of {award(now)} stays, although the play is now {now.action}."
    return f"The award of {award(was)} becomes {award(now)}."


def _total_lines(change: TotalChange) -> Iterator[str]:
    if change.before != change.after:
        yield f"{change.player}'s total goes from {change.before} to {change.after}."
    decided = (change.decided_before, change.decided_after)
    if decided[0] != decided[1] and decided != (change.before, change.after):
        yield f"{change.player}'s total as decided goes from {decided[0]} to {decided[1]}."
