"""The types of a record, which is what is said to have happened, before any of it is judged."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ginnykub.errors import RecordError
from ginnykub.messages import Message, Notation, UserText, joined
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import NO_HOUSE_RULES, HouseRules
from ginnykub.rules.notation import plays_from, plays_text
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import Tiles, tiles_from, tiles_text
from ginnykub.rules.turns import set_up

# Our file readers refuse or drop these characters.
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x1a\u200b\ufeff]")
SEAT_NAMES = ("North", "East", "South", "West")  # for positions that belong to no game


class Action(NamedTuple):
    """What a player did in a turn. The kind is `unknown` if only the score was recorded."""

    kind: Literal["play", "swap", "pass", "unknown"]
    plays: tuple[Play, ...] = ()
    tiles: Tiles = ()  # the tiles swapped, if known
    number: int | None = None  # how many were swapped, if known

    def __str__(self) -> str:
        if self.kind == "play":
            return plays_text(self.plays)
        if self.kind == "swap":
            return f"swap {tiles_text(self.tiles) or self.number or ''}".rstrip()
        return "pass" if self.kind == "pass" else "?"


PASS = Action("pass")
UNKNOWN = Action("unknown")


def swap_of(tiles: Tiles) -> Action:
    return Action("swap", (), tiles, len(tiles) or None)


def action_from(text: str) -> Action:
    """Parse the text that `str(action)` gives."""
    if text in ("pass", "?"):
        return PASS if text == "pass" else UNKNOWN
    if not text.startswith("swap"):
        return Action("play", plays_from(text))
    what = text.removeprefix("swap").strip()
    return Action("swap", number=int(what)) if what.isdigit() else swap_of(tiles_from(what))


NOT_YET = "not yet"  # the value of `Ended:` in a record that is `under_way`
INFERRED, UNCERTAIN = "inferred", "uncertain"
MARKS = {
    INFERRED: "Worked out from the final board, which allows no other play that fits as well",
    UNCERTAIN: "Uncertain, because the final board could also have come about in another way",
}


class Turn(NamedTuple):
    """One turn of a record: who moved, what they did, and what was written down about it."""

    seat: int
    action: Action
    rack: Tiles = ()  # the known tiles of the rack, after the opening draw
    claimed: int | None = None  # the written score, if there is one
    notes: tuple[str, ...] = ()
    mark: str = ""  # one of `MARKS`, if the action was worked out from the final board


def require_score(turn: Turn) -> Turn:
    if turn.action.kind == "unknown" and turn.claimed is None:
        raise RecordError("A '?' turn needs its score, as in '? = 35'.")
    return turn


class Heading(NamedTuple):
    """Everything about a game that is fixed before turn 1, such as its players and its board."""

    players: tuple[str, ...]
    board: Board = STANDARD
    rules: HouseRules = NO_HOUSE_RULES
    name: str = ""
    # Headers that do not affect the rules, such as `Date`.
    headers: tuple[tuple[str, str], ...] = ()
    setup: tuple[Play, ...] = ()
    box: int | None = None
    notes: tuple[str, ...] = ()

    def header(self, key: str) -> str:
        return next((value for name, value in self.headers if name.casefold() == key), "")

    def with_headers(self, key: str, lines: Sequence[tuple[str, str]]) -> "Heading":
        """Return a copy in which `lines` replace the headers with this lower-case key."""
        keys = [name.casefold() for name, _ in self.headers]
        place = keys.index(key) if key in keys else len(keys)
        others = [line for line in self.headers if line[0].casefold() != key]
        return self._replace(headers=(*others[:place], *lines, *others[place:]))

    def position(self) -> BoardPosition:
        return set_up(BoardPosition(self.board, self.rules), self.setup)


LastRack = Tiles | int  # its tiles, or only their value


class Adjustment(NamedTuple):
    """A penalty or a bonus that the table gave. It is not part of the score by the rules."""

    seat: int
    points: int  # negative for a penalty
    reason: str = ""


class Ending(NamedTuple):
    """The end of a game as it was written down: each seat's last rack and final total.

    An item is None if it was not written down. `agreed` is true if the players agreed to stop.
    """

    left: tuple[LastRack | None, ...]
    final: tuple[int | None, ...]
    agreed: bool = False

    @classmethod
    def blank(cls, players: int) -> "Ending":
        return cls((None,) * players, (None,) * players)


class Record(NamedTuple):
    """A whole game as it was written down, which may break the rules."""

    heading: Heading
    turns: tuple[Turn, ...] = ()
    ending: Ending | None = None
    adjustments: tuple[Adjustment, ...] = ()
    under_way: bool = False  # true for a game of scores alone that is still being recorded

    @property
    def has_a_turn_without_tiles(self) -> bool:
        """Return whether any turn was written as a score alone, even if since reconstructed."""
        return any(turn.action.kind == "unknown" or turn.mark for turn in self.turns)

    def adjustment_of(self, seat: int) -> int:
        """Return the sum of a player's bonuses, less their penalties."""
        return sum(each.points for each in self.adjustments if each.seat == seat)

    def without_inferences(self) -> "Record":
        """Return the record with each reconstructed turn changed back to a score alone."""
        turns = tuple(
            turn._replace(action=UNKNOWN, mark="")
            if turn.mark and turn.claimed is not None
            else turn
            for turn in self.turns
        )
        return self._replace(turns=turns)


def turn_text(turn: Turn, players: tuple[str, ...]) -> str:
    """Return a turn as a line of a record, without its number and its notes."""
    rack = f" [{tiles_text(turn.rack)}]" if turn.rack else ""
    claimed = "" if turn.claimed is None else f" = {turn.claimed}"
    return f"{players[turn.seat]}{rack} {turn.action}{claimed}"


def mark_note(mark: str) -> str:
    """Return a turn's mark as a record writes it, such as `[inferred]`, or "" for no mark."""
    return f"[{mark}]" if mark else ""


def written_notes(turn: Turn) -> tuple[str, ...]:
    return (mark_note(turn.mark), *turn.notes) if turn.mark else turn.notes


def last_rack_text(rack: LastRack) -> str:
    return str(rack) if isinstance(rack, int) else tiles_text(rack) or "-"


def adjustment_line(adjustment: Adjustment, players: tuple[str, ...]) -> Message:
    seat, points, reason = adjustment
    kind, amount = ("Penalty: ", f" {-points}") if points < 0 else ("Bonus: ", f" +{points}")
    why = Message(" ", UserText(reason)) if reason else ""
    return Message(kind, UserText(players[seat]), amount, why)


def ending_lines(ending: Ending, players: tuple[str, ...]) -> list[str]:
    racks = [None if rack is None else Notation(last_rack_text(rack)) for rack in ending.left]
    lines = ["Ended: agreed"] if ending.agreed else []
    for key, values in (("Left: ", racks), ("Final: ", ending.final)):
        pairs = zip(players, values, strict=True)
        parts = [Message(UserText(name), " ", value) for name, value in pairs if value is not None]
        if parts:
            lines.append(Message(key, joined("; ", parts)))
    return lines


def closing_lines(record: Record) -> list[str]:
    """Return a record's lines that say how the game ended, or that it has not ended yet."""
    if record.ending:
        return ending_lines(record.ending, record.heading.players)
    return [f"Ended: {NOT_YET}"] if record.under_way else []


def one_line(text: str) -> str:
    """Return a user's text as one line with single spaces, without characters a record refuses."""
    return " ".join(_NOT_TEXT.sub("", text.encode(errors="replace").decode()).split())
