"""Record, replay, analyse and audit games of Ginnykub.

The names in `__all__` are the public API. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ginnykub.errors import (
    ArchiveError,
    BadInputError,
    BusyError,
    ConflictError,
    DamagedError,
    GinnykubError,
    IllegalTurnError,
    MovedOnError,
    NewerFormatError,
    NotFoundError,
    RecordError,
    UnclearError,
)

if TYPE_CHECKING:
    from ginnykub.analysis.league import League
    from ginnykub.analysis.results import Review
    from ginnykub.analysis.simulation import Simulation
    from ginnykub.api.archive import Archive, open_archive
    from ginnykub.api.game import Game, parse_record, read_record
    from ginnykub.api.simulation import simulate
    from ginnykub.app.dealt.bots import Bot, View
    from ginnykub.app.viewing.positions import Moves, Position, ScoredPlay
    from ginnykub.audit.score_sheet import ScoreSheet

__version__ = "1.1.0"
__all__ = [
    "Archive",
    "ArchiveError",
    "BadInputError",
    "Bot",
    "BusyError",
    "ConflictError",
    "DamagedError",
    "Game",
    "GinnykubError",
    "IllegalTurnError",
    "League",
    "MovedOnError",
    "Moves",
    "NewerFormatError",
    "NotFoundError",
    "Position",
    "RecordError",
    "Review",
    "ScoreSheet",
    "ScoredPlay",
    "Simulation",
    "UnclearError",
    "View",
    "open_archive",
    "parse_record",
    "read_record",
    "simulate",
]
_HOMES = {
    "analysis.results": ("Review",),
    "analysis.simulation": ("Simulation",),
    "api.archive": ("Archive", "open_archive"),
    "analysis.league": ("League",),
    "api.game": ("Game", "parse_record", "read_record"),
    "api.simulation": ("simulate",),
    "app.bots": ("Bot", "View"),
    "app.positions": ("Moves", "Position", "ScoredPlay"),
    "audit.score_sheet": ("ScoreSheet",),
}

if not TYPE_CHECKING:  # each name is imported on first use, so that every command starts quickly

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"ginnykub.{module}"), name)
        raise AttributeError(f"module 'ginnykub' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
