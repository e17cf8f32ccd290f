"""A position, as users of the library see it."""

from ginnykub.game.record import Turn
from ginnykub.records.typed_notation import read_rack, read_turn
from ginnykub.rules import position as rules
from ginnykub.rules.notation import plays_showing, plays_text
from ginnykub.services.positions import Moves, ScoredPlay, judged_play, moves_of


class Position:
    """Tiles on a board. Get one from `Game.position`. In a notebook it draws itself."""

    def __init__(self, _position: rules.Position) -> None:
        self._position = _position

    @property
    def tiles(self) -> dict[str, str]:
        """Such as `{"H8": "5H", "L9": "*9C"}`."""
        return rules.by_name(self._position.tiles)

    @property
    def layout(self) -> str:
        """The board, as in a record's `Board:` header."""
        return self._position.board.layout

    @property
    def rules(self) -> tuple[str, ...]:
        """The house rules in force."""
        return self._position.rules.names

    def moves(self, rack: str, top: int | None = None) -> Moves:
        """The legal turns of a rack such as `"5H 6H *"`, highest score first."""
        return moves_of(self._position, read_rack(rack), top)

    def score(self, play: str) -> ScoredPlay:
        """Judge and score one turn. An illegal one has findings, and raises nothing."""
        rack, action, claimed = read_turn(play)
        return judged_play(self._position, Turn(0, action, rack, claimed))[0]

    def __repr__(self) -> str:
        return f"<Position {plays_text(plays_showing(self._position.tiles)) or 'empty'}>"

    def _repr_svg_(self) -> str:
        from ginnykub.reporting.pages import board_svg

        return board_svg(self._position.board, self.tiles).strip()
