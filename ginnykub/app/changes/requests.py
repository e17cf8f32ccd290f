"""The changes that can be proposed for a stored game. Tiles and plays are as people type them."""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from ginnykub.app.access import Snapshot
from ginnykub.archive.settings import RuleNames


class Keep(Enum):
    """Leave a value as it is, where None would remove it."""

    KEEP = "keep"


KEEP = Keep.KEEP
Placed = tuple[tuple[str, str], ...]  # each square with its tile, in the order of entering


@dataclass(frozen=True)
class RecordTurn:
    """The next turn of a table game, as in a record. With no name it is the next player's."""

    text: str


@dataclass(frozen=True)
class TurnEntry:
    """A turn in its parts, for a front end with no notation. A tile is such as `10H`."""

    kind: Literal["play", "swap", "pass", "unknown"] = "play"
    tiles: Placed = ()
    seat: int | None = None  # None: the player who is due, or whose turn it was
    rack: tuple[str, ...] = ()
    written_score: int | None = None
    note: str = ""


@dataclass(frozen=True)
class EnterTurn:
    """The next turn; or with a `number`, one that replaces that turn, or is inserted before it."""

    entry: TurnEntry
    number: int | None = None
    insert: bool = False
    shift: bool = False  # as in `InsertTurn`
    keep_total: bool = False  # as in `AmendTurn`


@dataclass(frozen=True)
class EnterEnding:
    """The whole end of a table game. By seat: the last tiles or their value, and the total."""

    left: tuple[tuple[str, ...] | int | None, ...]
    final: tuple[int | None, ...]
    agreed: bool = False


@dataclass(frozen=True)
class RecordEnding:
    """The end of a table game, or more of it. `left` and `final` are as in a record's lines."""

    left: str | None = None
    final: str | None = None
    agreed: bool = False


@dataclass(frozen=True)
class AmendTurn:
    """A correction of one turn. Whatever is not given stays as it is.

    If the player's last rack is worked out from their written total, that total changes with the
    score. With `keep_total` it stays, and the value of the rack is worked out again.
    """

    number: int
    action: str | None = None
    rack: str | None = None
    written_score: int | Keep | None = KEEP
    player: str | None = None
    keep_total: bool = False


@dataclass(frozen=True)
class InsertTurn:
    """A turn that was missed, which becomes turn `number`."""

    number: int
    text: str
    shift: bool = False  # also credit the later turns to the players who then were due
    keep_total: bool = False  # as in `AmendTurn`


@dataclass(frozen=True)
class WithdrawTurn:
    number: int
    shift: bool = False
    keep_total: bool = False  # as in `AmendTurn`


@dataclass(frozen=True)
class ShiftTurns:
    """Credit the turns from this one on to the players who were due."""

    number: int
    keep_total: bool = False  # as in `AmendTurn`


@dataclass(frozen=True)
class AmendGame:
    """The headers and the end. Whatever is not given stays as it is."""

    left: str | None = None
    final: str | None = None
    agreed: bool = False
    board: str | None = None
    rules: RuleNames | None = None
    name: str | None = None
    headers: tuple[tuple[str, str], ...] = ()  # each key with its value; "" removes the header
    rename: tuple[tuple[str, str], ...] = ()  # each player with a new name, or another's to join


@dataclass(frozen=True)
class ReplaceRecord:
    """Amend the game until it is the same as an edited copy."""

    edited: Snapshot


@dataclass(frozen=True)
class AddNote:
    text: str
    turn: int | None = None  # None: the game as a whole


@dataclass(frozen=True)
class Adjust:
    """A penalty or a bonus. `text` is the player, the points and any reason."""

    kind: str
    text: str


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Void:
    """Take the game out of the league and the usual lists."""


@dataclass(frozen=True)
class OpenDispute:
    turn: int
    claim: str


@dataclass(frozen=True)
class ReplyToDispute:
    """An answer to the only open dispute, unless `dispute` or `turn` names another."""

    text: str
    dispute: int | None = None
    turn: int | None = None


@dataclass(frozen=True)
class ResolveDispute:
    """Of the only open dispute, unless `dispute` or `turn` names another."""

    decision: str
    score: int | None = None  # what the turn is to count
    dispute: int | None = None
    turn: int | None = None
    stands: bool = False  # the turn is to count its written score
    by_rules: bool = False  # the turn is to count whatever the rules give it


@dataclass(frozen=True)
class RackMove:
    """A turn that was tapped in: the tiles that are laid, or those swapped, or else a pass."""

    tiles: Placed = ()
    swapped: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlayTurn:
    """A person's turn in a game that the program deals. `swap all` returns the whole rack."""

    seat: int
    action: str | RackMove  # text is in record notation


@dataclass(frozen=True)
class AgreeToStop:
    """End a game that the program deals, as it stands."""


TurnCorrection = EnterTurn | AmendTurn | InsertTurn | WithdrawTurn | ShiftTurns
RecordChange = RecordTurn | TurnCorrection | EnterEnding | RecordEnding | AmendGame | ReplaceRecord
Comment = AddNote | Adjust | OpenDispute | ReplyToDispute | ResolveDispute
DealtChange = PlayTurn | AgreeToStop
Change = RecordChange | Comment | DealtChange | Undo | Redo | Void
