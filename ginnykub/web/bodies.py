"""What a script may send about a game, and the change that each body asks `app` for."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ginnykub.app import requests

Word = Annotated[str, Field(max_length=100)]
Sentences = Annotated[str, Field(max_length=2000)]
Layout = Annotated[str, Field(max_length=1000)]  # or the name of a saved board
Points = Annotated[int, Field(ge=-100_000, le=100_000)]
Number = Annotated[int, Field(ge=1, le=100_000)]
Placed = Annotated[tuple[tuple[Word, Word], ...], Field(max_length=26 * 26)]
TileText = Annotated[str, Field(pattern=r"^(\*|(10|[2-9AJQK])[CDHS])$")]
Words = Annotated[tuple[Word, ...], Field(max_length=20)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class EntryBody(Body):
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
    do: Literal["turn"]
    entry: EntryBody
    number: Number | None = None
    insert: bool = False
    shift: bool = False
    keep_total: bool = False

    def change(self) -> requests.Change:
        entry = self.entry.entry()
        return requests.EnterTurn(entry, self.number, self.insert, self.shift, self.keep_total)


class FromRack(Body):
    """A turn of someone who holds their tiles: those laid, or those swapped. Else it is a pass."""

    tiles: Placed = ()
    swapped: Annotated[tuple[TileText, ...], Field(max_length=20)] = ()

    def move(self) -> requests.RackMove:
        return requests.RackMove(self.tiles, self.swapped)


class Withdraw(Body):
    do: Literal["withdraw"]
    number: Number
    shift: bool = False
    keep_total: bool = False

    def change(self) -> requests.Change:
        return requests.WithdrawTurn(self.number, self.shift, self.keep_total)


class End(Body):
    do: Literal["end"]
    left: tuple[Words | Points | None, ...]
    final: tuple[Points | None, ...]
    agreed: bool = False

    def change(self) -> requests.Change:
        return requests.EnterEnding(self.left, self.final, self.agreed)


class Note(Body):
    do: Literal["note"]
    number: Number | None = None
    text: Sentences

    def change(self) -> requests.Change:
        return requests.AddNote(self.text, self.number)


class ClaimBody(Body):
    do: Literal["claim"]
    number: Number
    text: Sentences

    def change(self) -> requests.Change:
        return requests.OpenDispute(self.number, self.text)


class ReplyBody(Body):
    do: Literal["reply"]
    dispute: Number
    text: Sentences

    def change(self) -> requests.Change:
        return requests.ReplyToDispute(self.text, self.dispute)


class Decide(Body):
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
    do: Literal["heading"]
    name: Word | None = None
    board: Layout | None = None
    rules: Words | None = None

    def change(self) -> requests.Change:
        return requests.AmendGame(name=self.name, board=self.board, rules=self.rules)


class Step(Body):
    do: Literal["undo", "redo", "void", "stop"]

    def change(self) -> requests.Change:
        if self.do == "void":
            return requests.Void()
        if self.do == "stop":
            return requests.AgreeToStop()
        return requests.Undo() if self.do == "undo" else requests.Redo()


class ChangeRequest(Body):
    """`receipt` is of the game as the person saw it."""

    receipt: Word
    by: Word = ""
    why: Sentences = ""
    change: Annotated[
        TurnBody | Withdraw | End | Note | ClaimBody | ReplyBody | Decide | HeadingBody | Step,
        Field(discriminator="do"),
    ]
