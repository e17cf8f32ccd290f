"""The JSON that a script may send about a game, and how each body becomes a request to `app`."""

import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ginnykub.app import requests

Word = Annotated[str, Field(max_length=100)]
Sentences = Annotated[str, Field(max_length=2000)]
Layout = Annotated[str, Field(max_length=1000)]  # a board's rows, or the name of a saved board
Points = Annotated[int, Field(ge=-100_000, le=100_000)]
Number = Annotated[int, Field(ge=1, le=100_000)]
Placed = Annotated[tuple[tuple[Word, Word], ...], Field(max_length=26 * 26)]
TileText = Annotated[str, Field(pattern=r"^(\*|(10|[2-9AJQK])[CDHS])$")]
Words = Annotated[tuple[Word, ...], Field(max_length=20)]


class Body(BaseModel):
    """The body of a request. A key that the model does not declare is refused."""

    model_config = ConfigDict(extra="forbid")


class EntryBody(Body):
    """A turn as it was tapped in at a table, with whichever optional details were given."""

    kind: Literal["play", "swap", "pass", "unknown"] = "play"
    tiles: Placed = ()
    seat: int | None = None
    rack: Words = ()
    score: Points | None = None
    note: Sentences = ""

    def entry(self) -> requests.TurnEntry:
        return requests.TurnEntry(
            self.kind, self.tiles, self.seat, self.rack, self.score, self.note
        )


class TurnBody(Body):
    """A request to add the next turn or, given a `number`, to correct or insert a turn there."""

    do: Literal["turn"]
    entry: EntryBody
    number: Number | None = None
    insert: bool = False
    shift: bool = False
    keep_total: bool = False

    def change(self) -> requests.Change:
        entry = self.entry.entry()
        return requests.EnterTurn(entry, self.number, self.insert, self.shift, self.keep_total)


class RackMoveBody(Body):
    """A turn made from a rack: the tiles to lay or the tiles to swap. With neither it is a pass."""

    tiles: Placed = ()
    swapped: Annotated[tuple[TileText, ...], Field(max_length=20)] = ()

    def move(self) -> requests.RackMove:
        return requests.RackMove(self.tiles, self.swapped)


class WithdrawBody(Body):
    """A request to take a turn out of the game."""

    do: Literal["withdraw"]
    number: Number
    shift: bool = False
    keep_total: bool = False

    def change(self) -> requests.Change:
        return requests.WithdrawTurn(self.number, self.shift, self.keep_total)


class TurnRackBody(Body):
    """A request to set the tiles that are recorded as a turn's rack."""

    do: Literal["rack"]
    number: Number
    tiles: Annotated[tuple[TileText, ...], Field(max_length=20)]

    def change(self) -> requests.Change:
        return requests.AmendTurn(self.number, rack=" ".join(self.tiles))


class EndBody(Body):
    """A request to record each seat's last rack, as tiles or as points, and its written total."""

    do: Literal["end"]
    left: tuple[Words | Points | None, ...]
    final: tuple[Points | None, ...]
    agreed: bool = False

    def change(self) -> requests.Change:
        return requests.EnterEnding(self.left, self.final, self.agreed)


class NoteBody(Body):
    """A request to add a note to a turn, or to the game if there is no `number`."""

    do: Literal["note"]
    number: Number | None = None
    text: Sentences

    def change(self) -> requests.Change:
        return requests.AddNote(self.text, self.number)


class ClaimBody(Body):
    """A request to open a dispute about a turn."""

    do: Literal["claim"]
    number: Number
    text: Sentences

    def change(self) -> requests.Change:
        return requests.OpenDispute(self.number, self.text)


class ReplyBody(Body):
    """A request to add a reply to a dispute."""

    do: Literal["reply"]
    dispute: Number
    text: Sentences

    def change(self) -> requests.Change:
        return requests.ReplyToDispute(self.text, self.dispute)


class DecisionBody(Body):
    """A request to record the table's decision on a dispute."""

    do: Literal["decide"]
    dispute: Number
    text: Sentences
    score: Points | None = None
    stands: bool = False
    by_rules: bool = False

    def change(self) -> requests.Change:
        return requests.ResolveDispute(
            self.text, self.score, self.dispute, stands=self.stands, by_rules=self.by_rules
        )


class HeadingBody(Body):
    """A request to correct a game's heading. None leaves a value as it is."""

    do: Literal["heading"]
    name: Word | None = None
    date: datetime.date | Literal[""] | None = None  # "" removes the date
    rename: Annotated[tuple[tuple[Word, Word], ...], Field(max_length=4)] = ()  # old and new names
    board: Layout | None = None
    rules: Words | None = None

    def change(self) -> requests.Change:
        headers = () if self.date is None else (("Date", str(self.date)),)
        return requests.AmendGame(
            name=self.name, headers=headers, rename=self.rename, board=self.board, rules=self.rules
        )


class StepBody(Body):
    """A request with no arguments: undo, redo, void the game, or stop it by agreement."""

    do: Literal["undo", "redo", "void", "stop"]

    def change(self) -> requests.Change:
        if self.do == "void":
            return requests.Void()
        if self.do == "stop":
            return requests.AgreeToStop()
        return requests.Undo() if self.do == "undo" else requests.Redo()


class ChangeRequest(Body):
    """A change to a game, with who makes it, why, and the receipt that they were looking at."""

    receipt: Word
    by: Word = ""
    why: Sentences = ""
    change: Annotated[
        TurnBody
        | WithdrawBody
        | TurnRackBody
        | EndBody
        | NoteBody
        | ClaimBody
        | ReplyBody
        | DecisionBody
        | HeadingBody
        | StepBody,
        Field(discriminator="do"),
    ]
