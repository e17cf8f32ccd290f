# The public API. `__init__.py` loads each name on first use.

from .api.archive import Archive as Archive, open_archive as open_archive
from .api.game import Game as Game, parse_record as parse_record, read_record as read_record
from .api.positions import position as position, score_line as score_line
from .api.simulation import simulate as simulate
from .app import (
    Bot as Bot,
    Insights as Insights,
    League as League,
    Moves as Moves,
    Position as Position,
    PositionAdvice as PositionAdvice,
    Review as Review,
    ScoredLine as ScoredLine,
    ScoredPlay as ScoredPlay,
    ScoreSheet as ScoreSheet,
    Simulation as Simulation,
    View as View,
)
from .errors import (
    ArchiveError as ArchiveError,
    BadInputError as BadInputError,
    BusyError as BusyError,
    ConflictError as ConflictError,
    DamagedError as DamagedError,
    GinnykubError as GinnykubError,
    IllegalTurnError as IllegalTurnError,
    MovedOnError as MovedOnError,
    NewerFormatError as NewerFormatError,
    NotFoundError as NotFoundError,
    RecordError as RecordError,
    UnclearError as UnclearError,
)

__version__: str
