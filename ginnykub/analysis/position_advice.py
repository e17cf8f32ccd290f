"""The result of asking for advice on any position, as plain data."""

from dataclasses import dataclass

from ginnykub.analysis.figures import Figure
from ginnykub.analysis.results import Advice, Comparison


@dataclass(frozen=True)
class AdvisedTurn(Advice):
    """One option on a position, with the tiles that it keeps. All but the best have a `reason`.

    Attributes:
        kept: The tiles that stay on the rack, in record notation.
        worth: The points of final margin that the engine expects those tiles to bring, against
            drawing new tiles in their place. Unlike `margin`, it comes from no search. It is None
            if the box is empty, or if much of the board was left out of a typed position.
    """

    kept: str = ""
    worth: float | None = None


@dataclass(frozen=True)
class PositionAdvice:
    """The best turns for a rack on a position.

    Attributes:
        rack: The tiles of the rack, in record notation.
        box: The number of tiles in the box, after the draw that opens the turn.
        options: The best plays or swaps, best first, with any that were asked about.
        reason: Why the first option is the best.
        certainty: "proven" if the ending was solved exactly, and otherwise "estimated".
        comparison: The figures behind `reason`, or None if it has none.
        figures: Each number that `reason` quotes.
        unseen: The tiles that are neither on the board nor on this rack, in record notation.
        assumptions: Sentences about anything that had to be assumed.
    """

    rack: str
    box: int
    options: tuple[AdvisedTurn, ...]
    reason: str
    certainty: str
    comparison: Comparison | None
    figures: tuple[Figure, ...]
    unseen: str
    assumptions: tuple[str, ...]
