# What `App` calls. `lazy.py` loads each name on first use.

from .analysis.advice import AdviceJobs as AdviceJobs
from .analysis.insights import InsightJobs as InsightJobs
from .analysis.publishing import PublishingJobs as PublishingJobs
from .analysis.quizzes import QuizJobs as QuizJobs
from .analysis.reconstruction import ReconstructionJobs as ReconstructionJobs
from .analysis.reports import ReportJobs as ReportJobs
from .analysis.reviews import AnalysisJobs as AnalysisJobs
from .changes.drafts import DraftJobs as DraftJobs
from .changes.proposals import commit as commit, commit_once as commit_once, propose as propose
from .changes.recording import RecordingJobs as RecordingJobs
from .dealt.playing import PlayingJobs as PlayingJobs
from .rulebook.jobs import RuleJobs as RuleJobs
from .storage.archive import ArchiveJobs as ArchiveJobs
from .storage.boards import BoardJobs as BoardJobs
from .storage.files import FileJobs as FileJobs
from .storage.imports import ImportJobs as ImportJobs
from .viewing.games import GameJobs as GameJobs
from .viewing.lines import LineJobs as LineJobs
from .viewing.positions import PositionJobs as PositionJobs
