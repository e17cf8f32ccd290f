"""One file as it is being read: how to read it, and its problems, so that one run reports all."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, NoReturn

from ginnykub.errors import NewerFileError, NewerFormatError, RecordError, UnclearError
from ginnykub.game.game import Game
from ginnykub.records import limits
from ginnykub.records.board_layouts import read_board
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import NO_HOUSE_RULES, HouseRules


class Question(NamedTuple):
    """Where a file can be read in several ways, and they give different results."""

    text: str
    choices: Mapping[str, str]  # by the word that chooses it: each reading and its result


class Reading(NamedTuple):
    """What the user has said of how to read their files."""

    read_as: Collection[str] = ()  # words that answer questions
    encoding: str | None = None
    ask: Callable[[Question], str | None] | None = None  # where someone can answer at once


class ReadOptions(NamedTuple):
    """What a reader needs from the user's settings. Each is asked only if a record calls for it."""

    board_named: Callable[[str], Board] = read_board
    defaults: Callable[[], tuple[Board, HouseRules]] = lambda: (STANDARD, NO_HOUSE_RULES)
    reading: Reading = Reading()


NO_SETTINGS = ReadOptions()


class ParsedGame(NamedTuple):
    """A game from a file. Notices are about the file, and so no part of the game's audit."""

    game: Game
    notices: tuple[str, ...] = ()
    typed: bool = True  # by a person, and not an event file


class Source:
    def __init__(self, name: str, options: ReadOptions = NO_SETTINGS) -> None:
        self.name, self.options = name, options
        self.problems: list[tuple[int, str]] = []
        self.question: Question | None = None  # that nobody answered
        self._is_newer = False

    def add_problem(self, line: int, text: str, problem: object) -> None:
        shown = text.strip() if len(text) <= 120 else text[:117] + "..."
        where = f"{self.name}:{line}" if line else self.name
        self.problems.append((line, f"{where}: {problem}" + (f"\n    {shown}" if shown else "")))
        self._is_newer |= isinstance(problem, NewerFormatError)
        if len(self.problems) >= limits.PROBLEMS:
            self.stop("reading stopped after so many problems.")

    def choose(self, line: int, text: str, choices: Mapping[str, str]) -> str:
        """The word of the reading that the user means. If nobody says, the file is refused."""
        reading = self.options.reading
        question = Question(
            f"{self.name}:{line}: {text}" if line else f"{self.name}: {text}", choices
        )
        if len(given := [word for word in choices if word in reading.read_as]) == 1:
            return given[0]
        if reading.ask and (answer := reading.ask(question)) in choices:
            return str(answer)
        listed = "".join(f"\n    {word}: {meaning}" for word, meaning in choices.items())
        self.question = question
        self.problems.append((line, question.text + listed))
        raise ReadingStopped

    def stop(self, why: str) -> NoReturn:
        """Give up on the rest of the file."""
        self.problems.append((2**31, f"{self.name}: {why}"))
        raise ReadingStopped

    def raise_problems(self) -> None:
        if self.question:
            text, choices = self.question
            raise UnclearError(self._message(), "unclear", question=text, choices=dict(choices))
        if self.problems:
            raise (NewerFileError if self._is_newer else RecordError)(self._message())

    def _message(self) -> str:
        return "\n".join(text for _, text in sorted(self.problems))


class ReadingStopped(Exception):
    """Passes the handlers that note one line's problem and go on. It never leaves the readers."""
