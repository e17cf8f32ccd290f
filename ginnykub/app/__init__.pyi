# These are the only names that the front ends may import from `app`. `__init__.py` loads each of
# them when it is first used.

from .access import GameRef as GameRef, Snapshot as Snapshot, Upload as Upload
from .analysis.advice import AdvisedPosition as AdvisedPosition
from .analysis.quizzes import QuizChoice as QuizChoice, QuizQuestion as QuizQuestion
from .analysis.reconstruction import Rebuilt as Rebuilt, Reconstruction as Reconstruction
from .analysis.reviews import (
    FAULTS as FAULTS,
    NOTABLE_CHANCE_LOST as NOTABLE_CHANCE_LOST,
    SearchSettings as SearchSettings,
)
from .application import App as App
from .changes import requests as requests
from .changes.amendments import Amendment as Amendment
from .changes.authors import login_name as login_name
from .changes.drafts import (
    DeducedRack as DeducedRack,
    Draft as Draft,
    LoosePosition as LoosePosition,
    RackDraft as RackDraft,
)
from .changes.proposals import Proposal as Proposal
from .changes.recording import change_for_line as change_for_line, is_header as is_header
from .changes.requests import (
    AddNote as AddNote,
    AgreeToStop as AgreeToStop,
    Change as Change,
    OpenDispute as OpenDispute,
    Placed as Placed,
    PlayTurn as PlayTurn,
    RackMove as RackMove,
    RecordEnding as RecordEnding,
    RecordTurn as RecordTurn,
    Redo as Redo,
    ReplyToDispute as ReplyToDispute,
    ResolveDispute as ResolveDispute,
    Undo as Undo,
    Void as Void,
)
from .dealt.bots import (
    Bot as Bot,
    View as View,
    own_bots_among as own_bots_among,
    seat_named as seat_named,
)
from .dealt.playing import TableView as TableView
from .results.audits import (
    CaseFile as CaseFile,
    DisputeSummary as DisputeSummary,
    Finding as Finding,
    LineWorking as LineWorking,
    ScoreSheet as ScoreSheet,
    TableAdjustment as TableAdjustment,
)
from .results.imports import (
    ImportOutcome as ImportOutcome,
    ImportResult as ImportResult,
    ReadFile as ReadFile,
)
from .results.insights import Insights as Insights
from .results.league import League as League
from .results.reading import (
    COLUMN_ROLES as COLUMN_ROLES,
    ROW_KINDS as ROW_KINDS,
    Answers as Answers,
    ColumnChoice as ColumnChoice,
    Progress as Progress,
    Question as Question,
    TablePreview as TablePreview,
    decode_text as decode_text,
    stream_encoding as stream_encoding,
)
from .results.reconstruction import (
    Explanation as Explanation,
    RebuiltTurn as RebuiltTurn,
    Remembered as Remembered,
    TurnTag as TurnTag,
)
from .results.reviews import (
    Advice as Advice,
    Comparison as Comparison,
    Hint as Hint,
    PlayerReview as PlayerReview,
    PositionAdvice as PositionAdvice,
    Review as Review,
    TurnReview as TurnReview,
)
from .results.simulation import Simulation as Simulation
from .results.views import (
    Diagram as Diagram,
    EndView as EndView,
    GameView as GameView,
    TurnView as TurnView,
)
from .rulebook.jobs import RuleAnswer as RuleAnswer
from .rulebook.lesson import LessonPart as LessonPart
from .storage.archive import LeagueChoice as LeagueChoice
from .storage.boards import (
    BoardFacts as BoardFacts,
    SavedBoards as SavedBoards,
    layout_from_colours as layout_from_colours,
    layout_from_rows as layout_from_rows,
    read_row as read_row,
)
from .storage.score_form import ScoreForm as ScoreForm
from .storage.uploads import (
    ReadUpload as ReadUpload,
    UploadToRead as UploadToRead,
    read_upload as read_upload,
)
from .viewing.lines import ScoredLine as ScoredLine, is_line as is_line
from .viewing.positions import (
    Move as Move,
    Moves as Moves,
    MoveStream as MoveStream,
    Position as Position,
    ScoredPlay as ScoredPlay,
    TriedPlay as TriedPlay,
)
