"""The changes that can be proposed for a stored game.

Tiles and plays are held as the text that people type.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from ginnykub.app.access import Snapshot
from ginnykub.archive.settings import RuleNames
from ginnykub.game.rack_taps import TapKind as TapKind
from ginnykub.game.record import Record


class Keep(Enum):
    """The type of `KEEP`, which leaves a value as it is in fields where None would remove it."""

    KEEP = "keep"


KEEP = Keep.KEEP
Placed = tuple[tuple[str, str], ...]  # Pairs such as ("H8", "5H"), in the order of entry.


@dataclass(frozen=True)
class RecordTurn:
    """Add the next turn of a table game, written as in a record.

    If the text names no player, the turn goes to the player who is due.
    """

    text: str


@dataclass(frozen=True)
class TurnEntry:
    """A turn given field by field, for a front end that does not use record notation.

    Each tile is a text such as `10H`.
    """

    kind: Literal["play", "swap", "pass", "unknown"] = "play"
    tiles: Placed = ()
    seat: int | None = None  # None means the player who is due, or who took the replaced turn.
    rack: tuple[str, ...] = ()
    written_score: int | None = None
    note: str = ""


@dataclass(frozen=True)
class EnterTurn:
    """Add an entered turn to a table game as its next turn.

    With a `number`, it replaces that turn instead, or with `insert` goes in before it.
    """

    entry: TurnEntry
    number: int | None = None
    insert: bool = False
    shift: bool = False  # See `InsertTurn`.
    keep_total: bool = False  # See `AmendTurn`.


@dataclass(frozen=True)
class EnterEnding:
    """Set the whole ending of a table game.

    For each seat, `left` has the last rack's tiles or its value, and `final` has the written total.
    None means that it is not known.
    """

    left: tuple[tuple[str, ...] | int | None, ...]
    final: tuple[int | None, ...]
    agreed: bool = False


@dataclass(frozen=True)
class RecordEnding:
    """End a table game, or add to its ending.

    `left` and `final` are the texts of a record's `Left:` and `Final:` lines.
    """

    left: str | None = None
    final: str | None = None
    agreed: bool = False


@dataclass(frozen=True)
class AmendTurn:
    """Correct one turn. Whatever is not given stays as it is.

    A `rack` that begins with `+` adds its tiles to those that are known.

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
class RackTap:
    """One thing that a player told their phone about their rack. See `game.rack_taps.Tap`."""

    kind: TapKind
    tiles: tuple[str, ...]
    after: int


@dataclass(frozen=True)
class AddOwnRacks:
    """Add the racks that follow from a player's taps to a table game that has ended."""

    seat: int
    taps: tuple[RackTap, ...]


@dataclass(frozen=True)
class AddRememberedTiles:
    """Add tiles to a turn's rack in a table game that has ended, if its audit stays the same."""

    number: int
    tiles: tuple[str, ...]


@dataclass(frozen=True)
class InsertTurn:
    """Insert a turn that was missed, so that it becomes turn `number`."""

    number: int
    text: str
    shift: bool = False  # Whether to also give the later turns to the players who are then due.
    keep_total: bool = False  # See `AmendTurn`.


@dataclass(frozen=True)
class WithdrawTurn:
    """Take a turn out of the game. With `shift`, give the later turns to the players then due."""

    number: int
    shift: bool = False
    keep_total: bool = False  # See `AmendTurn`.


@dataclass(frozen=True)
class ShiftTurns:
    """Give turn `number` and those after it to the players who were due to take them."""

    number: int
    keep_total: bool = False  # See `AmendTurn`.


@dataclass(frozen=True)
class AmendGame:
    """Correct the game's heading or its ending. Whatever is not given stays as it is."""

    left: str | None = None
    final: str | None = None
    agreed: bool = False
    board: str | None = None
    rules: RuleNames | None = None
    name: str | None = None
    headers: tuple[tuple[str, str], ...] = ()  # Pairs of a key and a value. "" removes a header.
    rename: tuple[tuple[str, str], ...] = ()  # Old and new names. A name in use joins two players.


@dataclass(frozen=True)
class ReplaceRecord:
    """Amend the game until it is the same as an edited copy."""

    edited: Snapshot


@dataclass(frozen=True)
class StoreRebuilt:
    """Give a game the turns that were reconstructed from it, and correct any wrong scores."""

    record: Record  # The game's record with its turns filled in, and its scores as written.
    scores: tuple[tuple[int, int], ...] = ()  # Pairs of a turn's number and its right score.
    keep_total: bool = False  # See `AmendTurn`.


@dataclass(frozen=True)
class AddNote:
    """Add a note to a turn or to the game."""

    text: str
    turn: int | None = None  # None means the game as a whole.


@dataclass(frozen=True)
class Adjust:
    """Add a "penalty" or a "bonus". `text` has the player, the points and any reason."""

    kind: str
    text: str


@dataclass(frozen=True)
class Undo:
    """Take back the latest step."""


@dataclass(frozen=True)
class Redo:
    """Restore the step that was last undone."""


@dataclass(frozen=True)
class Void:
    """Take the game out of the league and the usual lists."""


@dataclass(frozen=True)
class OpenDispute:
    """Open a dispute with a claim about a turn."""

    turn: int
    claim: str


@dataclass(frozen=True)
class ReplyToDispute:
    """Reply to the only open dispute, or to the one that `dispute` or `turn` names."""

    text: str
    dispute: int | None = None
    turn: int | None = None


@dataclass(frozen=True)
class ResolveDispute:
    """Record the decision on the only open dispute, or on the one `dispute` or `turn` names."""

    decision: str
    score: int | None = None  # The score that the turn is to count.
    dispute: int | None = None
    turn: int | None = None
    stands: bool = False  # Whether the turn is to count its written score.
    by_rules: bool = False  # Whether the turn is to count whatever the rules give it.


@dataclass(frozen=True)
class RackMove:
    """A turn that was tapped in. It lays `tiles` or swaps `swapped`, and otherwise passes."""

    tiles: Placed = ()
    swapped: tuple[str, ...] = ()


@dataclass(frozen=True)
class PlayTurn:
    """Take a person's turn in a game that the program deals. `swap all` swaps the whole rack."""

    seat: int
    action: str | RackMove  # A text is in record notation.


@dataclass(frozen=True)
class AgreeToStop:
    """End a dealt game by agreement, and score it as it stands."""


TurnCorrection = EnterTurn | AmendTurn | InsertTurn | WithdrawTurn | ShiftTurns
RecordChange = RecordTurn | TurnCorrection | EnterEnding | RecordEnding | AmendGame | ReplaceRecord
Comment = AddNote | Adjust | OpenDispute | ReplyToDispute | ResolveDispute
DealtChange = PlayTurn | AgreeToStop
RackAddition = AddOwnRacks | AddRememberedTiles
Change = RecordChange | StoreRebuilt | RackAddition | Comment | DealtChange | Undo | Redo | Void
