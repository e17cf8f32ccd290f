"""A player's insights, which the layers below define."""

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.insights.results import Losses, PlayerInsights

__all__ = ["CAUSES", "Losses", "PlayerInsights"]
