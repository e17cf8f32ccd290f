"""Making a diagram from one of the referee's positions."""

from collections.abc import Iterable

from ginnykub.audit.diagram import Diagram
from ginnykub.rules.position import BoardPosition, by_name
from ginnykub.rules.squares import Square, square_name


def diagram_of(position: BoardPosition, new: Iterable[Square] = ()) -> Diagram:
    """Return a diagram of a position, in which the squares in `new` are highlighted."""
    return Diagram(position.board.layout, by_name(position.tiles), tuple(map(square_name, new)))
