"""One file as it is being read: how to read it, and its problems, so that one run reports all."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, NoReturn

from ginnykub.errors import NewerFileError, NewerFormatError, RecordError, UnclearError
from ginnykub.game.game import GameState
from ginnykub.records import limits
from ginnykub.records.boards.layouts import read_board
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import NO_HOUSE_RULES, HouseRules

COLUMN_ROLES = {
    "player": "the scores of the player whom the heading names",
    "name": "a player's name",
    "score": "the score that goes with a name",
    "opponent": "the other player, which separates the tables of one round",
    "winner": "who won",
    "date": "the date",
    "game": "the number or name of the game",
    "round": "the number of the round",
    "note": "a note",
    "text": "other text, which is kept under its heading",
    "total": "a player's running total, which is only checked",
    "rack": "a last rack that is still to be taken off the score",
    "penalty": "points to take from a player",
    "bonus": "points to add to a player",
    "skip": "nothing that is needed",
}
ROW_KINDS = {
    "turns": "each row is a round of scores",
    "totals": "each row has the running totals",
    "games": "each row has a result",
    "players": "each row has the scores of one player, side by side",
}


class ColumnChoice(NamedTuple):
    """How to read a table of scores: one of `COLUMN_ROLES` for each column, and of `ROW_KINDS`."""

    columns: tuple[str, ...]
    rows: str


class TablePreview(NamedTuple):
    """The start of a table that is in doubt, with our best proposal for reading it."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    proposal: ColumnChoice


class Question(NamedTuple):
    """A file can be read in several ways that give different games."""

    text: str
    choices: Mapping[str, str]  # by the word that chooses it, each reading and its result
    table: TablePreview | None = None  # if set, a `ColumnChoice` is an answer too


class Answers(NamedTuple):
    """What the user has said about how to read their files."""

    read_as: Collection[str] = ()  # words that answer questions
    encoding: str | None = None
    ask: Callable[[Question], str | ColumnChoice | None] | None = None  # if someone can answer
    columns: tuple[str, ...] = ()  # if empty, they are worked out
    rows: str = ""  # likewise


class ReadOptions(NamedTuple):
    """What a reader needs from the user's settings. Each is asked only if a record calls for it."""

    board_named: Callable[[str], Board] = read_board
    defaults: Callable[[], tuple[Board, HouseRules]] = lambda: (STANDARD, NO_HOUSE_RULES)
    reading: Answers = Answers()
    remembered: Callable[[tuple[str, ...]], ColumnChoice | None] = lambda headings: None


NO_SETTINGS = ReadOptions()


class ParsedGame(NamedTuple):
    """A game from a file. Notices are about the file, and so no part of the game's audit."""

    game: GameState
    notices: tuple[str, ...] = ()
    typed: bool = True  # by a person, and not an event file
    confirmed: tuple[tuple[str, ...], ColumnChoice] | None = None  # headings, and the user's choice


class Source:
    """A file that is being read. It collects the problems, and puts questions to the user."""

    def __init__(self, name: str, options: ReadOptions = NO_SETTINGS) -> None:
        self.name, self.options = name, options
        self.problems: list[tuple[int, str]] = []
        self.question: Question | None = None  # that nobody answered
        self.table: TablePreview | None = None  # that is being read, for a question or a refusal
        self.first_table: TablePreview | None = None  # that was read, with the roles that it got
        self._is_newer = False

    def add_problem(self, line: int, text: str, problem: object) -> None:
        shown = text.strip() if len(text) <= 120 else text[:117] + "..."
        where = f"{self.name}:{line}" if line else self.name
        self.problems.append((line, f"{where}: {problem}" + (f"\n    {shown}" if shown else "")))
        self._is_newer |= isinstance(problem, NewerFormatError)
        if len(self.problems) >= limits.PROBLEMS:
            self.stop("reading stopped after so many problems.")

    def choose(self, line: int, text: str, choices: Mapping[str, str]) -> str:
        """Return the word of the reading that the user means. If nobody says, refuse the file.

        Raises `ColumnsChosen` if the user answers by giving the roles of the table's columns.
        """
        reading = self.options.reading
        where = f"{self.name}:{line}" if line else self.name
        question = Question(f"{where}: {text}", choices, self.table)
        if len(given := [word for word in choices if word in reading.read_as]) == 1:
            return given[0]
        answer = reading.ask(question) if reading.ask else None
        if isinstance(answer, ColumnChoice) and self.table:
            raise ColumnsChosen(answer)
        if isinstance(answer, str) and answer in choices:
            return answer
        listed = "".join(f"\n    {word}: {meaning}" for word, meaning in choices.items())
        self.question = question
        self.problems.append((line, question.text + listed))
        raise ReadingStopped

    def stop(self, why: str) -> NoReturn:
        """Give up on the rest of the file."""
        self.problems.append((2**31, f"{self.name}: {why}"))
        raise ReadingStopped

    def raise_problems(self) -> None:
        """Raise the file's problems, if it has any. The details describe a table in doubt."""
        details: dict[str, Any] = {}
        if table := self.table:
            details["table"] = table._asdict() | {"proposal": table.proposal._asdict()}
        if self.question:
            details |= {"question": self.question.text, "choices": dict(self.question.choices)}
            raise UnclearError(self._message(), "unclear", **details)
        if self.problems:
            raise (NewerFileError if self._is_newer else RecordError)(self._message(), **details)

    def _message(self) -> str:
        return "\n".join(text for _, text in sorted(self.problems))


class ColumnsChosen(Exception):
    """Makes the reader start a table again, with the roles that the user has just given."""

    def __init__(self, choice: ColumnChoice) -> None:
        self.choice = choice


class ReadingStopped(Exception):
    """Stops reading a file. It is no `RecordError`, so handlers for single lines let it pass."""
