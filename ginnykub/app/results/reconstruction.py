"""The parts of a reconstruction's result, and the recollections that it can be given."""

from ginnykub.reconstruction.results import Explanation, RebuiltTurn
from ginnykub.reconstruction.verdict import TurnTag
from ginnykub.records.recollections import Remembered

__all__ = ["Explanation", "RebuiltTurn", "Remembered", "TurnTag"]
