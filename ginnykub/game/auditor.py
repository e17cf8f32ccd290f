"""A whole record judged: every turn's verdict, the result and the findings."""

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

_MOST_READINGS = 64  # the four jokers of two sets have far fewer that are any good
_UNNAMED = frozenset(tile for tile in TILES.values() if not tile.suit)
_IN_DOUBT = "But this turn is uncertain, and another turn may be the wrong one."


@dataclass(frozen=True)
class Finding:
    """A breach of the rules. `turn` is None for one at the end of the game.

    `message` speaks about the player. It is made from `facts`, whose keys depend on `reason`.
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
        return BASIS_NAMES[self.basis]

    def to_player(self) -> str:
        """The same as `message`, said to the player."""
        return to_player(self.reason, self.facts)


class Remark(NamedTuple):
    turn: int  # 0 for the set-up
    text: str

    def __str__(self) -> str:
        return Message(f"Turn {self.turn}: " if self.turn else "Setup: ", self.text)


class _Reading(NamedTuple):
    """The game so far, with one choice of suits for its jokers."""

    judge: Judge
    assumed: tuple[Remark, ...] = ()
    ambiguities: tuple[Remark, ...] = ()

    def faults(self) -> int:
        return sum(len(verdict.breaches) for verdict in self.judge.verdicts)

    def choosing(self, judge: Judge, choice: Naming, among: Namings) -> "_Reading":
        number = len(judge.verdicts)
        jokers = jokers_text(choice.jokers)
        text = Message("No suit was named for a joker, so it is read as ", jokers, ".")
        assumed = (Remark(number, text),) if len(among.choices) > 1 else ()
        ambiguities = (Remark(number, among.ambiguity),) if among.ambiguity else ()
        return _Reading(judge, self.assumed + assumed, self.ambiguities + ambiguities)


@dataclass(frozen=True)
class Audit:
    record: Record
    judge: Judge  # after the last turn
    end: JudgedEnd
    assumed: tuple[Remark, ...]  # what was decided for the players, such as a joker's suit
    ambiguities: tuple[Remark, ...]  # a record that has any is refused

    @property
    def verdicts(self) -> list[Verdict]:
        return self.judge.verdicts

    @property
    def players(self) -> tuple[str, ...]:
        return self.record.heading.players

    @property
    def stops_short(self) -> bool:
        """Whether the record goes on after a play that cannot lie on the board, uncounted."""
        goes_on = len(self.record.turns) > len(self.verdicts) or self.record.ending is not None
        return self.judge.halted and goes_on

    @cached_property
    def doubtful_turns(self) -> tuple[int, ...]:
        """The turns with a wrong score that were only a guess from the final board."""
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
        """Turn 0 is the deal. None where the board is not known."""
        self.check_turn(number, 0, len(self.verdicts))
        return self.verdicts[number - 1].after if number else self.judge.heading.position()

    def check_turn(self, number: int, first: int, last: int) -> None:
        """Refuse a turn number outside `first` to `last`."""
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
    """Where a joker's suit is open, follow each choice, and keep the one with fewest findings."""
    readings = _openings(record.heading)
    laid = [play.tiles for turn in record.turns for play in turn.action.plays]
    are_all_named = _UNNAMED.isdisjoint(chain.from_iterable(laid))
    for turn in record.turns:
        if not are_all_named and has_unnamed(turn.action.plays):
            readings = [new for old in readings for new in _branches(old, turn)]
            if len(readings) > _MOST_READINGS:
                readings = sorted(readings, key=_Reading.faults)[:_MOST_READINGS]
        else:
            for judge, _, _ in readings:
                if not judge.halted:
                    judge.take(turn)
    (judge, assumed, ambiguities), end = min(
        ((reading, end_of(reading.judge, record)) for reading in readings),
        key=lambda pair: (pair[0].judge.halted, pair[0].faults() + len(pair[1].breaches)),
    )
    ambiguities += tuple(
        Remark(v.number, _two_orders(v)) for v in judge.verdicts if v.other_reading
    )
    return Audit(record, judge, end, assumed, ambiguities)


def _openings(heading: Heading) -> list[_Reading]:
    unnamed = _Reading(Judge(heading))
    if not has_unnamed(heading.setup):
        return [unnamed]
    among = namings(BoardPosition(heading.board, heading.rules), heading.setup, judged=False)
    return [
        unnamed.choosing(Judge(heading._replace(setup=choice.plays)), choice, among)
        for choice in among.choices[:_MOST_READINGS]
    ]


def _branches(reading: _Reading, turn: Turn) -> Iterator[_Reading]:
    judge = reading.judge
    if judge.halted or not judge.position:
        if not judge.halted:
            judge.take(turn)
        yield reading
        return
    among = namings(judge.position, turn.action.plays)
    for choice in among.choices:
        twin = judge.copy()
        twin.take(turn._replace(action=turn.action._replace(plays=choice.plays)))
        yield reading.choosing(twin, choice, among)


def _two_orders(verdict: Verdict) -> str:
    one, other = (
        ", ".join(f"{tile} at {square}" for square, tile in by_name(new).items())
        for new in (verdict.new, verdict.other_reading or {})
    )
    return f"These plays could lay {one}; or {other}. Put the old tiles in brackets."
