"""The audit of a whole record: a verdict on each turn, the check of its end, and the findings."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ginnykub.errors import NotFoundError
from ginnykub.game.ending import JudgedEnd, end_of
from ginnykub.game.jokers import Naming, Namings, has_unnamed, jokers_text, namings
from ginnykub.game.judge import Judge, Verdict
from ginnykub.game.record import UNCERTAIN, Heading, Record, Turn
from ginnykub.messages import Message, joined
from ginnykub.rules.breaches import BASIS_NAMES, Basis, Breach
from ginnykub.rules.position import BoardPosition, by_name
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import TILES
from ginnykub.rules.wording import to_player

_MAX_READINGS = 64  # two sets have four jokers, which allow far fewer plausible readings
_UNNAMED = frozenset(tile for tile in TILES.values() if not tile.suit)
_IN_DOUBT = "But this turn is uncertain, and another turn may be the wrong one."


@dataclass(frozen=True)
class Finding:
    """A broken rule that an audit found.

    Attributes:
        turn: The number of the turn, or None for a finding about the end of the game.
        player: The name of the player concerned, or None if it concerns no single player.
        code: The code of the broken rule, such as `wrong-score`.
        basis: `ruling` if the finding depends on a ruling or a house rule, and otherwise
            `published`.
        message: A description of the finding, in the third person.
        squares: The names of the squares concerned, such as `H8`.
        reason: The particular way in which the rule was broken.
        facts: The values from which `message` was made. Its keys depend on `reason`.
    """

    turn: int | None
    player: str | None
    code: str
    basis: Basis
    message: str
    squares: tuple[str, ...]
    reason: str
    facts: dict[str, str | int] = field(hash=False)

    @property
    def basis_name(self) -> str:
        """The `basis` in words for display: `published rule` or `ruling`."""
        return BASIS_NAMES[self.basis]

    def to_player(self) -> str:
        """Return the finding's message reworded to address the player as "you"."""
        return to_player(self.reason, self.facts)


class AuditNote(NamedTuple):
    """A sentence from the audit about one turn, such as an assumption that it had to make."""

    turn: int  # 0 for the set-up
    text: str

    def __str__(self) -> str:
        return Message(f"Turn {self.turn}: " if self.turn else "Setup: ", self.text)


class _Reading(NamedTuple):
    """One interpretation of the turns so far, with a particular suit chosen for each joker."""

    judge: Judge
    assumed: tuple[AuditNote, ...] = ()
    ambiguities: tuple[AuditNote, ...] = ()

    def faults(self) -> int:
        return sum(len(verdict.breaches) for verdict in self.judge.verdicts)

    def choosing(self, judge: Judge, choice: Naming, among: Namings) -> "_Reading":
        """Return this reading continued with one naming of jokers, noting the assumption."""
        number = len(judge.verdicts)
        jokers = jokers_text(choice.jokers)
        text = Message("No suit was named for a joker, so it is read as ", jokers, ".")
        assumed = (AuditNote(number, text),) if len(among.choices) > 1 else ()
        ambiguities = (AuditNote(number, among.ambiguity),) if among.ambiguity else ()
        return _Reading(judge, self.assumed + assumed, self.ambiguities + ambiguities)


@dataclass(frozen=True)
class Audit:
    """A record together with the referee's verdicts on its turns and on its end."""

    record: Record
    judge: Judge  # the judge's state after the last turn
    end: JudgedEnd
    assumed: tuple[AuditNote, ...]  # what the audit had to assume, such as a joker's suit
    ambiguities: tuple[
        AuditNote, ...
    ]  # turns with several meanings, for which the record is refused

    @property
    def verdicts(self) -> list[Verdict]:
        return self.judge.verdicts

    @property
    def players(self) -> tuple[str, ...]:
        return self.record.heading.players

    @property
    def stops_short(self) -> bool:
        """Return whether part of the record is uncounted because an impossible play came first.

        A play is impossible if one of its squares is taken or off the board.
        """
        goes_on = len(self.record.turns) > len(self.verdicts) or self.record.ending is not None
        return self.judge.halted and goes_on

    @cached_property
    def doubtful_turns(self) -> tuple[int, ...]:
        """Return the turns that have a wrong score but whose play is marked as uncertain."""
        return tuple(
            verdict.number
            for verdict in self.verdicts
            if verdict.turn.mark == UNCERTAIN
            and any(breach.code == "wrong-score" for breach in verdict.breaches)
        )

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        found = [
            finding_of(breach, verdict.number, self.players[verdict.turn.seat])
            for verdict in self.verdicts
            for breach in verdict.breaches
        ]
        for index, finding in enumerate(found):
            if finding.code == "wrong-score" and finding.turn in self.doubtful_turns:
                found[index] = replace(finding, message=joined(" ", [finding.message, _IN_DOUBT]))
        for seat, breach in self.end.breaches:
            found.append(finding_of(breach, None, None if seat is None else self.players[seat]))
        return tuple(found)

    def verdict(self, number: int) -> Verdict:
        self.check_turn(number, 1, len(self.verdicts))
        return self.verdicts[number - 1]

    def position_after(self, number: int) -> BoardPosition | None:
        """Return the position after a turn, or None if it is unknown. Turn 0 is the start."""
        self.check_turn(number, 0, len(self.verdicts))
        return self.verdicts[number - 1].after if number else self.judge.heading.position()

    def check_turn(self, number: int, first: int, last: int) -> None:
        """Raise `NotFoundError` unless a turn number is between `first` and `last` inclusive."""
        require_turn(number, first, last, self.judge.halted)


