"""The events of the log. Each states a fact, in the notation of a record.

Stored events must stay readable for ever. A field may be added, with a default; any other change
needs a new `version` and an entry in `payloads.UPGRADES`.
"""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

Seat = Annotated[int, Field(ge=0, le=3)]
Points = Annotated[int, Field(gt=-(10**9), lt=10**9)]


class Frozen(BaseModel):
    # A command meets few of these models, so each is built when it is first used.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Event(Frozen):
    """A subclass that sets `type` can be stored, and is listed in `EVENTS` by that alone."""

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
    tapped: bool = False  # only the new tiles and their squares were entered: see `tapped_turns`


class WrittenEnding(Frozen):
    left: tuple[str | Points | None, ...]  # tiles, or only their value
    final: tuple[Points | None, ...]
    agreed: bool = False


class WrittenAdjustment(Frozen):
    seat: Seat
    points: Points  # a penalty's are negative
    reason: str = ""


class GameStarted(Event, WrittenHeading):
    type = "game-started"
    at: str = ""  # empty in an imported record, whose receipt then depends on its content alone
    commitment: str = ""  # the hash of the secret seed, in a game that the program deals
    bots: tuple[str, ...] = ()  # for each seat; "" is a person
    simulated: bool = False

    @property
    def kind(self) -> str:
        return "simulated" if self.simulated else "dealt" if self.commitment else "table"


class Secret(Event):
    """Tiles that others may not see. Without a `salt`, trying each against a receipt finds them."""

    salt: str = ""


class TilesDealt(Secret):
    """Dealt in the order of play. In a fork, a player also has the tiles that they `kept`."""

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
    """Something added to a game by a person: who, when and why.

    A turn is named by the `seq` of the event that made it, which outlasts any renumbering.
    """

    by: str
    at: str
    why: str = ""
    step: int = 0  # where one command added several events, the `seq` of the first
    origin: str = ""  # in a merge, the start of the hash of the event that this one repeats
    from_file: bool = False  # made by importing an edited record


class NoteAdded(Signed):
    type = "note-added"
    turn: int | None = None  # None: the game as a whole
    text: str


class TurnAmended(Signed, WrittenTurn):
    type = "turn-amended"
    turn: int
    action: Annotated[str, Field(min_length=1)]


class TurnInserted(Signed, WrittenTurn):
    type = "turn-inserted"
    before: int | None = None  # None: after the last turn
    key: int | None = None  # of a turn that was taken out and now comes back
    action: Annotated[str, Field(min_length=1)]


class TurnWithdrawn(Signed):
    type = "turn-withdrawn"
    turn: int


class HeadingAmended(Signed, WrittenHeading):
    type = "heading-amended"


class PlayersAmended(Signed):
    """Players are renamed, joined, added, removed or put in another order."""

    type = "players-amended"
    players: Annotated[tuple[str, ...], Field(min_length=2, max_length=4)]
    seats: tuple[Seat | None, ...]  # for each old seat its new one; None if it has no turn


class EndingAmended(Signed):
    type = "ending-amended"
    ending: WrittenEnding | None = None


class AdjustmentsAmended(Signed):
    """All the penalties and bonuses, as they now stand."""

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
    seq: int  # of the undo, which no longer counts


class GameVoided(Signed):
    """The game is out of the league and the usual lists, until this is undone."""

    type = "game-voided"


class DisputeOpened(Signed):
    type = "dispute-opened"
    turn: int
    claim: str


class DisputeResolved(Signed):
    type = "dispute-resolved"
    dispute: int  # the `seq` that opened it
    decision: str
    score: Points | None = None  # what the table awards for the turn
    by_rules: bool = False  # instead of a fixed score, the turn counts whatever the rules give it


class DisputeReplied(Signed):
    type = "dispute-replied"
    dispute: int  # the `seq` that opened it
    text: str
