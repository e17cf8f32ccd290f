"""The results of an audit, which the layers below define."""

from ginnykub.audit.case_file import CaseFile, DisputeSummary
from ginnykub.audit.score_sheet import ScoreSheet, TableAdjustment
from ginnykub.audit.turn_view import LineWorking
from ginnykub.game.auditor import Finding

__all__ = ["CaseFile", "DisputeSummary", "Finding", "LineWorking", "ScoreSheet", "TableAdjustment"]
