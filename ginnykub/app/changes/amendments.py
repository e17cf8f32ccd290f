"""Turns the many options of the `amend` command and of `Game.amend` into one change request."""

from dataclasses import dataclass, replace

from ginnykub.app.access import Snapshot
from ginnykub.app.changes import requests
from ginnykub.errors import BadInputError
from ginnykub.records.dates import read_date
from ginnykub.records.formats.typed_notation import read_number


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """The options of an amendment, which `Game.amend` describes.

    An option that is None changes nothing. A `score` of "none" removes the written score.
    """

    turn: int | None = None
    play: str | None = None
    rack: str | None = None
    score: int | str | None = None
    player: str | None = None
    insert: str | None = None
    withdraw: bool = False
    shift: bool = False
    keep_total: bool = False
    left: str | None = None
    final: str | None = None
    agreed: bool = False
    board: str | None = None
    rules: str | None = None
    name: str | None = None
    date: str | None = None
    headers: tuple[tuple[str, str], ...] = ()
    rename: tuple[tuple[str, str], ...] = ()
    penalty: str | None = None
    bonus: str | None = None
    edited: Snapshot | None = None

    def change(self) -> requests.Change:
        """Return the change that the options ask for. There must be exactly one kind of change."""
        of_turn = self._changes_of_turn(self.turn or 0)
        of_game = self._changes_of_game()
        if len(of_turn) + len(of_game) != 1 or bool(of_turn) != (self.turn is not None):
            raise BadInputError("Give one kind of change.", "one-kind-of-change")
        if self.keep_total and not of_turn:
            raise BadInputError("Keeping the total applies only to the correction of a turn.")
        return replace(of_turn[0], keep_total=self.keep_total) if of_turn else of_game[0]

    def _changes_of_turn(self, number: int) -> list[requests.TurnCorrection]:
        changes: list[requests.TurnCorrection] = []
        amended = requests.AmendTurn(number, self.play, self.rack, self._score(), self.player)
        if amended != requests.AmendTurn(number):
            changes.append(amended)
        if self.insert is not None:
            changes.append(requests.InsertTurn(number, self.insert, self.shift))
        if self.withdraw:
            changes.append(requests.WithdrawTurn(number, self.shift))
        if self.shift and self.insert is None and not self.withdraw:
            changes.append(requests.ShiftTurns(number))
        return changes

    def _changes_of_game(self) -> list[requests.Change]:
        changes: list[requests.Change] = []
        amended = requests.AmendGame(
            left=self.left,
            final=self.final,
            agreed=self.agreed,
            board=self.board,
            rules=self.rules,
            name=self.name,
            headers=self._headers(),
            rename=self.rename,
        )
        if amended != requests.AmendGame():
            changes.append(amended)
        for kind, text in (("penalty", self.penalty), ("bonus", self.bonus)):
            if text is not None:
                changes.append(requests.Adjust(kind, text))
        if self.edited:
            changes.append(requests.ReplaceRecord(self.edited))
        return changes

    def _headers(self) -> tuple[tuple[str, str], ...]:
        if self.date is None:
            return self.headers
        if self.date and not read_date(self.date):
            raise BadInputError(f"{self.date!r} is not clearly one day. Write it as 2026-12-18.")
        return (("Date", self.date), *self.headers)

    def _score(self) -> int | requests.Keep | None:
        if self.score is None:
            return requests.KEEP
        if not isinstance(self.score, str):
            return self.score
        return None if self.score.casefold() in ("", "none") else read_number(self.score)
