"""The plain views of a game, which `audit` defines."""

from ginnykub.audit.diagram import Diagram
from ginnykub.audit.game_view import EndView, GameView
from ginnykub.audit.turn_view import TurnView

__all__ = ["Diagram", "EndView", "GameView", "TurnView"]
