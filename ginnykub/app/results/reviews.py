"""The results of a review, which the layers below define."""

from ginnykub.analysis.position_advice import PositionAdvice
from ginnykub.analysis.results import Advice, Comparison, Hint, PlayerReview, Review, TurnReview

__all__ = ["Advice", "Comparison", "Hint", "PlayerReview", "PositionAdvice", "Review", "TurnReview"]
