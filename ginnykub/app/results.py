"""The results that the layers below define, for front ends to name in their annotations."""

from ginnykub.analysis.league import League
from ginnykub.analysis.results import Advice, Comparison, PlayerReview, Review, TurnReview
from ginnykub.analysis.simulation import Simulation
from ginnykub.archive.catalogue import GameSummary
from ginnykub.archive.importing import ImportResult
from ginnykub.archive.log import ImportOutcome
from ginnykub.audit.case_file import CaseFile, DisputeSummary
from ginnykub.audit.changes import Changes
from ginnykub.audit.score_sheet import ScoreSheet
from ginnykub.audit.turn_view import LineWorking
from ginnykub.game.auditor import Finding
from ginnykub.progress import Progress

__all__ = [
    "Advice",
    "CaseFile",
    "Changes",
    "Comparison",
    "DisputeSummary",
    "Finding",
    "GameSummary",
    "ImportOutcome",
    "ImportResult",
    "League",
    "LineWorking",
    "PlayerReview",
    "Progress",
    "Review",
    "ScoreSheet",
    "Simulation",
    "TurnReview",
]
