"""One file as it is being read: how to read it, and its problems, so that one run reports all."""

from collections.abc import Callable
from typing import NamedTuple, NoReturn

from ginnykub.errors import NewerFileError, NewerFormatError, RecordError
from ginnykub.game.game import Game
from ginnykub.records import limits
from ginnykub.records.board_layouts import read_board
from ginnykub.rules.board import STANDARD, Board
from ginnykub.rules.house import NO_HOUSE_RULES, HouseRules


class ReadOptions(NamedTuple):
    """What a reader needs from the user's settings. Each is asked only if a record calls for it."""

    board_named: Callable[[str], Board] = read_board
    defaults: Callable[[], tuple[Board, HouseRules]] = lambda: (STANDARD, NO_HOUSE_RULES)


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
        self._is_newer = False

    def add_problem(self, line: int, text: str, problem: object) -> None:
        shown = text.strip() if len(text) <= 120 else text[:117] + "..."
        where = f"{self.name}:{line}" if line else self.name
        self.problems.append((line, f"{where}: {problem}" + (f"\n    {shown}" if shown else "")))
        self._is_newer |= isinstance(problem, NewerFormatError)
        if len(self.problems) >= limits.PROBLEMS:
            self.stop("reading stopped after so many problems.")

    def stop(self, why: str) -> NoReturn:
        """Give up on the rest of the file."""
        self.problems.append((2**31, f"{self.name}: {why}"))
        raise ReadingStopped

    def raise_problems(self) -> None:
        if self.problems:
            raise (NewerFileError if self._is_newer else RecordError)(self._message())

    def _message(self) -> str:
        return "\n".join(text for _, text in sorted(self.problems))


class ReadingStopped(Exception):
    """Passes the handlers that note one line's problem and go on. It never leaves the readers."""
