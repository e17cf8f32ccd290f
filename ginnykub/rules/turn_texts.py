"""A fast way to write many legal turns of one position in record notation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_for, plays_text
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import Square

_MAX_TEMPLATES = 100_000


def turn_texts(position: BoardPosition, turns: Iterable[TurnOption]) -> Iterator[tuple[str, int]]:
    """Yield each of these legal turns in record notation, with its score.

    Any three or more adjacent tiles of a meld or a run are themselves a meld or a run. Turns that
    cover the same squares therefore split into the same plays, so each split is computed only once.
    """
    templates: dict[tuple[Square, ...], str] = {}
    for turn in turns:
        squares = tuple(turn.new)
        if squares not in templates:
            if len(templates) == _MAX_TEMPLATES:
                templates.clear()
            templates[squares] = _template(position, turn.new)
        yield templates[squares].format(*[tile.text for tile in turn.new.values()]), turn.score


def _template(position: BoardPosition, new: Placements) -> str:
    """Return a turn as a format string for its new tiles, like `H8 across (5H 6H 7H) {0} {1}`."""
    blanks = {square: replace(new[square], text=f"{{{at}}}") for at, square in enumerate(new)}
    plays = []
    for play in plays_for(position, new):
        squares = enumerate(play.tiles)
        tiles = tuple(blanks.get(play.start + at * play.direction, tile) for at, tile in squares)
        plays.append(play._replace(tiles=tiles))
    return plays_text(plays)
