"""The types of event in a game's log. Each states one fact, in the notation of a record.

Stored events must stay readable for ever. A field may be added if it has a default. Any other
change needs a new `version` and an entry in `payloads.UPGRADES`.
"""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

Seat = Annotated[int, Field(ge=0, le=3)]
Points = Annotated[int, Field(gt=-(10**9), lt=10**9)]


class Frozen(BaseModel):
    # A command uses few of these models, so each is built only when it is first used.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Frozen):
    """The base class of all events. A subclass that sets `type` is registered in `EVENTS`."""

    type: ClassVar[str]
    version: ClassVar[int] = 1

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "type" in vars(cls):
            EVENTS[cls.type] = cls


EVENTS: dict[str, type[Event]] = {}


class WrittenHeading(Frozen):
    players: Annotated[tuple[str, ...], Field(min_length=2, max_length=4)]
    board: str
    rules: tuple[str, ...] = ()
    name: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    setup: str = ""
    box: Annotated[int, Field(ge=0)] | None = None
    notes: tuple[str, ...] = ()


class WrittenTurn(Frozen):
    seat: Seat
    rack: str = ""
    claimed: Points | None = None
    notes: tuple[str, ...] = ()
    mark: Annotated[str, Field(pattern="^(inferred|uncertain)?$")] = ""
    # This is true if only the new tiles and their squares were entered: see `tapped_turns.py`.
    tapped: bool = False


class WrittenEnding(Frozen):
    # For each seat, its last rack's tiles or only their value.
    left: tuple[str | Points | None, ...]
    final: tuple[Points | None, ...]
    agreed: bool = False


class WrittenAdjustment(Frozen):
    seat: Seat
    points: Points  # negative for a penalty
    reason: str = ""


class GameStarted(Event, WrittenHeading):
    type = "game-started"
    # The start time. It is empty for an imported record, so that the receipt depends only on the
    # record's content.
    at: str = ""
    commitment: str = ""  # the hash of the secret seed, in a game that the program deals
    bots: tuple[str, ...] = ()  # the name of each seat's bot, or "" for a person
    simulated: bool = False

    @property
    def kind(self) -> str:
        return "simulated" if self.simulated else "dealt" if self.commitment else "table"


class Secret(Event):
    """An event with tiles that other players may not see.

    The random `salt` stops anyone from finding the tiles by testing guesses against a receipt.
    """

    salt: str = ""


class TilesDealt(Secret):
    """A player was dealt their first tiles. These events are in the order of play.

    In a fork, `kept` has the tiles that the player already held in the original game.
    """

    type = "tiles-dealt"
    seat: Seat
    tiles: str
    kept: str = ""


class TilesDrawn(Secret):
    type = "tiles-drawn"
    seat: Seat
    tiles: str


class TurnTaken(Event, WrittenTurn):
    live: bool = False  # in an imported game, the turn was recorded while play was still going on


class TilesPlayed(TurnTaken):
    type = "tiles-played"
    plays: Annotated[str, Field(min_length=1)]


class TilesSwapped(TurnTaken):
    type = "tiles-swapped"
    tiles: str = ""
    number: Annotated[int, Field(ge=1)] | None = None


class TurnPassed(TurnTaken):
    type = "turn-passed"


class ScoreWritten(TurnTaken):
    """A turn was recorded as a score alone, without its tiles."""

    type = "score-written"


class HintGiven(Secret):
    type = "hint-given"
    seat: Seat
    advice: str


class GameEnded(Event, WrittenEnding):
    type = "game-ended"
    seed: str = ""


class ScoreAdjusted(Event, WrittenAdjustment):
    type = "score-adjusted"


class Signed(Event):
    """An event that a person added to a game, with who added it, when and why.

    These events refer to a turn by its key, which is the `seq` of the event that created the turn.
    The key stays the same when turns are renumbered.
    """

    by: str
    at: str
    why: str = ""
    step: int = 0  # the `seq` of the command's first event, if one command added several
    origin: str = ""  # for an event copied by a merge, the start of the original event's hash
    from_file: bool = False  # whether it came from importing an edited record


class NoteAdded(Signed):
    type = "note-added"
    turn: int | None = None  # the turn's key, or None for a note on the whole game
    text: str


class TurnAmended(Signed, WrittenTurn):
    type = "turn-amended"
    turn: int
    action: Annotated[str, Field(min_length=1)]


class TurnInserted(Signed, WrittenTurn):
    type = "turn-inserted"
    before: int | None = None  # the key of the following turn, or None to add it at the end
    key: int | None = None  # the old key, if this restores a turn that was withdrawn
    action: Annotated[str, Field(min_length=1)]


class TurnWithdrawn(Signed):
    type = "turn-withdrawn"
    turn: int


class HeadingAmended(Signed, WrittenHeading):
    type = "heading-amended"


class PlayersAmended(Signed):
    """Players were renamed, merged, added, removed or put in another order."""

    type = "players-amended"
    players: Annotated[tuple[str, ...], Field(min_length=2, max_length=4)]
    seats: tuple[Seat | None, ...]  # the new seat for each old seat, or None for a removed player


class EndingAmended(Signed):
    type = "ending-amended"
    ending: WrittenEnding | None = None


class AdjustmentsAmended(Signed):
    """The game's whole list of penalties and bonuses was replaced by this one."""

    type = "adjustments-amended"
    adjustments: tuple[WrittenAdjustment, ...] = ()


class EventUndone(Signed):
    type = "event-undone"
    seq: int


class StepUndone(Signed):
    type = "step-undone"
    seqs: Annotated[tuple[int, ...], Field(min_length=1)]


class StepRedone(Signed):
    type = "step-redone"
    seq: int  # the `seq` of the undo that this cancels


class GameVoided(Signed):
    """The game was made void, which leaves it out of the league and the usual lists."""

    type = "game-voided"


class DisputeOpened(Signed):
    type = "dispute-opened"
    turn: int
    claim: str


class DisputeResolved(Signed):
    type = "dispute-resolved"
    dispute: int  # the `seq` of the event that opened the dispute
    decision: str
    score: Points | None = None  # what the table awards for the turn
    by_rules: bool = False  # instead of a fixed score, the turn counts whatever the rules give it


class DisputeReplied(Signed):
    type = "dispute-replied"
    dispute: int  # the `seq` of the event that opened the dispute
    text: str