def require_turn(number: int, first: int, last: int, halted: bool) -> None:
    if first <= number <= last:
        return
    choose = f"choose from {first} to {last}" if last >= first else "this game has none yet"
    if halted and number > last:
        choose += ", as the audit stops at a play that cannot lie on the board"
    raise NotFoundError(f"There is no turn {number}: {choose}.", "no-turn")


def finding_of(breach: Breach, turn: int | None, player: str | None) -> Finding:
    return Finding(
        turn=turn,
        player=player,
        code=breach.code,
        basis=breach.basis,
        message=breach.about(player),
        squares=tuple(map(square_name, breach.squares)),
        reason=breach.reason,
        facts=dict(breach.facts),
    )


def audit_of(record: Record) -> Audit:
    """Judge every turn of a record, and its end.

    Where the record does not give a joker's suit, each possible suit is followed through the rest
    of the game, and the one that leads to the fewest findings is chosen.
    """
    readings = _initial_readings(record.heading)
    laid = [play.tiles for turn in record.turns for play in turn.action.plays]
    are_all_named = _UNNAMED.isdisjoint(chain.from_iterable(laid))
    for turn in record.turns:
        if not are_all_named and has_unnamed(turn.action.plays):
            readings = [new for old in readings for new in _branches(old, turn)]
            if len(readings) > _MAX_READINGS:
                readings = sorted(readings, key=_Reading.faults)[:_MAX_READINGS]
        else:
            for judge, _, _ in readings:
                if not judge.halted:
                    judge.take(turn)
    (judge, assumed, ambiguities), end = min(
        ((reading, end_of(reading.judge, record)) for reading in readings),
        key=lambda pair: (pair[0].judge.halted, pair[0].faults() + len(pair[1].breaches)),
    )
    ambiguities += tuple(
        AuditNote(v.number, _two_orders(v)) for v in judge.verdicts if v.other_reading
    )
    return Audit(record, judge, end, assumed, ambiguities)


def _initial_readings(heading: Heading) -> list[_Reading]:
    """Return the readings to start from: one for each naming of the jokers in the set-up."""
    unnamed = _Reading(Judge(heading))
    if not has_unnamed(heading.setup):
        return [unnamed]
    among = namings(BoardPosition(heading.board, heading.rules), heading.setup, judged=False)
    return [
        unnamed.choosing(Judge(heading._replace(setup=choice.plays)), choice, among)
        for choice in among.choices[:_MAX_READINGS]
    ]


def _branches(reading: _Reading, turn: Turn) -> Iterator[_Reading]:
    """Yield the reading continued by this turn, once for each naming of the turn's jokers."""
    judge = reading.judge
    if judge.halted or not judge.position:
        if not judge.halted:
            judge.take(turn)
        yield reading
        return
    among = namings(judge.position, turn.action.plays)
    for choice in among.choices:
        branch = judge.copy()
        branch.take(turn._replace(action=turn.action._replace(plays=choice.plays)))
        yield reading.choosing(branch, choice, among)


def _two_orders(verdict: Verdict) -> str:
    one, other = (
        ", ".join(f"{tile} at {square}" for square, tile in by_name(new).items())
        for new in (verdict.new, verdict.other_reading or {})
    )
    return f"These plays could lay {one}; or {other}. Put the old tiles in brackets."
