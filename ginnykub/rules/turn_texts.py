"""Writing out many legal turns of one position."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_for, plays_text
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import Square

_MOST_FORMS = 100_000


def turn_texts(position: BoardPosition, turns: Iterable[TurnOption]) -> Iterator[tuple[str, int]]:
    """Each legal turn in record notation, with its score.

    Any three or more neighbours in a meld or run are one too. So turns that cover the same squares
    split into the same plays, which are worked out only once.
    """
    forms: dict[tuple[Square, ...], str] = {}
    for turn in turns:
        squares = tuple(turn.new)
        if squares not in forms:
            if len(forms) == _MOST_FORMS:
                forms.clear()
            forms[squares] = _form(position, turn.new)
        yield forms[squares].format(*[tile.text for tile in turn.new.values()]), turn.score


def _form(position: BoardPosition, new: Placements) -> str:
    """Such as `H8 across (5H 6H 7H) {0} {1}`."""
    blanks = {square: replace(new[square], text=f"{{{at}}}") for at, square in enumerate(new)}
    plays = []
    for play in plays_for(position, new):
        squares = enumerate(play.tiles)
        tiles = tuple(blanks.get(play.start + at * play.direction, tile) for at, tile in squares)
        plays.append(play._replace(tiles=tiles))
    return plays_text(plays)
