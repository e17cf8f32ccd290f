"""A game, as users of the library see it."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ginnykub.analysis.results import Review
from ginnykub.analysis.review_cache import cached_review
from ginnykub.api.position import Position
from ginnykub.archive.log import Log
from ginnykub.audit.score_sheet import ScoreSheet, score_sheet_of
from ginnykub.errors import GinnykubError, did_you_mean
from ginnykub.game import game as folded
from ginnykub.records.export import FORMATS
from ginnykub.records.files import only_game, read_bytes, read_path
from ginnykub.workers import Workers

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Game:
    """A game as it stood when it was read. Get one from `read_record` or from an `Archive`."""

    def __init__(self, _game: folded.Game, _log: Log | None = None) -> None:
        self._game, self._log = _game, _log

    @property
    def id(self) -> str:
        return self._game.id

    @property
    def name(self) -> str:
        return self._game.title

    @property
    def players(self) -> tuple[str, ...]:
        return self._game.heading.players

    @property
    def receipt(self) -> str:
        return self._game.receipt

    def position(self, turn: int | None = None) -> Position:
        """The board after a turn (0: the deal), or after the last."""
        audit = self._game.audit
        position = audit.position_after(len(audit.verdicts) if turn is None else turn)
        if not position:
            raise GinnykubError("The board is not known after a '?' turn. Choose an earlier turn.")
        return Position(position)

    def audit(self, turn: int | None = None) -> ScoreSheet:
        """Scores, findings and the result. With `turn`, only that turn and its findings."""
        return score_sheet_of(self._game, turn)

    def analyze(
        self, *, seed: int = 0, effort: Literal["quick", "normal", "deep"] = "normal"
    ) -> Review:
        """Grade every decision, on all cores."""
        return cached_review(self._game, self._log, seed, effort, Workers(None))

    def figures(self, review: Review | None = None) -> "dict[str, Figure]":
        """Plotly figures by name: race, turns, sources and, with a review, chances and luck."""
        from ginnykub.reporting.game_figures import game_figures

        return game_figures(self._game.audit, self._own(review))

    def report(self, review: Review | None = None) -> str:
        """The HTML of the game report."""
        from ginnykub.reporting.game_report import game_report

        return game_report(self._game, self._own(review))

    def export(self, format: Literal["text", "csv", "jsonl"] = "text") -> str:
        """The game as a record, a score sheet or an event file."""
        if format not in FORMATS:
            raise GinnykubError(f"{format!r} is not a format. {did_you_mean(format, FORMATS)}")
        return FORMATS[format](self._game)

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.name!r}>"

    def _own(self, review: Review | None) -> Review | None:
        if review and review.receipt != self.receipt:
            raise GinnykubError("That is another game's review. Use this game's analyze().")
        return review


def read_record(path: str | PathLike[str]) -> Game:
    """The one game in a text, CSV, XLSX or JSON Lines file. Nothing is stored."""
    return Game(only_game(read_path(Path(path)), str(path)))


def parse_record(text: str) -> Game:
    """The one game in a record given as text. Nothing is stored."""
    return Game(only_game(read_bytes(text.encode(errors="replace"), "record"), "The text"))
