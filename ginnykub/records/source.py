"""The file that is being read, with its options, its problems and its questions for the user."""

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
    """How to read a table: a key of `COLUMN_ROLES` for each column, and a key of `ROW_KINDS`."""

    columns: tuple[str, ...]
    rows: str

    def padded(self, width: int) -> list[str]:
        """Return exactly `width` roles, dropping any extra ones or adding `skip`."""
        return [*self.columns, *["skip"] * width][:width]


class TablePreview(NamedTuple):
    """The first rows of a table and our best guess at its roles, to show with a question."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    proposal: ColumnChoice


class Question(NamedTuple):
    """A question for the user about a file that can be read in ways that give different games."""

    text: str
    choices: Mapping[str, str]  # each possible answer, as one word, with what it means
    table: TablePreview | None = None  # the table in doubt, if a `ColumnChoice` may be the answer


class Answers(NamedTuple):
    """What the user has said about how to read their files."""

    read_as: Collection[str] = ()  # words that answer questions
    encoding: str | None = None
    ask: Callable[[Question], str | ColumnChoice | None] | None = None  # None in a script
    columns: tuple[str, ...] = ()  # the role of each column, or empty to guess them
    rows: str = ""  # the kind of row, or empty to guess it


class ReadOptions(NamedTuple):
    """The user's settings and answers, as a reader needs them.

    The settings are functions, so that each is looked up only if a record needs it.
    """

    board_named: Callable[[str], Board] = read_board
    defaults: Callable[[], tuple[Board, HouseRules]] = lambda: (STANDARD, NO_HOUSE_RULES)
    reading: Answers = Answers()
    remembered: Callable[[tuple[str, ...]], ColumnChoice | None] = lambda headings: None


NO_SETTINGS = ReadOptions()


class ParsedGame(NamedTuple):
    """A game read from a file, with notices about how it was read, which are not in its audit."""

    game: GameState
    notices: tuple[str, ...] = ()
    typed: bool = True  # True for a text record or a sheet, and False for an event file
    # The headings of the game's table and the roles that the user confirmed, to be remembered.
    confirmed: tuple[tuple[str, ...], ColumnChoice] | None = None


class Source:
    """A file that is being read.

    It collects all the problems, so that one run reports them, and puts questions to the user.
    """

    def __init__(self, name: str, options: ReadOptions = NO_SETTINGS) -> None:
        self.name, self.options = name, options
        self.problems: list[tuple[int, str]] = []
        self.question: Question | None = None  # the unanswered question that stopped the reading
        self.table: TablePreview | None = (
            None  # the current table, to show with a question or error
        )
        self.first_table: TablePreview | None = None  # the first table read, with its final roles
        self._is_newer = False

    def add_problem(self, line: int, text: str, problem: object) -> None:
        shown = text.strip() if len(text) <= 120 else text[:117] + "..."
        message = f"{self._place(line)}: {problem}"
        self.problems.append((line, f"{message}\n    {shown}" if shown else message))
        self._is_newer |= isinstance(problem, NewerFormatError)
        if len(self.problems) >= limits.PROBLEMS:
            self.stop("reading stopped after so many problems.")

    def choose(self, line: int, text: str, choices: Mapping[str, str]) -> str:
        """Ask the user a question about a line, and return the key of `choices` that they pick.

        An answer given in advance in `read_as` is used without asking. Raise `ReadingStopped` if
        there is no answer, and `ColumnsChosen` if the answer gives the roles of a table's columns.
        """
        reading = self.options.reading
        question = Question(f"{self._place(line)}: {text}", choices, self.table)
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
        """Record `why` as the file's last problem, and raise `ReadingStopped`."""
        self.problems.append((2**31, f"{self.name}: {why}"))
        raise ReadingStopped

    def raise_problems(self) -> None:
        """Raise one error that lists all the file's problems, if it has any.

        The error's details hold any unanswered question, and the table that it is about.
        """
        details: dict[str, Any] = {}
        if table := self.table:
            details["table"] = table._asdict() | {"proposal": table.proposal._asdict()}
        if self.question:
            details |= {"question": self.question.text, "choices": dict(self.question.choices)}
            raise UnclearError(self._message(), "unclear", **details)
        if self.problems:
            raise (NewerFileError if self._is_newer else RecordError)(self._message(), **details)

    def _place(self, line: int) -> str:
        return f"{self.name}:{line}" if line else self.name

    def _message(self) -> str:
        return "\n".join(text for _, text in sorted(self.problems))


class ColumnsChosen(Exception):
    """An exception that restarts the reading of a table with the roles that the user just gave."""

    def __init__(self, choice: ColumnChoice) -> None:
        self.choice = choice


class ReadingStopped(Exception):
    """An exception that ends the reading of a file, whose problems are already in its `Source`.

    It is not a `RecordError`, so that the handlers for single lines do not catch it.
    """
